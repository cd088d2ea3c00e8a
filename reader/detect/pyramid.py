"""The scales at which a picture is scanned, and where each window lies in it."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from reader.detect.channels import CELL, Integrals, integral_images
from reader.geometry import Image, halved, resized

WINDOW_COLUMNS, WINDOW_ROWS = 10, 7  # In cells: about four letters, and a quiet band above and below.
LETTER_HEIGHT = 13.5  # Pixels of a level. Each level answers for half a step either way: 11 to 16.
WIDEST_SCANNED = 2300  # Pixels. Print that needs a finer level would be under 3 points on a page.
STEP = 2**0.5

# Padding lets the window reach text that touches the picture's edge.
PAD_X, PAD_Y = 3 * CELL, 2 * CELL

Windows = NDArray[np.uint32]  # Each is the flat index of its top left corner in an integral image.


@dataclass(frozen=True, eq=False)
class Level:
    integrals: Integrals
    scale: float  # Pixels of the picture to one of this level.

    @property
    def stride(self) -> int:
        return int(self.integrals.shape[2])

    @property
    def window_count(self) -> int:
        """Windows up to the last that fits, counting those that wrap round the right side."""
        return int(self.integrals.shape[1] - WINDOW_ROWS) * self.stride - WINDOW_COLUMNS

    def centres(self, windows: Windows) -> NDArray[np.float64]:
        """The (x, y) of each window's centre, in the picture."""
        rows, columns = np.divmod(windows, self.stride)
        x = (columns + WINDOW_COLUMNS / 2) * CELL - PAD_X
        y = (rows + WINDOW_ROWS / 2) * CELL - PAD_Y
        return np.column_stack([x, y]) * self.scale


def levels(picture: Image) -> Iterator[Level]:
    """From the grey picture at full size down to the last size that can hold a letter."""
    height, width = picture.shape
    if min(height, width) < LETTER_HEIGHT / STEP:
        return
    # Two series of exact halvings, a step apart.
    this, following = picture, resized(picture, round(width / STEP), round(height / STEP))
    scale = 1.0
    while min(this.shape) >= LETTER_HEIGHT / STEP:
        if min(this.shape) <= WIDEST_SCANNED:
            yield Level(integral_images(_padded(this)), scale)
        this, following, scale = following, halved(this), scale * STEP


def _padded(image: Image) -> Image:
    height, width = image.shape
    bottom = PAD_Y + max(-height % CELL, WINDOW_ROWS * CELL - 2 * PAD_Y - height)
    right = PAD_X + max(-width % CELL, WINDOW_COLUMNS * CELL - 2 * PAD_X - width)
    padded = cv2.copyMakeBorder(image, PAD_Y + CELL, bottom + CELL, PAD_X, right, cv2.BORDER_REPLICATE)
    return np.asarray(padded, np.uint8)
