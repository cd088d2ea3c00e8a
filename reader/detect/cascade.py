"""The boosted cascade: layers of likelihood-ratio tables, each of which rejects windows."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from pathlib import Path

import numpy as np
from numpy import float32, uint8
from numpy.typing import NDArray

from reader.detect.channels import Integrals
from reader.detect.features import CONTRAST_BLOCKS, Blocks, Floats, block_features, corners_of
from reader.detect.pyramid import WINDOW_COLUMNS, Level, Windows
from reader.kernel import kernel

FORMAT_VERSION = 1
BINS = 8  # For each of a table's two features.
BATCH = 256  # Windows scored together; their features then stay in the processor's cache.

Bins = NDArray[uint8]
Pairs = NDArray[np.int32]


@dataclass(frozen=True, eq=False)
class Layer:
    blocks: Blocks  # (2 * features, 5)
    weights: Floats  # (2 * features,): scaled so that a feature's bins are one unit wide
    origins: Floats  # (features,): where each feature's first bin starts
    pairs: Pairs  # (tables, 2): the features that each table looks at
    tables: Floats  # (tables, BINS * BINS): half the log-likelihood ratio of text
    threshold: Floats  # (1,): the least score, summed over this and earlier layers, that passes


@kernel
def quantise(values: Floats, origins: Floats) -> Bins:
    bins = np.empty(values.shape, uint8)
    for feature in range(len(values)):
        origin = origins[feature]
        for i in range(values.shape[1]):
            bins[feature, i] = min(max(np.int32(values[feature, i] - origin), np.int32(0)), np.int32(BINS - 1))
    return bins


@kernel
def add_votes(bins: Bins, pairs: Pairs, tables: Floats, scores: Floats) -> None:
    for table in range(len(pairs)):
        first, second = np.uint32(pairs[table, 0]), np.uint32(pairs[table, 1])
        for i in range(len(scores)):
            scores[i] += tables[table, uint8(bins[first, i] * BINS + bins[second, i])]


@kernel
def apply_layer(
    integrals: Integrals,
    blocks: Blocks,
    weights: Floats,
    origins: Floats,
    pairs: Pairs,
    tables: Floats,
    threshold: Floats,
    windows: Windows,
    scores: Floats,
) -> int:
    """Add the layer's votes, move the windows that pass to the front, and count them."""
    flat, stride = integrals.reshape(-1), np.uint32(integrals.shape[2])
    band, corners = corners_of(CONTRAST_BLOCKS, integrals.shape), corners_of(blocks, integrals.shape)
    passed = 0
    for start in range(0, len(windows), BATCH):
        batch, votes = windows[start : start + BATCH], scores[start : start + BATCH]
        add_votes(quantise(block_features(flat, band, corners, weights, batch), origins), pairs, tables, votes)
        for i in range(len(batch)):
            if votes[i] >= threshold[0] and batch[i] % stride + WINDOW_COLUMNS < stride:
                windows[passed], scores[passed] = batch[i], votes[i]
                passed += 1
    return passed


def scan(layers: Sequence[Layer], level: Level) -> tuple[Windows, Floats]:
    """The windows of a level that pass every layer, and their scores."""
    windows = np.arange(level.window_count, dtype=np.uint32)
    scores = np.zeros(len(windows), float32)
    for layer in layers:
        model = layer.blocks, layer.weights, layer.origins, layer.pairs, layer.tables, layer.threshold
        passed = apply_layer(level.integrals, *model, windows, scores)
        windows, scores = windows[:passed], scores[:passed]
    return windows, scores


def save(layers: Sequence[Layer], path: Path) -> None:
    arrays = {f"{part.name}{i}": getattr(layer, part.name) for i, layer in enumerate(layers) for part in fields(Layer)}
    with path.open("wb") as file:
        np.savez_compressed(file, version=FORMAT_VERSION, layers=len(layers), **arrays)


def load(path: Path) -> list[Layer]:
    with np.load(path) as stored:
        if stored["version"] != FORMAT_VERSION:
            raise ValueError(f"{path} has cascade format {stored['version']}, not {FORMAT_VERSION}")
        return [Layer(*(stored[f"{part.name}{i}"] for part in fields(Layer))) for i in range(stored["layers"])]
