"""Du and Huo's discriminative linear regression: adapts a classifier to a font or a hand from a few samples."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from numpy.random import Generator

from reader.prototypes.classifier import Classifier, Floats, Numbers, squares
from reader.prototypes.clustering import k_means, means_of
from reader.prototypes.lda import Affine, composed, identity, mapped
from reader.prototypes.mce import margin_loss
from reader.prototypes.rprop import rprop

RIVALS = 24
SAMPLES_A_REGRESSION_CLASS = 1000  # With fewer, one transform for all does better.


@dataclass(frozen=True)
class Schedule:
    slope: float  # Of the loss's sigmoid, for each unit of margin.
    stiffness: float  # The cost of leaving the identity. It is fixed, so a few samples move little and many move far.
    least_squares: float = 0  # If given, it starts from that map, which has this stiffness.
    # Rivals are only classes that have samples. Otherwise the rest, which never win a sample, are pushed away.
    spares_untaught: bool = False
    first_step: float = 0.002
    rounds: int = 20
    searches: int = 2  # For rivals, with that many rounds after each.


def adapt_features(classifier: Classifier, features: Floats, labels: Numbers, schedule: Schedule) -> Affine:
    """A map for the features, under which the classifier as it is makes fewer errors."""
    start = identity(features.shape[1])
    if schedule.least_squares:
        start = _for_features(classifier, least_squares(classifier, features, labels, schedule.least_squares))
    started, (taught, numbers) = mapped(features, start), _taught(classifier, labels, schedule)
    affine = identity(features.shape[1])
    for _ in range(schedule.searches):
        rivals = taught.nearest(mapped(started, affine), RIVALS)
        loss = partial(feature_space_loss, taught, started, numbers, rivals, schedule)
        affine = rprop(loss, affine, schedule.first_step, schedule.rounds)
    return composed(start, affine)


def adapt_model(
    classifier: Classifier, features: Floats, labels: Numbers, schedule: Schedule, groups: Numbers
) -> Classifier:
    """Move the prototypes by one map for each regression class. `groups` gives each prototype's."""
    if schedule.least_squares:
        start = least_squares(classifier, features, labels, schedule.least_squares)
        classifier = replace(classifier, prototypes=mapped(classifier.prototypes, start))
    (taught, numbers), affines = (
        _taught(classifier, labels, schedule),
        np.array([identity(features.shape[1])] * (groups.max() + 1)),
    )
    own_groups = groups if taught is classifier else groups[np.isin(classifier.owners, labels)]
    for _ in range(schedule.searches):
        rivals = _moved(taught, own_groups, affines).nearest(features, RIVALS)
        loss = partial(model_space_loss, taught, features, numbers, rivals, schedule, own_groups)
        affines = rprop(loss, affines, schedule.first_step, schedule.rounds)
    return _moved(classifier, groups, affines)


def regression_classes(classifier: Classifier, sample_count: int, random: Generator) -> Numbers:
    """For each prototype, its group of classes that look alike. More samples can afford more groups."""
    centres = means_of(classifier.prototypes, classifier.owners)
    return k_means(centres, max(1, sample_count // SAMPLES_A_REGRESSION_CLASS), random)[1][classifier.owners]


def least_squares(
    classifier: Classifier, features: Floats, labels: Numbers, stiffness: float, moves_features: bool = False
) -> Affine:
    """The baseline: the map that brings prototypes and their own samples nearest, whatever the rivals."""
    own = np.where(classifier.owners == labels[:, None], classifier.distances(features), np.inf).argmin(axis=1)
    moving, fixed = (features, classifier.prototypes[own])[:: 1 if moves_features else -1]
    inputs, spring = _extended(moving), stiffness * np.eye(moving.shape[1] + 1)
    return np.linalg.solve(inputs.T @ inputs + spring, inputs.T @ fixed + spring[:, :-1]).astype(np.float32)


def feature_space_loss(
    classifier: Classifier, features: Floats, labels: Numbers, rivals: Numbers, schedule: Schedule, affine: Affine
) -> tuple[float, Affine]:
    """The loss, and its gradient."""
    loss = margin_loss(classifier, mapped(features, affine), labels, rivals, schedule.slope)
    return _regularised(loss.total, _extended(features).T @ loss.by_features, affine, schedule.stiffness)


def model_space_loss(
    classifier: Classifier,
    features: Floats,
    labels: Numbers,
    rivals: Numbers,
    schedule: Schedule,
    groups: Numbers,
    affines: Floats,
) -> tuple[float, Floats]:
    loss = margin_loss(_moved(classifier, groups, affines), features, labels, rivals, schedule.slope)
    members = [groups == group for group in range(len(affines))]
    gradient = np.array([_extended(classifier.prototypes[some]).T @ loss.by_prototypes[some] for some in members])
    # The groups' common part is held to the identity, and each group more firmly to that.
    common, own = affines.mean(axis=0), affines - affines.mean(axis=0)
    total, pull = _regularised(loss.total, np.zeros_like(common), common, schedule.stiffness)
    total += schedule.stiffness * float(np.vdot(own, own))
    return total, gradient + pull / len(affines) + 2 * schedule.stiffness * own


def _regularised(loss: float, gradient: Affine, affine: Affine, stiffness: float) -> tuple[float, Affine]:
    change = affine - identity(affine.shape[1])
    return loss + stiffness * float(np.vdot(change, change)), gradient + 2 * stiffness * change


def _moved(classifier: Classifier, groups: Numbers, affines: Floats) -> Classifier:
    prototypes = np.empty_like(classifier.prototypes)
    for group, affine in enumerate(affines):
        prototypes[groups == group] = mapped(classifier.prototypes[groups == group], affine)
    return replace(classifier, prototypes=prototypes)


def _extended(points: Floats) -> Floats:
    return np.column_stack([points, np.ones(len(points), np.float32)])


def _taught(classifier: Classifier, labels: Numbers, schedule: Schedule) -> tuple[Classifier, Numbers]:
    if not schedule.spares_untaught:
        return classifier, labels
    classes, numbers = np.unique(labels, return_inverse=True)
    return classifier.restricted(classes), numbers.astype(np.int32)


def _for_features(classifier: Classifier, affine: Affine) -> Affine:
    """The map for features that gives the inner products which that map for prototypes would, at the same scale."""
    matrix, offset = affine[:-1], affine[-1]
    gain = squares(classifier.prototypes).sum() / squares(classifier.prototypes @ matrix).sum()
    return np.asarray(np.vstack([matrix.T, -offset @ matrix.T]) * gain, np.float32)
