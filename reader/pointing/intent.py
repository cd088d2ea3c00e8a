"""Snap and Translate: detection starts where the user points, and grows from there to the text that is meant."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import cv2
import numpy as np

from reader.detect.line_finder import Detect, LineFinder
from reader.geometry import (
    Image,
    Quad,
    QuadIndex,
    angle_of,
    axes,
    core_of,
    distance_to,
    grey,
    grown,
    height_of,
    share_covered,
    thickness_of,
    width_of,
)
from reader.layout.turn import UPRIGHT
from reader.page import Line, Page, Side, has_digits
from reader.pointing.gestures import Circle, Gesture, Point, Swipe, Tap
from reader.pointing.words import narrowed
from reader.recognize.numbers import reads_both_ways_up

REACH = 0.6  # Heights of a line, from its ink, within which a tap can mean it.
FINGER_REACH = 1.5
SAME_DISTANCE, SURELY_MEANT = 0.2, 0.2
SAME_PLACE = 0.3  # Share of the smaller of two lines' cores that they have in common.
INSET, END_INSET = 0.17, 0.1  # Line heights from a quad to its ink. Chosen on the signs and street sets.
READABLE, SETTLED = 0.85, 0.97
MOST_READ = 3
LARGE = 55  # Pixels of a line's height, from which size is no reason for a poor reading.
LENGTH_MERIT = 0.008  # Confidence that a character is worth.
FAINT, MOST_GAIN = 50, 8  # Grey levels between ink and paper.


@dataclass(frozen=True)
class Pointer:
    detect: Detect
    finder: LineFinder
    figures_in: Callable[[Image, Quad], list[Quad]]  # Of a column that was taken for a line.
    read_line: Callable[[Image, Quad], Line | None]
    read_all: Callable[[Image], Page]

    def lines_meant(self, image: Image, gesture: Gesture) -> list[Line]:
        match gesture:
            case Tap():
                return list(filter(None, [self._tapped(image, gesture)]))
            case Swipe():
                return self._swiped(image, gesture)
        return self._circled(image, gesture)

    def _tapped(self, image: Image, tap: Tap) -> Line | None:
        line = self._nearest(image, tap)
        stronger = None if line and line.confidence >= READABLE else _strengthened(image, tap.at)
        line = line if stronger is None else self._nearest(stronger, tap) or line
        if not line or (line.confidence >= SETTLED and sum(map(str.isalpha, line.text)) > 3):
            return line
        may_mislead = (line.sure and has_digits(line.text)) or height_of(line.quad) > LARGE
        return self._the_right_way_up(image, tap, line) if may_mislead else line

    def _nearest(self, image: Image, tap: Tap) -> Line | None:
        lines: list[Line] = []
        best: Line | None = None
        nearest, read = np.inf, 0
        for found in self.finder.find_near(image, tap.at, partial(_distance, tap=tap), self.detect):
            quad = min(self.figures_in(image, found) or [found], key=lambda part: distance_to(part, tap.at))
            distance, tall = _distance(quad, tap), thickness_of(quad)
            if distance > nearest + SAME_DISTANCE * tall:
                continue
            line = self.read_line(image, quad)
            is_confirmed = bool(line and best and line.text == best.text)
            read += 1
            if width_of(quad) > 2 * height_of(quad) or (line and _is_word(line)):
                nearest = min(nearest, distance)  # If it can't be read, its neighbour is still not what was meant.
            lines = [*(other for other in lines if not _is_piece(other, line)), line] if line else lines
            near = (
                line for line in lines if _distance(line.quad, tap) <= nearest + SAME_DISTANCE * height_of(line.quad)
            )
            best = _likeliest(list(near), tap)
            is_settled = best and (best.confidence >= SETTLED or is_confirmed) and len(best.text) > 3
            if (is_settled and nearest < SURELY_MEANT * tall) or read == MOST_READ:
                break
        return best

    def _swiped(self, image: Image, swipe: Swipe) -> list[Line]:
        """Along a line, the words that it passes. Across lines, all of each."""
        start, end = np.array(swipe.start), np.array(swipe.end)
        found: list[Line] = []
        for point in np.linspace(start, end, 9)[[4, 1, 7, 2, 6, 3, 5, 0, 8]].tolist():
            if all(distance_to(line.quad, point) for line in found):
                line = self._tapped(image, Tap(tuple(point)))
                found += [line] if line and not _is_among(line, found) else []

        def is_passed(word: Quad) -> bool:
            first, last = np.sort((np.array([start, end]) - word.mean(axis=0)) @ axes(angle_of(word))[:, 0])
            half = width_of(word) / 2
            return bool(min(last, half) - max(first, -half) > min(2 * half, last - first) / 3)

        def is_along(line: Line) -> bool:
            along, across = np.abs((end - start) @ axes(angle_of(line.quad)))
            return bool(along > 1.5 * across)

        parts = filter(None, (narrowed(line, is_passed) if is_along(line) else line for line in found))
        way = np.abs(end - start) * (np.abs(end - start) == np.abs(end - start).max())
        ordered = sorted(parts, key=lambda line: float(line.quad.mean(axis=0) @ way))
        return [replace(line, row=0 if is_along(line) else row) for row, line in enumerate(ordered)]

    def _circled(self, image: Image, circle: Circle) -> list[Line]:
        outline = np.array(circle.outline, np.float32)
        hull = np.asarray(cv2.convexHull(outline), np.float32)[:, 0]

        def is_inside(word: Quad) -> bool:
            return not distance_to(hull, word.mean(axis=0)) or not distance_to(core_of(word), hull.mean(axis=0))

        page = self._read_around(image, outline, lambda page: [ln for ln in page.lines if share_covered(ln.quad, hull)])
        return list(filter(None, (narrowed(line, is_inside) for line in page.lines)))

    def _the_right_way_up(self, image: Image, tap: Tap, line: Line) -> Line:
        """A number alone can't show that it is mirrored or upside down, so what is round it is read too."""

        def meant(page: Page) -> list[Line]:
            return sorted(page.lines, key=lambda other: distance_to(other.quad, tap.at))[:1]

        page = self._read_around(image, grown(line.quad, 2 * height_of(line.quad), height_of(line.quad)), meant)
        if page.turn != UPRIGHT and page.lines:
            return meant(page)[0]
        return replace(line, sure=False) if len(page.lines) < 2 and reads_both_ways_up(line.text) else line

    def _read_around(self, image: Image, outline: Quad, meant: Callable[[Page], list[Line]]) -> Page:
        """A part of the picture that is widened until it does not cut the lines that are meant."""
        margin, size = 40 + np.ptp(outline, axis=0).min() / 2, image.shape[1::-1]
        while True:
            low, high = np.clip([outline.min(axis=0) - margin, outline.max(axis=0) + margin], 0, size).astype(int)
            if (low == high).any():
                return Page()
            page = self.read_all(np.ascontiguousarray(image[low[1] : high[1], low[0] : high[0]]))
            page = replace(
                page, lines=tuple(replace(line, quad=line.quad + low.astype(np.float32)) for line in page.lines)
            )
            edges = {side for side, is_edge in zip(Side, [*(low == 0), *(high == size)], strict=True) if is_edge}
            if len(edges) == len(Side) or all(set(line.cut_sides) <= edges for line in meant(page)):
                return page
            margin *= 3


