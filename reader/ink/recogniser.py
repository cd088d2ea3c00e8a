"""Recognises a written character, whichever way the pad was turned."""

import hashlib
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

import numpy as np

from reader.errors import InkError
from reader.ink.features import features_at, normalising_angle
from reader.ink.model import InkModel, load, shipped_model
from reader.ink.strokes import as_ink
from reader.prototypes.classifier import Classifier, Floats
from reader.prototypes.lda import Affine, mapped
from reader.speech.wording import phrase

CANDIDATES = 10
ANGLES = 24
# In squared distance, which is near 100 for a good match.
RARITY_COSTS = np.array([0, 4, 8, 16], np.float32)


@dataclass(frozen=True)
class Search:
    visits: int  # To the tree's branches, by all angles together.
    turn_cost: float  # For ink that is far from upright, so that 6 comes before 9.


SEARCHES = {"hanzi": Search(48, 8.0), "latin": Search(48, 15.0)}


class Rotation(StrEnum):
    SEARCH = "search"  # The default. It does not depend on where the pen is lifted, and can put upright first.
    NORMALISE = "normalise"  # The paper's rule. It needs a model that was trained on ink turned by it.


class InkRecogniser:
    def __init__(self, alphabet: str = "hanzi", rotation: str = Rotation.SEARCH, model: InkModel | None = None) -> None:
        try:
            self.model = model or load(shipped_model(alphabet))
        except (OSError, ValueError) as error:
            raise InkError(phrase("error.model", path=shipped_model(alphabet))) from error
        self.alphabet, self._rotation, self._search = alphabet, Rotation(rotation), SEARCHES[alphabet]
        self.adaptation: Affine | None = None
        self._penalties = RARITY_COSTS[self.model.rarities[self.model.owners]]

    @cached_property
    def identity(self) -> str:
        return hashlib.sha256(self.model.projection.tobytes()).hexdigest()[:16]

    @cached_property
    def classifier(self) -> Classifier:
        return Classifier(self.model.prototypes.expanded(), self.model.owners, self._penalties)

    def recognise(self, strokes: object) -> list[str]:
        """Ten characters, best first."""
        queries, handicaps = self.observe(strokes)
        queries = queries if self.adaptation is None else mapped(queries, self.adaptation)
        distances = self.model.tree.search(self.model.prototypes, queries, handicaps, self._search.visits)
        met = np.flatnonzero(distances < np.inf)
        order = met[np.argsort(distances[met] + self._penalties[met])[: 20 * CANDIDATES]]
        return [self.model.characters[owner] for owner in dict.fromkeys(self.model.owners[order].tolist())][:CANDIDATES]

    def observe(self, strokes: object) -> tuple[Floats, Floats]:
        """The features at each angle that is tried, and what each angle costs."""
        ink, handicaps = as_ink(strokes), np.zeros(1)
        if self._rotation is Rotation.SEARCH:
            angles = np.arange(ANGLES) * 2 * np.pi / ANGLES
            handicaps = self._search.turn_cost * np.minimum(1, 2 * (1 - np.cos(angles)))
        else:
            angles = np.array([normalising_angle(ink)])
        features = features_at(ink, angles.astype(np.float32), len(self.model.projection) - 1)
        return mapped(features, self.model.projection), handicaps.astype(np.float32)
