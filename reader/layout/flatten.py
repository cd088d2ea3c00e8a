"""Takes out a page's tilt, perspective and curl, using nothing but the run of its own lines."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from reader.geometry import Image, Quad, TextLine, angle_of, axes, box, height_of, width_of

Points = NDArray[np.float64]  # (count, 2)

FEWEST_LINES = 5  # Long ones. With fewer, or with lines that disagree, it is a scene and only its tilt is taken out.
LONG = 3.0  # Width over height from which a line's direction can be trusted.
KNOTS = 14  # Across the text. Enough to follow the crease between two pages.
STIFFNESS = 0.08
TILT_ERROR = 0.04  # Radians, in the angles of a few short lines.
# In line heights.
LEVEL = 0.25  # The middles of two lines of one row.
WORST_FIT = 0.12
BENT = 0.14  # A line that sags more than this is read from a flattened picture.
ALIGNED = 0.7  # The starts of two lines of one margin.
MAP_STEP = 8  # Pixels between the points at which the flattening is computed.


@dataclass(frozen=True, eq=False)
class Sheet:
    image: Image  # What the lines are read from,
    quads: list[Quad]  # and where they are in it.
    places: NDArray[np.float64]  # (count, 4): each line's left, top, right and bottom on the flat, upright page.


class Warp:
    """How far each point lies above or below where it would on a flat page: y - level, smooth in x and level."""

    def __init__(self, spines: Sequence[Points]) -> None:
        points = np.concatenate(spines)
        self._low, self._span = points.min(axis=0), np.ptp(points, axis=0) + 1
        self._weights = np.zeros(3 * KNOTS)
        members = np.repeat(np.arange(len(spines)), [len(spine) for spine in spines])
        trust = np.ones(len(points))
        for _ in range(4):
            levels = _means(self.levels(points), members)
            terms = self._terms(points[:, 0], levels)
            # Each line's own level is unknown, so only the differences along it count.
            design, rises = terms - _means(terms, members), points[:, 1] - _means(points[:, 1], members)
            bending = np.kron(np.eye(3), np.diff(np.eye(KNOTS), 2, axis=0))
            normal = design.T @ (design * trust[:, None]) + STIFFNESS * bending.T @ bending + 1e-4 * np.eye(3 * KNOTS)
            self._weights = np.linalg.solve(normal, design.T @ (rises * trust))
            self.misfit = np.abs(design @ self._weights - rises)
            trust = 1 / (1 + (self.misfit / (3 * np.median(self.misfit) + 0.3)) ** 2)

    def rise(self, x: NDArray[np.float64], level: NDArray[np.float64]) -> NDArray[np.float64]:
        return np.asarray(self._terms(x, level) @ self._weights)

    def levels(self, points: Points) -> NDArray[np.float64]:
        level = points[:, 1]
        for _ in range(6):
            level = points[:, 1] - self.rise(points[:, 0], level)
        return level

    def _terms(self, x: NDArray[np.float64], level: NDArray[np.float64]) -> NDArray[np.float64]:
        """Hat functions across the page, which run on straight past its sides, times powers down it."""
        across = (x - self._low[0]) / self._span[0] * (KNOTS - 1)
        knot = np.clip(across.astype(int), 0, KNOTS - 2)
        hats = np.zeros((len(x), KNOTS))
        hats[np.arange(len(x)), knot], hats[np.arange(len(x)), knot + 1] = knot + 1 - across, across - knot
        down = np.clip(2 * (level - self._low[1]) / self._span[1] - 1, -1.4, 1.4)[:, None]
        return np.hstack([hats, hats * down, hats * (0.1 * down**2)])


def flatten(image: Image, lines: Sequence[TextLine]) -> Sheet:
    quads = [line.quad for line in lines]
    if not lines:
        return Sheet(image, [], np.zeros((0, 4)))
    widths, heights = (np.array([measure(quad) for quad in quads]) for measure in (width_of, height_of))
    tilt = np.quantile([angle_of(quad) for quad in quads], 0.5, weights=widths**2 / heights, method="inverted_cdf")
    if np.count_nonzero(widths > LONG * heights) < 2 * FEWEST_LINES:
        tilt = _tilt_of_rows(np.mean(quads, axis=1), heights, float(tilt))
    turn = axes(float(tilt)).astype(np.float64)
    spines = [line.spine @ turn for line in lines]
    is_along = np.array([abs(angle_of(quad) - tilt) < 0.5 for quad in quads])
    long = np.flatnonzero((widths > LONG * heights) & is_along)
    warp = Warp([spines[i] for i in long]) if len(long) >= FEWEST_LINES else None
    if warp and np.quantile(warp.misfit, 0.8) > WORST_FIT * np.median(heights[long]):
        warp = None
    middles = np.array([(warp.levels(spine) if warp else spine[:, 1]).mean() for spine in spines])
    ends = np.array([(spine[0, 0], spine[-1, 0]) for spine in spines])
    places = np.column_stack([ends.min(axis=1), middles - heights / 2, ends.max(axis=1), middles + heights / 2])
    upright = _without_lean(places) if warp else places
    if not warp or sum(_sag(spines[i]) > BENT * heights[i] for i in long) < 3:
        return Sheet(image, quads, upright)
    return Sheet(*_flattened(image, warp, turn, places), upright)


def _tilt_of_rows(middles: Points, heights: NDArray[np.float64], rough: float) -> float:
    """The tilt near that one which brings most lines level with others. Short lines' own angles are too rough."""
    steps, tall = (middles[:, None] - middles) @ axes(rough), np.minimum.outer(heights, heights)
    is_pair = (
        (steps[..., 0] > 3 * tall)
        & (np.abs(steps[..., 1]) < 2 * tall)
        & (heights < 2 * tall)
        & (heights[:, None] < 2 * tall)
    )
    (along, across), changes = steps[is_pair].T, np.linspace(-2, 2, 41) * TILT_ERROR
    misses = (across - along * changes[:, None]) / (LEVEL * tall[is_pair])
    fits = np.exp(-(misses**2)).sum(axis=1) - 0.3 * (changes / TILT_ERROR) ** 2
    return rough + float(changes[fits.argmax()])