def _strengthened(image: Image, point: Point) -> Image | None:
    """The picture with more contrast, if there is little round that point."""
    reach = max(image.shape) * 0.04
    (left, top), (right, bottom) = np.maximum([np.subtract(point, reach), np.add(point, reach + 1)], 0).astype(int)
    if not (around := image[top:bottom, left:right]).size:
        return None
    low, high = np.quantile(grey(np.ascontiguousarray(around)), (0.01, 0.99))
    gain = min(MOST_GAIN, 2 * FAINT / max(high - low, 1))
    return (
        None
        if high - low > FAINT
        else np.asarray(cv2.addWeighted(image, gain, image, 0, 128 - gain * (low + high) / 2), np.uint8)
    )


def _distance(quad: Quad, tap: Tap) -> float:
    """In pixels, to the line's ink. Infinite for a line that can't be meant."""
    tall = thickness_of(quad)
    distance = distance_to(grown(quad, -END_INSET * tall, -INSET * tall), tap.at)
    _, below = (np.array(tap.at) - quad.mean(axis=0)) @ axes(angle_of(quad))
    is_in_reach = distance <= FINGER_REACH * tall and below > 0.1 * tall if tap.is_below else distance <= REACH * tall
    return distance if is_in_reach else np.inf


def _is_word(line: Line) -> bool:
    return sum(map(str.isalnum, line.text)) > 1


def _is_piece(line: Line, whole: Line) -> bool:
    is_larger = len(whole.text) > len(line.text) + 1 and whole.confidence > 0.9
    return is_larger and len(line.text) < 7 and share_covered(core_of(line.quad), core_of(whole.quad)) > 0.6


def _likeliest(lines: list[Line], tap: Tap) -> Line | None:
    """The best reading of the nearest line. That a neighbour reads better does not make it the one meant."""
    words = list(filter(_is_word, lines)) or lines
    if not (nearest := min(words, key=lambda line: _distance(line.quad, tap), default=None)):
        return None
    place = QuadIndex([core_of(nearest.quad)])
    return max((line for line in words if place.overlaps(core_of(line.quad), SAME_PLACE)), key=_merit)


def _merit(line: Line) -> float:
    """Seen from too close, part of a word reads well too, and a piece of one letter is a good 1 or I."""
    return line.confidence + LENGTH_MERIT * min(len(line.text), 10)


def _is_among(line: Line, others: Sequence[Line]) -> bool:
    middle: Point = tuple(line.quad.mean(axis=0).tolist())
    return any(distance_to(core_of(other.quad), middle) == 0 for other in others)
