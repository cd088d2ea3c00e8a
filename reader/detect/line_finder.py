"""Finds whole lines by showing the network only where the cascade saw text."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Protocol

import numpy as np

from reader.cores import side_by_side
from reader.detect.cells import with_lone_figures
from reader.detect.line_network import LineNetwork
from reader.detect.mending import mended
from reader.detect.sightings import Sighting, distinct
from reader.detect.views import GLANCE_SIDE, View, crop, merge_views, overview, page_view, view_of, views_around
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
    thickness_of,
)

LARGE = 1 / 14  # Of the side of a square as large as the picture: a region that the overview will show well.
WEAK = 10.0  # A large region that scores less than this gets no view of its own.
RESOLVED = 18.0  # Pixels of a view. A line that is lower than this there has loose ends and lost neighbours.
PAGE_RESOLVED = 10.0
REACHES = (1.2, 5.0, 20.0, 80.0)  # Line heights seen past each end: at first, then while a line runs out of view.
TALLEST_FIT = 1.6  # A line this much taller than a region may be two lines run together.


Remoteness = Callable[[Quad], float]  # Of a line from a point: infinite for one that can't be meant.
Detect = Callable[[Image], Sequence[Region]]


class LineFinder(Protocol):
    def find(self, image: Image, regions: Sequence[Region]) -> list[TextLine]:
        """Whole lines, each once."""

    def find_near(
        self, image: Image, point: tuple[float, float], remoteness: Remoteness, detect: Detect
    ) -> Iterator[Quad]:
        """Whole lines that may be the one at a point, for as long as more are wanted."""


class NeuralLineFinder:
    def __init__(self, models: Path | None = None) -> None:
        self._network = LineNetwork(models)

    def find(self, image: Image, regions: Sequence[Region]) -> list[TextLine]:
        height, width = image.shape[:2]
        large = [region for region in regions if height_of(region.quad) > LARGE * (width * height) ** 0.5]
        regions = [region for region in regions if region.score >= WEAK or region not in large]
        page = page_view([region.quad for region in regions if region.score > CERTAIN_TEXT], width, height)
        sightings = self._look(image, page, PAGE_RESOLVED) if page else []
        on_page = QuadIndex(seen.quad for seen in sightings if not seen.clipped)
        if large and (not page or (page.right - page.left) * (page.bottom - page.top) < width * height / 2):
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
            closer = list(chain.from_iterable(side_by_side(partial(self._look, image), views)))
            sightings += closer
            sought = QuadIndex(wanted)
            wanted = [seen.quad for seen in closer if seen.clipped and sought.overlaps(seen.quad, 0.3)]
        if not sightings and not large:
            sightings = self._look(image, overview(width, height, GLANCE_SIDE))
        # On a page the network misses little, and the cascade's regions run across the gutters.
        return with_lone_figures(image, mended(distinct(sightings), [] if page else regions))

    def find_near(
        self, image: Image, point: tuple[float, float], remoteness: Remoteness, detect: Detect
    ) -> Iterator[Quad]:
        """A close look at the point, then at what the cascade sees there, then ever more distant ones."""
        height, width = image.shape[:2]

        def views() -> Iterator[View]:
            yield next(around := views_around(point, width, height))
            regions = [region for region in detect(image) if remoteness(region.quad) < np.inf]
            yield from (view_of(region.quad, REACHES[0], width, height) for region in regions[:2])
            yield from around
            yield overview(width, height)

        for view in views():
            near = [seen for seen in self._look(image, view) if remoteness(seen.quad) < np.inf]
            for seen in sorted(near, key=lambda seen: remoteness(seen.quad))[:1]:
                if whole := self._followed(image, seen, remoteness):
                    yield whole.quad

    def _followed(self, image: Image, seen: Sighting, remoteness: Remoteness) -> Sighting | None:
        for reach in REACHES[1:]:
            if seen.resolved and not seen.clipped:
                return seen
            closer = self._look(image, view_of(seen.quad, reach if seen.clipped else REACHES[0], *image.shape[1::-1]))
            if not (near := [other for other in closer if remoteness(other.quad) < np.inf]):
                break
            seen = replace(min(near, key=lambda other: remoteness(other.quad)), resolved=True)
        return None if seen.clipped else seen

    def _look(self, image: Image, view: View, resolved: float | None = None) -> list[Sighting]:
        shown = crop(image, view)
        size = np.array(shown.image.shape[1::-1])
        has_more_before, has_more_after = np.greater(shown.low, 0), np.less(shown.high, image.shape[1::-1])

        def leaves_view(quad: Quad) -> bool:
            return bool((has_more_before & (quad.min(axis=0) < 0) | has_more_after & (quad.max(axis=0) > size)).any())

        sightings = []
        for line in self._network.find(shown.image):
            tall = thickness_of(line.quad)
            clipped = leaves_view(grown(line.quad, 0.25 * tall, -0.15 * tall))  # A next letter would start within this.
            grazed = leaves_view(grown(line.quad, 0, 0.1 * tall))
            quad, spine = shown.to_picture(line.quad), shown.to_picture(line.spine)
            sightings.append(Sighting(quad, spine, tall >= (resolved or RESOLVED), clipped, grazed))
        return sightings


def _explains(lines: QuadIndex, region: Quad) -> bool:
    """Whether lines of about the region's size already cover it."""
    tall, core = thickness_of(region), core_of(region)
    return sum(share_covered(core, line) for line in lines.near(core) if height_of(line) < TALLEST_FIT * tall) > 0.8
