"""Groups the windows that the cascade passes into words and lines."""

import numpy as np
from numpy.typing import NDArray

from reader.detect.features import Floats
from reader.detect.pyramid import LETTER_HEIGHT, Level, Windows
from reader.geometry import Region, box
from reader.kernel import kernel

WORD_GAP = 4  # Cells between windows of one line: a wide space.
OVERHANG = 15.0  # Pixels of a level that text runs past its outermost window's centre.
REGION_HEIGHT = 1.4  # In letter heights: room for ascenders, descenders and a misjudged size.
LEVEL_PRIOR = 30.0  # Square pixels. Pulls the slope of a short chain, which is mostly noise, towards level.

Chains = NDArray[np.float64]  # One row for each chain of windows, with these columns:
LEFT, RIGHT, X, Y, SLOPE, HEIGHT, SCORE = range(7)


def chain_windows(level: Level, windows: Windows, margins: Floats) -> Chains:
    """Link a level's windows along their lines. `margins` are their scores above the last threshold."""
    chains = _fit_lines(_link(windows, margins, level.stride), level.centres(windows) / level.scale, margins)
    chains[:, [LEFT, RIGHT, X, Y, HEIGHT]] *= level.scale
    return chains


def merge_chains(chains: Chains, least_score: float) -> list[Region]:
    """One region for each line, strongest first, from the chains that several levels made of it."""
    merged = _absorb(chains[np.argsort(-chains[:, SCORE], kind="stable")])
    regions = []
    for left, right, x, y, slope, height, score in merged[merged[:, SCORE] >= least_score].tolist():
        middle, angle = (left + right) / 2, np.arctan(slope)
        quad = box((middle, y + slope * (middle - x)), (right - left) / np.cos(angle), height * REGION_HEIGHT, angle)
        regions.append(Region(quad, score))
    return regions


@kernel
def _link(windows: Windows, margins: Floats, stride: int) -> NDArray[np.int64]:
    """A chain number for each window; -1 for one that is outscored just above or below."""
    rim = stride + WORD_GAP
    window_at = np.full(np.int64(windows[-1]) + 2 * rim + 1, -1, np.int32)
    places = windows.astype(np.int64) + rim
    for i in range(len(places)):
        window_at[places[i]] = i
    parents = np.arange(len(places))
    for i in range(len(places)):
        for rival in window_at[places[i] - stride], window_at[places[i] + stride]:
            if rival >= 0 and margins[rival] > margins[i]:
                parents[i] = -1
    for i in range(len(places)):
        for row in (-stride, 0):
            for place in range(places[i] + row - WORD_GAP, places[i] + min(row + WORD_GAP + 1, 0)):
                other = window_at[place]
                if other >= 0 and parents[other] >= 0 and parents[i] >= 0:
                    first, second = _root(parents, i), _root(parents, other)
                    parents[max(first, second)] = min(first, second)
    numbers, count = np.full(len(places), -1), 0
    for i in range(len(places)):
        if parents[i] == i:
            numbers[i], count = count, count + 1
        elif parents[i] >= 0:
            numbers[i] = numbers[parents[i]]
    return numbers


@kernel
def _root(parents: NDArray[np.int64], i: int) -> int:
    while parents[i] != i:
        parents[i] = parents[parents[i]]
        i = parents[i]
    return i


@kernel
def _fit_lines(numbers: NDArray[np.int64], centres: NDArray[np.float64], margins: Floats) -> Chains:
    """A weighted least-squares line through each chain."""
    count = numbers.max() + 1
    chains, squares = np.zeros((count, 7)), np.zeros(count)
    chains[:, LEFT], chains[:, RIGHT], chains[:, HEIGHT] = np.inf, -np.inf, LETTER_HEIGHT
    for i in range(len(numbers)):
        if numbers[i] >= 0:
            chain, x, y, weight = chains[numbers[i]], centres[i, 0], centres[i, 1], margins[i] + 1e-3
            chain[LEFT], chain[RIGHT] = min(chain[LEFT], x - OVERHANG), max(chain[RIGHT], x + OVERHANG)
            chain[X] += weight * x
            chain[Y] += weight * y
            chain[SLOPE] += weight * x * y
            chain[SCORE] += weight
            squares[numbers[i]] += weight * x * x
    for i in range(count):
        chain, total = chains[i], chains[i, SCORE]
        chain[X], chain[Y] = chain[X] / total, chain[Y] / total
        spread = squares[i] / total - chain[X] ** 2
        chain[SLOPE] = (chain[SLOPE] / total - chain[X] * chain[Y]) / (spread + LEVEL_PRIOR)
    return chains


@kernel
def _absorb(chains: Chains) -> Chains:
    """Each chain, strongest first, joins a stronger one that lies along the same line, or stands alone."""
    kept = 0
    for i in range(len(chains)):
        for j in range(kept):
            if chains[i, LEFT] < chains[j, RIGHT] and chains[j, LEFT] < chains[i, RIGHT] and _join(chains, j, i):
                break
        else:
            for column in range(chains.shape[1]):
                chains[kept, column] = chains[i, column]
            kept += 1
    return chains[:kept]


@kernel
def _join(chains: Chains, stronger: int, weaker: int) -> bool:
    line, part = chains[stronger], chains[weaker]
    offset = part[Y] - line[Y] - line[SLOPE] * (part[X] - line[X])
    ratio = part[HEIGHT] / line[HEIGHT]
    if abs(offset) > 0.45 * line[HEIGHT] or not 0.3 < ratio < 2.1:
        return False
    if ratio < 0.55:  # Detail inside the letters of a larger line.
        return bool(line[LEFT] <= part[LEFT] and part[RIGHT] <= line[RIGHT] and part[SCORE] < line[SCORE] / 4)
    share = part[SCORE] / (part[SCORE] + line[SCORE])
    if ratio < 1.6:
        line[LEFT], line[RIGHT] = min(line[LEFT], part[LEFT]), max(line[RIGHT], part[RIGHT])
    line[Y] += share * offset
    line[HEIGHT] *= ratio**share
    line[SCORE] += part[SCORE]
    return True
