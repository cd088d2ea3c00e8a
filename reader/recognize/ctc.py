"""Paths through a recogniser's steps, each of which gives a character or the blank."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from reader.kernel import kernel

BLANK = 0

Path = NDArray[np.intp]  # The chosen character at each step.
Odds = NDArray[np.floating]  # (steps, characters)


def starts_of(path: Path) -> NDArray[np.intp]:
    """The steps at which a character begins."""
    return np.flatnonzero((path != BLANK) & (path != np.concatenate([[BLANK], path[:-1]])))


def spelt(path: Path, alphabet: Sequence[str]) -> str:
    return "".join(alphabet[index] for index in path[starts_of(path)])


def probability(steps: Odds, characters: Path) -> float:
    """Of all the paths that spell those characters."""
    return float(np.exp(np.logaddexp.reduce(_forward(_logs(steps), _with_blanks(characters), False)[-1, -2:])))


def aligned(steps: Odds, characters: Path) -> Path | None:
    """The likeliest path that spells them, or None if there are too few steps for one."""
    states = _with_blanks(characters)
    table = _forward(_logs(steps), states, True)
    state = len(states) - 1 - int(table[-1, :-3:-1].argmax())
    if table[-1, state] == -np.inf:
        return None
    path = np.empty(len(steps), np.intp)
    for step in reversed(range(len(steps))):
        path[step] = states[state]
        first = _first_before(states, state)
        state = first + int(table[step - 1, first : state + 1].argmax())
    return path


def _logs(steps: Odds) -> NDArray[np.float64]:
    return np.log(steps.astype(np.float64) + 1e-300)


def _with_blanks(characters: Path) -> Path:
    return np.insert(np.asarray(characters, np.intp), np.arange(len(characters) + 1), BLANK)


@kernel
def _first_before(states: Path, state: int) -> int:
    """The earliest state that can lead to this one: a blank may be skipped, unless it parts a double letter."""
    return max(0, state - (2 if state > 1 and states[state] != states[state - 2] else 1))


@kernel
def _forward(logs: NDArray[np.float64], states: Path, best_only: bool) -> NDArray[np.float64]:
    table = np.full((len(logs), len(states)), -np.inf)
    for state in range(min(2, len(states))):
        table[0, state] = logs[0, states[state]]
    for step in range(1, len(logs)):
        for state in range(len(states)):
            total = -np.inf
            for before in range(_first_before(states, state), state + 1):
                way = table[step - 1, before]
                total = max(total, way) if best_only else np.logaddexp(total, way)
            table[step, state] = total + logs[step, states[state]]
    return table
