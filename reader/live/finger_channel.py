"""Reads the line above a fingertip, once the finger has come to rest."""

from collections.abc import Collection
from typing import TYPE_CHECKING

import numpy as np

from reader.geometry import Quad, box, share_covered
from reader.live.channel import Channel
from reader.live.coach import Coach, Holding, target_around
from reader.live.events import Event, Hint, Told, Withdrawn
from reader.live.glimpse import Glimpse
from reader.live.novelty import gist
from reader.live.votes import MOST_READINGS, verdict
from reader.page import Line, Page
from reader.pointing.fingertip import find_fingertip
from reader.pointing.gestures import Point, Tap
from reader.speech.wording import phrase

if TYPE_CHECKING:
    from reader.engine import Reader

MOVED = 0.012  # Of the frame's width.
LOOK_EVERY, AT_REST, LIFTED, MISSED = 0.08, 0.25, 1.0, 6.0  # Seconds.


class FingerChannel(Channel):
    def __init__(self, holding: Holding = Holding.WEBCAM) -> None:
        self._coach = Coach(holding)
        self._tip: Point | None = None
        self._looked = self._rested = float("-inf")
        self._seen: float | None = None
        self._pages: list[Page] = []  # Read since the finger came to rest.
        self._is_settled = False
        self._told: Line | None = None

    @property
    def places(self) -> dict[Line, Quad]:
        return {self._told: self._told.quad} if self._told else {}

    def see(self, glimpse: Glimpse) -> list[Event]:
        if glimpse.at - self._looked < LOOK_EVERY:
            return []
        self._looked, tip = glimpse.at, find_fingertip(glimpse.image)
        if not (tip and self._tip) or np.hypot(*np.subtract(tip, self._tip)) > MOVED * glimpse.size[0]:
            self._tip, self._rested, self._pages, self._is_settled = tip, glimpse.at, [], False
        self._seen = glimpse.at if tip or self._seen is None else self._seen
        if glimpse.at - self._seen > LIFTED:
            self._told = None
        if glimpse.at - self._seen < MISSED:
            return []
        self._seen = float("inf")
        return [Hint("point.no_finger", is_lasting=True)]

    def is_due(self, glimpse: Glimpse) -> bool:
        return bool(self._tip) and not self._is_settled and glimpse.at - self._rested >= AT_REST

    def read(self, reader: "Reader", glimpse: Glimpse) -> Page:
        tip = self._tip
        return reader.read_at(glimpse.image, Tap(tip, is_below=True)) if tip else Page()

    def take(self, page: Page, source: Glimpse, now: float, last: bool) -> list[Event]:
        if source.at < self._rested:
            return []
        self._pages.append(page)
        readings = [line for each in self._pages for line in each.lines]
        line = readings[-1] if readings and last else verdict(readings) if readings else None
        self._is_settled = bool(line) or len(self._pages) >= MOST_READINGS or last
        if not line:
            return [Hint("point.nothing" if self._tip else "point.no_finger", is_lasting=last)] * self._is_settled
        if self._told and gist(line.text) == gist(self._told.text) and share_covered(line.quad, self._told.quad) > 0.5:
            return []
        stale, self._told = self._told, line
        return [*([Withdrawn((stale,))] if stale else []), Told(Page((line,)))]

    def unhear(self, lines: Collection[Line]) -> None:
        self._told = None if self._told in lines else self._told

    def report(self, glimpse: Glimpse) -> list[str]:
        if not self._tip:
            return [phrase("point.no_finger")]
        place = self._coach.place(target_around([box(self._tip, 2, 2)], glimpse.size))
        return [phrase("point.finger", place=phrase(place))]
