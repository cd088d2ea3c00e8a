"""A selection among a picture's lines, which keys move by position, and widen or narrow."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum

import numpy as np

from reader.geometry import Quad, angle_of, axes, distance_to, height_of, width_of
from reader.page import Line
from reader.pointing.gestures import Point
from reader.pointing.words import words_of

SIDEWAYS_COST = 2.5  # A step out of line counts this many times a step ahead.
LEADING = 0.7  # Line heights between two lines of one block, at most.


class Scope(IntEnum):
    WORD = 0
    LINE = 1
    BLOCK = 2
    ALL = 3


@dataclass(frozen=True)
class Selection:
    lines: Sequence[Line]  # All of the picture's, in reading order.
    at: Point
    scope: Scope = Scope.LINE

    @property
    def chosen(self) -> list[Line]:
        line = min(self.lines, key=lambda line: distance_to(line.quad, self.at))
        if self.scope is Scope.WORD:
            return [min(words_of(line) or [line], key=lambda word: distance_to(word.quad, self.at))]
        return [line] if self.scope is Scope.LINE else self._block(line) if self.scope is Scope.BLOCK else [*self.lines]

    def moved(self, right: int, down: int) -> "Selection | None":
        """To the nearest text that lies that way, if any does."""
        here, way = self.chosen, np.array([right, down])
        units = [word for line in self.lines for word in words_of(line)] if self.scope is Scope.WORD else self.lines
        reach = max((_middle(line.quad) @ way + _half_extent(line.quad, way)) for line in here)
        start = np.clip(self.at, *_bounds(here))
        ahead = [unit for unit in units if _middle(unit.quad) @ way > reach]

        def cost(unit: Line) -> float:
            step = np.clip(start, *_bounds([unit])) - start
            return float(step @ way + SIDEWAYS_COST * abs(step @ way[::-1]))

        return replace(self, at=tuple(_middle(min(ahead, key=cost).quad).tolist())) if ahead else None

    def _block(self, line: Line) -> list[Line]:
        block = [line]
        for member in block:  # It grows as it is gone through.
            block += [other for other in self.lines if other not in block and _adjoins(member.quad, other.quad)]
        return [line for line in self.lines if line in block]


def _adjoins(first: Quad, second: Quad) -> bool:
    heights = height_of(first), height_of(second)
    along, across = np.abs((_middle(second) - _middle(first)) @ axes(angle_of(first)))
    is_near = across < sum(heights) / 2 + LEADING * min(heights)
    return bool(is_near and along < (width_of(first) + width_of(second)) / 2 and max(heights) < 1.7 * min(heights))


def _middle(quad: Quad) -> np.ndarray:
    return np.asarray(quad.mean(axis=0))


def _half_extent(quad: Quad, way: np.ndarray) -> float:
    """A line's margins overlap its neighbours', and a tilted line's corners reach past them."""
    is_along = abs((quad[1] - quad[0]) @ way) > 0.7 * width_of(quad)
    return 0.4 * (width_of(quad) if is_along else height_of(quad))


def _bounds(lines: Sequence[Line]) -> tuple[np.ndarray, np.ndarray]:
    corners = np.concatenate([line.quad for line in lines])
    return corners.min(axis=0), corners.max(axis=0)
