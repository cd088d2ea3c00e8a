"""A classifier with several prototypes for each class, which scores a class by its nearest."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Numbers = NDArray[np.int32]

CHUNK = 4_000_000  # Distances held at once.


@dataclass(frozen=True, eq=False)
class Classifier:
    prototypes: Floats  # (count, dimensions)
    owners: Numbers  # The class of each. They ascend from 0, and no class is left out.
    penalties: Floats  # Added to each one's squared distance. A rare class has a larger one.

    @staticmethod
    def linear(weights: Floats, biases: Floats) -> "Classifier":
        """The same decisions as the highest of `weights @ features + biases`."""
        return Classifier(weights, np.arange(len(weights), dtype=np.int32), -2 * biases - squares(weights))

    @cached_property
    def firsts(self) -> Numbers:
        """Where each class's prototypes start, and where the last one's end."""
        return np.searchsorted(self.owners, np.arange(self.owners[-1] + 2)).astype(np.int32)

    @cached_property
    def _offsets(self) -> Floats:
        return squares(self.prototypes) + self.penalties

    def restricted(self, classes: Numbers) -> "Classifier":
        """With only those classes, which ascend, numbered from 0."""
        kept = np.isin(self.owners, classes)
        owners = np.searchsorted(classes, self.owners[kept]).astype(np.int32)
        return Classifier(self.prototypes[kept], owners, self.penalties[kept])

    def distances(self, features: Floats) -> Floats:
        """(samples, prototypes)"""
        table = (-2 * features) @ self.prototypes.T
        table += self._offsets
        table += squares(features)[:, None]
        return np.asarray(table, np.float32)

    def class_distances(self, features: Floats) -> Floats:
        return np.minimum.reduceat(self.distances(features), self.firsts[:-1], axis=1)

    def nearest(self, features: Floats, count: int = 1) -> Numbers:
        """For each sample, that many of the nearest prototypes, in no order."""
        count, found = min(count, len(self.prototypes)), []
        for chunk in np.array_split(features, len(features) * len(self.prototypes) // CHUNK + 1):
            table = self.distances(chunk)
            best = table.argmin(axis=1)[:, None] if count == 1 else np.argpartition(table, count - 1)[:, :count]
            found.append(best.astype(np.int32))
        return np.vstack(found)

    def classify(self, features: Floats) -> Numbers:
        return self.owners[self.nearest(features)[:, 0]]


def squares(rows: Floats) -> Floats:
    return np.asarray(np.einsum("ij,ij->i", rows, rows), np.float32)


def plain(points: Floats) -> Classifier:
    """Each point is a class of its own."""
    return Classifier(points, np.arange(len(points), dtype=np.int32), np.zeros(len(points), np.float32))
