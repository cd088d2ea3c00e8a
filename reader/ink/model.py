"""A handwriting model, and its file."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

import resources
from reader.prototypes.classifier import Floats, Numbers
from reader.prototypes.fast_match import Tree
from reader.prototypes.lda import Affine
from reader.prototypes.split_vq import SplitVectors

FORMAT_VERSION = 1


@dataclass(frozen=True, eq=False)
class InkModel:
    characters: str
    rarities: Numbers  # For each, from 0 for the commonest.
    projection: Affine
    prototypes: SplitVectors
    owners: Numbers
    tree: Tree

    def save(self, path: Path) -> None:
        halves: dict[str, Floats] = {
            "projection": self.projection,
            "codebooks": self.prototypes.codebooks,
            "branches": self.tree.branches,
        }
        with path.open("wb") as file:
            np.savez_compressed(
                file,
                allow_pickle=False,
                version=FORMAT_VERSION,
                characters=np.frombuffer(self.characters.encode(), np.uint8),
                rarities=self.rarities.astype(np.uint8),
                codes=self.prototypes.codes,
                counts=np.bincount(self.owners).astype(np.uint8),
                homes=self.tree.homes.astype(np.uint16),
                **{name: array.astype(np.float16) for name, array in halves.items()},
            )


def shipped_model(alphabet: str) -> Path:
    return resources.FOLDER / "models" / f"ink-{alphabet}.npz"


def load(path: Path) -> InkModel:
    with np.load(path) as stored:
        if stored["version"] != FORMAT_VERSION:
            raise ValueError(f"{path} has handwriting format {stored['version']}, not {FORMAT_VERSION}")
        projection, codebooks, branches = (
            np.ascontiguousarray(stored[name], np.float32) for name in ("projection", "codebooks", "branches")
        )
        return InkModel(
            stored["characters"].tobytes().decode(),
            stored["rarities"].astype(np.int32),
            projection,
            SplitVectors(codebooks, stored["codes"]),
            np.repeat(np.arange(len(stored["counts"]), dtype=np.int32), stored["counts"]),
            Tree(branches, stored["homes"].astype(np.int32)),
        )
