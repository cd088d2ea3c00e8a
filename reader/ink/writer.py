"""Adapts to one writer from the candidates that they choose. Only the map is stored, never what they wrote."""

import json
from collections import deque
from contextlib import suppress

import numpy as np

from reader.ink.recogniser import InkRecogniser
from reader.prototypes.adaptation import Schedule, adapt_features
from reader.prototypes.classifier import Floats
from reader.prototypes.lda import composed, identity, mapped
from reader.storage import data_folder, keep_private

FORMAT_VERSION = 1
SCHEDULE = Schedule(slope=0.7, stiffness=1.5, searches=1)
REMEMBERED = 300  # Choices.
FORGETTING = 0.9  # Each run starts this much of the way to the last one's map, so that a wrong choice fades.


class Writer:
    def __init__(self, recogniser: InkRecogniser) -> None:
        self._recogniser, self._path = recogniser, data_folder() / f"hand-{recogniser.alphabet}.json"
        self._choices: deque[tuple[Floats, int]] = deque(maxlen=REMEMBERED)
        self._earlier = plain = identity(recogniser.model.projection.shape[1])
        with suppress(OSError, ValueError, KeyError, TypeError):  # Then it only learns the hand again.
            stored = json.loads(self._path.read_bytes())
            change = np.array(stored["adaptation"], np.float32) - plain
            if (stored["version"], stored["model"]) == (FORMAT_VERSION, recogniser.identity) and abs(change).max() < 9:
                recogniser.adaptation = self._earlier = plain + np.float32(FORGETTING) * change

    def learn(self, strokes: object, character: str) -> None:
        recogniser, label = self._recogniser, self._recogniser.model.characters.index(character)
        queries, handicaps = recogniser.observe(strokes)
        queries = mapped(queries, self._earlier)
        distances = recogniser.classifier.restricted(np.array([label], np.int32)).class_distances(queries)[:, 0]
        self._choices.append((queries[(distances + handicaps).argmin()], label))
        features = np.array([row for row, _ in self._choices])
        labels = np.array([number for _, number in self._choices], np.int32)
        step = adapt_features(recogniser.classifier, features, labels, SCHEDULE)
        recogniser.adaptation = composed(self._earlier, step)
        rows = np.round(recogniser.adaptation.astype(float), 5).tolist()
        stored = {"version": FORMAT_VERSION, "model": recogniser.identity, "adaptation": rows}
        keep_private(self._path, json.dumps(stored).encode())
