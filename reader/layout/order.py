"""Reading order: columns of prose one after another, and everything else by rows."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from reader.geometry import Quad, angle_of, axes, height_of, width_of

PROSE_ASPECT = 9  # Width over height of a line with about five words. Prices and table cells are shorter.
PROSE_LINES = 3
SAME_ROW = 0.45  # Of the lower line's height, between the middles of two lines.

Indices = NDArray[np.intp]


def rows_in_order(quads: Sequence[Quad], right_to_left: bool = False) -> list[list[int]]:
    """The quads' indices, grouped into the rows that are read in one breath."""
    return _Sheet(quads, right_to_left).rows(np.arange(len(quads))) if quads else []


class _Sheet:
    """The lines with the picture's tilt taken out."""

    def __init__(self, quads: Sequence[Quad], right_to_left: bool) -> None:
        widths = np.array([width_of(quad) for quad in quads])
        angles = np.array([angle_of(quad) for quad in quads])
        angles[np.abs(angles) > 1] = 0  # A standing line says nothing of the picture's tilt.
        tilt = np.quantile(angles, 0.5, weights=widths, method="inverted_cdf")
        places = np.array(quads) @ axes(float(tilt)) * (-1 if right_to_left else 1, 1)
        self.height = np.array([height_of(quad) for quad in quads])
        self.middle = places[..., 1].mean(axis=1)
        # The ink's own ends: the margins of neighbouring columns can overlap.
        inset = np.minimum(self.height, widths) / 4
        self.left, self.right = places[..., 0].min(axis=1) + inset, places[..., 0].max(axis=1) - inset
        self.aspect = widths / self.height

    def rows(self, lines: Indices) -> list[list[int]]:
        """Gather rows from the top while a gutter runs through them, so that a heading ends the columns."""
        ordered: list[list[int]] = []
        band: list[list[int]] = []
        for row in self._plain_rows(lines):
            if band and len(self._columns(np.concatenate([*band, row]))) == 1:
                ordered += self._band_rows(band)
                band = []
            band.append(row)
        return ordered + self._band_rows(band)

    def _band_rows(self, band: list[list[int]]) -> list[list[int]]:
        columns = self._columns(np.concatenate(band))
        for split in range(1, len(columns)):
            if self._is_prose(columns[split]) and any(map(self._is_prose, columns[:split])):
                return self.rows(np.concatenate(columns[:split])) + self.rows(np.concatenate(columns[split:]))
        return band

    def _is_prose(self, column: Indices) -> bool:
        return len(column) >= PROSE_LINES and bool(np.median(self.aspect[column]) >= PROSE_ASPECT)

    def _columns(self, lines: Indices) -> list[Indices]:
        lines = lines[np.argsort(self.left[lines])]
        gutters = self.left[lines[1:]] > np.maximum.accumulate(self.right[lines])[:-1]
        return np.split(lines, np.flatnonzero(gutters) + 1)

    def _plain_rows(self, lines: Indices) -> list[list[int]]:
        rows: list[list[int]] = []
        for line in lines[np.argsort(self.middle[lines], kind="stable")].tolist():
            if rows and self._belongs(line, rows[-1]):
                rows[-1].append(line)
            else:
                rows.append([line])
        return [sorted(row, key=lambda line: self.left[line]) for row in rows]

    def _belongs(self, line: int, row: list[int]) -> bool:
        shared = np.minimum(self.right[row], self.right[line]) - np.maximum(self.left[row], self.left[line])
        nearest = row[shared.argmax()]
        level = self.middle[line] - self.middle[nearest] < SAME_ROW * min(self.height[line], self.height[nearest])
        return bool(level and shared.max() < self.height[line])
