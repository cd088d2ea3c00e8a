"""The result of reading one picture."""

import re
import unicodedata
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import groupby

import numpy as np

from reader.geometry import Quad, grown, height_of
from reader.layout.turn import UPRIGHT, Turn

# A line's quad ends a quarter of its height past the ink. With this much more, a further letter would have shown.
CLEAR_END = 0.2
CLEAR_OF_NUMBER = 0.65  # And with this, a further word: "500 mg" may be the end of "1 500 mg".


class Side(StrEnum):
    LEFT = "left"
    TOP = "top"
    RIGHT = "right"
    BOTTOM = "bottom"


@dataclass(frozen=True, eq=False)
class Line:
    text: str
    quad: Quad
    confidence: float  # From 0 to 1.
    sure: bool
    cut_sides: tuple[Side, ...] = ()  # The picture's edges that it runs into, with the text upright.
    row: int = 0  # Lines that stand side by side, as an item and its price do, share a row.
    place: tuple[float, float, float, float] = (0, 0, 1, 1)  # Start, top, end and bottom, on the flat, upright page.
    is_mirrored: bool = False  # Its text then runs from the quad's second corner to its first.

    @property
    def cut_off(self) -> bool:
        return bool(self.cut_sides)


@dataclass(frozen=True, eq=False)
class Code:
    """A barcode or a QR code."""

    format: str
    text: str
    quad: Quad

    @property
    def key(self) -> str:
        """The same for one product, whether its number is given as UPC or as EAN."""
        return self.text.lstrip("0") if self.text.isdecimal() else self.text


@dataclass(frozen=True, eq=False)
class UnreadDisplay:
    quad: Quad
    trouble: str  # In the catalogue: why, and what to do.


@dataclass(frozen=True)
class Page:
    lines: tuple[Line, ...] = ()  # In reading order.
    notices: tuple[str, ...] = ()
    codes: tuple[Code, ...] = ()
    unread_codes: tuple[Quad, ...] = ()  # Places that look like a code, but gave none.
    turn: Turn = UPRIGHT  # What made the text upright.
    unread_displays: tuple[UnreadDisplay, ...] = ()

    @property
    def rows(self) -> list[list[Line]]:
        return [list(row) for _, row in groupby(self.lines, lambda line: line.row)]

    @property
    def text(self) -> str:
        return "\n".join(" ".join(line.text for line in row) for row in self.rows)

    def enlarged(self, factor: int) -> "Page":
        """For a picture that many times the size of the one that was read."""
        lines = tuple(replace(line, quad=line.quad * np.float32(factor)) for line in self.lines)
        return replace(self, lines=lines, codes=tuple(replace(c, quad=c.quad * np.float32(factor)) for c in self.codes))


def has_digits(text: str) -> bool:
    return any(character.isdigit() or "¼" <= character <= "¾" or "⅐" <= character <= "⅞" for character in text)


def usual_width(character: str) -> float:
    """In widths of a small letter."""
    if unicodedata.east_asian_width(character) in "WF":
        return 1.9
    if character in " .,:;'!|()iljtfrI":
        return 0.6
    return 1.55 if character in "mwMW" else 1.25 if character.isupper() else 1.0


def numbers_in(text: str) -> list[str]:
    return re.findall(r"\d+(?:[.,:]\d+)*", text)


def cut_sides(quad: Quad, text: str, width: int, height: int) -> tuple[Side, ...]:
    extent = grown(quad, (CLEAR_OF_NUMBER if has_digits(text) else CLEAR_END) * height_of(quad), 0)
    outside = np.concatenate([extent.min(axis=0) < 0, extent.max(axis=0) > (width, height)])
    return tuple(side for side, is_outside in zip(Side, outside, strict=True) if is_outside)
