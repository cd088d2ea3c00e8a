"""What the two display networks take and give. Training and reading both follow it."""

import numpy as np
from numpy.typing import NDArray

from reader.geometry import Image

# The finder gives, for each cell: the logit of lying on a row's middle, the way down to that middle in digit heights,
# and the logarithm of the digits' height over UNIT_HEIGHT.
CELL = 4
SIDE_MULTIPLE = 16
UNIT_HEIGHT = 32.0

# The recogniser gives a character for each STEP of a strip in which the digits are about DIGIT_HEIGHT high.
STRIP_HEIGHT, DIGIT_HEIGHT, STEP = 40, 29.0, 4
PRINT, WRONG_WAY = "¶", "↻"  # Each stands for a whole row: one in ordinary type, and one flipped or mirrored.
ALPHABET = ("", *"0123456789.:-°ABCDEFGHIJKLMNOPQRTUVWXYZ", PRINT, WRONG_WAY, " ")  # An S is drawn as a 5.

# In logarithms, a dim display beside a bright panel has as much contrast as a well-lit one.
_LOGARITHMS = np.log(np.arange(256, dtype=np.float32) + 8)


def scene_signal(shades: Image) -> NDArray[np.float32]:
    return np.asarray((_LOGARITHMS[shades] - 4.3) * 1.5, np.float32)


def strip_signal(shades: Image) -> NDArray[np.float32]:
    """Scaled by the fine detail of the middle band, so that a bright bezel does not flatten the digits."""
    light = _LOGARITHMS[shades]
    band = light[STRIP_HEIGHT // 4 : -STRIP_HEIGHT // 4 : 2]
    detail = np.minimum(np.abs(band[:, 3:] - band[:, :-3]), 0.8).mean()
    return np.asarray(np.arcsinh((light - np.median(band)) / (3 * detail + 0.01)), np.float32)
