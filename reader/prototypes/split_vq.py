"""Split vector quantisation: each few dimensions of a prototype are one byte, which names an entry of a codebook."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from reader.kernel import kernel, summing_kernel
from reader.prototypes.classifier import Floats, plain
from reader.prototypes.clustering import k_means

ENTRIES = 256
TRAINING_POINTS = 12_000

Codes = NDArray[np.uint8]  # (prototypes, streams)


@dataclass(frozen=True, eq=False)
class SplitVectors:
    """Stream `s` has the dimensions `s`, `s + streams` and so on, so that each has a share of the strong ones."""

    codebooks: Floats  # (streams, width, ENTRIES)
    codes: Codes

    def expanded(self, chosen: NDArray[np.integer] | slice = slice(None)) -> Floats:
        codes = self.codes[chosen]
        return self.codebooks[np.arange(codes.shape[1]), :, codes].transpose(0, 2, 1).reshape(len(codes), -1)


def compress(vectors: Floats, streams: int, random: Generator) -> SplitVectors:
    parts = [np.ascontiguousarray(vectors[:, stream::streams]) for stream in range(streams)]
    books = [k_means(random.permutation(part)[:TRAINING_POINTS], ENTRIES, random)[0] for part in parts]
    codes = np.column_stack([plain(book).classify(part) for book, part in zip(books, parts, strict=True)])
    return SplitVectors(
        np.array([np.resize(book, (ENTRIES, book.shape[1])).T for book in books]), codes.astype(np.uint8)
    )


@kernel
def fill_table(codebooks: Floats, features: Floats, table: Floats) -> None:
    """(streams, ENTRIES): the squared distance from the features to every entry."""
    streams, width, _ = codebooks.shape
    for stream in range(streams):
        row = table[stream]
        row[:] = 0
        for d in range(width):
            value, entries = features[d * streams + stream], codebooks[stream, d]
            for entry in range(ENTRIES):
                row[entry] += (entries[entry] - value) ** 2


@summing_kernel
def looked_up(table: Floats, codes: Codes, prototype: int) -> float:
    """The squared distance to one prototype."""
    even = odd = np.float32(0)  # Two sums, so that neither waits for the other.
    for stream in range(0, codes.shape[1] - 1, 2):
        even += table[np.uint32(stream), codes[prototype, np.uint32(stream)]]
        odd += table[np.uint32(stream + 1), codes[prototype, np.uint32(stream + 1)]]
    if codes.shape[1] % 2:
        even += table[-1, codes[prototype, -1]]
    return even + odd  # type: ignore[return-value]
