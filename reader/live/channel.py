"""What the camera is being used for."""

from collections.abc import Collection
from typing import TYPE_CHECKING

from reader.geometry import Quad
from reader.live.events import Event, Tone
from reader.live.glimpse import Glimpse
from reader.page import Line, Page
from reader.speech.wording import phrase

if TYPE_CHECKING:
    from reader.engine import Reader

LIGHT_TONE_EVERY = 0.15  # Seconds.


class Channel:
    """Does nothing; each kind overrides what it needs. Only `read` runs on the reader thread."""

    needs_regions = False
    names_conditions = True
    is_stuck = False  # Blur is named only then: large print reads well through it.

    @property
    def places(self) -> dict[Line, Quad]:
        return {}

    def see(self, glimpse: Glimpse) -> list[Event]:
        return []

    def is_due(self, glimpse: Glimpse) -> bool:
        return False

    def read(self, reader: "Reader", glimpse: Glimpse) -> Page:
        return Page()

    def take(self, page: Page, source: Glimpse, now: float, last: bool) -> list[Event]:
        """Take in what `read` gave. No frame follows the `last`."""
        return []

    def take_as_heard(self, page: Page, source: Glimpse, now: float) -> None:
        """The user asked for this reading, and gets all of it."""

    def unhear(self, lines: Collection[Line]) -> None:
        """These were not heard out."""

    def report(self, glimpse: Glimpse) -> list[str]:
        """Sentences about what is in view."""
        return []


class LightChannel(Channel):
    names_conditions = False

    def __init__(self) -> None:
        self._toned = float("-inf")

    def see(self, glimpse: Glimpse) -> list[Event]:
        if glimpse.at - self._toned < LIGHT_TONE_EVERY:
            return []
        self._toned = glimpse.at
        return [Tone(0, float(glimpse.small.mean()) / 255, LIGHT_TONE_EVERY, is_reading=True)]

    def report(self, glimpse: Glimpse) -> list[str]:
        return [phrase("report.light", percent=round(float(glimpse.small.mean()) / 2.55))]
