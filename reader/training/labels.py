"""Which windows of a scene are examples of text, and which of background."""

import numpy as np
from numpy.typing import NDArray

from reader.detect.channels import CELL
from reader.detect.pyramid import LETTER_HEIGHT, WINDOW_COLUMNS
from reader.kernel import kernel
from reader.training.scenes import Quads

BACKGROUND, NEITHER, TEXT = -1, 0, 1

HALF_WIDTH = WINDOW_COLUMNS * CELL / 2
SIZE_TOLERANCE = 1.23  # Just over half a pyramid step, so that every size has a level.
CENTRED = 2.3  # Pixels from the line's middle: just over half the scan's stride.
STEEPEST = 0.65  # Slope of the baseline: about 33 degrees.
WRONG_SIZE = 2.1  # Text this many times too large or small must be left to another level.
OFF_LINE = 0.45  # Of the letters' height. Rejecting windows between lines is what keeps lines apart.


@kernel
def label_windows(centres: NDArray[np.float64], text: Quads, unknown: Quads) -> NDArray[np.int8]:
    """All in pixels of the windows' level."""
    labels = np.full(len(centres), BACKGROUND, np.int8)
    for quad in unknown:
        left, right, top, bottom = quad[:, 0].min(), quad[:, 0].max(), quad[:, 1].min(), quad[:, 1].max()
        if max(right - left, bottom - top) > LETTER_HEIGHT:
            for i in range(len(centres)):
                if left - HALF_WIDTH / 2 < centres[i, 0] < right + HALF_WIDTH / 2 and top < centres[i, 1] < bottom:
                    labels[i] = NEITHER
    for quad in text:
        (left, left_y), (right, right_y) = (quad[0] + quad[3]) / 2, (quad[1] + quad[2]) / 2
        left_height, right_height = quad[3, 1] - quad[0, 1], quad[2, 1] - quad[1, 1]
        width = max(right - left, 1e-3)
        is_level = abs(right_y - left_y) < STEEPEST * width and width > 0.55 * (left_height + right_height)
        for i in range(len(centres)):
            x, y = centres[i, 0], centres[i, 1]
            overlap = min(right, x + HALF_WIDTH) - max(left, x - HALF_WIDTH)
            filled = overlap / min(width, 2 * HALF_WIDTH)
            if filled < 0.3 or labels[i] == TEXT:
                continue
            along = min(max((x - left) / width, 0), 1)
            height = max(left_height + along * (right_height - left_height), 1)
            misfit = max(height / LETTER_HEIGHT, LETTER_HEIGHT / height)
            offset = abs(y - left_y - along * (right_y - left_y))
            fills = overlap >= 1.4 * HALF_WIDTH or abs(x - (left + right) / 2) <= CELL
            if is_level and fills and misfit <= SIZE_TOLERANCE and offset <= CENTRED:
                labels[i] = TEXT
            elif misfit < WRONG_SIZE and offset < OFF_LINE * max(height, LETTER_HEIGHT):
                labels[i] = NEITHER
    return labels
