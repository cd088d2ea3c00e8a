"""What is wrong with the picture itself."""

from enum import StrEnum

import cv2
import numpy as np

from reader.geometry import CERTAIN_TEXT, Image, grown, height_of
from reader.live.glimpse import Glimpse

# Grey levels of the small picture.
DARK = 45  # Its brightest hundredth. A lit sign at night passes.
FEATURELESS = 3.0  # Deviation.
BURNT_OUT = 250
COARSE_DETAIL = 5.0  # Root mean square change over four pixels. A bare wall has none to be out of focus.

SOFT = 0.12  # Crispness. Photos in focus have 0.2 or more.
GLARE_SHARE = 0.04  # Of the text and its surroundings.
STEADY_FOR_FOCUS = 0.1  # Frame widths a second. Above it, blur is the hand's and not the lens's.

# Seconds.
ONSET = 1.5
FROZEN_ONSET = 4.0
CLEARED = 5.0  # Gone for this long, it is news when it comes back.


class Condition(StrEnum):
    COVERED = "covered"
    DARK = "dark"
    BLURRED = "blurred"
    GLARE = "glare"
    FROZEN = "frozen"


def condition_of(glimpse: Glimpse) -> Condition | None:
    small = glimpse.small
    counts = np.cumsum(cv2.calcHist([small], [0], None, [256], [0, 256]))
    median, brightest = np.searchsorted(counts, np.multiply((0.5, 0.99), small.size))
    blue, green, red = glimpse.image[::32, ::32].mean(axis=(0, 1))
    is_featureless = small[::4, ::4].std() < FEATURELESS
    if (is_featureless and brightest < DARK) or (red > 2.5 * max(blue, green) and glimpse.coarse_detail < 2):
        return Condition.COVERED  # By a shutter, or by a finger that the light shines through.
    if brightest < DARK:
        return Condition.DARK
    if glimpse.speed < STEADY_FOR_FOCUS and glimpse.coarse_detail > COARSE_DETAIL and _crispness(small) < SOFT:
        return Condition.BLURRED
    return Condition.GLARE if median < BURNT_OUT - 25 and _has_glare_on_text(glimpse) else None


def _crispness(small: Image) -> float:
    """The sharpest bend over the steepest slope. One thing in focus is enough, and noise is smoothed away."""
    smooth = cv2.GaussianBlur(small.astype(np.float32), (3, 3), 0)
    bend = cv2.norm(cv2.Laplacian(smooth, cv2.CV_32F)[2:-2, 2:-2], cv2.NORM_INF)
    return float(bend / (cv2.norm(smooth[4:, 4:], smooth[:-4, :-4], cv2.NORM_INF) + 1))


def _has_glare_on_text(glimpse: Glimpse) -> bool:
    """A burnt-out patch that is thicker than white lettering, on text whose paper is not itself burnt out."""
    scale = glimpse.small.shape[1] / glimpse.size[0]
    for region in glimpse.regions[:3]:
        if region.score >= CERTAIN_TEXT:
            tall = height_of(region.quad)
            x, y, width, height = cv2.boundingRect(grown(region.quad, tall, 0) * np.float32(scale))
            around = glimpse.small[max(y, 0) : max(y + height, 1), max(x, 0) : max(x + width, 1)]
            if around.size and np.median(around) < BURNT_OUT - 15:
                disc = np.ones([max(2, round(tall * scale / 2))] * 2, np.uint8)
                if cv2.morphologyEx((around >= BURNT_OUT).view(np.uint8), cv2.MORPH_OPEN, disc).mean() > GLARE_SHARE:
                    return True
    return False


class Namer:
    """Names each condition once, when it has lasted."""

    def __init__(self) -> None:
        self._since: dict[Condition, float] = {}
        self._named: dict[Condition, float] = {}  # When each was last present.

    def update(self, present: set[Condition], now: float) -> list[Condition]:
        self._since = {condition: self._since.get(condition, now) for condition in present}
        self._named = {c: now if c in present else last for c, last in self._named.items() if now - last < CLEARED}
        onsets = {c: FROZEN_ONSET if c is Condition.FROZEN else ONSET for c in present - self._named.keys()}
        due = sorted(condition for condition, onset in onsets.items() if now - self._since[condition] >= onset)
        self._named |= dict.fromkeys(due, now)
        return due
