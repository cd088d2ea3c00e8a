"""Decides when a reading has something to gain. The recogniser costs ten frames of the cascade."""

from collections.abc import Sequence

import cv2

from reader.geometry import QuadIndex, grown, height_of
from reader.live.appearance import Look
from reader.live.glimpse import Glimpse
from reader.live.novelty import has_digits
from reader.live.tracker import Track

STEADY = 0.3  # Frame widths a second. Any faster, and a webcam's exposure smears the letters.
PATIENCE = 1.5  # Seconds after which even a view that won't hold still is tried.
CLEAR_TEXT = 15.0  # A region's score. Few things but text reach it.
NEW_SCENE = 14  # Mean difference of grey levels from the last frame that was read.
SHARPER = 1.3

# Seconds between readings for each reason. A decimal point is too small for the patches to notice.
ON_CHANGE, ON_CUT_OFF, ON_NUMBERS, ON_SCENE = 0.1, 0.5, 1.0, 1.0
REST = 2  # For the weaker reasons, the reader rests this many times as long as it last worked.


class Schedule:
    def __init__(self) -> None:
        self._last: Glimpse | None = None
        self._finished = 0.0

    def done(self, glimpse: Glimpse, now: float) -> None:
        self._last, self._finished = glimpse, now

    def is_due(self, glimpse: Glimpse, tracks: Sequence[Track]) -> bool:
        last = self._last
        if not last or last.size != glimpse.size:
            return True
        idle = glimpse.at - self._finished
        if glimpse is last or (glimpse.speed > STEADY and idle < PATIENCE):
            return False
        if last.still and glimpse.still and glimpse.regions is last.regions and idle < ON_NUMBERS * 5:
            return False
        if any(track.pending and track.look is not Look.ABSENT for track in tracks):
            return True
        if idle >= ON_CHANGE and _has_unread_text(glimpse, last, tracks):
            return True
        if idle < REST * (self._finished - last.at):
            return False
        reasons = [
            (ON_CHANGE, any(track.look is not Look.SAME for track in tracks)),
            (ON_CUT_OFF, any(track.cut_since is not None and not track.settled for track in tracks)),
            (ON_NUMBERS, any(has_digits(track.readings[-1].text) for track in tracks)),
            (ON_CUT_OFF, bool(glimpse.regions) and sharpness(glimpse) > SHARPER * sharpness(last)),
            (ON_SCENE, cv2.norm(glimpse.small, last.small, cv2.NORM_L1) > NEW_SCENE * last.small.size),
        ]
        return any(applies and idle >= wait for wait, applies in reasons)


def sharpness(glimpse: Glimpse) -> float:
    """How much fine detail there is for each unit of coarse detail."""
    fine = cv2.norm(cv2.Laplacian(glimpse.small, cv2.CV_16S), cv2.NORM_L2)
    return float(fine / (cv2.norm(glimpse.small[4:, 4:], glimpse.small[:-4, :-4], cv2.NORM_L2) + 1))


def _has_unread_text(glimpse: Glimpse, last: Glimpse, tracks: Sequence[Track]) -> bool:
    """Clear text that is neither a line in sight, nor a place that the last reading found empty."""
    if glimpse.regions is last.regions:
        return False
    present = [track.quad for track in tracks if track.look is not Look.ABSENT]
    is_same_scene = len(present) == len(tracks) and last.speed <= STEADY
    tried = [glimpse.brought(region.quad, last.pose) for region in last.regions] if is_same_scene else []
    known = QuadIndex(present + tried)
    clear = (region.quad for region in glimpse.regions if region.score >= CLEAR_TEXT)
    return any(not known.covers(grown(quad, -0.4 * height_of(quad), -0.3 * height_of(quad)), 0.5) for quad in clear)
