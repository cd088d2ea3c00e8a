"""Snap and Translate: detection starts where the user points, and grows from there to the text that is meant."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from reader.detect.line_finder import LineFinder
from reader.geometry import Image, Quad, angle_of, axes, core_of, distance_to, grey, height_of, width_of
from reader.page import Line, Page
from reader.pointing.gestures import Circle, Gesture, Point, Swipe, Tap
from reader.pointing.words import narrowed

REACH = 0.75  # Heights of a line, from its ink, within which a tap can mean it.
FINGER_REACH = 1.5
DISTANCE_COST = 0.5  # Confidence that a line must gain to be preferred to one that is a height nearer.
SETTLED = 0.93
FAINT, MOST_GAIN = 50, 8  # Grey levels between ink and paper.
MOST_CIRCLED_MARGIN = 400  # Pixels.


@dataclass(frozen=True)
class Pointer:
    finder: LineFinder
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
        stronger = None if line and line.confidence >= SETTLED else _strengthened(image, tap.at)
        return line if stronger is None else self._nearest(stronger, tap) or line

    def _nearest(self, image: Image, tap: Tap) -> Line | None:
        best, best_merit = None, 0.0
        for quad in self.finder.find_near(image, tap.at, lambda quad: _remoteness(quad, tap)):
            line = self.read_line(image, quad)
            merit = line.confidence - DISTANCE_COST * _remoteness(quad, tap) if line else 0
            if line and merit * _fullness(line) > best_merit:
                best, best_merit = line, merit * _fullness(line)
            if line and line is best and line.confidence >= SETTLED and _fullness(line) == 1:
                break
        return best

    def _swiped(self, image: Image, swipe: Swipe) -> list[Line]:
        """Along a line, the words that it passes. Across lines, all of each."""
        start, end = np.array(swipe.start), np.array(swipe.end)
        found: list[Line] = []
        for point in np.linspace(start, end, 9)[[4, 1, 7, 2, 6, 3, 5, 0, 8]].tolist():
            if all(_remoteness(line.quad, Tap(tuple(point))) > 0.3 for line in found):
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
        # Wide enough to show whole any word or number whose middle is inside.
        margin = min(MOST_CIRCLED_MARGIN, 0.5 * np.ptp(outline, axis=0).max()) + 40
        corners = [outline.min(axis=0) - margin, outline.max(axis=0) + margin]
        (left, top), (right, bottom) = np.clip(corners, 0, image.shape[1::-1]).astype(int).tolist()
        if left == right or top == bottom:
            return []

        def is_inside(quad: Quad) -> bool:
            return cv2.pointPolygonTest(cv2.convexHull(outline), quad.mean(axis=0).tolist(), False) >= 0

        page = self.read_all(np.ascontiguousarray(image[top:bottom, left:right]))
        lines = (replace(line, quad=line.quad + np.array([left, top], np.float32)) for line in page.lines)
        return list(filter(None, (narrowed(line, is_inside) for line in lines)))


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


def _remoteness(quad: Quad, tap: Tap) -> float:
    """From 0 for a line that is hit, to 1 for one at the limit of reach."""
    tall = min(height_of(quad), width_of(quad))
    if not tap.is_below:
        return distance_to(core_of(quad), tap.at) / tall / REACH
    _, below = (np.array(tap.at) - quad.mean(axis=0)) @ axes(angle_of(quad))
    return distance_to(core_of(quad), tap.at) / tall / FINGER_REACH if below > 0.1 * tall else np.inf


def _fullness(line: Line) -> float:
    """Seen from too close, a piece of one letter is a good 1 or I."""
    return 1 if sum(map(str.isalnum, line.text)) > 1 else 0.7


def _is_among(line: Line, others: Sequence[Line]) -> bool:
    middle: Point = tuple(line.quad.mean(axis=0).tolist())
    return any(distance_to(core_of(other.quad), middle) == 0 for other in others)
