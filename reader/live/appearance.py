"""Checks by its pixels that a line is still there and still says the same, at a hundredth of a reading's cost."""

from dataclasses import dataclass
from enum import Enum, auto

import cv2
import numpy as np
from numpy.typing import NDArray

from reader.geometry import Image, Quad, grown, height_of, rectify, width_of

HEIGHT = 20
WIDEST = 800
SEARCH = 5  # Pixels of the patch, each way.
LEAST_LIKENESS = 0.55  # Correlation below which it is another thing altogether.
# Mean squared difference over half a letter's width, with both patches at unit deviation.
# One segment of a digit gives about 0.4, and the blur of a trembling hand under 0.15.
LETTER_CHANGE = 0.22

Patch = NDArray[np.float32]


class Look(Enum):
    SAME = auto()
    CHANGED = auto()
    ABSENT = auto()


@dataclass(frozen=True, eq=False)
class Match:
    look: Look
    quad: Quad  # Nudged to where the line really is.


def patch_of(picture: Image, quad: Quad) -> Patch:
    width = int(np.clip(round(HEIGHT * width_of(quad) / height_of(quad)), HEIGHT // 2, WIDEST))
    return _smooth(rectify(picture, quad, width, HEIGHT))


def find_again(patch: Patch, picture: Image, quad: Quad) -> Match:
    width = patch.shape[1]
    along, down = (quad[1] - quad[0]) / width, (quad[3] - quad[0]) / HEIGHT
    around = grown(quad, SEARCH * width_of(quad) / width, SEARCH * height_of(quad) / HEIGHT)
    area = _smooth(rectify(picture, around, width + 2 * SEARCH, HEIGHT + 2 * SEARCH))
    _, likeness, _, (x, y) = cv2.minMaxLoc(cv2.matchTemplate(area, patch, cv2.TM_CCOEFF_NORMED))
    if likeness < LEAST_LIKENESS:
        return Match(Look.ABSENT, quad)
    now, then = _normalised(area[y : y + HEIGHT, x : x + width]), _normalised(patch)
    difference = np.square(now - then).mean(axis=0)
    worst = np.convolve(difference, np.ones(HEIGHT // 3) / (HEIGHT // 3), "valid").max()
    moved = np.asarray(quad + (x - SEARCH) * along + (y - SEARCH) * down, np.float32)
    return Match(Look.CHANGED if worst > LETTER_CHANGE else Look.SAME, moved)


def _smooth(image: Image) -> Patch:
    return np.asarray(cv2.GaussianBlur(image.astype(np.float32), (5, 5), 0.9), np.float32)


def _normalised(patch: Patch) -> Patch:
    return np.asarray((patch - patch.mean()) / (patch.std() + 1), np.float32)
