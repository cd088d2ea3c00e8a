"""Numbers that read confidently, yet may not mean what they seem to."""

import re
from collections.abc import Iterable

import cv2
import numpy as np

from reader.geometry import Image, grey

RAISED = 0.25  # Of the other digits' height, by which the feet of raised cents stand higher.
_TURNED = str.maketrans("69", "96")


def has_raised_cents(line: Image, centres: Iterable[float]) -> bool:
    """Whether the last two of three digits, centred at these columns, are small and high, as on a price tag."""
    _, ink = cv2.threshold(grey(line), 0, 1, cv2.THRESH_OTSU)
    is_light_paper = ink[[0, -1]].mean() > 0.5
    _, _, stats, _ = cv2.connectedComponentsWithStats((ink != is_light_paper).view(np.uint8))
    left, top, width, height, _ = stats[1:][stats[1:, cv2.CC_STAT_HEIGHT] > len(line) / 6].T
    if len(left) < 3:
        return False
    whole, *cents = (np.abs(left + width / 2 - centre).argmin() for centre in centres)
    feet = top + height
    is_raised = (feet[whole] - feet[cents] > RAISED * height[whole]) & (
        np.abs(top[cents] - top[whole]) < height[whole] / 4
    )
    return bool(is_raised.all())


def reads_both_ways_up(text: str) -> bool:
    """Whether a picture with only this on it could be another number upside down, as 6 could be 9."""
    turned = text[::-1].translate(_TURNED)
    return bool(re.fullmatch("[0689]+", text)) and turned != text and not turned.startswith("0")