def _sag(spine: Points) -> float:
    return float(np.abs(np.polyval(np.polyfit(spine[:, 0], spine[:, 1], 1), spine[:, 0]) - spine[:, 1]).max())


def _means(values: NDArray[np.float64], members: NDArray[np.intp]) -> NDArray[np.float64]:
    """For each value, the mean over its line. Members are in order."""
    counts = np.bincount(members)
    totals = np.add.reduceat(values, np.cumsum(counts) - counts)
    return np.asarray((totals.T / counts).T[members])


def _flattened(image: Image, warp: Warp, turn: Points, places: Points) -> tuple[Image, list[Quad]]:
    low, high = places[:, :2].min(axis=0) - 2 * MAP_STEP, places[:, 2:].max(axis=0) + 2 * MAP_STEP
    columns, rows = np.ceil((high - low) / MAP_STEP).astype(int)
    x, level = (low + (np.indices((rows, columns)).reshape(2, -1).T[:, ::-1] + 0.5) * MAP_STEP).T
    sources = (np.column_stack([x, level + warp.rise(x, level)]) @ turn.T - 0.5).reshape(rows, columns, 2)
    pixels = cv2.resize(sources.astype(np.float32), None, fx=MAP_STEP, fy=MAP_STEP, interpolation=cv2.INTER_LINEAR)
    flat = cv2.remap(image, pixels[..., 0], pixels[..., 1], cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)
    return np.asarray(flat, np.uint8), [box((p[:2] + p[2:]) / 2 - low, *(p[2:] - p[:2])) for p in places]


def _without_lean(places: Points) -> Points:
    """Makes margins upright. In perspective they lean, and more the further they are from the middle."""
    middle, height = (places[:, 1] + places[:, 3]) / 2, places[:, 3] - places[:, 1]
    drop = np.subtract.outer(middle, middle)
    near = (drop > 0.5 * height) & (drop < 4.5 * height)
    samples = []
    for side in places[:, 0], places[:, 2]:
        shift = np.subtract.outer(side, side)
        lower, upper = np.nonzero(near & (np.abs(shift) < np.minimum(ALIGNED * height, 0.4 * drop)))
        samples.append(np.column_stack([side[lower], shift[lower, upper], drop[lower, upper]]))
    x, shifts, drops = np.concatenate(samples).T
    if len(x) < 8:
        return places
    centre, span = x.mean(), np.ptp(places[:, [0, 2]])
    design, trust = np.column_stack([drops, drops * (x - centre) / span]), np.ones(len(x))
    for _ in range(8):
        prior = np.diag([1e-3, 0.5]) * np.median(height) ** 2
        lean, fan = np.linalg.solve(design.T @ (design * trust[:, None]) + prior, design.T @ (shifts * trust))
        trust = 1 / (1 + ((design @ (lean, fan) - shifts) / (0.08 * np.median(height))) ** 2)
    down = (middle - middle.mean())[:, None]
    upright = places.copy()
    upright[:, [0, 2]] = centre + (places[:, [0, 2]] - centre - lean * down) / np.maximum(1 + fan * down / span, 0.3)
    return upright
