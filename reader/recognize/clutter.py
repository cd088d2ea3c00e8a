"""Tells, from the other lines of its picture, which readings are not print of their own."""

import re
from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np
from numpy.typing import NDArray

from reader.geometry import (
    BLOCK,
    Image,
    Origin,
    Quad,
    TextLine,
    box,
    core_of,
    distance_to,
    grey,
    height_of,
    rectify,
    width_of,
)
from reader.page import has_digits
from reader.recognize.orientation import Attempt

MANY_LINES = 12
LEAST_CONFIDENCE_ALONE = 0.97
FEWEST_IN_BLOCK, MOST_FROM_BLOCK = 2, 4  # Lines, and the characters that a block is misread as.
OWN_INK = 0.5  # The share of a large line's ink that lies outside the small lines within it.
GRIDS = set("田口日目回四皿曲由甲申川三二一十井")  # Windows, tiles and rules read as these.
ZEROS = set("Oo〇日ΘθØø")
_HAN = re.compile("[\u3040-\u9fff]")


def printed(
    image: Image, lines: Sequence[TextLine], places: NDArray[np.float64], attempts: Sequence[Attempt], convincing: float
) -> set[int]:
    """The numbers of the lines whose readings can be believed. `places` are theirs on the flat page."""
    texts = {n: a.reading.text for n, a in enumerate(attempts) if a.reading}
    good = [lines[n].quad for n in texts if attempts[n].merit >= convincing]
    for number in [n for n, text in texts.items() if len(text) <= MOST_FROM_BLOCK]:
        if _is_block(image, lines[number].quad, good):
            del texts[number]
    words = [n for n in texts if attempts[n].merit]
    has_chinese = any(_HAN.search(text) for text in texts.values() if text not in GRIDS)

    def may_stand_alone(number: int) -> bool:
        reading, middle = attempts[number].reading, lines[number].quad.mean(axis=0)
        if lines[number].origin is Origin.COLUMN:
            return True
        is_hole = any(not distance_to(core_of(lines[word].quad), middle) for word in words)  # Of a larger letter.
        if not reading or is_hole or (reading.text in GRIDS and not has_chinese):
            return False
        fits = _fits_among(places[number], places[words], has_digits(reading.text))
        return reading.confidence >= LEAST_CONFIDENCE_ALONE if fits is None else fits

    return {number for number in texts if attempts[number].merit or may_stand_alone(number)}


def may_be_block(attempt: Attempt, lines: Sequence[TextLine]) -> bool:
    if not attempt.reading or len(attempt.reading.text) > MOST_FROM_BLOCK:
        return False
    return len(_within(attempt.quad, [line.quad for line in lines])) >= FEWEST_IN_BLOCK


def with_zeros(lines: Sequence[TextLine], attempts: Sequence[Attempt]) -> list[Attempt]:
    """Alone, a zero reads as other round things, the more so with a dot in it. In a column of figures it is a zero."""
    if any(_HAN.search(attempt.reading.text) for attempt in attempts if attempt.reading and attempt.merit):
        return list(attempts)
    return [
        replace(a, reading=replace(a.reading, text="0", sure=False))
        if line.origin is Origin.COLUMN and a.reading and a.reading.text in ZEROS
        else a
        for line, a in zip(lines, attempts, strict=True)
    ]


def echoes(lines: Sequence[TextLine], numbers: Sequence[int]) -> set[int]:
    """Pieces of a line that were found again by themselves, as on a steeply tilted page."""
    quads = np.reshape([lines[number].quad for number in numbers], (-1, 4, 2))
    middles, ways = quads.mean(axis=1), quads[:, 1] - quads[:, 0]
    widths, heights = np.hypot(*ways.T), np.hypot(*(quads[:, 3] - quads[:, 0]).T)
    steps, ways = middles[:, None] - middles, ways / np.maximum(widths, 1)[:, None]
    along, across = np.abs((steps * ways).sum(axis=2)), np.abs((steps * ways[:, ::-1] * (-1, 1)).sum(axis=2))
    is_within = (along < widths / 2) & (across < 0.58 * heights) & (2 * widths[:, None] < widths)
    is_echo = (is_within & (heights[:, None] > 0.7 * heights)).any(axis=1)
    return {number for number, applies in zip(numbers, is_echo, strict=True) if applies}


def _fits_among(place: NDArray[np.float64], words: NDArray[np.float64], is_figure: bool) -> bool | None:
    """Clutter often resembles one character, but amid print it is a quantity. None if there is no telling."""
    left, top, right, bottom = place
    margin = (bottom - top) / 2
    if is_figure and (np.abs(words[:, [1, 3]] - (top, bottom)).max(axis=1) < 0.7 * margin).any():  # In a word's row.
        return True
    if len(words) < MANY_LINES:
        return None
    if left > words[:, 0].min() - margin and right < words[:, 2].max() + margin:
        return True
    if left > words[:, 2].max() + margin or right < words[:, 0].min() - margin:
        return bool(top > words[:, 3].max() or bottom < words[:, 1].min() + 2 * margin)  # Not a border's ornament.
    return None


def _within(quad: Quad, others: Sequence[Quad]) -> list[Quad]:
    """Those that are much smaller, and lie on it."""
    small = (other for other in others if BLOCK * height_of(other) < height_of(quad))
    return [other for other in small if not distance_to(core_of(quad), other.mean(axis=0))]


def _is_block(image: Image, quad: Quad, words: Sequence[Quad]) -> bool:
    """Whether what was found as one large line is only the small lines within it."""
    small = [word for word in words if BLOCK * height_of(word) < height_of(quad)]
    if len(_within(quad, small)) < FEWEST_IN_BLOCK:
        return False
    size = round(128 * width_of(quad) / height_of(quad)) + 1, 128
    _, ink = cv2.threshold(grey(rectify(image, core := core_of(quad), *size)), 0, 1, cv2.THRESH_OTSU)
    ink = ink if ink.mean() < 0.5 else 1 - ink
    total, matrix = ink.sum(), cv2.getPerspectiveTransform(core, box(np.divide(size, 2), *size))
    for word in small:
        cv2.fillConvexPoly(ink, cv2.perspectiveTransform(word[None], matrix)[0].round().astype(np.int32), 0)
    return bool(ink.sum() < OWN_INK * total)
