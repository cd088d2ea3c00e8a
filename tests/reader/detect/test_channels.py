"""Each channel against a plain NumPy statement of it."""

import numpy as np
import pytest

from reader.detect import channels as c


def plain_channels(image):
    pixels = image.astype(int)

    def moved(down, right):
        return np.roll(pixels, (-down, -right), (0, 1))

    dx, dy = moved(0, 1) - moved(0, -1), moved(1, 0) - moved(-1, 0)
    diagonal, opposed = np.minimum(abs(dx), abs(dy)), (dx < 0) != (dy < 0)
    beside = np.stack([moved(0, -1), pixels, moved(0, 1)]).reshape(3, -1, c.CELL, image.shape[1])
    low, high = (np.repeat(extreme(beside, axis=(0, 2)), c.CELL, axis=0) for extreme in (np.min, np.max))
    span = high - low
    chain = np.zeros_like(pixels)
    for y in range(c.CELL, len(pixels)):
        above = [(np.roll(dx[y - 1], step), np.roll(chain[y - 1], step)) for step in (-1, 0, 1)]
        chain[y] = 1 + np.max(
            [length * (3 * abs(dx[y] - slope) < abs(dx[y] + slope)) for slope, length in above], axis=0
        )
    return {
        c.INTENSITY: pixels,
        c.DX: abs(dx),
        c.DY: abs(dy),
        c.DXX: abs(moved(0, 1) + moved(0, -1) - 2 * pixels) // 2,
        c.DYY: abs(moved(1, 0) + moved(-1, 0) - 2 * pixels) // 2,
        c.UPRIGHT: np.maximum(abs(dx) - abs(dy), 0),
        c.LEVEL: np.maximum(abs(dy) - abs(dx), 0),
        c.RISING: diagonal * ~opposed,
        c.FALLING: diagonal * opposed,
        c.DARK: span * (pixels - low <= span // 4),
        c.LIGHT: span * (high - pixels <= span // 4),
        c.STROKE_EDGE: abs(dx) * ((chain >= c.SHORTEST_STROKE) & (chain <= c.LONGEST_STROKE)),
        c.LONG_EDGE: abs(dx) * (chain > c.LONGEST_STROKE),
    }


def in_cells(values):
    return values[c.CELL : -c.CELL].reshape(-1, c.CELL, values.shape[1] // c.CELL, c.CELL)


@pytest.mark.parametrize("seed", range(4))
def test_the_integral_images_sum_each_channel(seed):
    random = np.random.default_rng(seed)
    image = random.integers(0, 256, (56, 300), np.uint8)
    image[:, 100:130] = image[0, 100:130]  # Long edges.
    image[:, :8] = image[:, -8:] = 90  # As padding is.
    cells = np.diff(np.diff(c.integral_images(image), axis=1), axis=2)
    for channel, values in plain_channels(image).items():
        expected = (in_cells(values).sum(axis=(1, 3)) + 4) // 8
        assert expected.any()
        assert np.array_equal(cells[channel], expected), channel
    assert cells[c.DEVIATION] == pytest.approx(4 * in_cells(image).std(axis=(1, 3)), abs=1)
