"""Turns the line finder network's map of text into lines."""

from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from reader.geometry import (
    Image,
    Quad,
    TextLine,
    angle_of,
    axes,
    box,
    grown,
    height_of,
    straight_line,
    thickness_of,
    tightest,
    width_of,
)
from reader.networks.network import LINE_FINDER, Network, colour_planes, pretrained

TRACED = 7  # Width over height of a core from which its curve is followed.
SIDE_MULTIPLE = 32  # The network halves its input five times.

# The values that PP-OCR's own pipeline uses with this network.
TEXT_PIXEL = 0.3
LEAST_SCORE = 0.6
UNSHRINK = 1.6  # The network marks a line's core; its margin is this times area over perimeter.


class LineNetwork:
    def __init__(self, models: Path | None = None) -> None:
        self._network = Network(pretrained(LINE_FINDER, models))

    def find(self, image: Image) -> list[TextLine]:
        """The lines of a colour picture, at the size it is given."""
        bottom, right = (-side % SIDE_MULTIPLE for side in image.shape[:2])
        padded = cv2.copyMakeBorder(image, 0, bottom, 0, right, cv2.BORDER_REPLICATE)
        likelihood = self._network.run(colour_planes(np.asarray(padded, np.uint8)))[
            0, : image.shape[0], : image.shape[1]
        ]
        cores = (likelihood > TEXT_PIXEL).astype(np.uint8)
        lines = []
        for outline in cv2.findContours(cores, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
            x, y, across, down = cv2.boundingRect(outline)
            inside = np.zeros((down, across), np.uint8)
            cv2.fillPoly(inside, [outline], 1, offset=(-x, -y))
            if cv2.mean(likelihood[y : y + down, x : x + across], inside)[0] >= LEAST_SCORE:
                core = grown(tightest(outline[:, 0] + 0.5), 0.5, 0.5)
                if thickness_of(core) >= 3:
                    lines.append(_whole_line(core, np.argwhere(inside)[:, ::-1] + (x + 0.5, y + 0.5)))
        return lines


def _whole_line(core: Quad, pixels: NDArray[np.floating]) -> TextLine:
    width, height, angle = width_of(core), height_of(core), angle_of(core)
    if width < TRACED * height:
        return straight_line(grown(core, _margin(width, height), _margin(width, height)))
    # The rectangle round a curved line holds its neighbours too, so the middle is traced and the true height measured.
    along, across = ((pixels - core.mean(axis=0)) @ axes(angle)).T
    count = int(np.clip(width / height / 2, 4, 16))
    slices = np.clip((along / width + 0.5) * count, 0, count - 1).astype(int)
    sizes = np.maximum(np.bincount(slices, minlength=count), 1)
    spine = np.column_stack([np.bincount(slices, part, count) / sizes for part in (along, across)])
    slope, offset = np.polyfit(spine[:, 0], spine[:, 1], 1)
    thickness = min(height, float(np.quantile(sizes, 0.75)) * count / width + 1)
    margin = _margin(width, thickness)
    ends = np.array([-1, 1]) * (width / 2 + margin)
    run_on = [
        a[1] + (b[1] - a[1]) * (end - a[0]) / (b[0] - a[0])
        for (a, b), end in zip((spine[:2], spine[-2:]), ends, strict=True)
    ]
    spine = np.vstack([(ends[0], run_on[0]), spine, (ends[1], run_on[1])]) @ axes(angle).T + core.mean(axis=0)
    centre = core.mean(axis=0) + axes(angle) @ (0, offset)
    quad = box(centre, width + 2 * margin, thickness + 2 * margin, angle + np.arctan(slope))
    return TextLine(quad, spine.astype(np.float32))


def _margin(width: float, height: float) -> float:
    return UNSHRINK * width * height / (2 * (width + height))
