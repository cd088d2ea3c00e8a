"""One picture, turned one way, with its lines found and read as far as is needed."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain

import numpy as np

from reader.geometry import Image, QuadIndex, Region, TextLine, core_of, height_of, width_of
from reader.layout.flatten import flatten
from reader.layout.order import rows_in_order
from reader.layout.turn import Turn
from reader.page import Line, Page, cut_sides
from reader.recognize.numbers import reads_both_ways_up
from reader.recognize.orientation import Attempt, read_any_way_up
from reader.recognize.reading import Recogniser
from reader.speech.wording import phrase

MANY_LINES = 12
LEAST_CONFIDENCE_ALONE = 0.97
UNMISTAKABLE = 200.0  # A score of the cascade that nothing but text reaches.


class Look:
    def __init__(
        self,
        turned: Image,
        turn: Turn,
        regions: Sequence[Region],
        lines: Sequence[TextLine],
        recogniser: Recogniser,
        right_to_left: bool,
    ) -> None:
        self.image, self.turn, self.regions, self._lines = turned, turn, regions, lines
        self._recogniser, self._right_to_left = recogniser, right_to_left
        self.sheet = flatten(turned, lines)
        self._rows = rows_in_order(self.sheet.places, right_to_left=right_to_left)
        self.in_order = list(chain.from_iterable(self._rows))
        self.longest_first = sorted(
            self.in_order, key=lambda i: -max(width_of(lines[i].quad), height_of(lines[i].quad))
        )
        self._attempts: dict[int, Attempt] = {}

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
        for end, row in enumerate(self._rows[:-1], 1):
            count += len(row)
            if count - done >= batch:
                self.read(self.in_order[done:count])
                done = count
                yield Page(self._as_lines(self._rows[:end]), turn=self.turn)

    def page(self) -> Page:
        attempts = self.read(range(len(self._lines)))
        readings = {n: a.reading for n, a in enumerate(attempts) if a.reading and (a.merit or self._may_stand_alone(n))}
        kept, texts = list(readings), [reading.text for reading in readings.values()]
        # Ordered again: what was not text is gone, and prices are now known for what they are.
        rows = rows_in_order(self.sheet.places[np.array(kept, np.intp)], texts, self._right_to_left)
        read = QuadIndex(self._lines[number].quad for number in kept)
        is_partial = any(r.score > UNMISTAKABLE and not read.covers(core_of(r.quad), 0.3) for r in self.regions)
        notices = (phrase("line.unread" if kept else "line.all_unread"),) if is_partial else ()
        lines = self._as_lines([[kept[i] for i in row] for row in rows])
        if reads_both_ways_up("".join(texts)):
            lines = tuple(replace(line, sure=False) for line in lines)
        return Page(lines, notices, turn=self.turn)

    def _may_stand_alone(self, number: int) -> bool:
        """Clutter often resembles one character. Amid many lines, it is more likely a quantity or a price."""
        words = self.sheet.places[[other for other, attempt in self._attempts.items() if attempt.merit]]
        if len(words) >= MANY_LINES:
            left, top, right, bottom = self.sheet.places[number]
            margin = (bottom - top) / 2
            if left > words[:, 0].min() - margin and right < words[:, 2].max() + margin:
                return True
            if left > words[:, 2].max() + margin or right < words[:, 0].min() - margin:  # An ornament of the border.
                return bool(top > words[:, 3].max() or bottom < words[:, 1].min() + 2 * margin)
        reading = self._attempts[number].reading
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
                lines.append(Line(reading.text, in_picture, reading.confidence, reading.sure, sides, row, place))
        return tuple(lines)
