"""All the deciding of live reading for one source, with the clock passed in."""

from collections.abc import Callable, Collection

from reader.geometry import Image, Region
from reader.live.events import Event, Sight, Told, Withdrawn
from reader.live.glimpse import Glimpse, Watcher
from reader.live.schedule import Schedule
from reader.live.tracker import Tracker
from reader.page import Line, Page

SLOW_READING = 0.6  # Seconds. A view that takes this long is a page, whose reader won't wait for it twice.


class Attention:
    def __init__(self, detect: Callable[[Image], list[Region]]) -> None:
        self._watcher = Watcher(detect)
        self._tracker, self._schedule = Tracker(), Schedule()
        self.glimpse: Glimpse | None = None

    def see(self, image: Image, now: float) -> list[Event]:
        self.glimpse = self._watcher.look(image, now)
        left_behind = self._tracker.follow(self.glimpse)
        return [Sight(image, self.glimpse.regions, self._tracker.places), *_withdrawn(left_behind)]

    def worth_reading(self) -> Glimpse | None:
        return self.glimpse if self.glimpse and self._schedule.is_due(self.glimpse, self._tracker.tracks) else None

    def take(self, page: Page, source: Glimpse, now: float, last: bool = False) -> list[Event]:
        """Take in the reading of a glimpse. No frame follows the `last`."""
        self._schedule.done(source, page, now)
        new, stale = self._tracker.take(page, source, last or source.still or now - source.at > SLOW_READING)
        return [*_withdrawn(stale), *([Told(new)] if new.lines else [])]

    def take_as_heard(self, page: Page, source: Glimpse, now: float) -> None:
        self._schedule.done(source, page, now)
        self._tracker.take_as_heard(page, source)

    def unhear(self, lines: Collection[Line]) -> None:
        self._tracker.unhear(lines)

    def forget(self) -> None:
        """Treat all that is in view as new."""
        self._tracker, self._schedule = Tracker(), Schedule()


def _withdrawn(lines: tuple[Line, ...]) -> list[Event]:
    return [Withdrawn(lines)] if lines else []
