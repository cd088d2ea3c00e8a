"""Display mode: says a reading once it is sure, and again whenever it changes."""

from collections import deque
from collections.abc import Collection
from typing import TYPE_CHECKING

import cv2
import numpy as np

from reader.displays.units import without_unit
from reader.geometry import Image, Quad
from reader.live.channel import Channel
from reader.live.coach import Coach, Holding, target_around
from reader.live.events import Event, Hint, Told, Withdrawn
from reader.live.glimpse import Glimpse
from reader.page import Line, Page
from reader.speech.wording import phrase

if TYPE_CHECKING:
    from reader.engine import Reader

# Seconds. One frame may catch only some of a flickering display's digits, so each reading is of several frames.
EXPOSURE = 0.2
MOST_FRAMES = 6
PATIENCE, ADVICE_EVERY = 1.2, 8.0
LOST = 5.0


class DisplayAdvice:
    """Says why a display can't be read once that has lasted, and not too often."""

    def __init__(self) -> None:
        self._since: float | None = None
        self._advised = -ADVICE_EVERY

    def update(self, page: Page, now: float, last: bool) -> list[Event]:
        self._since = None if not page.unread_displays else now if self._since is None else self._since
        if self._since is None or (now - self._since < PATIENCE and not last) or now - self._advised < ADVICE_EVERY:
            return []
        self._advised = now
        return [Hint(page.unread_displays[0].trouble, is_lasting=True)]


class DisplayChannel(Channel):
    names_conditions = False  # A lit display is best read in the dark.

    def __init__(self, holding: Holding = Holding.WEBCAM) -> None:
        self._coach, self._advice = Coach(holding), DisplayAdvice()
        self._frames: deque[Glimpse] = deque(maxlen=MOST_FRAMES)
        self._last, self._read_at = Page(), float("-inf")
        self._told: tuple[Line, ...] = ()
        self._seen_at: float | None = None

    @property
    def places(self) -> dict[Line, Quad]:
        return {line: line.quad for line in self._told}

    def see(self, glimpse: Glimpse) -> list[Event]:
        self._frames.append(glimpse)
        return []

    def is_due(self, glimpse: Glimpse) -> bool:
        return glimpse.at - self._read_at >= EXPOSURE

    def read(self, reader: "Reader", glimpse: Glimpse) -> Page:
        frames = [f for f in self._frames.copy() if 0 <= glimpse.at - f.at < EXPOSURE and f.size == glimpse.size]
        picture = _long_exposure(frames or [glimpse], glimpse)
        page = reader.read_displays(picture, has_units=False)
        # Its unit costs as much again to read, and is needed only when there is something to say.
        is_news = _shown(page.lines) != _shown(self._told) and (
            _shown(page.lines) == _shown(self._last.lines) or len(frames) < 2
        )
        return reader.read_displays(picture) if is_news and page.lines else page

    def take(self, page: Page, source: Glimpse, now: float, last: bool) -> list[Event]:
        is_agreed = _shown(page.lines) == _shown(self._last.lines) or last
        self._last, self._read_at = page, source.at
        events = self._advice.update(page, now, last) + self._missing(page, now, last)
        if not is_agreed or _shown(page.lines) == _shown(self._told) or not (page.lines or events):
            return events
        stale, self._told = self._told, page.lines
        return [*([Withdrawn(stale)] if stale else []), *([Told(Page(page.lines))] if page.lines else []), *events]

    def unhear(self, lines: Collection[Line]) -> None:
        self._told = () if set(lines) & set(self._told) else self._told

    def report(self, glimpse: Glimpse) -> list[str]:
        quads = [line.quad for line in self._last.lines] + [unread.quad for unread in self._last.unread_displays]
        if not quads:
            return [phrase("display.none")]
        place = phrase(self._coach.place(target_around(quads, glimpse.size)))
        return [phrase("display.seen", place=place), *self._last.notices]

    def _missing(self, page: Page, now: float, last: bool) -> list[Event]:
        if page.lines or page.unread_displays or self._seen_at is None:
            self._seen_at = now
        if (page.lines or page.unread_displays) or (now - self._seen_at < LOST and not last):
            return []
        self._seen_at = float("inf")  # Said once, until a display has been seen again.
        return [Hint("display.none", is_lasting=True)]


def _shown(lines: tuple[Line, ...]) -> list[tuple[str, bool]]:
    return [(without_unit(line.text), line.cut_off) for line in lines]


def _long_exposure(frames: list[Glimpse], newest: Glimpse) -> Image:
    total = np.zeros(newest.grey.shape, np.float32)
    for frame in frames:
        shift = (newest.pose @ np.linalg.inv(frame.pose))[:2]
        is_moved = frame.pose is not newest.pose
        cv2.accumulate(
            cv2.warpAffine(frame.grey, shift, newest.size, borderMode=cv2.BORDER_REPLICATE) if is_moved else frame.grey,
            total,
        )
    return np.asarray(cv2.convertScaleAbs(total, alpha=1 / len(frames)), np.uint8)
