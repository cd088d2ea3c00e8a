"""What every recogniser takes and gives."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Protocol

from reader.geometry import Image, Quad


@dataclass(frozen=True)
class Reading:
    text: str
    confidence: float  # From 0 to 1.
    sure: bool  # False when the line, or any digit or mark within a number, is in doubt.


class Effort(Enum):
    HASTY = auto()  # Only to tell whether it reads at all.
    USUAL = auto()
    KEEN = auto()  # The user has pointed at it, so it is text, and an unsure reading is better than none.


class Recogniser(Protocol):
    convincing: float  # A confidence that text which is the wrong way up hardly ever gets.
    batch: int  # How many lines are worth a call of their own.

    def read(self, image: Image, lines: Sequence[Quad], effort: Effort = Effort.USUAL) -> list[Reading | None]:
        """A reading for each line, or None where it isn't text."""
