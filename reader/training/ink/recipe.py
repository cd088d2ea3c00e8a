"""Builds a handwriting model: samples, LDA, a clustered start, MCE, split VQ and the tree."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator
from tqdm import tqdm

from reader.ink.features import WITH_COURSE
from reader.ink.model import InkModel
from reader.prototypes import fast_match, mce, split_vq
from reader.prototypes.classifier import Classifier, Floats, Numbers
from reader.prototypes.clustering import clustered_start
from reader.prototypes.directions import FEATURES
from reader.prototypes.lda import Affine, discriminants, mapped
from reader.training.ink.hands import fill_samples
from reader.training.ink.templates import Templates, rarity

LDA_SAMPLES = 200_000


@dataclass(frozen=True)
class Recipe:
    features: int
    samples: tuple[int, ...]  # For a character of each rarity.
    prototypes: tuple[int, ...]
    dimensions: int
    streams: int
    branches: int
    shrinkage: float
    slope: float
    rounds: int


RECIPES = {
    "hanzi": Recipe(FEATURES, (120, 100, 60, 30), (3, 3, 2, 1), 144, 48, 640, 0.3, 1.0, 12),
    "latin": Recipe(WITH_COURSE, (1600,), (16,), 60, 60, 8, 0.3, 2.0, 25),
}


def stages(templates: Templates, recipe: Recipe, random: Generator) -> Iterator[tuple[Affine, Classifier]]:
    """The projection and the classifier: at its clustered start, then after MCE."""
    rarities = np.array([rarity(character) for character in templates])
    counts = np.take(recipe.samples, rarities)
    # The projection serves the characters that people write most.
    common = {character: inks for character, inks in templates.items() if rarity(character) < 3}
    each = np.full(len(common), min(recipe.samples[0], LDA_SAMPLES // len(common)))
    projection = discriminants(*_samples(common, each, recipe, random), recipe.dimensions, recipe.shrinkage)
    features, labels = _samples(templates, counts, recipe, random, projection)
    classifier = clustered_start(features, labels, np.take(recipe.prototypes, rarities), random)
    yield projection, classifier
    # Fresh samples: the prototypes are the means of the first, and make few errors on those.
    features, labels = _samples(templates, counts, recipe, random, projection)
    yield projection, mce.train(classifier, features, labels, recipe.slope, recipe.rounds)


def packed(
    templates: Templates, recipe: Recipe, projection: Affine, classifier: Classifier, random: Generator
) -> InkModel:
    return InkModel(
        "".join(templates),
        np.array([rarity(character) for character in templates], np.int32),
        projection,
        split_vq.compress(classifier.prototypes, recipe.streams, random),
        classifier.owners,
        fast_match.grow(classifier.prototypes, recipe.branches, random),
    )


def _samples(
    templates: Templates, counts: Numbers, recipe: Recipe, random: Generator, projection: Affine | None = None
) -> tuple[Floats, Numbers]:
    features = np.empty((counts.sum(), recipe.features if projection is None else projection.shape[1]), np.float32)
    rows = np.split(features, np.cumsum(counts)[:-1])
    for inks, some in zip(tqdm(templates.values(), "Writing samples", disable=None), rows, strict=True):
        raw = np.empty((len(some), recipe.features), np.float32)
        for ink, share in zip(inks, np.array_split(raw, len(inks)), strict=True):
            fill_samples(ink.points, ink.ends, random, share)
        some[:] = raw if projection is None else mapped(raw, projection)
    return features, np.repeat(np.arange(len(counts), dtype=np.int32), counts)
