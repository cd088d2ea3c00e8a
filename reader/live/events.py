"""What a live session tells its listener."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from reader.geometry import Image, Quad, Region
from reader.page import Line, Page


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
class Status:
    key: str  # In the catalogue.


@dataclass(frozen=True)
class Failure:
    message: str


@dataclass(frozen=True)
class Ended:
    """A video or a picture has been read to its end."""


Event = Sight | Told | Withdrawn | Status | Failure | Ended
