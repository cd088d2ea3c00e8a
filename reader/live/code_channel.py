"""Barcodes and QR codes, with a beep that quickens as one comes into view."""

from typing import TYPE_CHECKING

import numpy as np

from reader.geometry import width_of
from reader.live.channel import Channel
from reader.live.coach import Coach, Holding, target_around
from reader.live.events import Event, Told
from reader.live.glimpse import Glimpse
from reader.page import Page
from reader.speech.wording import phrase

if TYPE_CHECKING:
    from reader.engine import Reader

# Seconds.
SCAN_EVERY = 0.1
SLOWEST_BEEP, FASTEST_BEEP = 0.8, 0.12
REMEMBERED = 4.0
GOOD_WIDTH = 0.4  # Of the frame. A code this wide, in the centre, beeps fastest.


class CodeChannel(Channel):
    def __init__(self, holding: Holding = Holding.WEBCAM) -> None:
        self._coach = Coach(holding)
        self._last: Page = Page()
        self._scanned = self._beeped = float("-inf")
        self._told: dict[str, float] = {}  # When each was last seen.

    def see(self, glimpse: Glimpse) -> list[Event]:
        self.is_stuck = not self._last.codes
        if self._last.codes or not self._last.unread_codes:
            return []
        target = target_around(self._last.unread_codes[:1], glimpse.size)
        size = min(1, width_of(self._last.unread_codes[0]) / glimpse.size[0] / GOOD_WIDTH)
        nearness = size * (1 - float(np.hypot(*np.subtract(target.centre, 0.5))))
        if glimpse.at - self._beeped < SLOWEST_BEEP + nearness * (FASTEST_BEEP - SLOWEST_BEEP):
            return []
        self._beeped = glimpse.at
        return [self._coach.tone(target)]

    def is_due(self, glimpse: Glimpse) -> bool:
        return glimpse.at - self._scanned >= SCAN_EVERY

    def read(self, reader: "Reader", glimpse: Glimpse) -> Page:
        return reader.read_codes(glimpse.grey)

    def take(self, page: Page, source: Glimpse, now: float, last: bool) -> list[Event]:
        confirmed = {code.key for code in (page if last else self._last).codes}  # Two frames must agree.
        self._last, self._scanned = page, now
        self._told = {key: seen for key, seen in self._told.items() if now - seen < REMEMBERED}
        new = tuple(code for code in page.codes if code.key in confirmed and code.key not in self._told)
        self._told |= {code.key: now for code in page.codes if code.key in confirmed or code.key in self._told}
        return [Told(Page(codes=new))] if new else []

    def report(self, glimpse: Glimpse) -> list[str]:
        quads = [*(code.quad for code in self._last.codes), *self._last.unread_codes]
        if not quads:
            return [phrase("report.no_code")]
        return [phrase("report.code", place=phrase(self._coach.place(target_around(quads[:1], glimpse.size))))]
