"""The output layer of a network that reads by steps: a linear classifier, which can be taught like any other."""

import re
from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from reader.networks.network import Network
from reader.prototypes.classifier import Classifier, Floats, Numbers
from reader.prototypes.lda import Affine
from reader.recognize.ctc import BLANK, aligned, spelt
from reader.recognize.learner import Learner, adapted

USUAL = re.compile("[\0-\u024f\u2010-\u215f\u3000-\u3011\uff01-\uff1f]?")  # Latin, and everyone's punctuation.
# The other 18,000 characters are scored only at steps where the best usual one leads their mean by fewer of their
# deviations than this. Of 1,847 steps at which a rendered Chinese or Japanese character won, the highest had 8.8.
CLEAR_LEAD = 9.0
NEGLIGIBLE = 7.0  # Below a step's best score, which makes a character a thousand times less likely.


class LastLayer(Learner):
    def __init__(self, network: Network, alphabet: Sequence[str]) -> None:
        """The alphabet starts with the blank and ends with the space."""
        self._weights, self._biases = network.last_layer["weights"], network.last_layer["biases"]
        self._alphabet = np.array(alphabet, object)
        is_usual = np.array([bool(USUAL.fullmatch(character)) for character in alphabet])
        self._usual = np.flatnonzero(is_usual)
        self._first = self._weights[self._usual].T.copy(), self._biases[self._usual]
        others = self._weights[~is_usual] if not is_usual.all() else np.zeros_like(self._weights[:1])
        self._mean_other = others.mean(axis=0)
        self._spread_of_others = others.T @ others / len(others) - np.outer(self._mean_other, self._mean_other)

    @cached_property
    def classifier(self) -> Classifier:
        return Classifier.linear(self._weights, self._biases)

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {character: number for number, character in enumerate(self._alphabet)}

    def transcribe(self, observed: Floats, adaptation: Affine | None) -> str:
        steps, alphabet = self.classify(adapted(observed, adaptation))
        return " ".join(spelt(steps.argmax(axis=1), alphabet).split())

    def label(self, observed: Floats, adaptation: Affine | None, text: str) -> tuple[Floats, Numbers] | None:
        if not set(text) <= self._numbers.keys():
            return None
        used, characters = np.unique([BLANK, *(self._numbers[character] for character in text)], return_inverse=True)
        path = aligned(self._odds(adapted(observed, adaptation), used), characters[1:])
        return None if path is None else (observed, used[path].astype(np.int32))

    def classify(self, features: Floats) -> tuple[Floats, list[str]]:
        """The (steps, characters) probabilities, and those characters: the blank, the plausible ones and the space."""
        usual = features @ self._first[0] + self._first[1]
        best, chosen = usual.max(axis=1), self._usual[_plausible(usual)]
        deviations = np.sqrt(np.abs((features @ self._spread_of_others * features).sum(axis=1)))
        is_open = best - features @ self._mean_other < CLEAR_LEAD * deviations
        if is_open.any():
            scores = self._scores(features[is_open])
            is_foreign = (scores.max(axis=1) > best[is_open] + 1e-3).any()  # Then no step is left to chance.
            chosen = np.union1d(chosen, _plausible(self._scores(features) if is_foreign else scores))
        return self._odds(features, chosen), self._alphabet[chosen].tolist()

    def _scores(self, features: Floats) -> Floats:
        return np.asarray(features @ self._weights.T + self._biases)

    def _odds(self, features: Floats, chosen: NDArray[np.intp]) -> Floats:
        scores = features @ self._weights[chosen].T + self._biases[chosen]
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        return np.asarray(odds / odds.sum(axis=1, keepdims=True), np.float32)


def _plausible(scores: Floats) -> NDArray[np.intp]:
    is_plausible = (scores > scores.max(axis=1, keepdims=True) - NEGLIGIBLE).any(axis=0)
    is_plausible[[0, -1]] = True
    return np.flatnonzero(is_plausible)
