"""One picture, turned one way, with its lines found and read as far as is needed."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain

import numpy as np

from reader.detect.sightings import BLOCK
from reader.displays.displays import Row
from reader.geometry import (
    CLEAR_TEXT,
    UNMISTAKABLE_TEXT,
    Image,
    Quad,
    QuadIndex,
    Region,
    TextLine,
    core_of,
    distance_to,
    height_of,
    straight_line,
    width_of,
)
from reader.layout.flatten import flatten
from reader.layout.order import rows_in_order
from reader.layout.turn import Turn
from reader.page import Line, Page, UnreadDisplay, cut_sides
from reader.recognize.numbers import reads_both_ways_up
from reader.recognize.orientation import Attempt, read_any_way_up
from reader.recognize.reading import Reading, Recogniser
from reader.speech.wording import phrase

MANY_LINES = 12
FEWEST_IN_BLOCK, MOST_FROM_BLOCK = 2, 4  # Lines, and the characters that a block is misread as.
LEAST_CONFIDENCE_ALONE = 0.97
GRIDS = set("田口日目回四皿曲由甲申川三二一十井")  # Windows, tiles and rules read as these.
HAN = re.compile("[\u3040-\u9fff]")
LONG = 6  # Heights. Clutter is seldom found as a line this long.


class Look:
    def __init__(
        self,
        turned: Image,
        turn: Turn,
        regions: Sequence[Region],
        lines: Sequence[TextLine],
        recogniser: Recogniser,
        right_to_left: bool,
        displays: Sequence[Row] = (),
    ) -> None:
        self._unread = [row for row in displays if not (row.reading and row.reading.sure)]
        self._displays = [row for row in displays if row.reading]
        shown = QuadIndex(core_of(row.extent) for row in displays if row not in self._unread)
        lines = [
            *(straight_line(row.quad) for row in self._displays),
            *(ln for ln in lines if not shown.overlaps(core_of(ln.quad), 0.3)),
        ]
        self.image, self.turn, self.regions, self._lines = turned, turn, regions, lines
        self._recogniser, self._right_to_left = recogniser, right_to_left
        self.sheet = flatten(turned, lines)
        self._rows = rows_in_order(self.sheet.places, right_to_left=right_to_left)
        self.in_order = list(chain.from_iterable(self._rows))
        self.longest_first = sorted(
            self.in_order, key=lambda i: -max(width_of(lines[i].quad), height_of(lines[i].quad))
        )
        self._attempts = {number: Attempt(row.quad, row.reading) for number, row in enumerate(self._displays)}

    def read(self, numbers: Iterable[int]) -> list[Attempt]:
        """Read those lines, if they have not been read already."""
        wanted = list(dict.fromkeys(numbers))
        new = [number for number in wanted if number not in self._attempts]
        attempts = read_any_way_up(self._recogniser, self.sheet.image, [self.sheet.quads[number] for number in new])
        self._attempts.update(zip(new, attempts, strict=True))
        return [self._attempts[number] for number in wanted]

    def beginnings(self) -> Iterator[Page]:
        """Read on in order, yielding the whole rows so far after each batch but the last."""
        batch, done, count = self._recogniser.batch, 0, 0
        for end, row in enumerate([] if self._unread else self._rows[:-1], 1):
            count += len(row)
            if count - done >= batch:
                self.read(self.in_order[done:count])
                done = count
                yield Page(self._as_lines(self._rows[:end]), turn=self.turn)

    def page(self) -> Page:
        self.read(range(len(self._lines)))
        self._attempts |= {number: Attempt(self._lines[number].quad, None) for number in self._blocks()}
        attempts = sorted(self._attempts.items())
        readings = {n: a.reading for n, a in attempts if a.reading and (a.merit or self._may_stand_alone(n))}
        unread_rows, hidden = self._under_displays(readings)
        hidden |= self._echoes(readings)
        kept = [number for number in readings if number not in hidden]
        texts = [readings[number].text for number in kept]
        # Ordered again: what was not text is gone, and prices are now known for what they are.
        rows = rows_in_order(self.sheet.places[np.array(kept, np.intp)], texts, self._right_to_left)
        read = QuadIndex([*(self._lines[number].quad for number in kept), *(row.quad for row in unread_rows)])
        is_partial = self._has_more_than(read)
        troubles = ["line.unread" if kept else "line.all_unread"] * is_partial
        notices = tuple(map(phrase, dict.fromkeys(troubles + [row.trouble for row in unread_rows if row.trouble])))
        lines = self._as_lines([[kept[i] for i in row] for row in rows])
        if reads_both_ways_up("".join(texts)) and not self._displays:
            lines = tuple(replace(line, sure=False) for line in lines)
        size = self.image.shape[1::-1]
        unread = tuple(UnreadDisplay(self.turn.undone(r.quad, *size), r.trouble) for r in unread_rows if r.trouble)
        return Page(lines, notices, turn=self.turn, unread_displays=unread)

    def _has_more_than(self, read: QuadIndex) -> bool:
        """Whether there is text beyond those lines: one unmistakable region, or a good share of the long ones."""
        unread = [
            region
            for region in self.regions
            if region.score > CLEAR_TEXT and not read.covers(core_of(region.quad), 0.3)
        ]
        long = [region for region in unread if width_of(region.quad) > LONG * height_of(region.quad)]
        return any(region.score > UNMISTAKABLE_TEXT for region in unread) or len(long) >= max(3, len(read.quads) / 3)

    def _blocks(self) -> list[int]:
        """What was found as one large line, and gave a few letters, but holds several small lines that read well."""
        words = [
            self._lines[n].quad for n, attempt in self._attempts.items() if attempt.merit >= self._recogniser.convincing
        ]
        middles, heights = [quad.mean(axis=0) for quad in words], np.array([height_of(quad) for quad in words])

        def is_block(quad: Quad) -> bool:
            small = np.flatnonzero(BLOCK * heights < height_of(quad))
            return sum(not distance_to(core_of(quad), middles[word]) for word in small) >= FEWEST_IN_BLOCK

        short = (
            n
            for n, attempt in self._attempts.items()
            if attempt.reading and len(attempt.reading.text) <= MOST_FROM_BLOCK
        )
        return [number for number in short if is_block(self._lines[number].quad)]

    def _echoes(self, readings: dict[int, Reading]) -> set[int]:
        """Pieces of a line that were found again by themselves, as on a steeply tilted page."""
        quads = np.reshape([self._lines[number].quad for number in readings], (-1, 4, 2))
        middles, ways = quads.mean(axis=1), quads[:, 1] - quads[:, 0]
        widths, heights = np.hypot(*ways.T), np.hypot(*(quads[:, 3] - quads[:, 0]).T)
        steps, ways = middles[:, None] - middles, ways / np.maximum(widths, 1)[:, None]
        along, across = np.abs((steps * ways).sum(axis=2)), np.abs((steps * ways[:, ::-1] * (-1, 1)).sum(axis=2))
        is_within = (along < widths / 2) & (across < 0.58 * heights) & (2 * widths[:, None] < widths)
        is_echo = (is_within & (heights[:, None] > 0.7 * heights)).any(axis=1)
        return {number for number, applies in zip(readings, is_echo, strict=True) if applies}

    def _under_displays(self, readings: dict[int, Reading]) -> tuple[list[Row], set[int]]:
        """The displays that could not be read, and the lines to leave out.

        A general reading of such a display is no better, and is left out. Unless it is words: then it was odd type.
        """
        rows, hidden = [], set()
        for row in self._unread:
            place, own = QuadIndex([row.quad]), {n for n, other in enumerate(self._displays) if other is row}
            under = {n for n in readings if n not in own and place.overlaps(core_of(self._lines[n].quad), 0.5)}
            text = "".join(readings[number].text for number in under)
            is_print = sum(map(str.isalpha, text)) > max(3, sum(map(str.isdigit, text)))
            rows += [] if is_print else [row]
            hidden |= own if is_print else under
        return rows, hidden

    def _may_stand_alone(self, number: int) -> bool:
        """Clutter often resembles one character. Amid many lines, it is more likely a quantity or a price."""
        if number < len(self._displays):
            return True
        reading, texts = (
            self._attempts[number].reading,
            (a.reading.text for a in self._attempts.values() if a.reading and a.merit),
        )
        if reading and reading.text in GRIDS and not any(map(HAN.search, texts)):
            return False
        middle = self._lines[number].quad.mean(axis=0)
        if any(a.merit and not distance_to(core_of(self._lines[n].quad), middle) for n, a in self._attempts.items()):
            return False  # The hole of a larger letter.
        words = self.sheet.places[[other for other, attempt in self._attempts.items() if attempt.merit]]
        if len(words) >= MANY_LINES:
            left, top, right, bottom = self.sheet.places[number]
            margin = (bottom - top) / 2
            if left > words[:, 0].min() - margin and right < words[:, 2].max() + margin:
                return True
            if left > words[:, 2].max() + margin or right < words[:, 0].min() - margin:  # An ornament of the border.
                return bool(top > words[:, 3].max() or bottom < words[:, 1].min() + 2 * margin)
        return bool(reading and reading.confidence >= LEAST_CONFIDENCE_ALONE)

    def _as_lines(self, rows: list[list[int]]) -> tuple[Line, ...]:
        height, width = self.image.shape[:2]
        lines = []
        for row, number in ((row, number) for row, numbers in enumerate(rows) for number in numbers):
            attempt = self._attempts[number]
            if reading := attempt.reading:
                quad = attempt.quad if self.sheet.image is self.image else self._lines[number].quad
                left, top, right, bottom = self.sheet.places[number].tolist()
                place = (-right, top, -left, bottom) if self._right_to_left else (left, top, right, bottom)
                in_picture, sides = self.turn.undone(quad, width, height), cut_sides(quad, reading.text, width, height)
                line = Line(reading.text, in_picture, reading.confidence, reading.sure, sides, row, place)
                lines.append(replace(line, is_mirrored=True) if self.turn.mirrored else line)
        return tuple(lines)
