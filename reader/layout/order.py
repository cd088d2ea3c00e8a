"""Reading order: columns of prose, and lists of prices, one after another; everything else by rows."""

import re
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

# Width over height. Five words make about 9; prices and most table cells are far shorter.
PROSE_ASPECT, NARROW_PROSE_ASPECT = 9, 5.5
PROSE_LINES = 3
LIST_LINES = 4
# In line heights.
SAME_ROW = 0.45  # Between the middles of two lines.
BREAK = 0.45  # Blank, across all of the columns.

PRICE = re.compile(r"([^\w\s.,/(]?) ?(\d+(?:[.,]\d+)?) ?([^\W\d]|[^\w\s.])?\W*$")

Indices = NDArray[np.intp]
Rows = list[list[int]]


def rows_in_order(places: NDArray[np.float64], texts: Sequence[str] = (), right_to_left: bool = False) -> Rows:
    """The lines' indices, grouped into the rows that are read in one breath.

    `places` are (left, top, right, bottom) on a flat page. Without `texts`, lists side by side are taken for a table.
    """
    if right_to_left:
        places = places[:, [2, 1, 0, 3]] * (-1, 1, -1, 1)
    return _Page(places, texts or [""] * len(places)).rows(np.arange(len(places))) if len(places) else []


class _Page:
    def __init__(self, places: NDArray[np.float64], texts: Sequence[str]) -> None:
        left, self.top, right, self.bottom = places.T
        self.texts = texts
        self.height, self.middle = self.bottom - self.top, (self.top + self.bottom) / 2
        self.aspect = (right - left) / self.height
        # The ink's own ends: the margins of neighbouring columns can overlap.
        inset = np.minimum(self.height, right - left) / 4
        self.left, self.right = left + inset, right - inset

    def rows(self, lines: Indices) -> Rows:
        """Take out the largest run of rows that is set in columns, and order what is above and below it likewise."""
        rows = self._plain_rows(lines)
        for first, last in (stretch for band in self._bands(rows) for stretch in self._stretches(rows, *band)):
            if parts := self._split(np.concatenate(rows[first:last])):
                above, below = (
                    np.array([line for row in part for line in row], np.intp) for part in (rows[:first], rows[last:])
                )
                return [row for part in (above, *parts, below) if len(part) for row in self.rows(part)]
        return rows

    def _bands(self, rows: Rows) -> list[tuple[int, int]]:
        """The runs of rows that some gutter passes all the way through, longest first."""
        lines = np.concatenate(rows)
        probes = np.unique(np.round(self.right[lines] / np.median(self.height[lines]) * 4)) + 1
        probes *= np.median(self.height[lines]) / 4
        is_open = np.array(
            [~((self.left[row, None] < probes) & (probes < self.right[row, None])).any(axis=0) for row in rows]
        )
        edges = np.diff(np.pad(is_open.T.astype(int), ((0, 0), (1, 1))))
        runs = {(int(a), int(b)) for a, b in zip(np.nonzero(edges == 1)[1], np.nonzero(edges == -1)[1], strict=True)}
        return sorted((run for run in runs if run[1] - run[0] >= PROSE_LINES), key=lambda run: (run[0] - run[1], run))

    def _stretches(self, rows: Rows, start: int, end: int) -> list[tuple[int, int]]:
        """The band without any running head, footer or table that stands clear of the columns but shares a gutter."""
        tall = np.median(self.height[np.concatenate(rows[start:end])])
        blank = [self.top[rows[i]].min() - self.bottom[rows[i - 1]].max() for i in range(start + 1, end)]
        cuts = [start, *(start + 1 + i for i, gap in enumerate(blank) if gap > BREAK * tall), end]
        stretches: list[tuple[int, int]] = []
        for first, last in pairwise(cuts):
            lines = np.concatenate(rows[first:last])
            if len(lines) > 2 and np.mean(self.aspect[lines] > NARROW_PROSE_ASPECT) > 0.55:
                goes_on = bool(stretches) and first - stretches[-1][1] < PROSE_LINES
                stretches.append((stretches.pop()[0] if goes_on else first, last))
        return [*stretches, (start, end)]

    def _split(self, band: Indices) -> tuple[Indices, Indices] | None:
        columns = self._columns(band)
        for at in range(1, len(columns)):
            is_prose = self._is_prose(columns[at]) and any(map(self._is_prose, columns[:at]))
            if (is_prose and not self._is_table(band, columns)) or self._parts_two_lists(columns, at):
                return np.concatenate(columns[:at]), np.concatenate(columns[at:])
        return None

    def _is_prose(self, column: Indices) -> bool:
        widths = self.right[column] - self.left[column]
        is_full = len(column) > 2 * PROSE_LINES and np.median(widths) > 0.75 * widths.max()
        least = NARROW_PROSE_ASPECT if is_full else PROSE_ASPECT
        return len(column) >= PROSE_LINES and bool(np.quantile(self.aspect[column], 0.6) >= least)

    def _is_table(self, band: Indices, columns: list[Indices]) -> bool:
        """Long cells look like prose, but prose has no column of figures that keeps step with it."""
        rows = len(self._plain_rows(band))
        return any(len(column) > 0.8 * rows and np.median(self.aspect[column]) < 4 for column in columns)

    def _parts_two_lists(self, columns: list[Indices], at: int) -> bool:
        """Whether dishes and prices end before this column and begin again, as on a menu."""
        before = self._prices(columns[at - 1])
        after = next(filter(None, map(self._prices, columns[at:])), None)
        if not before or not after or not self._are_names(columns[at]) or not any(map(self._are_names, columns[:at])):
            return False
        top = columns[at - 1][self.top[columns[at - 1]].argmin()]
        has_header = self.texts[top].isalpha() and len(columns[at - 1]) == len(columns[at])
        return not has_header and before[0] == after[0] and 0.1 < before[1] / after[1] < 10

    def _prices(self, column: Indices) -> tuple[str, float] | None:
        """The currency and the typical amount, if the column's lines end in prices."""
        found = [match for line in column if (match := PRICE.search(self.texts[line]))]
        if len(found) < max(LIST_LINES, 0.25 * len(column)):
            return None
        signs = [match[1] + (match[3] or "") for match in found]
        return max(signs, key=signs.count), float(np.median([float(m[2].replace(",", ".")) for m in found])) + 0.1

    def _are_names(self, column: Indices) -> bool:
        names = {name for line in column if len((name := re.sub(r"[\W\d]", "", self.texts[line])).encode()) > 4}
        return len(names) >= max(LIST_LINES, 0.4 * len(column))

    def _columns(self, lines: Indices) -> list[Indices]:
        lines = lines[np.argsort(self.left[lines])]
        gutters = self.left[lines[1:]] > np.maximum.accumulate(self.right[lines])[:-1]
        return np.split(lines, np.flatnonzero(gutters) + 1)

    def _plain_rows(self, lines: Indices) -> Rows:
        rows: Rows = []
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
