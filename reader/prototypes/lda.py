"""Linear discriminant analysis, and the affine maps that it and adaptation give."""

import numpy as np

from reader.prototypes.classifier import Floats, Numbers
from reader.prototypes.clustering import means_of

Affine = Floats  # (inputs + 1, outputs): the last row is the offset.


def mapped(points: Floats, affine: Affine) -> Floats:
    return np.asarray(points @ affine[:-1] + affine[-1], np.float32)


def composed(first: Affine, second: Affine) -> Affine:
    return np.vstack([first[:-1] @ second[:-1], mapped(first[-1:], second)])


def identity(dimensions: int) -> Affine:
    return np.eye(dimensions + 1, dimensions, dtype=np.float32)


def discriminants(features: Floats, labels: Numbers, dimensions: int, shrinkage: float) -> Affine:
    """The directions that part the classes best, each scaled so that a class's own spread along it is about 1.

    `shrinkage` allows for variation that the samples lack, as a share of the mean variance.
    """
    means = means_of(features, labels)
    spread = features - means[labels]
    within = (spread.T @ spread / len(spread)).astype(np.float64)
    within += shrinkage * np.trace(within) / len(within) * np.eye(len(within))
    whitening = np.linalg.inv(np.linalg.cholesky(within)).T
    _, directions = np.linalg.eigh(np.cov(means @ whitening, rowvar=False))
    matrix = whitening @ directions[:, ::-1][:, :dimensions]
    return np.vstack([matrix, -means.mean(axis=0) @ matrix]).astype(np.float32)
