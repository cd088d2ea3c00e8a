"""Minimum classification error training, by the sample separation margin.

A sample's margin is its signed distance to the plane between the nearest prototype of its own class and the nearest
of any other. The loss is a sigmoid of that.
"""

from dataclasses import dataclass, replace

import numpy as np

from reader.kernel import kernel, summing_kernel
from reader.prototypes.classifier import Classifier, Floats, Numbers
from reader.prototypes.clustering import means_of
from reader.prototypes.rprop import rprop

RIVALS = 12  # Prototypes that are kept in mind for each sample between searches.
NEIGHBOURS = 300  # For each class, the prototypes among which its samples' rivals are sought.


@dataclass(frozen=True, eq=False)
class Loss:
    total: float
    by_features: Floats  # The gradients.
    by_prototypes: Floats


def margin_loss(classifier: Classifier, features: Floats, labels: Numbers, rivals: Numbers, slope: float) -> Loss:
    """`rivals` has a row of prototypes for each sample. Those of its own class are passed over."""
    by_features, by_prototypes = (np.zeros(part.shape, part.dtype) for part in (features, classifier.prototypes))
    pairs = _pairs(features, labels, classifier.prototypes, classifier.penalties, classifier.firsts, rivals)
    total = _add_gradients(
        features, classifier.prototypes, classifier.penalties, pairs, slope, by_features, by_prototypes
    )
    return Loss(total, by_features, by_prototypes)


def train(classifier: Classifier, features: Floats, labels: Numbers, slope: float, rounds: int) -> Classifier:
    """The labels ascend, and every class has a sample."""
    rivals = _rivals_by_class(classifier, features, labels)

    def loss_at(prototypes: Floats) -> tuple[float, Floats]:
        loss = margin_loss(replace(classifier, prototypes=prototypes), features, labels, rivals, slope)
        return loss.total, loss.by_prototypes

    return replace(classifier, prototypes=rprop(loss_at, classifier.prototypes, 0.02, rounds))


def _rivals_by_class(classifier: Classifier, features: Floats, labels: Numbers) -> Numbers:
    """Searching all of 50,000 prototypes for each of a million samples would take a hundred times as long."""
    groups = np.split(features, np.flatnonzero(np.diff(labels)) + 1)
    rivals = []
    for label, near in enumerate(classifier.nearest(means_of(features, labels), NEIGHBOURS)):
        others = np.resize(near[classifier.owners[near] != label], len(near))
        local = Classifier(classifier.prototypes[others], classifier.owners[others], classifier.penalties[others])
        rivals.append(others[local.nearest(groups[label], RIVALS)])
    return np.vstack(rivals)


@summing_kernel
def squared_distance(first: Floats, second: Floats) -> float:
    total = np.float32(0)
    for d in range(len(first)):
        total += (first[d] - second[d]) ** 2
    return total  # type: ignore[return-value]


@kernel
def _pairs(
    features: Floats, labels: Numbers, prototypes: Floats, penalties: Floats, firsts: Numbers, rivals: Numbers
) -> Numbers:
    """Each sample's nearest right prototype and nearest rival, which is -1 if it has none."""
    pairs = np.full((len(features), 2), -1, np.int32)
    for i in range(len(features)):
        first, end = firsts[labels[i]], firsts[labels[i] + 1]
        right = rival = np.inf
        for p in range(first, end):
            distance = squared_distance(features[i], prototypes[p]) + penalties[p]
            if distance < right:
                right, pairs[i, 0] = distance, p
        for p in rivals[i]:
            distance = squared_distance(features[i], prototypes[p]) + penalties[p]
            if distance < rival and not first <= p < end:
                rival, pairs[i, 1] = distance, p
    return pairs


@kernel
def _add_gradients(
    features: Floats,
    prototypes: Floats,
    penalties: Floats,
    pairs: Numbers,
    slope: float,
    by_features: Floats,
    by_prototypes: Floats,
) -> float:
    total = 0.0
    for i in range(len(features)):
        p, q = pairs[i]
        if q < 0:
            continue
        sample, right, rival = features[i], prototypes[p], prototypes[q]
        apart = np.sqrt(squared_distance(right, rival)) + 1e-6
        excess = squared_distance(sample, right) + penalties[p] - squared_distance(sample, rival) - penalties[q]
        error = excess / (2 * apart)  # Positive on the wrong side of the plane.
        loss = 1 / (1 + np.exp(-slope * error))
        total += loss
        pull, lean = np.float32(slope * loss * (1 - loss) / apart), np.float32(error / apart)
        for d in range(len(sample)):
            between = right[d] - rival[d]
            by_features[i, d] = -pull * between
            by_prototypes[p, d] += pull * (right[d] - sample[d] - lean * between)
            by_prototypes[q, d] += pull * (sample[d] - rival[d] + lean * between)
    return total
