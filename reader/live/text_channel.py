"""Instant text, and the search for one word."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import groupby
from typing import TYPE_CHECKING

import numpy as np

from reader.geometry import CERTAIN_TEXT, CLEAR_TEXT, Quad, Region, box, grown, height_of
from reader.layout.turn import UPRIGHT, Turn
from reader.live.appearance import Look
from reader.live.channel import Channel
from reader.live.coach import FILLS, OFF_CENTRE, Coach, Holding, Target, target_around
from reader.live.display_channel import DisplayAdvice
from reader.live.events import Event, Hint, Told, Withdrawn
from reader.live.glimpse import Glimpse
from reader.live.novelty import mentions
from reader.live.schedule import Schedule, unread_text
from reader.live.tracker import Track, Tracker
from reader.page import CLEAR_OF_NUMBER, Line, Page
from reader.speech.wording import phrase

if TYPE_CHECKING:
    from reader.engine import Reader

SLOW_READING = 0.6  # Seconds. A view that takes this long is a page, whose reader won't wait for it twice.
NEXT_LINE = 1.3  # Line heights of empty picture that show that no further line follows.


class TextChannel(Channel):
    needs_regions = True

    def __init__(self, holding: Holding = Holding.WEBCAM) -> None:
        self._tracker, self._schedule, self._coach = Tracker(), Schedule(), Coach(holding)
        self._display_advice = DisplayAdvice()
        self._turn = UPRIGHT  # That of the last reading, which the next will most likely share.

    @property
    def places(self) -> dict[Line, Quad]:
        return self._tracker.places

    def see(self, glimpse: Glimpse) -> list[Event]:
        left_behind = self._tracker.follow(glimpse)
        target = self._target(glimpse)
        self.is_stuck = target is not None or not self._in_sight()
        is_unread = not any(track.heard for track in self._in_sight())
        last_resort = "line.all_unread" if is_unread else None
        return [*_withdrawn(left_behind), *self._coach.update(target, glimpse.speed, glimpse.at, last_resort)]

    def is_due(self, glimpse: Glimpse) -> bool:
        return self._schedule.is_due(glimpse, self._tracker.tracks)

    def read(self, reader: "Reader", glimpse: Glimpse) -> Page:
        # Another object may be another way up, and "900" upside down is as good a number as "006".
        is_same_object = any(track.look is Look.SAME for track in self._tracker.tracks)
        turn = self._turn if is_same_object else Turn(mirrored=self._turn.mirrored and not self._turn.quarters)
        regions = list(glimpse.regions)
        if not any(region.score > CLEAR_TEXT for region in regions):
            # The cascade can't see a line that the frame's edge slices. A weak, large region asks for the overview.
            regions.append(Region(box(np.divide(glimpse.size, 2), *glimpse.size), 0))
        return reader.read_text(glimpse.image, regions if glimpse.scanned_whole else None, turn)

    def take(self, page: Page, source: Glimpse, now: float, last: bool) -> list[Event]:
        self._schedule.done(source, page, now)
        self._turn = page.turn if page.lines else Turn(mirrored=page.turn.mirrored)  # Mirroring is the camera's own.
        new, stale = self._tracker.take(page, source, last or source.still or now - source.at > SLOW_READING)
        return [*_withdrawn(stale), *self._tell(new, source), *self._display_advice.update(page, now, last)]

    def take_as_heard(self, page: Page, source: Glimpse, now: float) -> None:
        self._schedule.done(source, page, now)
        self._tracker.take_as_heard(page, source)

    def unhear(self, lines: Collection[Line]) -> None:
        self._tracker.unhear(lines)

    def report(self, glimpse: Glimpse) -> list[str]:
        tracks = self._in_sight()
        quads = [track.quad for track in tracks] + [region.quad for region in unread_text(glimpse, tracks)]
        if not quads:
            return [phrase("report.no_text")]
        target = self._around(quads, glimpse)
        sentences = [phrase("report.text", count=len(quads), place=phrase(self._coach.place(target)))]
        if self._turn.quarters:
            sentences.append(phrase("report.upside_down" if self._turn.quarters == 2 else "report.sideways"))
        if any(track.cut_since is not None for track in tracks):
            sentences.append(phrase("report.cut_off"))
        return sentences + [phrase(advice) for advice in [self._coach.advice(target)] if advice]

    def _tell(self, new: Page, source: Glimpse) -> list[Event]:
        return [Told(new)] if new.lines else []

    def _in_sight(self) -> list[Track]:
        return [track for track in self._tracker.tracks if track.look is not Look.ABSENT]

    def _target(self, glimpse: Glimpse) -> Target | None:
        """All the text in view, while some is cut off, more may lie just outside, or none has been read."""
        tracks = self._in_sight()
        if any(track.cut_since is not None and not track.was_whole for track in tracks):
            return self._around([grown(t.quad, CLEAR_OF_NUMBER * height_of(t.quad), 0) for t in tracks], glimpse)
        if any(track.heard for track in tracks):
            block = self._around([track.quad for track in tracks], glimpse)
            above, below, needed = block.top, 1 - block.bottom, NEXT_LINE * block.letter_height
            if (
                min(above, below) > needed
                or abs(above - below) < OFF_CENTRE
                or block.bottom - block.top > FILLS - needed
            ):
                return None
            return replace(block, top=0) if above < below else replace(block, bottom=1)
        if not (unread := unread_text(glimpse, [])):
            return None
        return self._around([region.quad for region in unread], glimpse, bool(tracks) or unread[0].score > CERTAIN_TEXT)

    def _around(self, quads: Sequence[Quad], glimpse: Glimpse, is_certain: bool = True) -> Target:
        return replace(target_around(quads, glimpse.size, self._turn.mirrored), is_certain=is_certain)


class FindChannel(TextChannel):
    """Says only the rows that hold the word, and steers towards them."""

    def __init__(self, word: str, holding: Holding = Holding.WEBCAM) -> None:
        super().__init__(holding)
        self._word = word
        self._told: set[Line] = set()

    def _matches(self) -> list[Track]:
        return [track for track in self._in_sight() if mentions(track.readings[-1].text, self._word)]

    def _tell(self, new: Page, source: Glimpse) -> list[Event]:
        self._told &= self.places.keys()
        rows = {track.readings[-1].row for track in self._matches()}
        events: list[Event] = []
        for row, members in groupby(self._in_sight(), lambda track: track.readings[-1].row):
            tracks = list(members)
            lines = tuple(dict.fromkeys(line for track in tracks for line in track.heard))
            # A total is no use without its sum, so the row waits for all of its pieces.
            if row in rows and not any(track.pending for track in tracks) and not set(lines) <= self._told:
                self._told.update(lines)
                place = self._coach.place(self._around([track.quad for track in tracks], source))
                events += [Hint("hint.found", place, is_lasting=True), Told(Page(lines))]
        return events

    def _target(self, glimpse: Glimpse) -> Target | None:
        if matches := self._matches():
            target = self._around([matches[0].quad], glimpse)
            return target if self._coach.advice(target) else None
        return None


def _withdrawn(lines: tuple[Line, ...]) -> list[Event]:
    return [Withdrawn(lines)] if lines else []
