"""Integral images of the measurements that the cascade's features are made from.

The picture is measured a strip of four rows at a time, as one flat run of pixels, so that every
loop is long and contiguous. The runs wrap at the picture's sides, which are padding.
The `int16` casts keep numba from widening to 64 bits, which would quarter the vector lanes.
"""

import numpy as np
from numpy import int16, uint8, uint16, uint32
from numpy.typing import NDArray

from reader.geometry import Image
from reader.kernel import kernel

CELL = 4  # Pixels a side. Four bytes are pooled as one 32-bit word, so this is not tunable.

# For the first layers: mean, deviation, and the moduli of the first and second derivatives.
INTENSITY, DEVIATION, DX, DY, DXX, DYY = range(6)
BASIC_CHANNELS = 6
# For the later layers: histograms of gradient direction and of intensity, and linked edges.
UPRIGHT, LEVEL, RISING, FALLING, DARK, LIGHT, STROKE_EDGE, LONG_EDGE = range(6, 14)
CHANNELS = 14

# Lengths of edge chains, in pixels, against letters that are 11 to 16 high.
SHORTEST_STROKE, LONGEST_STROKE = 4, 18

Bytes = NDArray[uint8]
Slopes = NDArray[int16]
Integrals = NDArray[uint16]  # (CHANNELS, rows + 1, columns + 1), in cells


@kernel
def first_derivative(before: Bytes, after: Bytes, slope: Slopes, modulus: Bytes) -> None:
    for i in range(len(slope)):
        slope[i] = int16(after[i]) - int16(before[i])
        modulus[i] = abs(slope[i])


@kernel
def second_derivative(before: Bytes, middle: Bytes, after: Bytes, modulus: Bytes) -> None:
    for i in range(len(modulus)):
        bend = int16(int16(before[i]) + int16(after[i]) - 2 * int16(middle[i]))
        modulus[i] = int16(abs(bend)) >> 1


@kernel
def direction_histogram(dx: Slopes, dy: Slopes, upright: Bytes, level: Bytes, rising: Bytes, falling: Bytes) -> None:
    """Split each gradient between the axis and the diagonal on either side of it."""
    for i in range(len(dx)):
        excess = int16(int16(abs(dx[i])) - int16(abs(dy[i])))
        upright[i] = max(excess, int16(0))
        level[i] = max(int16(-excess), int16(0))
    for i in range(len(dx)):
        diagonal = min(int16(abs(dx[i])), int16(abs(dy[i])))
        opposed = int16(dx[i] ^ dy[i]) < 0
        rising[i] = int16(0) if opposed else diagonal
        falling[i] = diagonal if opposed else int16(0)


@kernel
def local_range(strip: Bytes, low: Bytes, high: Bytes) -> None:
    """The extremes of each column of the strip and the columns beside it."""
    width = len(low)
    low[:], high[:] = 255, 0
    for row in range(CELL):
        pixels = strip[row * width :]
        for x in range(width):
            low[x] = min(low[x], pixels[x], pixels[x + 1], pixels[x + 2])
            high[x] = max(high[x], pixels[x], pixels[x + 1], pixels[x + 2])


@kernel
def intensity_histogram(pixels: Bytes, low: Bytes, high: Bytes, dark: Bytes, light: Bytes) -> None:
    """The outer quarters of the local range, weighted by that range. Print has little in between."""
    for x in range(len(low)):
        span = uint8(high[x] - low[x])
        quarter = uint8(span >> 2)
        dark[x] = span if uint8(pixels[x] - low[x]) <= quarter else uint8(0)
        light[x] = span if uint8(high[x] - pixels[x]) <= quarter else uint8(0)


@kernel
def link_edges(slope: Slopes, slope_above: Slopes, chain_above: Slopes, chain: Slopes) -> None:
    """The length of the edge that runs down to each pixel, through slopes within a factor of two.

    The arrays of the row above start one pixel further left.
    """
    for x in range(len(chain)):
        longest = int16(0)
        for step in range(3):
            above = slope_above[x + step]
            alike = int16(3 * int16(abs(int16(slope[x] - above)))) < int16(abs(int16(slope[x] + above)))
            longest = max(longest, int16(chain_above[x + step] * int16(alike)))
        chain[x] = min(int16(longest + 1), int16(LONGEST_STROKE + 1))


