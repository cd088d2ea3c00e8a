"""Plans the few small views of a picture that the line finder network needs to see."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from reader.detect.line_network import SIDE_MULTIPLE
from reader.geometry import Image, Quad, grown, height_of, resized, thickness_of

OVERVIEW_SIDE = 320  # For lettering too large or odd for the cascade.
GLANCE_SIDE = 128  # Where nothing else was found: enough for one figure on a door.
# A region's height in its view, which makes its letters about 16 px. At 20, more lines lose their ends.
REGION_PIXELS = 23.0
PAGE_REGION_PIXELS = 17.0  # Print on paper is cleaner than a street's, and needs fewer.
PAGE_LINES = 10
PAGE_MARGIN = 4.0  # Region heights.
PAGE_COST = 2.0
MOST_VIEW_PIXELS = 3e6  # The network needs about 120 MB for each million.
MOST_ZOOM = 1.25
SHARED_ZOOM = 1.7  # Regions whose zooms differ by less than this can share a view.
POINTED_VIEW = 192, 96  # Pixels of each view round a point.
POINTED_ZOOM, POINTED_SIDE, POINTED_STEP = 1.8, 2400, 2.3
CALL_COST = 1500  # What one more call to the network costs, in pixels of view.


@dataclass(frozen=True)
class View:
    left: float
    top: float
    right: float
    bottom: float
    zoom: float  # Pixels of the view to one of the picture.
    least_zoom: float  # What the largest text in it asked for.

    @property
    def cost(self) -> float:
        sides = (self.right - self.left) * self.zoom, (self.bottom - self.top) * self.zoom
        return (sides[0] + SIDE_MULTIPLE / 2) * (sides[1] + SIDE_MULTIPLE / 2) + CALL_COST

    def joined(self, other: "View") -> "View":
        return View(
            min(self.left, other.left),
            min(self.top, other.top),
            max(self.right, other.right),
            max(self.bottom, other.bottom),
            max(self.zoom, other.zoom),
            min(self.least_zoom, other.least_zoom),
        )


@dataclass(frozen=True, eq=False)
class Crop:
    """A view's pixels, and the rectangle of the picture that they show."""

    image: Image
    low: tuple[int, int]
    high: tuple[int, int]

    def to_picture(self, quad: Quad) -> Quad:
        scale = np.subtract(self.high, self.low) / self.image.shape[1::-1]
        return np.asarray(quad * scale + self.low, np.float32)


def overview(width: int, height: int, side: int = OVERVIEW_SIDE) -> View:
    zoom = min(side / max(width, height), 2)
    return View(0, 0, width, height, zoom, zoom)


def view_of(quad: Quad, reach: float, width: int, height: int) -> View:
    """The view of a region, with `reach` times its height to spare at each end."""
    tall = thickness_of(quad)
    around = grown(quad, reach * tall, 0.5 * tall)
    (left, top), (right, bottom) = np.clip([around.min(axis=0), around.max(axis=0)], 0, (width, height)).tolist()
    zoom = min(REGION_PIXELS / tall, MOST_ZOOM)
    return View(left, top, right, bottom, zoom, zoom)


def views_around(point: tuple[float, float], width: int, height: int) -> Iterator[View]:
    """Ever wider ones, until the whole picture has been in one."""
    zoom = min(POINTED_ZOOM, POINTED_SIDE / max(width, height))
    while True:
        half = np.divide(POINTED_VIEW, 2 * zoom)
        (left, top), (right, bottom) = np.clip([point - half, point + half], 0, (width, height)).tolist()
        yield View(left, top, right, bottom, zoom, zoom)
        if half[0] > width / 2 or half[1] > height:
            return
        zoom /= POINTED_STEP


def page_view(quads: Sequence[Quad], width: int, height: int) -> View | None:
    """One view of all of a page's text, if that costs little more than its lines would.

    It also shows what the cascade can't see: a page's number, or the lone digits of a table.
    """
    if len(quads) < PAGE_LINES:
        return None
    tall = float(np.median([height_of(quad) for quad in quads]))
    corners = np.concatenate(quads)
    low, high = corners.min(axis=0) - PAGE_MARGIN * tall, corners.max(axis=0) + PAGE_MARGIN * tall
    (left, top), (right, bottom) = np.clip([low, high], 0, (width, height)).tolist()
    zoom = min(PAGE_REGION_PIXELS / tall, MOST_ZOOM)
    view = View(left, top, right, bottom, zoom, zoom)
    apart = sum(view_of(quad, 1, width, height).cost for quad in quads)
    return view if view.cost < min(PAGE_COST * apart, MOST_VIEW_PIXELS) else None


def merge_views(views: Iterable[View]) -> list[View]:
    """Join views wherever one costs less than two."""
    merged: list[View] = []
    for view in sorted(views, key=lambda view: view.top):
        while partner := next((other for other in reversed(merged) if _better_joined(view, other)), None):
            merged.remove(partner)
            view = view.joined(partner)
        merged.append(view)
    return merged


def _better_joined(first: View, second: View) -> bool:
    both = first.joined(second)
    return both.zoom <= SHARED_ZOOM * both.least_zoom and both.cost <= min(first.cost + second.cost, MOST_VIEW_PIXELS)


def crop(image: Image, view: View) -> Crop:
    """The view, widened to the network's multiple with real surroundings where the picture has them."""
    left, right, width = _span(view.left, view.right, view.zoom, image.shape[1])
    top, bottom, height = _span(view.top, view.bottom, view.zoom, image.shape[0])
    return Crop(resized(image[top:bottom, left:right], width, height), (left, top), (right, bottom))


def _span(start: float, end: float, zoom: float, limit: int) -> tuple[int, int, int]:
    pixels = max(1, np.ceil((end - start) * zoom / SIDE_MULTIPLE - 0.1)) * SIDE_MULTIPLE
    length = int(np.clip(round(pixels / zoom), 1, limit))
    first = int(np.clip(round((start + end - length) / 2), 0, limit - length))
    return first, first + length, max(1, min(int(pixels), round(length * zoom)))
