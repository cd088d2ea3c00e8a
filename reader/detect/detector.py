"""The cascade's front door: a picture in, regions of text out."""

from pathlib import Path

import cv2
import numpy as np

import resources
from reader.detect import cascade
from reader.detect.pyramid import levels
from reader.detect.regions import chain_windows, merge_chains
from reader.geometry import CLEAR_TEXT, Image, Quad, Region, grey, halved

SHIPPED_MODEL = resources.FOLDER / "models" / "cascade.npz"
LEAST_SCORE = 3.0  # Of a region. On the signs set, 1 covers a quarter more background for under 1% more words.
STANDING_PIXELS = 800_000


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

    def detect_standing(self, image: Image) -> list[Quad]:
        """Clear text that runs up or down the picture, from a quick look at a smaller copy."""
        picture, scale = grey(image), 1
        while (scale == 1 or picture.size > STANDING_PIXELS) and min(picture.shape) > 1:
            picture, scale = halved(picture), scale * 2
        regions = self.detect(np.asarray(cv2.transpose(picture), np.uint8), 3 * CLEAR_TEXT)
        return [region.quad[[0, 3, 2, 1], ::-1] * np.float32(scale) for region in regions]
