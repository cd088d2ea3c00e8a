"""The displays in a picture: where they are, and what each shows."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from reader.displays.finder import DisplayFinder
from reader.displays.recogniser import MARGIN, DisplayRecogniser
from reader.displays.units import with_room_for_a_unit, with_unit, without_unit
from reader.geometry import (
    Image,
    Quad,
    QuadIndex,
    Region,
    core_of,
    distance_to,
    grey,
    height_of,
    part_of,
    rectify,
    width_of,
)
from reader.page import numbers_in
from reader.recognize.reading import Effort, Reading, Recogniser

# Pixels of a view's longer side.
GLANCE = (256,)
SEARCH = 256, 640, 128
MOST_ROWS = 6
SMALL = 1 / 20  # Of the picture's longer side: a line that a glance would miss.
# The finder's scores from which a row is worth reading, and from which it is a display even if it can't be read.
LIKELY, PLAINLY_SEGMENTS = 0.62, 0.8
GLARE = 0.04  # The share of a row that is washed out.
DIM = 40  # Grey levels.
LEGIBLE = 16  # Pixels of a digit's height.


@dataclass(frozen=True, eq=False)
class Row:
    quad: Quad
    reading: Reading | None  # Only ever a sure one. A guess at a dose or a temperature is worse than none.
    trouble: str = ""  # In the catalogue: why there is no reading, and what to do.

    @property
    def extent(self) -> Quad:
        """With its unit, if that has been read."""
        has_unit = self.reading and without_unit(self.reading.text) != self.reading.text
        return with_room_for_a_unit(self.quad) if has_unit else self.quad


class Displays:
    def __init__(self) -> None:
        self._finder, self.recogniser = DisplayFinder(), DisplayRecogniser()

    def read(self, image: Image, sides: Sequence[int] = GLANCE) -> list[Row]:
        rows: list[Row] = []
        for found in (found for side in sides for found in self._finder.find(image, side)[:MOST_ROWS]):
            taken = QuadIndex(core_of(row.quad) for row in rows)
            if found.score < LIKELY or taken.overlaps(found.quad, 0.5):
                continue
            row = self.read_at(image, found.quad)
            if not row and found.score >= PLAINLY_SEGMENTS and not _is_whole(image, found.quad):
                row = self._read_row(image, found)
            if row and not taken.overlaps(core_of(row.quad), 0.3):
                rows.append(row)
        return rows

    def read_near(self, image: Image, point: tuple[float, float]) -> list[Row]:
        rows = (found.quad for found in self._finder.find(image, GLANCE[0]))
        near = (self.read_at(image, quad) for quad in rows if distance_to(quad, point) < height_of(quad) / 2)
        return list(filter(None, near))[:1]

    def guess(self, image: Image) -> list[Row]:
        """With a reading for each, however poor."""

        def guessed(quad: Quad) -> Reading:
            recogniser = self.recogniser
            return Reading(
                recogniser.transcribe(recogniser.observe(image, quad), recogniser.adaptation) or "?", 0.5, False
            )

        return [Row(row.quad, row.reading or guessed(row.quad)) for row in self.read(image, SEARCH)]

    def read_at(self, image: Image, quad: Quad) -> Row | None:
        """The row whose digits are at about that place, if there is one."""
        found = self._finder.look_closer(image, quad)
        if found and not 0.8 < width_of(found.quad) / width_of(quad) < 1.25:
            found = self._finder.look_closer(image, found.quad)
        return self._read_row(image, found) if found and found.score >= LIKELY else None

    def _read_row(self, image: Image, found: Region) -> Row | None:
        along = MARGIN * height_of(found.quad) / width_of(found.quad)
        quad = part_of(found.quad, -along, -MARGIN, 1 + along, 1 + MARGIN)
        reading = self.recogniser.read(image, quad)
        is_whole = _is_whole(image, found.quad)
        # Railings and window frames make a good row of ones.
        if not reading or (found.score < PLAINLY_SEGMENTS and not (reading.sure and reading.text.strip("1 "))):
            return None
        if reading.sure and is_whole:
            return Row(quad, reading)
        return Row(quad, None, _trouble(image, found.quad) if is_whole else "display.cut_off")


class WithDisplays:
    """A recogniser that has its small numbers checked, since a general one misreads segments with confidence."""

    def __init__(self, recogniser: Recogniser, displays: Displays) -> None:
        self._recogniser, self._displays = recogniser, displays
        self.convincing, self.batch = recogniser.convincing, recogniser.batch

    def read(self, image: Image, lines: Sequence[Quad], effort: Effort = Effort.USUAL) -> list[Reading | None]:
        readings = self._recogniser.read(image, lines, effort)
        return [reading and self._checked(image, quad, reading) for quad, reading in zip(lines, readings, strict=True)]

    def _checked(self, image: Image, quad: Quad, reading: Reading) -> Reading:
        numbers, tall = numbers_in(reading.text), height_of(quad)
        is_number = len(numbers) == 1 and len(reading.text) - len(numbers[0]) < 3
        if not is_number or tall > SMALL * (1 + 2 * MARGIN) * max(image.shape):
            return reading
        row = self._displays.read_at(image, part_of(quad, 0, 0.15, 1, 0.85))
        return reading if not row else row.reading or replace(reading, sure=False)


def with_units(rows: Sequence[Row], image: Image, recogniser: Recogniser) -> list[Row]:
    """The display recogniser passes over print, so a general one is asked what follows the digits."""

    def completed(row: Row, shown: Reading) -> Row:
        for room in 1.4, 0.4:
            [printed] = recogniser.read(image, [with_room_for_a_unit(row.quad, room)], Effort.KEEN)
            if printed and (text := with_unit(shown.text, printed.text)) != shown.text:
                return replace(row, reading=replace(shown, text=text))
        return row

    return [completed(row, row.reading) if row.reading else row for row in rows]


def _is_whole(image: Image, quad: Quad) -> bool:
    """With its top out of the picture, a 7 is a good 1."""
    inner = part_of(quad, 0, 0.08, 1, 0.92)[:, 1]
    return bool(inner.min() >= 0 and inner.max() <= len(image))


def _trouble(image: Image, quad: Quad) -> str:
    shades = grey(rectify(image, quad, 48, 16))
    if height_of(quad) < LEGIBLE:
        return "display.small"
    if shades.mean() < DIM:
        return "display.dim"
    # Wide enough not to be a lit segment.
    washed = cv2.erode(shades, np.ones((5, 5), np.uint8)) > np.median(shades) * 1.5
    if washed.mean() < GLARE:
        return "display.unclear"
    return "display.glare_left" if np.nonzero(washed)[1].mean() < 24 else "display.glare_right"
