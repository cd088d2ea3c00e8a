"""The random block features from which boosting chooses."""

import numpy as np
from numpy.random import Generator

from reader.detect.channels import INTENSITY
from reader.detect.features import Blocks, Floats
from reader.detect.pyramid import WINDOW_COLUMNS, WINDOW_ROWS


def random_features(random: Generator, count: int, channels: int) -> tuple[Blocks, Floats]:
    """Blocks (count, 2, 5) and their weights (count, 2): a block's mean, alone or less another's."""
    blocks, weights = np.zeros((count, 2, 5), np.int32), np.zeros((count, 2), np.float32)
    for pair, weight in zip(blocks, weights, strict=True):
        channel, rows, columns = random.integers(channels), _span(random, WINDOW_ROWS), _columns(random)
        pair[:] = channel, rows[0], columns[0], rows[1], columns[1]
        kind = random.choice(["alone", "bands", "sides", "channels"], p=[0.35, 0.35, 0.1, 0.2])
        if kind == "bands" or channel == INTENSITY:  # Brightness alone says nothing.
            pair[1, [1, 3]] = _span(random, WINDOW_ROWS)
        elif kind == "sides":
            pair[1, [2, 4]] = _span(random, WINDOW_COLUMNS)
        elif kind == "channels":
            pair[1, 0] = random.integers(1, channels)
        weight[:] = np.array([1, -1]) / ((pair[:, 3] - pair[:, 1]) * (pair[:, 4] - pair[:, 2]))
        if (pair[0] == pair[1]).all():
            weight[1] = 0
    return blocks, weights


def _span(random: Generator, cells: int) -> tuple[int, int]:
    length = int(min(cells, random.geometric(2.5 / cells)))
    start = int(random.integers(cells - length + 1))
    return start, start + length


def _columns(random: Generator) -> tuple[int, int]:
    """Mostly wide and centred: letters can fall anywhere along a line."""
    inset = int(random.integers(4))
    return (inset, WINDOW_COLUMNS - inset) if random.random() < 0.6 else _span(random, WINDOW_COLUMNS)
