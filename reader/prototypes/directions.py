"""Eight-direction features: how much of a shape runs each of eight ways, at each of 8 by 8 blurred places."""

import numpy as np

from reader.kernel import kernel
from reader.prototypes.classifier import Floats

PLACES = DIRECTIONS = 8
FEATURES = PLACES * PLACES * DIRECTIONS


@kernel
def pool_directions(xs: Floats, ys: Floats, dxs: Floats, dys: Floats, features: Floats) -> None:
    """Fill the features from vectors at places between 0 and 1: a pen's moves, or a picture's gradients."""
    grid = np.zeros((PLACES + 2, PLACES + 2, DIRECTIONS), np.float32)
    for i in range(len(xs)):
        # Each vector is the sum of one along an axis and one along a diagonal.
        dx, dy = dxs[i], dys[i]
        straight, slanted = abs(abs(dx) - abs(dy)), np.float32(2**0.5) * min(abs(dx), abs(dy))
        axis = (0 if dx > 0 else 4) if abs(dx) > abs(dy) else (2 if dy > 0 else 6)
        diagonal = (1 if dx > 0 else 3) if dy > 0 else (7 if dx > 0 else 5)
        column, across = _blur(xs[i])
        row, down = _blur(ys[i])
        for j in range(3):
            for k in range(3):
                share = down[j] * across[k]
                grid[np.uint32(row + j), np.uint32(column + k), np.uint32(axis)] += share * straight
                grid[np.uint32(row + j), np.uint32(column + k), np.uint32(diagonal)] += share * slanted
    scale = np.float32(FEATURES / (grid.sum() + 1e-9))
    for row in range(PLACES):
        inner = grid[row + 1].reshape(-1)[DIRECTIONS:-DIRECTIONS]
        for at in range(len(inner)):
            features[row * len(inner) + at] = np.sqrt(inner[at] * scale)  # Which makes them more nearly Gaussian.


@kernel
def _blur(place: float) -> tuple[int, tuple[np.float32, np.float32, np.float32]]:
    """The first of three cells, and their shares by a quadratic spline: nearly Bai and Huo's Gaussian."""
    position = np.float32(min(max(place, 0), 0.9999) * PLACES)
    part = position - np.floor(position)
    before, after = np.float32(0.5) * (np.float32(1) - part) ** 2, np.float32(0.5) * part**2
    return int(position), (before, np.float32(1) - before - after, after)
