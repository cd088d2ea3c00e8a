"""The cascade's front door: a picture in, regions of text out."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import cv2
import numpy as np

import resources
from reader.cores import usable_cores
from reader.detect import cascade
from reader.detect.pyramid import Level, levels
from reader.detect.regions import Chains, chain_windows, merge_chains
from reader.geometry import CLEAR_TEXT, Image, QuadIndex, Region, core_of, grey, halved

SHIPPED_MODEL = resources.FOLDER / "models" / "cascade.npz"
LEAST_SCORE = 3.0  # Of a region. On the signs set, 1 covers a quarter more background for under 1% more words.
LARGE_PIXELS = 2.5e6  # Above any live frame, whose second core is for reading.
STANDING_PIXELS = 800_000


class Detector:
    """Safe to call from several threads at once."""

    def __init__(self, model: Path = SHIPPED_MODEL) -> None:
        self._layers = cascade.load(model)

    def detect(self, image: Image, least_score: float = LEAST_SCORE) -> list[Region]:
        picture = grey(image)
        if picture.size > LARGE_PIXELS and usable_cores() > 1:
            with ThreadPoolExecutor(usable_cores()) as pool:
                found = list(pool.map(self._chains, levels(picture)))
        else:
            found = list(map(self._chains, levels(picture)))
        chains = [some for some in found if some is not None]
        return merge_chains(np.vstack(chains), least_score) if chains else []

    def _chains(self, level: Level) -> Chains | None:
        windows, scores = cascade.scan(self._layers, level)
        return chain_windows(level, windows, scores - self._layers[-1].threshold) if len(windows) else None

    def detect_any_way(self, image: Image) -> list[Region]:
        """With the text that runs up or down the picture, for a third more time."""
        level = self.detect(picture := grey(image))
        clear = QuadIndex(region.quad for region in level if region.score > CLEAR_TEXT)
        standing = (r for r in self.detect_standing(picture, CLEAR_TEXT) if not clear.covers(core_of(r.quad), 0.5))
        return sorted([*level, *standing], key=lambda region: -region.score)

    def detect_standing(self, image: Image, least_score: float = 3 * CLEAR_TEXT) -> list[Region]:
        """Clear text that runs up or down the picture, from a quick look at a smaller copy."""
        picture, scale = grey(image), 1
        while (scale == 1 or picture.size > STANDING_PIXELS) and min(picture.shape) > 1:
            picture, scale = halved(picture), scale * 2
        regions = self.detect(np.asarray(cv2.transpose(picture), np.uint8), least_score)
        return [Region(region.quad[[0, 3, 2, 1], ::-1] * np.float32(scale), region.score) for region in regions]
