from dataclasses import replace

import numpy as np
import pytest

from reader.prototypes import adaptation, fast_match, mce, split_vq
from reader.prototypes.classifier import Classifier, plain
from reader.prototypes.clustering import clustered_start
from reader.prototypes.directions import FEATURES, pool_directions
from reader.prototypes.lda import discriminants, identity, mapped
from reader.prototypes.rprop import rprop

CLASSES, DIMENSIONS = 30, 8
SCHEDULE = adaptation.Schedule(slope=1.0, stiffness=0.5, first_step=0.01)


def world(seed, each=40, spread=1.0):
    """Each class is two clusters."""
    centres = np.random.default_rng(0).normal(0, 1.6, (CLASSES, 2, DIMENSIONS))
    random, labels = np.random.default_rng(seed), np.repeat(np.arange(CLASSES, dtype=np.int32), each)
    points = centres[labels, random.integers(0, 2, len(labels))] + random.normal(0, spread, (len(labels), DIMENSIONS))
    return np.float32(points), labels


@pytest.fixture(scope="module")
def classifier():
    return clustered_start(*world(1), np.full(CLASSES, 2), np.random.default_rng(0))


def error(classifier, features, labels):
    return np.mean(classifier.classify(features) != labels)


def assert_is_gradient(loss, point, seed):
    """Along random directions, against central differences."""
    random, (_, gradient) = np.random.default_rng(seed), loss(point)
    for _ in range(6):
        way = np.float32(random.normal(size=point.shape))
        change = (loss(point + 2e-4 * way)[0] - loss(point - 2e-4 * way)[0]) / 4e-4
        assert np.vdot(gradient, way) == pytest.approx(change, rel=0.03, abs=0.02)


@pytest.mark.parametrize("seed", range(3))
def test_every_gradient_matches_finite_differences(classifier, seed):
    random, (features, labels) = np.random.default_rng(seed), world(seed + 2, each=2)
    classifier = replace(classifier, penalties=np.float32(random.uniform(0, 2, len(classifier.owners))))
    rivals, groups = classifier.nearest(features, 6)[:, :1], classifier.owners % 3

    def by_prototypes(prototypes):
        loss = mce.margin_loss(replace(classifier, prototypes=prototypes), features, labels, rivals, 1.0)
        return loss.total, loss.by_prototypes

    near = np.float32(identity(DIMENSIONS) + random.normal(0, 0.03, (3, DIMENSIONS + 1, DIMENSIONS)))
    given = classifier, features, labels, rivals, SCHEDULE
    assert_is_gradient(by_prototypes, classifier.prototypes, seed)
    assert_is_gradient(lambda affine: adaptation.feature_space_loss(*given, affine), near[0], seed)
    assert_is_gradient(lambda affines: adaptation.model_space_loss(*given, groups, affines), near, seed)


def test_the_loss_is_a_sigmoid_of_the_distance_to_the_plane_between_two_prototypes():
    pair, sample = plain(np.float32([[0, 0], [4, 0]])), np.float32([[0.5, 9]])
    loss = mce.margin_loss(pair, sample, np.int32([0]), np.int32([[0, 1]]), 2.0)
    assert loss.total == pytest.approx(1 / (1 + np.exp(2 * 1.5)), rel=1e-4)


def test_mce_moves_a_border_that_the_means_put_in_the_wrong_place():
    random = np.random.default_rng(0)
    features, labels = (
        np.float32(random.normal([[0]] * 900 + [[2]] * 900, [[0.1]] * 900 + [[1]] * 900)),
        np.int32([0] * 900 + [1] * 900),
    )
    start = clustered_start(features, labels, np.array([1, 1]), random)
    assert error(mce.train(start, features, labels, 8.0, 30), features, labels) < 0.5 * error(start, features, labels)


def test_a_linear_layer_decides_the_same_as_prototypes():
    random = np.random.default_rng(0)
    weights, biases, features = (np.float32(random.normal(size=shape)) for shape in ((50, 6), 50, (200, 6)))
    assert (
        Classifier.linear(weights, biases).classify(features) == (features @ weights.T + biases).argmax(axis=1)
    ).all()


