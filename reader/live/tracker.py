"""Follows lines from frame to frame, and decides which to say and which to take back."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field, replace

from reader.geometry import Quad, box, height_of, share_covered
from reader.live.appearance import Look, Patch, find_again, patch_of
from reader.live.glimpse import Glimpse
from reader.live.novelty import gist, has_lost_digits, is_echo, is_fragment, is_same, is_within
from reader.live.votes import MOST_READINGS, verdict
from reader.page import Line, Page, has_digits

# Seconds.
CHECK_EVERY = 0.1
LEFT_BEHIND = 0.6  # Out of sight for longer than a shake or a passing finger.
REMEMBERED = 5.0  # Text that comes back later than this is said again.
CUT_OFF_PATIENCE = 1.0  # A line at the edge is usually on its way in.

CERTAIN = 0.98  # Confidence at which a difference of one letter is believed.
SAME_PLACE = 0.4  # Share of the smaller of two quads that they have in common.


@dataclass(eq=False)
class Track:
    quad: Quad
    patch: Patch  # As it was at the last reading.
    seen: float
    readings: list[Line] = field(default_factory=list)  # Since its print last changed.
    tries: int = 0
    look: Look = Look.SAME
    cut_since: float | None = None
    heard: list[Line] = field(default_factory=list)  # What the listener knows of this place.
    altered: bool = False  # Its pixels have changed since then.
    settled: bool = False
    fullest: str = ""  # The last sure text here that was not a remnant of the one before.

    @property
    def was_whole(self) -> bool:
        return bool(self.heard) and not any(line.cut_off for line in self.heard)

    @property
    def pending(self) -> bool:
        """Whether another reading of the same view could get it said."""
        return not self.settled and self.tries < MOST_READINGS and self.cut_since is None


class Tracker:
    def __init__(self) -> None:
        self.tracks: list[Track] = []
        self.glimpse: Glimpse | None = None
        self._remembered: dict[Line, float] = {}  # Lines that have left the view, and when.
        self._checked = -CHECK_EVERY

    @property
    def places(self) -> dict[Line, Quad]:
        return {line: track.quad for track in self.tracks for line in track.heard}

    def follow(self, glimpse: Glimpse) -> tuple[Line, ...]:
        """Move on to a new frame. Returns the lines that are now left behind."""
        before, self.glimpse = self.glimpse, glimpse
        if before and glimpse.pose is not before.pose:
            for track in self.tracks:
                track.quad = glimpse.brought(track.quad, before.pose)
        if glimpse.at - self._checked < CHECK_EVERY:
            return ()
        self._checked = glimpse.at
        for track in self.tracks:
            _check(track, glimpse)
        return self._drop([track for track in self.tracks if glimpse.at - track.seen > LEFT_BEHIND], glimpse.at)

    def take(self, page: Page, source: Glimpse, final: bool = False) -> tuple[Page, tuple[Line, ...]]:
        """Take in the reading of a recent frame. Returns the lines to say, and those that they make stale.

        A `final` reading counts twice, and waits for nothing: no better one is coming.
        """
        now = self.glimpse or source
        earlier, heard_before = list(self.tracks), self.places
        read = [self._track_for(line, source, now, earlier) for line in page.lines]
        for track in earlier:  # Not found by this reading.
            track.tries += 1
        self.tracks = [track for track in earlier if not any(_overlap(track, other) for other in read)] + read

        settled = []
        for track in read:
            if final:
                track.readings.append(track.readings[-1])
            if line := _sayable(track, now.at, final):
                settled.append((track, line))
            elif track.pending and track.tries == 1 and not track.heard:
                break  # The lines after it wait for one more reading, to keep their order.
        new = self._news(settled, now.at)
        if any(has_digits(line.text) for line in new):  # Going back to the last dose must say it again.
            self._remembered = {line: at for line, at in self._remembered.items() if not has_digits(line.text)}
        heard_now = self.places
        return Page(tuple(new)), tuple(line for line in heard_before if line not in heard_now and has_digits(line.text))

    def take_as_heard(self, page: Page, source: Glimpse) -> None:
        """The user asked for this reading and gets all of it, so none of it is new afterwards."""
        earlier = list(self.tracks)
        self.tracks = [self._track_for(line, source, self.glimpse or source, earlier) for line in page.lines]
        for track, line in zip(self.tracks, page.lines, strict=True):
            track.heard, track.settled, track.altered = [line], True, False

    def unhear(self, lines: Collection[Line]) -> None:
        """These were dropped before the listener had heard them out."""
        for line in lines:
            self._remembered.pop(line, None)
        for track in self.tracks:
            if any(line in lines for line in track.heard):
                track.heard, track.settled, track.tries = [], False, 0

    def _track_for(self, line: Line, source: Glimpse, now: Glimpse, earlier: list[Track]) -> Track:
        """A track with this reading added. It carries on from those at its place; the nearest leaves `earlier`."""
        track = Track(now.brought(line.quad, source.pose), patch_of(source.grey, line.quad), source.at)
        at_place = sorted((old for old in self.tracks if _overlap(track, old)), key=lambda old: old.quad[0, 0])
        track.heard = list(dict.fromkeys(heard for old in at_place for heard in old.heard))
        track.fullest = at_place[0].fullest if len(at_place) == 1 else ""
        track.altered = any(old.altered for old in at_place)
        if old := max((old for old in at_place if old in earlier), key=lambda old: _fit(track, old), default=None):
            earlier.remove(old)
            then = find_again(old.patch, source.grey, source.brought(old.quad, now.pose)).look
            agrees = gist(line.text) == gist(old.readings[-1].text)
            track.altered |= then is not Look.SAME
            if agrees or then is Look.SAME:
                track.readings, track.tries, track.settled = old.readings[1 - MOST_READINGS :], old.tries, old.settled
            if line.cut_off != old.readings[-1].cut_off or (track.settled and not agrees):
                track.settled, track.tries = False, 0
            track.cut_since = old.cut_since
        track.cut_since = (source.at if track.cut_since is None else track.cut_since) if line.cut_off else None
        track.readings.append(line)
        track.tries += 1
        _check(track, now)
        return track

    def _news(self, settled: list[tuple[Track, Line]], now: float) -> list[Line]:
        recalled = {track: known for track, line in settled if not track.heard and (known := self._recall(line, now))}
        in_view = [*self.places, *(line for _, line in settled)]
        fresh = {track for track, line in settled if track not in recalled and self._is_new(line, track, in_view)}
        # A dose that matches the last box's is still this box's dose, and a changed figure needs its row's name.
        is_new_object = any(not track.heard for track in fresh)
        changed_rows = {line.row for track, line in settled if track in fresh and _is_changed_figure(line, track)}
        news = []
        for track, line in settled:
            if (
                track in fresh
                or line.row in changed_rows
                or (track in recalled and is_new_object and has_digits(line.text))
            ):
                news.append(line)
                track.heard = [*(known for known in track.heard if _is_in_margin(known, line, track)), line]
            elif track in recalled:
                track.heard = [recalled[track]]
            track.settled, track.altered = True, False
        return news

    def _recall(self, line: Line, now: float) -> Line | None:
        """The same line, heard a moment ago and lost from sight since."""
        missing = {known: now for other in self.tracks if other.look is Look.ABSENT for known in other.heard}
        for known, left in (self._remembered | missing).items():
            doubted = min(line.confidence, known.confidence) < CERTAIN
            if now - left < REMEMBERED and is_same(line.text, known.text, doubted) and not _improves(line, [known]):
                return known
        return None

    def _is_new(self, line: Line, track: Track, in_view: list[Line]) -> bool:
        if not track.heard:
            # A brand's name, again in small print, is no news. In a table, a word that repeats is a value.
            larger = (known for known in in_view if _dwarfs(known, line))
            return not any(is_echo(line.text, known.text) for known in larger)
        heard = " ".join(known.text for known in track.heard)
        if line.cut_off and is_fragment(line.text, heard):
            return False
        # "Gate A" turning into "Gate B" is news, and so is "Unlocked" into "Locked". A misread letter is not.
        is_believed = track.altered and all(each.confidence >= CERTAIN for each in (line, *track.heard))
        if re.fullmatch(rf"(?:\S )?{re.escape(heard)}(?: \S)?", line.text) and gist(line.text)[1] == gist(heard)[1]:
            return _improves(line, track.heard)  # A logo beside it, taken for a letter.
        is_split = any(other is not track and set(other.heard) & set(track.heard) for other in self.tracks)
        if (is_same if is_believed and not is_split else is_within)(line.text, heard, not is_believed):
            return _improves(line, track.heard)
        return line.sure or track.altered

    def _drop(self, gone: list[Track], now: float) -> tuple[Line, ...]:
        self.tracks = [track for track in self.tracks if track not in gone]
        in_view = self.places
        lines = tuple(line for track in gone for line in track.heard if line not in in_view)
        recent = {line: left for line, left in self._remembered.items() if now - left < REMEMBERED}
        self._remembered = recent | dict.fromkeys(lines, now)
        return lines


def _sayable(track: Track, now: float, final: bool) -> Line | None:
    line = verdict(track.readings)
    is_waiting = not final and track.cut_since is not None and now - track.cut_since < CUT_OFF_PATIENCE
    # A number that has changed since its frame was taken is stale already.
    if not line or is_waiting or track.look is Look.ABSENT or (has_digits(line.text) and track.look is Look.CHANGED):
        return None
    if has_lost_digits(line.text, track.fullest):
        return replace(line, sure=False)
    if line.sure:
        track.fullest = line.text
    return line


def _dwarfs(line: Line, other: Line) -> bool:
    return height_of(line.quad) > 1.5 * height_of(other.quad)


def _is_in_margin(known: Line, line: Line, track: Track) -> bool:
    """Small words that a heading's quad takes in are still there, and have still been heard."""
    return _dwarfs(line, known) and not track.altered and not has_digits(known.text)


