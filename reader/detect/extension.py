"""The classic line finder: letters of like height and alignment grow a region to its whole line."""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from reader.detect.line_finder import Detect, Remoteness
from reader.detect.regions import REGION_HEIGHT
from reader.geometry import (
    Image,
    Quad,
    QuadIndex,
    Region,
    TextLine,
    box,
    core_of,
    enclosing,
    grey,
    grown,
    height_of,
    rectify,
    straight_line,
    width_of,
)
from reader.recognize.niblack import Blobs, both_polarities, letter_like

LETTER_PIXELS = 24  # The letters' height in the strip that is searched.
STRIP_HEIGHT = 3  # In letter heights.
REACHES = (4, 12, 40)  # Letter heights searched past each end: at first, then while the line runs on.
WIDEST_GAP = 1.3  # Between letters of one line, in letter heights.
MARGIN = 0.25


class ExtensionLineFinder:
    def find(self, image: Image, regions: Sequence[Region]) -> list[TextLine]:
        picture, lines = grey(image), QuadIndex()
        for region in regions:
            if lines.covers(core_of(region.quad), 0.7):
                continue
            line = _whole_line(picture, region.quad)
            if line is not None and not lines.covers(line, 0.6):
                lines.add(line)
        return [straight_line(quad) for quad in lines.quads]

    def find_near(
        self, image: Image, point: tuple[float, float], remoteness: Remoteness, detect: Detect
    ) -> Iterator[Quad]:
        """From the cascade's regions there, and then from letters of each size, smallest first."""
        picture, tried = grey(image), QuadIndex()
        heights = LETTER_PIXELS / 1.5 * 1.5 ** np.arange(np.log(len(picture) / LETTER_PIXELS) / np.log(1.5))
        seen = [region.quad for region in detect(picture) if remoteness(region.quad) < np.inf]
        for quad in [*sorted(seen[:3], key=remoteness), *(box(point, 3 * tall, tall) for tall in heights)]:
            line = _whole_line(picture, quad)
            if line is not None and remoteness(line) < np.inf and not tried.covers(line, 0.8):
                tried.add(line)
                yield line


def _whole_line(picture: Image, region: Quad) -> Quad | None:
    letter = height_of(region) / REGION_HEIGHT
    zoom = LETTER_PIXELS / letter
    for reach in REACHES:
        around = grown(region, reach * letter, (STRIP_HEIGHT * letter - height_of(region)) / 2)
        width, height = round(width_of(around) * zoom), STRIP_HEIGHT * LETTER_PIXELS
        strip = rectify(picture, around, width, height)
        start, end = reach * LETTER_PIXELS, width - reach * LETTER_PIXELS
        contrast = float(strip[LETTER_PIXELS : 2 * LETTER_PIXELS, start:end].std())
        chains = [_chain(blobs, start, end) for blobs in both_polarities(strip, LETTER_PIXELS, contrast)]
        letters = max(chains, key=lambda boxes: float(np.sum(np.prod(boxes[:, 2:] - boxes[:, :2], axis=1))))
        if not len(letters):
            return None
        spare = (WIDEST_GAP + 1) * LETTER_PIXELS
        if letters[:, 0].min() > spare and letters[:, 2].max() < width - spare:
            break
    to_picture = cv2.getPerspectiveTransform(box((width / 2, height / 2), width, height), around)
    return np.asarray(cv2.perspectiveTransform(_outline(letters)[None], to_picture)[0], np.float32)


def _chain(blobs: Blobs, start: int, end: int) -> NDArray[np.int32]:
    """The (left, top, right, bottom) of the letters between `start` and `end`, and of those that continue them."""
    boxes = np.column_stack([blobs.left, blobs.top, blobs.left + blobs.width, blobs.top + blobs.height])
    boxes = boxes[letter_like(blobs, LETTER_PIXELS)]
    boxes = boxes[np.argsort(boxes[:, 0])]
    centres = (boxes[:, :2] + boxes[:, 2:]) / 2
    on_line = np.abs(centres[:, 1] - STRIP_HEIGHT * LETTER_PIXELS / 2) < 0.45 * LETTER_PIXELS
    chosen = on_line & (centres[:, 0] > start) & (centres[:, 0] < end)
    if not chosen.any():
        return boxes[chosen]
    seeds = np.flatnonzero(chosen)
    typical = np.median(boxes[seeds, 3] - boxes[seeds, 1])
    for last, others in (seeds[-1], range(seeds[-1] + 1, len(boxes))), (seeds[0], range(seeds[0] - 1, -1, -1)):
        for i in others:
            (left, top, right, bottom), neighbour = boxes[i], boxes[last]
            near = max(left - neighbour[2], neighbour[0] - right) < WIDEST_GAP * max(typical, LETTER_PIXELS)
            aligned = min(abs(top - neighbour[1]), abs(bottom - neighbour[3])) < 0.25 * typical
            if near and aligned and 0.6 * typical < bottom - top < 1.7 * typical:
                chosen[i], last = True, i
    return boxes[chosen]


def _outline(letters: NDArray[np.int32]) -> Quad:
    """A rectangle round the letters, along the median slope between their feet."""
    x, feet = (letters[:, 0] + letters[:, 2]) / 2, letters[:, 3]
    runs, rises = np.subtract.outer(x, x), np.subtract.outer(feet, feet)
    apart = runs > LETTER_PIXELS
    angle = np.arctan(np.median(rises[apart] / runs[apart])) if apart.sum() > 3 else 0
    outline = enclosing(letters[:, [0, 1, 2, 1, 2, 3, 0, 3]], float(angle))
    return grown(outline, 1.5 * MARGIN * height_of(outline), MARGIN * height_of(outline))
