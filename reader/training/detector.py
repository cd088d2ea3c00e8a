"""Trains the cascade layer by layer, each on the windows that the layers before it pass."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from tqdm import tqdm

from reader.cores import usable_cores
from reader.detect.cascade import BINS, Layer, quantise, scan
from reader.detect.channels import BASIC_CHANNELS, CHANNELS
from reader.detect.features import CONTRAST_BLOCKS, Blocks, Floats, block_features, corners_of
from reader.detect.pyramid import WINDOW_COLUMNS, Level, Windows, levels
from reader.training.boosting import boost
from reader.training.candidates import random_features
from reader.training.labels import BACKGROUND, TEXT, label_windows
from reader.training.scenes import RECEIPT_MARGIN, Scene, labelled_scenes, model_labelled_scenes, varied
from reader.training.synthetic import synthetic_scene


@dataclass(frozen=True)
class LayerPlan:
    channels: int
    features: int
    tables: int
    text_kept: float  # The share of text windows that pass. A word has many, so few words are lost.


# Each layer costs about as much as the one before, on the fewer windows that reach it.
PLAN = (
    LayerPlan(BASIC_CHANNELS, 8, 8, 0.98),
    LayerPlan(BASIC_CHANNELS, 20, 28, 0.975),
    LayerPlan(CHANNELS, 48, 80, 0.975),
    LayerPlan(CHANNELS, 120, 240, 0.975),
    LayerPlan(CHANNELS, 260, 600, 0.975),
    LayerPlan(CHANNELS, 400, 900, 0.975),
)
SYNTHETIC_SCENES = 9000
CANDIDATES = 2400
EXAMPLES_PER_CLASS = 220_000
# A level's text and background windows are drawn in proportion to these powers of their counts,
# so that full pages and the finest levels don't crowd out lone words and the coarse levels.
THINNING = np.array([0.5, 0.75])
HALF_FLOAT_GAIN = 64  # Lifts feature values into the range where 16-bit floats are exact enough.


@dataclass(frozen=True, eq=False)
class Examples:
    values: NDArray[np.float16]  # (candidates, windows)
    scores: Floats
    is_text: NDArray[np.bool_]


def gather_scenes(data: Path, seed: int, synthetic: int = SYNTHETIC_SCENES) -> list[Scene]:
    photos = labelled_scenes(data / "street") + model_labelled_scenes(data / "produce", complete=True)
    others = labelled_scenes(data / "receipts", RECEIPT_MARGIN) + model_labelled_scenes(data / "packages", False)
    randoms = tqdm(np.random.default_rng(seed).spawn(synthetic), desc="Drawing text", disable=None)
    real = photos + others
    real += [varied(scene, scale, mirrored) for scene in real for scale, mirrored in ((0.89, True), (1.12, False))]
    return real + [synthetic_scene(random, photos) for random in randoms]


def train(scenes: Sequence[Scene], seed: int, plan: Sequence[LayerPlan] = PLAN) -> Iterator[list[Layer]]:
    """Yield the cascade so far as each layer is finished."""
    random = np.random.default_rng(seed)
    layers: list[Layer] = []
    for number, step in enumerate(plan, 1):
        name = f"Layer {number} of {len(plan)}"
        blocks, weights = random_features(random, CANDIDATES, step.channels)
        examples = _mine(random, scenes, layers, blocks, weights, name)
        layers.append(_fit_layer(random, examples, blocks, weights, step, name))
        yield list(layers)


def _mine(
    random: Generator, scenes: Sequence[Scene], layers: list[Layer], blocks: Blocks, weights: Floats, name: str
) -> Examples:
    """Sample the text that the cascade passes, and the background that it still takes for text."""
    pilot = scenes[:: max(1, len(scenes) // 400)]
    counts = sum(_shares(scene, labels) for scene in pilot for *_, labels in _survivors(scene, layers))
    rates = EXAMPLES_PER_CLASS / np.maximum(counts * len(scenes) / len(pilot), 1)

    def sample(scene: Scene, random: Generator) -> list[Examples]:
        parts = []
        for level, windows, scores, labels in _survivors(scene, layers):
            is_text = labels == TEXT
            text_chance, background_chance = rates * _shares(scene, labels) / np.maximum(_counts(labels), 1)
            chances = is_text * text_chance + (labels == BACKGROUND) * background_chance
            drawn = random.random(len(windows)) < chances
            if drawn.any():
                shape = level.integrals.shape
                band, corners = corners_of(CONTRAST_BLOCKS, shape), corners_of(blocks.reshape(-1, 5), shape)
                values = block_features(level.integrals.reshape(-1), band, corners, weights.ravel(), windows[drawn])
                parts.append(Examples((values * HALF_FLOAT_GAIN).astype(np.float16), scores[drawn], is_text[drawn]))
        return parts

    with ThreadPoolExecutor(usable_cores()) as pool:
        sampled = pool.map(sample, scenes, random.spawn(len(scenes)))
        parts = [part for some in tqdm(sampled, f"{name}: mining", len(scenes), disable=None) for part in some]
    return Examples(*(np.hstack([getattr(part, key) for part in parts]) for key in ("values", "scores", "is_text")))


def _survivors(scene: Scene, layers: list[Layer]) -> Iterator[tuple[Level, Windows, Floats, NDArray[np.int8]]]:
    for level in levels(scene.image):
        windows, scores = scan(layers, level)
        scale = np.float32(level.scale)
        labels = label_windows(level.centres(windows) / scale, scene.text / scale, scene.unknown / scale)
        usable = (windows % level.stride + WINDOW_COLUMNS < level.stride) & (scene.complete | (labels == TEXT))
        yield level, windows[usable], scores[usable], labels[usable]


def _counts(labels: NDArray[np.int8]) -> NDArray[np.int64]:
    return np.array([(labels == TEXT).sum(), (labels == BACKGROUND).sum()])


def _shares(scene: Scene, labels: NDArray[np.int8]) -> NDArray[np.float64]:
    return np.asarray(_counts(labels) ** THINNING * (scene.text_weight, 1))


def _fit_layer(
    random: Generator, examples: Examples, blocks: Blocks, weights: Floats, plan: LayerPlan, name: str
) -> Layer:
    some = examples.values[:, :: max(1, len(examples.scores) // 8000)].astype(np.float32)
    low, high = np.percentile(some, [3, 97], axis=1).astype(np.float32)
    # The outer bins take the tails.
    gains = (BINS - 1) / np.maximum(high - low, np.float32(1e-3))
    origins = low * gains - np.float32(0.5)
    bins = np.vstack([quantise(row[None] * gains[i], origins[i : i + 1]) for i, row in enumerate(examples.values)])

    scores = examples.scores.copy()
    rounds = boost(random, bins, examples.is_text, scores, plan.tables, plan.features)
    tables = list(tqdm(rounds, f"{name}: boosting", plan.tables, disable=None))
    used, pairs = np.unique([table.pair for table in tables], return_inverse=True)
    threshold = np.quantile(scores[examples.is_text], 1 - plan.text_kept)
    passed = np.mean(scores[~examples.is_text] >= threshold)
    tqdm.write(f"{name}: {len(used)} features, {len(scores)} windows, passes {passed:.1%} of the background left")
    return Layer(
        blocks[used].reshape(-1, 5),
        (weights[used] * HALF_FLOAT_GAIN * gains[used, None]).ravel(),
        origins[used],
        pairs.reshape(-1, 2).astype(np.int32),
        np.array([table.votes for table in tables]),
        np.array([threshold], np.float32),
    )
