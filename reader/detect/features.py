"""Block features: one block's mean less a multiple of another's, over the window's contrast."""

import numpy as np
from numpy import float32, uint16, uint64
from numpy.typing import NDArray

from reader.detect.channels import DX, DY
from reader.detect.pyramid import WINDOW_COLUMNS, WINDOW_ROWS, Windows
from reader.kernel import kernel

Blocks = NDArray[np.int32]  # (..., 5): channel, top, left, bottom, right, in cells of the window
Corners = NDArray[np.uint32]  # (..., 4): a block's corners as offsets from its window's index
Floats = NDArray[float32]
Flat = NDArray[uint16]  # Integral images, flattened.

# The busy middle band sets the contrast. The floor is the slope of sensor noise, as a sum over both blocks.
BAND_TOP, BAND_BOTTOM = 2, WINDOW_ROWS - 2
CONTRAST_FLOOR = 2 * 6 * (BAND_BOTTOM - BAND_TOP) * WINDOW_COLUMNS
CONTRAST_BLOCKS = np.array([[channel, BAND_TOP, 0, BAND_BOTTOM, WINDOW_COLUMNS] for channel in (DX, DY)], np.int32)


@kernel
def corners_of(blocks: Blocks, shape: tuple[int, ...]) -> Corners:
    """Place a list of blocks in integral images of the given shape."""
    corners = np.empty((len(blocks), 4), np.uint32)
    for i in range(len(blocks)):
        channel, top, left, bottom, right = blocks[i]
        upper, lower = (channel * shape[1] + top) * shape[2], (channel * shape[1] + bottom) * shape[2]
        corners[i] = upper + left, upper + right, lower + left, lower + right
    return corners


@kernel
def add_block(flat: Flat, corners: Corners, block: int, weight: float32, windows: Windows, totals: Floats) -> None:
    """Add a multiple of one block's sum, from four corners of an integral image, for each window."""
    a, b, c, d = corners[block, 0], corners[block, 1], corners[block, 2], corners[block, 3]
    count, first = len(windows), windows[0]
    if windows[count - 1] - first == count - 1:  # An unbroken run loads whole vectors.
        for i in range(count):
            at = first + uint64(i)
            totals[i] += weight * float32(uint16(flat[at + a] + flat[at + d] - flat[at + b] - flat[at + c]))
    else:
        for i in range(count):
            at = uint64(windows[i])
            totals[i] += weight * float32(uint16(flat[at + a] + flat[at + d] - flat[at + b] - flat[at + c]))


@kernel
def block_features(flat: Flat, band: Corners, corners: Corners, weights: Floats, windows: Windows) -> Floats:
    """(features, windows). Feature `f` is made of blocks `2f` and `2f + 1`. Windows must ascend."""
    contrast = np.full(len(windows), CONTRAST_FLOOR, float32)
    for block in range(len(band)):
        add_block(flat, band, block, float32(1), windows, contrast)
    inverse = float32(1) / contrast
    values = np.zeros((len(corners) // 2, len(windows)), float32)
    for feature in range(len(values)):
        totals = values[feature]
        for block in range(2 * feature, 2 * feature + 2):
            if weights[block]:
                add_block(flat, corners, block, weights[block], windows, totals)
        for i in range(len(totals)):
            totals[i] *= inverse[i]
    return values
