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

    @property
    def text(self) -> str:
        return phrase(self.key, place=self.place and phrase(self.place))


@dataclass(frozen=True)
class Answer:
    text: str


@dataclass(frozen=True)
class Status:
    key: str  # In the catalogue.


@dataclass(frozen=True)
class Failure:
    message: str


@dataclass(frozen=True)
class Ended:
    """A video or a picture has been read to its end."""


Event = Sight | Told | Withdrawn | Tone | Hint | Answer | Status | Failure | Ended
