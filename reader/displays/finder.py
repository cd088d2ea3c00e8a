"""Finds rows of seven- and fourteen-segment characters, which the cascade and the line finder mostly pass over."""

import cv2
import numpy as np
from numpy.typing import NDArray

import resources
from reader.displays.signals import CELL, SIDE_MULTIPLE, UNIT_HEIGHT, scene_signal
from reader.geometry import (
    Image,
    Quad,
    Region,
    core_of,
    grey,
    grown,
    height_of,
    rectify,
    resized,
    share_covered,
    width_of,
)
from reader.networks.network import Network

SHIPPED_FINDER = resources.FOLDER / "models" / "display-finder.onnx"
ON_ROW = 0.3  # The probability from which a cell belongs to a row.
FEWEST_CELLS = 3
CLOSE_HEIGHT = 30  # Pixels of a digit in a close look.
CLOSE_MARGINS = 2.2, 1.1  # In digit heights: along the row, and across it.
LONGEST = 16  # Digit heights.


class DisplayFinder:
    """Its quads are tight round the digits."""

    def __init__(self) -> None:
        self._network = Network(SHIPPED_FINDER, is_small=True)

    def find(self, image: Image, side: int) -> list[Region]:
        """In a view of that many pixels' side, which shows digits from 10 to 120 pixels high."""
        scale = side / max(image.shape[:2])
        size = np.maximum(np.round(np.multiply(image.shape[1::-1], scale)), 1).astype(int)
        factors = np.divide(image.shape[1::-1], size).astype(np.float32)
        return [Region(row.quad * factors, row.score) for row in self._rows(resized(image, *size.tolist()))]

    def look_closer(self, image: Image, quad: Quad) -> Region | None:
        """The row at about that place, seen level and at the best size, or None if there is none after all."""
        tall = height_of(quad)
        if width_of(quad) > LONGEST * tall:
            return None
        around = grown(quad, CLOSE_MARGINS[0] * tall, CLOSE_MARGINS[1] * tall)
        width, height = (round(side(around) / tall * CLOSE_HEIGHT) for side in (width_of, height_of))
        across, down = (around[1] - around[0]) / width, (around[3] - around[0]) / height
        rows = [
            Region(around[0] + row.quad[:, :1] * across + row.quad[:, 1:] * down, row.score)
            for row in self._rows(rectify(image, around, width, height))
        ]
        best = max(rows, key=lambda row: share_covered(core_of(quad), row.quad), default=None)
        return best if best and share_covered(core_of(quad), best.quad) > 0.2 else None

    def _rows(self, image: Image) -> list[Region]:
        bottom, right = (-side % SIDE_MULTIPLE for side in image.shape[:2])
        padded = np.asarray(cv2.copyMakeBorder(grey(image), 0, bottom, 0, right, cv2.BORDER_REPLICATE), np.uint8)
        presence, down, size = self._network.run(scene_signal(padded)[None])
        likelihood = (1 + np.tanh(presence / 2)) / 2
        count, labels = cv2.connectedComponents((likelihood > ON_ROW).view(np.uint8), connectivity=4)
        rows = []
        for cells in (np.nonzero(labels == label) for label in range(1, count)):
            if len(cells[0]) >= FEWEST_CELLS:
                heights = UNIT_HEIGHT * np.exp(size[cells])
                middles = (cells[0] + 0.5) * CELL + down[cells] * heights
                quad = _fitted((cells[1] + 0.5) * CELL, middles, heights, likelihood[cells] ** 2)
                rows.append(Region(quad, float(likelihood[cells].mean())))
        return sorted(rows, key=lambda row: -row.score * width_of(row.quad))


def _fitted(xs: NDArray, middles: NDArray, heights: NDArray, weights: NDArray) -> Quad:
    """A straight middle line, and a height that changes evenly along it, as perspective makes it."""
    centre, tall = np.average(xs, weights=weights), np.average(heights, weights=weights)
    ends = np.array([xs.min() - CELL / 4, xs.max() + CELL / 4])

    def at_ends(values: NDArray, caution: float) -> NDArray:
        spread = np.average((xs - centre) ** 2, weights=weights) + (caution * tall) ** 2
        slope = np.average((xs - centre) * values, weights=weights) / spread
        return np.asarray(np.average(values, weights=weights) + slope * (ends - centre))

    middle = ends + 1j * at_ends(middles, 0.2)
    half = 0.5j * (middle[1] - middle[0]) / abs(middle[1] - middle[0]) * np.maximum(at_ends(heights, 0.8), tall / 2)
    return np.concatenate([middle - half, (middle + half)[::-1]]).view(float).reshape(4, 2).astype(np.float32)