def _is_changed_figure(line: Line, track: Track) -> bool:
    return track.altered and has_digits(line.text) and any(has_digits(known.text) for known in track.heard)


def _improves(line: Line, heard: list[Line]) -> bool:
    """What was heard with a warning is worth saying again once it needs none."""
    if not line.cut_off and any(known.cut_off for known in heard):
        return True
    doubted = [known.text for known in heard if not known.sure]
    return line.sure and any(has_digits(text) or not is_within(line.text, text, tolerant=False) for text in doubted)


def _check(track: Track, glimpse: Glimpse) -> None:
    width, height = glimpse.size
    if share_covered(track.quad, box((width / 2, height / 2), width, height)) < 0.2:
        track.look = Look.ABSENT
        return
    match = find_again(track.patch, glimpse.grey, track.quad)
    track.quad, track.look = match.quad, match.look
    if match.look is not Look.ABSENT:
        track.seen = glimpse.at


def _overlap(first: Track, second: Track) -> bool:
    (low, high), (other_low, other_high) = ((t.quad[:, 1].min(), t.quad[:, 1].max()) for t in (first, second))
    if high < other_low or other_high < low:
        return False
    return max(share_covered(first.quad, second.quad), share_covered(second.quad, first.quad)) > SAME_PLACE


def _fit(first: Track, second: Track) -> float:
    return min(share_covered(first.quad, second.quad), share_covered(second.quad, first.quad))
