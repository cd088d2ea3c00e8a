"""Decides when a reading has something to gain. The recogniser costs ten frames of the cascade."""

from collections.abc import Sequence

import cv2

from reader.geometry import CLEAR_TEXT, Quad, QuadIndex, Region, core_of
from reader.live.appearance import Look
from reader.live.glimpse import STEADY, Glimpse
from reader.live.tracker import Track
from reader.page import Page, cut_sides, has_digits

PATIENCE = 1.5  # Seconds after which even a view that won't hold still is tried.
NEW_SCENE = 14  # Mean difference of grey levels from the last frame that was read.
SHARPER = 1.3

# Seconds between readings for each reason. A decimal point is too small for the patches to notice.
ON_CHANGE, ON_CUT_OFF, ON_NUMBERS, ON_SCENE = 0.1, 0.5, 1.0, 1.0
ON_STILL = 5.0
REST = 2  # For the weaker reasons, the reader rests this many times as long as it last worked.


class Schedule:
    def __init__(self) -> None:
        self._last: Glimpse | None = None
        self._finished = 0.0
        self._has_unread_display = False
        self._tried: list[Region] = []  # Looked like text at the last reading, but gave none.

    def done(self, glimpse: Glimpse, page: Page, now: float) -> None:
        self._last, self._finished, self._has_unread_display = glimpse, now, bool(page.unread_displays)
        self._tried = _uncovered(glimpse, [line.quad for line in page.lines]) if glimpse.speed <= STEADY else []

    def is_due(self, glimpse: Glimpse, tracks: Sequence[Track]) -> bool:
        last = self._last
        if not last or last.size != glimpse.size:
            return True
        idle = glimpse.at - self._finished
        if glimpse is last or (glimpse.speed > STEADY and idle < PATIENCE):
            return False
        in_sight = [track for track in tracks if track.look is not Look.ABSENT]
        cut = [track for track in in_sight if track.cut_since is not None]
        has_come_in = idle >= ON_CHANGE and any(
            not cut_sides(track.quad, track.readings[-1].text, *glimpse.size) for track in cut
        )
        if has_come_in or any(track.pending for track in in_sight):
            return True
        if last.still and glimpse.still and glimpse.regions is last.regions and idle < ON_STILL:
            return False
        unread = unread_text(glimpse, tracks) if glimpse.regions is not last.regions else []
        tried = QuadIndex(glimpse.brought(region.quad, last.pose) for region in self._tried)
        if idle >= ON_CHANGE and any(not tried.covers(core_of(region.quad), 0.5) for region in unread):
            return True
        if idle < REST * (self._finished - last.at):
            return False
        reasons = [
            (ON_CHANGE, any(track.look is not Look.SAME for track in tracks)),
            (ON_CUT_OFF, any(not track.settled or glimpse.pose is not last.pose for track in cut)),
            (ON_NUMBERS, any(has_digits(track.readings[-1].text) for track in tracks)),
            (ON_CUT_OFF, bool(glimpse.regions) and glimpse.sharpness > SHARPER * last.sharpness),
            (ON_SCENE, bool(unread) or self._has_unread_display),
            (ON_SCENE, cv2.norm(glimpse.small, last.small, cv2.NORM_L1) > NEW_SCENE * last.small.size),
        ]
        return any(applies and idle >= wait for wait, applies in reasons)


def unread_text(glimpse: Glimpse, tracks: Sequence[Track]) -> list[Region]:
    """The clear text that is not one of the lines in sight."""
    return _uncovered(glimpse, [track.quad for track in tracks if track.look is not Look.ABSENT])


def _uncovered(glimpse: Glimpse, known: list[Quad]) -> list[Region]:
    index = QuadIndex(known)
    return [r for r in glimpse.regions if r.score >= CLEAR_TEXT and not index.covers(core_of(r.quad), 0.5)]
