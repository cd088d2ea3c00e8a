"""Turns the line finder network's map of text into rectangles."""

from pathlib import Path

import cv2
import numpy as np

from reader.geometry import Image, Region, grown, height_of, tightest, width_of
from reader.networks.network import LINE_FINDER, Network

SIDE_MULTIPLE = 32  # The network halves its input five times.

# The values that PP-OCR's own pipeline uses with this network.
TEXT_PIXEL = 0.3
LEAST_SCORE = 0.6
UNSHRINK = 1.6  # The network marks a line's core; its margin is this times area over perimeter.


class LineNetwork:
    def __init__(self, models: Path | None = None) -> None:
        self._network = Network(LINE_FINDER, models)

    def find(self, image: Image) -> list[Region]:
        """The lines of a colour picture, at the size it is given."""
        bottom, right = (-side % SIDE_MULTIPLE for side in image.shape[:2])
        padded = cv2.copyMakeBorder(image, 0, bottom, 0, right, cv2.BORDER_REPLICATE)
        likelihood = self._network.run(np.asarray(padded, np.uint8))[0, : image.shape[0], : image.shape[1]]
        cores = (likelihood > TEXT_PIXEL).astype(np.uint8)
        lines = []
        for outline in cv2.findContours(cores, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
            x, y, across, down = cv2.boundingRect(outline)
            inside = np.zeros((down, across), np.uint8)
            cv2.fillPoly(inside, [outline], 1, offset=(-x, -y))
            score = cv2.mean(likelihood[y : y + down, x : x + across], inside)[0]
            core = grown(tightest(outline[:, 0] + 0.5), 0.5, 0.5)
            width, height = width_of(core), height_of(core)
            if score >= LEAST_SCORE and min(width, height) >= 3:
                margin = UNSHRINK * width * height / (2 * (width + height))
                lines.append(Region(grown(core, margin, margin), score))
        return lines