@kernel
def sort_edges(modulus: Bytes, chain: Slopes, stroke: Bytes, long: Bytes) -> None:
    """Edges as long as a letter's stroke, and those that run on, as poles and frames do."""
    for x in range(len(chain)):
        strength = modulus[x]
        runs_on = chain[x] > LONGEST_STROKE
        stroke[x] = strength if (chain[x] >= SHORTEST_STROKE) & (not runs_on) else uint8(0)
        long[x] = strength if runs_on else uint8(0)


@kernel
def cell_means(words: NDArray[uint32], cells: NDArray[uint16]) -> None:
    """Twice the mean of each cell. Each word holds one row of a cell."""
    count = len(cells)
    for x in range(count):
        pairs = uint32(0)
        for row in range(CELL):
            word = words[row * count + x]
            pairs = uint32(pairs + (word & 0x00FF00FF) + ((word >> 8) & 0x00FF00FF))
        cells[x] = uint16(pairs + (pairs >> 16) + 4) >> 3


@kernel
def cell_deviations(words: NDArray[uint32], cells: NDArray[uint16]) -> None:
    """Four times the standard deviation of each cell."""
    count = len(cells)
    for x in range(count):
        total, squares = uint32(0), uint32(0)
        for row in range(CELL):
            for column in range(CELL):
                pixel = uint32((words[row * count + x] >> (8 * column)) & 0xFF)
                total, squares = uint32(total + pixel), uint32(squares + pixel * pixel)
        cells[x] = np.int32(np.sqrt(np.float32(np.int32(16 * squares - total * total)))) >> 2


@kernel
def integrate_row(cells: NDArray[uint16], above: NDArray[uint16], row: NDArray[uint16]) -> None:
    """Sums wrap at 16 bits, which is harmless: no block of a window sums to more."""
    total = uint16(0)
    row[0] = 0
    for x in range(len(cells)):
        total = uint16(total + cells[x])
        row[x + 1] = above[x + 1] + total


@kernel
def integral_images(image: Image) -> Integrals:
    """Sides must be multiples of CELL. The first and last strips only give their neighbours context."""
    width, pixels = image.shape[1], image.reshape(-1)
    rows, run = image.shape[0] // CELL - 2, CELL * width
    integrals = np.empty((CHANNELS, rows + 1, width // CELL + 1), uint16)
    integrals[:, 0] = 0
    values = np.empty((CHANNELS, run), uint8)
    words = values.view(uint32)
    cells = np.empty(width // CELL, uint16)
    low, high = np.empty(width, uint8), np.empty(width, uint8)
    dy = np.empty(run, int16)
    dx, chain = np.zeros(width + run, int16), np.zeros(width + run, int16)  # With the row above the strip.

    for row in range(rows):
        start = (row + 1) * run
        left, strip, right = pixels[start - 1 :], pixels[start : start + run], pixels[start + 1 :]
        up, down = pixels[start - width :], pixels[start + width :]
        for x in range(width):
            dx[x], chain[x] = dx[run + x], chain[run + x]
        first_derivative(left, right, dx[width:], values[DX])
        first_derivative(up, down, dy, values[DY])
        second_derivative(left, strip, right, values[DXX])
        second_derivative(up, strip, down, values[DYY])
        direction_histogram(dx[width:], dy, values[UPRIGHT], values[LEVEL], values[RISING], values[FALLING])
        local_range(left, low, high)
        for at in range(0, run, width):
            intensity_histogram(strip[at:], low, high, values[DARK, at:], values[LIGHT, at:])
            inner = slice(width + at + 1, 2 * width + at - 1)
            link_edges(dx[inner], dx[at:], chain[at:], chain[inner])
        sort_edges(values[DX], chain[width:], values[STROKE_EDGE], values[LONG_EDGE])

        for channel in range(CHANNELS):
            if channel == DEVIATION:
                cell_deviations(strip.view(uint32), cells)
            else:
                cell_means(strip.view(uint32) if channel == INTENSITY else words[channel], cells)
            integrate_row(cells, integrals[channel, row], integrals[channel, row + 1])
    return integrals
