"""What a recogniser must offer to be taught."""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property

from reader.geometry import Image, Quad
from reader.prototypes.adaptation import Schedule
from reader.prototypes.classifier import Classifier, Floats, Numbers
from reader.prototypes.lda import Affine, mapped
from reader.recognize.reading import Effort, Reading, Recogniser


class Learner(ABC):
    """It turns a line into rows of features, which a classifier scores. Teaching puts a map between the two."""

    schedule: Schedule
    adaptation: Affine | None = None

    @property
    @abstractmethod
    def classifier(self) -> Classifier: ...

    @abstractmethod
    def observe(self, image: Image, quad: Quad) -> Floats:
        """The line's features, before any map."""

    @abstractmethod
    def transcribe(self, observed: Floats, adaptation: Affine | None) -> str:
        """The best guess, however poor."""

    @abstractmethod
    def label(self, observed: Floats, adaptation: Affine | None, text: str) -> tuple[Floats, Numbers] | None:
        """The features, before the map, that stand for that text, and their classes. None if it can't be spelt."""

    @cached_property
    def identity(self) -> str:
        """A map that was learnt for other weights would do harm."""
        return hashlib.sha256(self.classifier.prototypes[:40].tobytes()).hexdigest()[:16]


class Guesser:
    """A recogniser that never gives up on a line. What it would have given up on is unsure."""

    def __init__(self, learner: Learner, recogniser: Recogniser) -> None:
        self._learner, self._recogniser = learner, recogniser
        self.convincing, self.batch = recogniser.convincing, recogniser.batch

    def read(self, image: Image, lines: Sequence[Quad], effort: Effort = Effort.USUAL) -> list[Reading | None]:
        readings = zip(lines, self._recogniser.read(image, lines), strict=True)
        return [reading or self._guess(image, quad) for quad, reading in readings]

    def _guess(self, image: Image, quad: Quad) -> Reading:
        text = self._learner.transcribe(self._learner.observe(image, quad), self._learner.adaptation)
        return Reading(text or "?", 0.5, False)


def adapted(features: Floats, adaptation: Affine | None) -> Floats:
    return features if adaptation is None else mapped(features, adaptation)