def test_lda_finds_the_direction_that_parts_the_classes_and_whitens_it():
    labels = np.repeat(np.arange(4, dtype=np.int32), 500)
    features = np.float32(np.random.default_rng(0).normal(0, (20, 0.5, 3), (2000, 3)) + labels[:, None] * [0, 2, 0])
    shortened = mapped(features, discriminants(features, labels, 1, 0))[:, 0].reshape(4, -1)
    assert shortened.std(axis=1) == pytest.approx([1] * 4, abs=0.1)
    assert np.abs(np.diff(shortened.mean(axis=1))) == pytest.approx([4] * 3, abs=0.3)


def test_rprop_finds_a_minimum_whatever_the_scales():
    scales, goal = np.float32([1e-4, 1, 1e4]), np.float32([0.5, -1, 2])
    assert rprop(lambda at: (0, scales * (at - goal)), np.zeros(3, np.float32), 0.02, 60) == pytest.approx(
        goal, abs=0.01
    )


@pytest.mark.parametrize("schedule", [SCHEDULE, replace(SCHEDULE, least_squares=20, spares_untaught=True)])
def test_adaptation_undoes_a_distortion_in_both_spaces(classifier, schedule):
    distortion = np.float32(
        identity(DIMENSIONS) + np.random.default_rng(5).normal(0, 0.25, (DIMENSIONS + 1, DIMENSIONS))
    )
    (taught, labels), (tested, truth) = (
        (mapped(points, distortion), labels) for points, labels in (world(2, 10, 0.5), world(3, 20, 0.5))
    )
    before, groups = error(classifier, tested, truth), np.zeros(len(classifier.owners), np.int32)
    assert (
        error(classifier, mapped(tested, adaptation.adapt_features(classifier, taught, labels, schedule)), truth)
        < 0.6 * before
    )
    assert error(adaptation.adapt_model(classifier, taught, labels, schedule, groups), tested, truth) < 0.6 * before


def test_a_few_samples_do_no_harm_even_when_one_is_mislabelled(classifier):
    (features, labels), (tested, truth) = world(4, each=1), world(5)
    affine = adaptation.adapt_features(classifier, features[:3], labels[[0, 1, 9]], replace(SCHEDULE, stiffness=4))
    assert error(classifier, mapped(tested, affine), truth) < error(classifier, tested, truth) + 0.02


@pytest.mark.parametrize("streams", [3, 6])
def test_the_tree_gives_true_distances_to_the_compressed_prototypes_and_finds_the_nearest(streams):
    random = np.random.default_rng(streams)
    points = np.float32(random.normal(size=(2000, 12)))
    vectors, tree = split_vq.compress(points, streams, random), fast_match.grow(points, 40, random)
    assert np.mean((vectors.expanded() - points) ** 2) < 0.2
    queries, handicaps = np.float32(vectors.expanded()[:2] + 0.1), np.float32([0, 3])
    expected = (plain(vectors.expanded()).distances(queries) + handicaps[:, None]).min(axis=0)
    assert tree.search(vectors, queries, handicaps, 80) == pytest.approx(expected, abs=1e-3)
    few = tree.search(vectors, queries[:1], handicaps[:1], 4)
    assert (few.argmin(), np.isfinite(few).mean() < 0.4) == (0, True)


@pytest.mark.parametrize("seed", range(3))
def test_directions_are_pooled_as_the_plain_statement_has_it(seed):
    random = np.random.default_rng(seed)
    (xs, ys), (dxs, dys) = np.float32(random.uniform(0.15, 0.85, (2, 60))), np.float32(random.normal(size=(2, 60)))
    pool_directions(xs, ys, dxs, dys, features := np.empty(FEATURES, np.float32))
    angles, grid = np.arange(9) * np.pi / 4, np.zeros((8, 8, 8))
    for x, y, dx, dy in zip(xs, ys, dxs, dys, strict=True):
        first = int(np.arctan2(dy, dx) % (2 * np.pi) // (np.pi / 4))
        parts = np.linalg.solve([np.cos(angles[first : first + 2]), np.sin(angles[first : first + 2])], [dx, dy])
        away = np.abs(np.arange(8) + 0.5 - 8 * np.array([[y], [x]]))
        blur = np.where(away < 0.5, 0.75 - away**2, 0.5 * np.maximum(1.5 - away, 0) ** 2)
        grid[:, :, [first, (first + 1) % 8]] += np.outer(*blur)[..., None] * parts
    assert features**2 == pytest.approx(grid.ravel() * FEATURES / grid.sum(), abs=2e-3)
