"""Finds the lone figures of a table by their ink. The cascade and the network both pass over many of them."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from reader.geometry import (
    Image,
    Origin,
    Quad,
    QuadIndex,
    TextLine,
    angle_of,
    axes,
    box,
    core_of,
    enclosing,
    grey,
    grown,
    height_of,
    rectify,
    straight_line,
    width_of,
)

LINE = 24  # Pixels of a line's height, as the table is examined. The lengths below are in these heights.
WORD = 1.4  # The least width of a word.
REACH = 14  # Along the rows, past the words.
ROW_PITCH = 3.2  # At most.
FIGURE_HEIGHTS = 0.36, 0.9
GAP = 0.5  # On each side of a figure that stands alone.
MOST_WORDS = 24  # A fuller page gets one view of its own, in which the network sees its figures.
MOST_PIXELS = 2e6

Mask = NDArray[np.uint8]
Points = NDArray[np.float64]


def with_lone_figures(image: Image, lines: Sequence[TextLine]) -> list[TextLine]:
    """Each figure is level with a word, on the same paper, and has another above or below it."""
    words = _stacked_words([line.quad for line in lines])
    if not 0 < len(words) <= MOST_WORDS:
        return list(lines)
    tall, tilt = (float(np.median([measure(word) for word in words])) for measure in (height_of, angle_of))
    table = grown(enclosing(words, tilt), REACH * tall, tall)
    width, height = (round(side(table) / tall * LINE) for side in (width_of, height_of))
    if width * height > MOST_PIXELS:
        return list(lines)
    to_table = axes(tilt) * (LINE / tall)
    shades = rectify(grey(image), table, width, height)
    placed = (np.array(words) - table[0]) @ to_table
    ink = _ink(shades, placed)
    long = [line for line in lines if width_of(line.quad) > WORD * tall]
    for line in long:
        cv2.fillConvexPoly(ink, np.round((line.quad - table[0]) @ to_table).astype(np.int32), 0)
    middles, heights = _marks(ink, placed.mean(axis=1))
    centres, heights = middles @ np.linalg.inv(to_table) + table[0], heights * tall / LINE
    figures = [box(centre, 1.3 * size, 1.55 * size, tilt) for centre, size in zip(centres, heights, strict=True)]
    taken = QuadIndex(figures)
    kept = [line for line in lines if line in long or not taken.covers(core_of(line.quad), 0.5)]
    others = QuadIndex(line.quad for line in kept if line not in long)
    return [*kept, *(straight_line(quad, Origin.COLUMN) for quad in figures if not others.covers(quad, 0.6))]


def _stacked_words(quads: Sequence[Quad]) -> list[Quad]:
    """Those of the usual size that have another just above or below."""
    words = [quad for quad in quads if width_of(quad) > WORD * height_of(quad)]
    tall = np.median([height_of(word) for word in words]) if words else 1
    words = [word for word in words if 0.7 < height_of(word) / tall < 1.4]
    index = QuadIndex(words)
    return [word for word in words if len(index.near(grown(word, -tall / 2, (ROW_PITCH - 1) * tall))) > 1]


def _ink(shades: Image, words: Points) -> Mask:
    """What has the words' own shade. Wherever the paper is not theirs, everything is ink."""
    inside = np.zeros_like(shades)
    cv2.fillPoly(inside, list(np.round(words).astype(np.int32)), 1)
    darkest, paper, lightest = np.percentile(shades[inside > 0][::3], (3, 50, 97))
    contrast = max(paper - darkest, lightest - paper)
    return np.asarray((shades < paper - contrast / 2) | (shades > paper + contrast / 2), np.uint8)


def _marks(ink: Mask, words: Points) -> tuple[Points, NDArray[np.float64]]:
    """The middles and heights of the marks that could be a column of figures."""
    gap = round(GAP * LINE)
    left, top, width, height, _ = cv2.connectedComponentsWithStats(cv2.dilate(ink, np.ones((1, gap + 1), np.uint8)))[2][
        1:
    ].T
    is_figure = (FIGURE_HEIGHTS[0] * LINE < height) & (height < FIGURE_HEIGHTS[1] * LINE) & (width - gap < height)
    middles = np.column_stack([left + width / 2, top + height / 2])[is_figure]
    in_a_row = np.array([_follows_a_word(ink, middle, words) for middle in middles], bool)
    middles, heights = middles[in_a_row], height[is_figure][in_a_row].astype(float)
    across, down = np.abs(middles[:, None] - middles).T / LINE
    is_alike = np.abs(heights[:, None] - heights) < 0.15 * heights
    has_fellow = ((across < 0.4) & (down > 0.5) & (down < ROW_PITCH) & is_alike).any(axis=1)
    return middles[has_fellow], heights[has_fellow]


def _follows_a_word(ink: Mask, middle: Points, words: Points) -> bool:
    """Or goes before one, with bare paper between them."""
    along, across = np.abs(words - middle).T
    level = np.flatnonzero(across < LINE / 2 + 0.04 * along)  # A short word's tilt can be two degrees out.
    if not len(level):
        return False
    start, end = sorted([round(words[level[along[level].argmin()], 0]), round(middle[0])])
    row = round(middle[1])
    return bool(ink[max(0, row - LINE // 3) : row + LINE // 3, start:end].sum() < LINE**2 / 4)
