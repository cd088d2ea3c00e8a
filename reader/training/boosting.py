"""Asymmetric AdaBoost over likelihood-ratio tables of two features."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from reader.detect.cascade import BINS, Bins, add_votes
from reader.detect.features import Floats
from reader.kernel import kernel

SHRINKAGE = 0.5  # Of each table's vote. Full votes fit the training windows and little else.
SMOOTHING = 2e-4  # Of the total weight, added to each cell so that empty ones vote zero.
MISS_COST = 2.0  # A missed text window against a false one, spread over a layer's rounds.
TRIED_PER_SEARCH = 250
SEARCH_SAMPLE = 24_000  # Windows, drawn by weight, on which features are compared.


@dataclass(frozen=True, eq=False)
class Table:
    pair: tuple[int, int]
    votes: Floats


@kernel
def joint_histogram(first: Bins, second: Bins, is_text: NDArray[np.uint8], weights: Floats) -> NDArray[np.float64]:
    """(2, BINS * BINS): the weight of background and of text in each cell."""
    histogram = np.zeros((2, BINS * BINS))
    for i in range(len(weights)):
        histogram[is_text[i], np.uint8(first[i] * BINS + second[i])] += weights[i]
    return histogram


@kernel
def best_partner(
    bins: Bins, feature: int, tried: NDArray[np.int64], sample: NDArray[np.uint32], is_text: NDArray[np.uint8]
) -> int:
    """The feature that, with this one, leaves the least overlap between the classes: AdaBoost's Z."""
    cells = is_text[sample] * np.uint8(BINS * BINS) + bins[feature][sample] * np.uint8(BINS)
    overlaps = np.empty(len(tried))
    for slot in range(len(tried)):
        counts, other = np.zeros(2 * BINS * BINS, np.int32), bins[tried[slot]]
        for i in range(len(sample)):
            counts[np.uint8(cells[i] + other[sample[i]])] += 1
        overlaps[slot] = np.sqrt((counts[: BINS * BINS] + 1.0) * (counts[BINS * BINS :] + 1.0)).sum()
    return int(tried[overlaps.argmin()])


def boost(
    random: Generator, bins: Bins, is_text: NDArray[np.bool_], scores: Floats, rounds: int, feature_budget: int
) -> Iterator[Table]:
    """Yield a table each round, adding its votes to `scores`, which start as the earlier layers left them.

    Features cost more to compute than tables, so no more than the budget are used.
    """
    classes, signs = is_text.astype(np.uint8), np.where(is_text, 1, -1).astype(np.float32)
    weights = np.exp(-signs * (scores - np.median(scores)) * SHRINKAGE)
    weights /= np.where(is_text, weights[is_text].sum(), weights[~is_text].sum())
    asymmetry = np.exp(signs * np.float32(np.log(MISS_COST) / 2 / rounds))
    used: list[int] = []
    for done in range(rounds):
        weights *= asymmetry
        weights /= weights.sum()
        allowance = max(2, feature_budget * (done + 1) // rounds) - len(used)
        first, second = _best_pair(random, bins, classes, weights, used, allowance)
        used.extend(feature for feature in {first, second} if feature not in used)
        background, text = joint_histogram(bins[first], bins[second], classes, weights) + SMOOTHING
        votes = (SHRINKAGE / 2 * np.log(text / background)).astype(np.float32)
        gained = np.zeros_like(scores)
        add_votes(bins, np.array([[first, second]], np.int32), votes[None], gained)
        scores += gained
        weights *= np.exp(-signs * gained)
        yield Table((first, second), votes)


def _best_pair(
    random: Generator, bins: Bins, classes: NDArray[np.uint8], weights: Floats, used: list[int], allowance: int
) -> tuple[int, int]:
    """Search by turns: hold one feature and replace the other. `allowance` of them may be new."""
    marks = (np.arange(SEARCH_SAMPLE) + random.random()) / SEARCH_SAMPLE
    sample = np.searchsorted(np.cumsum(weights, dtype=np.float64), marks).clip(max=len(weights) - 1).astype(np.uint32)
    held = found = int(random.choice(used or len(bins)))
    for _ in range(3):
        held = found
        may_be_new = allowance > (held not in used)
        tried = random.permutation(np.arange(len(bins)) if may_be_new else np.array(used))[:TRIED_PER_SEARCH]
        found = best_partner(bins, held, tried, sample, classes)
    return held, found
