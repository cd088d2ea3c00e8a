"""Cuts a printed line into pieces, and measures each run of pieces that could be one character."""

import cv2
import numpy as np
from numpy.typing import NDArray

from reader.geometry import Image
from reader.kernel import kernel
from reader.prototypes.classifier import Floats, Numbers
from reader.prototypes.directions import FEATURES, pool_directions

BAND = 30  # About how many pixels high a line's ink is when it is measured.
GLYPH_FEATURES = FEATURES + 4  # Also its top, foot, width and shape, which tell o from O and a comma from a quote.
GEOMETRY_WEIGHT = 6.0
MOST_PIECES = 8
WIDEST = 2.0  # Heights of the line's ink: an m, in a line with no tall letter.
THIN = 0.3  # The same. Letters that touch are parted where there is less ink than this.

Mask = NDArray[np.bool_]


def ink_of(line: Image) -> Floats:
    """From 0 on paper to 1, for a grey line of either polarity, without what its neighbours push into it."""
    _, bright = cv2.threshold(line, 0, 1, cv2.THRESH_OTSU)
    marks = (bright != (bright[[0, 1, -2, -1]].mean() > 0.5)).view(np.uint8)
    if marks.all() or not marks.any():
        return np.zeros(line.shape, np.float32)
    paper, black = np.median(line[marks == 0]), np.median(line[marks == 1])
    ink = np.clip((line - paper) / (black - paper) * 0.9, 0, 1).astype(np.float32)
    _, labels, stats, _ = cv2.connectedComponentsWithStats(marks)
    top, height = stats[:, cv2.CC_STAT_TOP], stats[:, cv2.CC_STAT_HEIGHT]
    is_stray = ((top == 0) | (top + height == len(line))) & (height < len(line) / 4) | (stats[:, cv2.CC_STAT_AREA] < 3)
    ink[cv2.dilate(is_stray[labels].view(np.uint8), np.ones((3, 3), np.uint8)) > 0] = 0
    return ink


def band_of(ink: Floats) -> tuple[int, int]:
    rows = np.flatnonzero(ink.max(axis=1) > 0.5)
    return (int(rows[0]), int(rows[-1]) + 1) if len(rows) else (0, len(ink))


def pieces_of(ink: Floats) -> Numbers:
    """(count, 2): the first and the end column of each."""
    tall = np.diff(band_of(ink))[0]
    weight, is_inked = ink.sum(axis=0), ink.max(axis=0) > 0.5
    pieces = []
    for start, end in np.flatnonzero(np.diff(is_inked, prepend=False, append=False)).reshape(-1, 2):
        for x in range(start + 3, end - 3):
            is_waist = weight[x] == weight[x - 3 : x + 4].min() and weight[x] < THIN * tall
            if is_waist and x - start >= 3 and weight[x] < 0.6 * min(weight[start:x].max(), weight[x:end].max()):
                pieces.append((start, x))
                start = x
        pieces.append((start, end))
    return np.array(pieces, np.int32).reshape(-1, 2)


def runs_of(pieces: Numbers, tall: int) -> Numbers:
    """(count, 2): the first and the end piece of each, in the order of their first."""
    runs = [
        (first, end)
        for first in range(len(pieces))
        for end in range(first + 1, min(first + MOST_PIECES, len(pieces)) + 1)
        if end == first + 1 or pieces[end - 1, 1] - pieces[first, 0] <= WIDEST * tall
    ]
    return np.array(runs, np.int32).reshape(-1, 2)


def glyph_features(ink: Floats, columns: Numbers, band: tuple[int, int]) -> Floats:
    """For the glyph between each pair of columns."""
    features = np.empty((len(columns), GLYPH_FEATURES), np.float32)
    for row, (left, right) in zip(features, columns, strict=True):
        _measure(ink, left, right, band[0], band[1], row)
    return features


@kernel
def _measure(ink: Floats, left: int, right: int, band_top: int, band_bottom: int, features: Floats) -> None:
    height, width = len(ink), right - left
    glyph = np.zeros((height + 4, width + 4), np.float32)
    mass, mean_x, mean_y, power_x, power_y, top, foot = 1e-6, 0.0, 0.0, 0.0, 0.0, height, 0
    for y in range(height):
        for x in range(width):
            glyph[y + 2, x + 2] = value = ink[y, left + x]
            mass, mean_x, mean_y = mass + value**2, mean_x + value**2 * x, mean_y + value**2 * y
            power_x, power_y = power_x + (value * x) ** 2, power_y + (value * y) ** 2
            if value > 0.5:
                top, foot = min(top, y), y + 1
    mean_x, mean_y, tall = mean_x / mass, mean_y / mass, band_bottom - band_top
    wide, high = np.sqrt(power_x / mass - mean_x**2 + 0.3), np.sqrt(power_y / mass - mean_y**2 + 0.3)
    geometry = (top - band_top) / tall, (foot - band_top) / tall, 3 * wide / tall, np.log(wide / high) / 2
    for at, value in enumerate(geometry):
        features[FEATURES + at] = GEOMETRY_WEIGHT * value
    span_x, span_y = 4.2 * wide**0.6 * max(wide, high) ** 0.4, 4.2 * high**0.6 * max(wide, high) ** 0.4
    xs, ys, dxs, dys = np.empty((4, glyph.size), np.float32)
    count = 0
    for y in range(1, height + 3):
        for x in range(1, width + 3):
            rising, falling = glyph[y - 1, x + 1] - glyph[y + 1, x - 1], glyph[y + 1, x + 1] - glyph[y - 1, x - 1]
            dxs[count] = falling + rising + 2 * (glyph[y, x + 1] - glyph[y, x - 1])
            dys[count] = falling - rising + 2 * (glyph[y + 1, x] - glyph[y - 1, x])
            xs[count], ys[count] = (x - 2 - mean_x) / span_x + 0.5, (y - 2 - mean_y) / span_y + 0.5
            count += abs(dxs[count]) + abs(dys[count]) > 0.2
    pool_directions(xs[:count], ys[:count], dxs[:count], dys[:count], features)
