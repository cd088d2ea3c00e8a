"""One picture, turned one way, with its lines found and read as far as is needed."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain

import numpy as np

from reader.displays.displays import Row
from reader.geometry import (
    CLEAR_TEXT,
    UNMISTAKABLE_TEXT,
    Image,
    Origin,
    QuadIndex,
    Region,
    TextLine,
    core_of,
    height_of,
    straight_line,
    width_of,
)
from reader.layout.flatten import flatten
from reader.layout.order import rows_in_order
from reader.layout.turn import Turn
from reader.page import Line, Page, UnreadDisplay, cut_sides, has_digits
from reader.recognize.clutter import echoes, may_be_block, printed, with_zeros
from reader.recognize.numbers import reads_both_ways_up
from reader.recognize.orientation import Attempt, read_any_way_up
from reader.recognize.reading import Effort, Reading, Recogniser
from reader.speech.wording import phrase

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
        cells = [number for number in new if self._lines[number].origin is Origin.COLUMN]
        for some, effort in ([n for n in new if n not in cells], Effort.USUAL), (cells, Effort.KEEN):
            attempts = read_any_way_up(self._recogniser, self.sheet.image, [self.sheet.quads[n] for n in some], effort)
            self._attempts.update(zip(some, attempts, strict=True))
        return [self._attempts[number] for number in wanted]

    def beginnings(self) -> Iterator[Page]:
        """Read on in order, yielding the whole rows so far after each batch but the last."""
        batch, done, count = self._recogniser.batch, 0, 0
        for end, row in enumerate([] if self._unread else self._rows[:-1], 1):
            count += len(row)
            if count - done >= batch:
                if any(may_be_block(attempt, self._lines) for attempt in self.read(self.in_order[done:count])):
                    return  # Only the lines within it, which may not have been read yet, can tell.
                done = count
                yield Page(self._as_lines(self._rows[:end]), turn=self.turn)

    def page(self) -> Page:
        attempts = with_zeros(self._lines, self.read(range(len(self._lines))))
        self._attempts = dict(enumerate(attempts))
        believed = printed(self.image, self._lines, self.sheet.places, attempts, self._recogniser.convincing)
        readings = {
            n: a.reading for n, a in enumerate(attempts) if a.reading and (n in believed or n < len(self._displays))
        }
        unread_rows, hidden = self._under_displays(readings)
        hidden |= echoes(self._lines, list(readings))
        kept = [number for number in readings if number not in hidden]
        texts = [readings[number].text for number in kept]
        # Ordered again: what was not text is gone, and prices are now known for what they are.
        rows = rows_in_order(self.sheet.places[np.array(kept, np.intp)], texts, self._right_to_left)
        read = QuadIndex([*(self._lines[number].quad for number in kept), *(row.quad for row in unread_rows)])
        lost = (line for number, line in enumerate(self._lines) if number not in readings)
        is_partial = self._has_more_than(read) or any(line.origin is Origin.COLUMN for line in lost)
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
                is_rough = self._lines[number].origin is Origin.REGION and has_digits(reading.text)
                line = Line(
                    reading.text, in_picture, reading.confidence, reading.sure and not is_rough, sides, row, place
                )
                lines.append(replace(line, is_mirrored=True) if self.turn.mirrored else line)
        return tuple(lines)
