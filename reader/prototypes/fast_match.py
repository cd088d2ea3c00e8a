"""A two-level tree over compressed prototypes: a query is compared only with those under its nearest branches."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.random import Generator

from reader.kernel import kernel
from reader.prototypes.classifier import Classifier, Floats, Numbers, plain
from reader.prototypes.clustering import k_means
from reader.prototypes.split_vq import ENTRIES, Codes, SplitVectors, fill_table, looked_up

HOMES = 2  # Branches under which each prototype hangs, since one near a border is sought from both sides.


@dataclass(frozen=True, eq=False)
class Tree:
    branches: Floats  # (count, dimensions)
    homes: Numbers  # (prototypes, HOMES)

    @cached_property
    def _top(self) -> Classifier:
        return plain(self.branches)

    @cached_property
    def _leaves(self) -> tuple[Numbers, Numbers]:
        """The prototypes by branch, and where each branch's start."""
        order = np.argsort(self.homes, axis=None, kind="stable")
        firsts = np.searchsorted(self.homes.ravel()[order], np.arange(len(self.branches) + 1))
        return (order // self.homes.shape[1]).astype(np.int32), firsts.astype(np.int32)

    def search(self, vectors: SplitVectors, queries: Floats, handicaps: Floats, visits: int) -> Floats:
        """Each prototype's least distance to any query, with that query's handicap. Infinite for those passed over.

        The queries compete for the `visits` to branches, so hopeless ones cost next to nothing.
        """
        promise = (self._top.distances(queries) + handicaps[:, None]).ravel()
        visited = np.sort(np.argpartition(promise, min(visits, len(promise)) - 1)[:visits])
        query, branch = np.divmod(visited, len(self.branches))
        return _search(vectors.codebooks, vectors.codes, *self._leaves, queries, handicaps, query, branch)


def grow(prototypes: Floats, branch_count: int, random: Generator) -> Tree:
    branches, _ = k_means(prototypes, branch_count, random)
    return Tree(branches, plain(branches).nearest(prototypes, HOMES))


@kernel
def _search(
    codebooks: Floats,
    codes: Codes,
    leaves: Numbers,
    firsts: Numbers,
    queries: Floats,
    handicaps: Floats,
    query: Numbers,
    branch: Numbers,
) -> Floats:
    distances, met_by = np.full(len(codes), np.inf, np.float32), np.full(len(codes), -1, np.int8)
    table = np.empty((len(codebooks), ENTRIES), np.float32)
    for visit in range(len(query)):
        asking = query[visit]
        if visit == 0 or asking != query[visit - 1]:
            fill_table(codebooks, queries[asking], table)
        for prototype in leaves[firsts[branch[visit]] : firsts[branch[visit] + 1]]:
            if met_by[prototype] != asking:
                met_by[prototype] = asking
                distances[prototype] = min(distances[prototype], looked_up(table, codes, prototype) + handicaps[asking])
    return distances
