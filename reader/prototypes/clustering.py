"""K-means, and the clustered start from which a classifier is trained."""

import numpy as np
from numpy.random import Generator

from reader.kernel import kernel
from reader.prototypes.classifier import Classifier, Floats, Numbers, plain


def k_means(points: Floats, count: int, random: Generator, rounds: int = 10) -> tuple[Floats, Numbers]:
    """At most `count` centres, none of them idle, and each point's."""
    centres = points[random.permutation(len(points))[:count]]
    for _ in range(rounds if count > 1 else 1):
        members = np.unique(plain(centres).classify(points), return_inverse=True)[1].astype(np.int32)
        centres = means_of(points, members)
    return centres, members


def clustered_start(features: Floats, labels: Numbers, counts: Numbers, random: Generator) -> Classifier:
    """Up to `counts[c]` prototypes for class `c`. The labels ascend."""
    groups = np.split(features, np.searchsorted(labels, np.arange(1, len(counts))))
    centres = [k_means(group, count, random, 5)[0] for group, count in zip(groups, counts, strict=True)]
    owners = np.repeat(np.arange(len(counts), dtype=np.int32), [len(some) for some in centres])
    return Classifier(np.vstack(centres), owners, np.zeros(len(owners), np.float32))


@kernel
def means_of(points: Floats, groups: Numbers) -> Floats:
    means, sizes = np.zeros((groups.max() + 1, points.shape[1]), np.float32), np.bincount(groups)
    for i in range(len(points)):
        mean, share = means[groups[i]], np.float32(1 / sizes[groups[i]])
        for d in range(len(mean)):
            mean[d] += share * points[i, d]
    return means
