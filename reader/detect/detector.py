"""The cascade's front door: a picture in, regions of text out."""

from pathlib import Path

import numpy as np

import resources
from reader.detect import cascade
from reader.detect.pyramid import levels
from reader.detect.regions import chain_windows, merge_chains
from reader.geometry import Image, Region, grey

SHIPPED_MODEL = resources.FOLDER / "models" / "cascade.npz"
LEAST_SCORE = 3.0


class Detector:
    """Safe to call from several threads at once."""

    def __init__(self, model: Path = SHIPPED_MODEL) -> None:
        self._layers = cascade.load(model)

    def detect(self, image: Image, least_score: float = LEAST_SCORE) -> list[Region]:
        chains = []
        for level in levels(grey(image)):
            windows, scores = cascade.scan(self._layers, level)
            if len(windows):
                chains.append(chain_windows(level, windows, scores - self._layers[-1].threshold))
        return merge_chains(np.vstack(chains), least_score) if chains else []
