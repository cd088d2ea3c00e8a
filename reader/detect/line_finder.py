"""Finds whole lines by showing the network only where the cascade saw text."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from reader.detect.line_network import LineNetwork
from reader.detect.views import View, crop, merge_views, overview, page_view, view_of
from reader.geometry import (
    CERTAIN_TEXT,
    Image,
    Quad,
    QuadIndex,
    Region,
    TextLine,
    core_of,
    grown,
    height_of,
    share_covered,
    width_of,
)

RESOLVED = 18.0  # Pixels of a view. A line that is lower than this there has loose ends and lost neighbours.
PAGE_RESOLVED = 10.0
REACHES = (1.2, 5.0, 20.0, 80.0)  # Line heights seen past each end: at first, then while a line runs out of view.
TALLEST_FIT = 1.6  # A line this much taller than a region may be two lines run together.
SAME_LINE = 0.5  # Share of the smaller of two quads that they have in common.


class LineFinder(Protocol):
    def find(self, image: Image, regions: Sequence[Region]) -> list[TextLine]:
        """Whole lines, each once."""


@dataclass(frozen=True, eq=False)
class Sighting:
    quad: Quad
    spine: NDArray[np.float32]
    resolved: bool
    clipped: bool  # By the edge of its view, not of the picture.


class NeuralLineFinder:
    def __init__(self, models: Path | None = None) -> None:
        self._network = LineNetwork(models)

    def find(self, image: Image, regions: Sequence[Region]) -> list[TextLine]:
        height, width = image.shape[:2]
        page = page_view([region.quad for region in regions if region.score > CERTAIN_TEXT], width, height)
        sightings = self._look(image, page, PAGE_RESOLVED) if page else []
        on_page = QuadIndex(seen.quad for seen in sightings if not seen.clipped)
        if not page or (page.right - page.left) * (page.bottom - page.top) < width * height / 2:
            # The overview would run a page's lines together.
            sightings += [
                seen for seen in self._look(image, overview(width, height)) if not on_page.overlaps(seen.quad, 0.3)
            ]
        wanted = [region.quad for region in regions] + [seen.quad for seen in sightings if not seen.resolved]
        if page:  # The cascade also fires on the strokes and the blocks of a page's lines, which need no second look.
            wanted = [quad for quad in wanted if not on_page.covers(core_of(quad), 0.8)]
        for reach in REACHES:
            settled = QuadIndex(seen.quad for seen in sightings if seen.resolved and not seen.clipped)
            views = merge_views(view_of(quad, reach, width, height) for quad in wanted if not _explains(settled, quad))
            closer = [seen for view in views for seen in self._look(image, view)]
            sightings += closer
            sought = QuadIndex(wanted)
            wanted = [seen.quad for seen in closer if seen.clipped and sought.overlaps(seen.quad, 0.3)]
        return _distinct(sightings)

    def _look(self, image: Image, view: View, resolved: float | None = None) -> list[Sighting]:
        shown = crop(image, view)
        size = np.array(shown.image.shape[1::-1])
        has_more_before, has_more_after = np.greater(shown.low, 0), np.less(shown.high, image.shape[1::-1])
        sightings = []
        for line in self._network.find(shown.image):
            tall = min(height_of(line.quad), width_of(line.quad))
            extent = grown(line.quad, 0.25 * tall, -0.15 * tall)  # A next letter would start within this.
            clipped = (has_more_before & (extent.min(axis=0) < 0)) | (has_more_after & (extent.max(axis=0) > size))
            sightings.append(
                Sighting(
                    shown.to_picture(line.quad),
                    shown.to_picture(line.spine),
                    tall >= (resolved or RESOLVED),
                    bool(clipped.any()),
                )
            )
        return sightings


def _explains(lines: QuadIndex, region: Quad) -> bool:
    """Whether lines of about the region's size already cover it."""
    tall, core = min(height_of(region), width_of(region)), core_of(region)
    return sum(share_covered(core, line) for line in lines.near(core) if height_of(line) < TALLEST_FIT * tall) > 0.8


def _distinct(sightings: list[Sighting]) -> list[TextLine]:
    """The best sighting of each line. Clipped ones are dropped: half a number is a wrong number."""
    taken, lines = QuadIndex(), []
    whole = [seen for seen in sightings if not seen.clipped]
    for seen in sorted(whole, key=lambda seen: (not seen.resolved, -width_of(seen.quad) / height_of(seen.quad) ** 0.5)):
        ink = core_of(seen.quad)  # A heading's margin can hold a whole small line.
        if not taken.overlaps(ink, SAME_LINE):
            taken.add(ink)
            lines.append(TextLine(seen.quad, seen.spine))
    return lines
