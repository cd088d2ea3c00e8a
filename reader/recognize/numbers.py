"""Numbers that read confidently, yet may not mean what they seem to."""

import re
from collections.abc import Iterable

import cv2
import numpy as np
from numpy.typing import NDArray

from reader.geometry import Image, Quad, angle_of, box, grey, height_of, part_of, rectify, width_of

RAISED = 0.25  # Of the other digits' height, by which the feet of raised cents stand higher.
FIGURE_WIDTH = 0.33  # Of a line's height, with its margins.
TRAIL_CONTRAST = 0.15  # Of the line's own.
_SUSPECT = re.compile(
    r"(?<![\d.,:/-])(?<!\d )\d{1,3} \d\d(?![\d.,:/%-]| [\da-z])"  # 6 00
    r"|^0\d\d$|^00$|\d[.,][-.,]\d"  # 024, the OO of a word, and 4.-10
    r"|[A-Za-z][01][a-z]|[a-z]1:|\d[!|]\d"  # J1n, Te1: and 38!3
)
_TURNED = str.maketrans("69", "96")


def has_raised_cents(line: Image, centres: Iterable[float]) -> bool:
    """Whether the last two of three digits, centred at these columns, are small and high, as on a price tag."""
    marks = _blobs(line)
    left, top, width, height, _ = marks[marks[:, cv2.CC_STAT_HEIGHT] > len(line) / 6].T
    if len(left) < 3:
        return False
    whole, *cents = (np.abs(left + width / 2 - centre).argmin() for centre in centres)
    feet = top + height
    is_raised = (feet[whole] - feet[cents] > RAISED * height[whole]) & (
        np.abs(top[cents] - top[whole]) < height[whole] / 4
    )
    return bool(is_raised.all())


def without_leaders(text: str, image: Image, quad: Quad) -> str:
    """The dots that lead from a dish to its price are not a decimal point."""
    text = re.sub(r"(?: ?[.·…]){2,} ?|…", " ", text).strip()
    return text[1:].lstrip() if re.match(r"[.·] ?\d", text) and _follows_dots(image, quad) else text


def past_leaders(text: str, image: Image, quad: Quad) -> Quad | None:
    """A price's quad without the dots that lead up to it, amid which the recogniser doubts where its figures start."""
    if not re.fullmatch(r"\d+(?:[.,]\d+)?", text) or not _follows_dots(image, quad):
        return None
    needed = (FIGURE_WIDTH * len(text) + 0.3) * height_of(quad)
    return part_of(quad, max(0.0, 1 - needed / width_of(quad)), 0, 1, 1)


def with_plain_units(text: str) -> str:
    """The tail of a letter in the line above can pass for an accent."""
    return re.sub(r"(?<=\d)( ?(?:[mkµ]|mc)?)[ğġģĝ]\b", r"\1g", text)


def _follows_dots(image: Image, quad: Quad) -> bool:
    """Whether a thin trail of ink leads up to the line. Small dots blur into one, so they are not counted."""
    tall, along = height_of(quad), (quad[1] - quad[0]) / width_of(quad)
    before = box((quad[0] + quad[3]) / 2 - along * tall, 2 * tall, 0.7 * tall, angle_of(quad))
    strip = grey(rectify(image, before, 80, 28)).astype(np.float32)
    is_ink = np.abs(strip - np.median(strip)) > TRAIL_CONTRAST * np.ptp(grey(rectify(image, quad, 80, 28)))
    return bool(is_ink.reshape(28, 4, -1).any(axis=(0, 2)).sum() >= 3 and is_ink.mean() < 0.3)


def _blobs(line: Image) -> NDArray[np.int32]:
    """The left, top, width, height and area of each mark."""
    _, ink = cv2.threshold(grey(line), 0, 1, cv2.THRESH_OTSU)
    is_light_paper = ink[[0, -1]].mean() > 0.5
    return np.asarray(cv2.connectedComponentsWithStats((ink != is_light_paper).view(np.uint8))[2][1:], np.int32)


def looks_misread(text: str) -> bool:
    """Shapes that the recogniser gives with full confidence when faint print has lost a point, or a letter is a 1."""
    return bool(_SUSPECT.search(text))


def reads_both_ways_up(text: str) -> bool:
    """Whether a picture with only this on it could be another number upside down, as 6 could be 9."""
    turned = text[::-1].translate(_TURNED)
    return bool(re.fullmatch("[0689]+", text)) and turned != text and not turned.startswith("0")
