"""What a live session tells its listener."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from reader.geometry import Image, Quad, Region
from reader.page import Line, Page
from reader.speech.wording import phrase


@dataclass(frozen=True, eq=False)
class Sight:
    """A picture to show."""

    image: Image
    regions: Sequence[Region] = ()
    places: Mapping[Line, Quad] = field(default_factory=dict)  # Where the lines that were told are now.


@dataclass(frozen=True)
class Told:
    """Lines to say. Those that the user asked for are said even if nothing else is, and may be none."""

    page: Page
    requested: bool = False
    is_beginning: bool = False  # More rows of the same reading are coming.
    image: Image | None = field(default=None, compare=False)  # What it was read from.


@dataclass(frozen=True)
class Withdrawn:
    """Lines that have left the view or changed, and should no longer be said."""

    lines: tuple[Line, ...]


@dataclass(frozen=True)
class Tone:
    pan: float  # From -1, the user's left, to 1.
    height: float  # From 0 to 1, which sets the pitch.
    seconds: float = 0.06
    is_reading: bool = False  # It is what the user asked for, and plays even with sounds off.


@dataclass(frozen=True)
class Hint:
    key: str  # In the catalogue, as is the place.
    place: str = ""
    is_lasting: bool = False  # Still worth saying if other speech holds it up.
    reason: str = ""  # Said before it.

    @property
    def text(self) -> str:
        advice = phrase(self.key, place=self.place and phrase(self.place))
        return f"{phrase(self.reason)} {advice}" if self.reason else advice


@dataclass(frozen=True, eq=False)
class Captured:
    """A page of a document, whole and at rest."""

    image: Image


@dataclass(frozen=True)
class Answer:
    text: str


@dataclass(frozen=True)
class Status:
    key: str  # In the catalogue.


@dataclass(frozen=True)
class Failure:
    message: str
    requested: bool = False  # It is the answer to a reading that the user asked for.


@dataclass(frozen=True)
class Ended:
    """A video or a picture has been read to its end."""


Event = Sight | Told | Withdrawn | Tone | Hint | Captured | Answer | Status | Failure | Ended
