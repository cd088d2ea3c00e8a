"""Niblack's binarization with Chen and Yuille's adaptive window."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from reader.geometry import Image
from reader.kernel import kernel

K = 0.1  # Deviations from the window's mean at which ink begins.
RADII = np.array([0.15, 0.25, 0.4, 0.7, 1.2])  # Windows to try, in letter heights.
ENOUGH_DEVIATION = 0.6  # Of the line's own deviation: the window then holds both ink and paper.


@dataclass(frozen=True, eq=False)
class Blobs:
    """The connected components of one polarity. Label 0 is the paper."""

    labels: NDArray[np.int32]
    left: NDArray[np.int32]
    top: NDArray[np.int32]
    width: NDArray[np.int32]
    height: NDArray[np.int32]
    area: NDArray[np.int32]


@kernel
def niblack(
    image: Image, sums: NDArray[np.float64], squares: NDArray[np.float64], radii: NDArray[np.int64], least: float
) -> NDArray[np.int8]:
    """-1 for dark ink, 1 for light ink and 0 for neither.

    Each pixel is judged by the smallest window whose deviation exceeds `least`. With none, it is paper.
    """
    height, width = image.shape
    ink = np.zeros((height, width), np.int8)
    for y in range(height):
        for x in range(width):
            for radius in radii:
                top, bottom = max(y - radius, 0), min(y + radius + 1, height)
                left, right = max(x - radius, 0), min(x + radius + 1, width)
                share = 1 / ((bottom - top) * (right - left))
                mean = (sums[bottom, right] - sums[bottom, left] - sums[top, right] + sums[top, left]) * share
                power = squares[bottom, right] - squares[bottom, left] - squares[top, right] + squares[top, left]
                variance = power * share - mean * mean
                if variance > least * least:
                    excess = image[y, x] - mean
                    if excess * excess > K * K * variance:
                        ink[y, x] = 1 if excess > 0 else -1
                    break
    return ink


def both_polarities(image: Image, letter_height: float, contrast: float) -> list[Blobs]:
    """The dark blobs, then the light ones. `contrast` is the deviation of intensity over the text."""
    sums, squares = cv2.integral2(image, sdepth=cv2.CV_64F)
    radii = np.ceil(RADII * letter_height).astype(np.int64)
    ink = niblack(image, np.asarray(sums), np.asarray(squares), radii, max(ENOUGH_DEVIATION * contrast, 2.0))
    found = (cv2.connectedComponentsWithStats((ink == polarity).view(np.uint8)) for polarity in (-1, 1))
    return [Blobs(np.asarray(labels, np.int32), *stats.T) for _, labels, stats, _ in found]


def letter_like(blobs: Blobs, letter_height: float) -> NDArray[np.bool_]:
    """Blobs of about a letter's size, or a few joined letters', that stay clear of the top and bottom."""
    inside = (blobs.top > 0) & (blobs.top + blobs.height < len(blobs.labels))
    sized = (blobs.height > 0.45 * letter_height) & (blobs.height < 1.7 * letter_height)
    chosen = inside & sized & (blobs.width < 8 * blobs.height) & (blobs.area > 0.12 * blobs.width * blobs.height)
    chosen[0] = False
    return chosen
