"""Finds the tip of a finger that rests on a page: something narrow, and redder than the paper, that reaches in."""

import cv2
import numpy as np
from numpy.typing import NDArray

from reader.geometry import Image, resized
from reader.pointing.gestures import Point

SIDE = 160  # Pixels of the picture's longer side, as it is examined.
# Logarithms of colour ratios, over the paper's. Skin of every tone is redder than white, and a shadow is not.
REDDER_THAN_BLUE, REDDER_THAN_GREEN = 0.13, 0.06
NARROWEST, WIDEST = 5, 39  # A finger's width, in those pixels.
SHORTEST = 1.0  # Its length in view, in its widths.

Mask = NDArray[np.uint8]


def find_fingertip(image: Image) -> Point | None:
    scale = SIDE / max(image.shape[:2])
    small = resized(image, *(max(1, round(side * scale)) for side in image.shape[1::-1]))
    skin = _opened(cv2.morphologyEx(_skin(small), cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8)), NARROWEST)
    # What a finger comes out of: the picture's edge, the palm, or a wooden desk.
    beyond = _opened(np.pad(skin, WIDEST, constant_values=1), WIDEST)[WIDEST:-WIDEST, WIDEST:-WIDEST]
    base = cv2.dilate(beyond, np.ones((5, 5), np.uint8))
    count, labels = cv2.connectedComponents(cv2.subtract(skin, base))
    base[[0, -1]] = base[:, [0, -1]] = 1
    reach = cv2.distanceTransform(1 - base, cv2.DIST_L2, 3)
    tips = filter(None, (_tip(labels == label, reach) for label in range(1, count)))
    _, x, y = max(tips, default=(0, None, None))
    return None if x is None or y is None else ((x + 0.5) / scale, y / scale)


def _skin(small: Image) -> Mask:
    logs = np.log(small.astype(np.float32) + 6)
    darkest = logs.min(axis=2)
    paper = np.median(logs[darkest >= np.quantile(darkest, 0.75)], axis=0)
    blue, green, red = cv2.split(logs - paper)
    is_warm = (red - blue > REDDER_THAN_BLUE) & (red - green > REDDER_THAN_GREEN)
    return np.asarray(is_warm & (red - green < 0.8) & (green - blue > -0.12), np.uint8)  # Not red or pink ink.


def _opened(mask: cv2.typing.MatLike, width: int) -> Mask:
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (width, width))
    return np.asarray(cv2.morphologyEx(mask, cv2.MORPH_OPEN, disc), np.uint8)


def _tip(finger: NDArray[np.bool_], reach: cv2.typing.MatLike) -> tuple[float, float, float] | None:
    """How far it reaches in, and its tip."""
    places, depths = np.argwhere(finger)[:, ::-1], reach[finger]
    if depths.min() > 2:
        return None
    width = 2 * cv2.distanceTransform(np.pad(finger, 1).view(np.uint8), cv2.DIST_L2, 3).max()
    root = places[depths <= 2].mean(axis=0)
    lengths = np.hypot(*(places - root).T)
    end = lengths > lengths.max() - width / 2
    if lengths.max() < SHORTEST * width or depths[end].mean() < width / 2:
        return None
    # The top of its end, which is what touches the line.
    x = places[end, 0].mean()
    return float(depths[end].mean()), float(x), float(places[np.abs(places[:, 0] - x) < width / 2][:, 1].min())
