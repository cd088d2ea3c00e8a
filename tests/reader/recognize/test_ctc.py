from itertools import product

import numpy as np
import pytest

from reader.recognize.ctc import aligned, probability, starts_of


@pytest.mark.parametrize("seed", range(6))
def test_the_sum_and_the_best_of_the_paths_match_trying_them_all(seed):
    random = np.random.default_rng(seed)
    steps, characters = random.dirichlet(np.ones(3), 5), random.integers(1, 3, seed % 4)
    paths = [
        path for path in map(np.array, product(range(3), repeat=5)) if np.array_equal(path[starts_of(path)], characters)
    ]
    odds = [steps[np.arange(5), path].prod() for path in paths]
    assert probability(steps, characters) == pytest.approx(sum(odds))
    assert aligned(steps, characters).tolist() == paths[np.argmax(odds)].tolist()


def test_a_double_letter_needs_a_step_between():
    assert aligned(np.full((2, 2), 0.5), np.array([1, 1])) is None
