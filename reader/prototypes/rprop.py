"""Resilient propagation: each parameter has its own step, which only the gradient's sign steers."""

from collections.abc import Callable

import numpy as np

from reader.prototypes.classifier import Floats

GROW, SHRINK = np.float32(1.2), np.float32(0.5)
LARGEST_STEP = 10  # Times the first.


def rprop(loss: Callable[[Floats], tuple[float, Floats]], start: Floats, first_step: float, rounds: int) -> Floats:
    """`loss` gives its value and its gradient."""
    values, steps, before = start.copy(), np.full_like(start, first_step), np.zeros_like(start)
    for _ in range(rounds):
        signs = np.sign(loss(values)[1])
        agreement = signs * before
        steps *= np.where(agreement > 0, GROW, np.where(agreement < 0, SHRINK, np.float32(1)))
        np.minimum(steps, LARGEST_STEP * first_step, out=steps)
        signs[agreement < 0] = 0  # It has just stepped over a minimum, and rests for a round.
        values -= signs * steps
        before = signs
    return values
