"""Quads: four corners, clockwise from the text's top left, in pixels."""

import cmath
import math
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

Quad = NDArray[np.float32]  # (4, 2)
Image = NDArray[np.uint8]  # (height, width) grey, or (height, width, 3) in blue, green, red order

CLEAR_TEXT = 15.0  # A score of the cascade that few things but text reach.
CERTAIN_TEXT = 90.0  # A pattern reaches this in about one photo in fifty.
UNMISTAKABLE_TEXT = 200.0  # Nothing but text reaches this.
BLOCK = 3.0  # A line this much taller than those within it may be a whole block of them, seen from afar.

_CORNER_SIGNS = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]], np.float32)


@dataclass(frozen=True, eq=False)
class Region:
    """Where a detector saw text."""

    quad: Quad
    score: float


class Origin(Enum):
    FOUND = auto()
    REGION = auto()  # It has the cascade's rough ends, which may cut a number.
    COLUMN = auto()  # One of a column of figures, so it is text however poorly it reads.


@dataclass(frozen=True, eq=False)
class TextLine:
    """A whole line that has yet to be read."""

    quad: Quad  # With a margin of about a quarter of the letters' height. A curved line's is as high as its letters.
    spine: NDArray[np.float32]  # (count, 2): points along its middle, from end to end of the quad.
    origin: Origin = Origin.FOUND


def straight_line(quad: Quad, origin: Origin = Origin.FOUND) -> TextLine:
    return TextLine(quad, np.linspace((quad[0] + quad[3]) / 2, (quad[1] + quad[2]) / 2, 5, dtype=np.float32), origin)


def box(centre: ArrayLike, width: float, height: float, angle: float = 0.0) -> Quad:
    """A rectangle whose baseline points along `angle`, in radians, clockwise on screen."""
    cos, sin = math.cos(angle) / 2, math.sin(angle) / 2
    half_sides = np.array([[cos * width, sin * width], [-sin * height, cos * height]])
    return np.asarray(_CORNER_SIGNS @ half_sides + centre, np.float32)


def _sides(quad: Quad) -> tuple[complex, complex]:
    """The mean of the top and bottom edges, and of the two ends. Plain numbers are ten times as fast as NumPy here."""
    first, second, third, fourth = (complex(x, y) for x, y in quad.tolist())
    return (second + third - first - fourth) / 2, (third + fourth - first - second) / 2


def width_of(quad: Quad) -> float:
    return abs(_sides(quad)[0])


def height_of(quad: Quad) -> float:
    return abs(_sides(quad)[1])


def thickness_of(quad: Quad) -> float:
    """Its shorter side, which is its letters' height whether it lies or stands."""
    return min(map(abs, _sides(quad)))


def angle_of(quad: Quad) -> float:
    return cmath.phase(_sides(quad)[0])


def axes(angle: float) -> NDArray[np.float32]:
    """Multiplying points by this gives their places along and across a line at `angle`."""
    cos, sin = np.cos(angle), np.sin(angle)
    return np.array([[cos, -sin], [sin, cos]], np.float32)


def grown(quad: Quad, along: float, across: float) -> Quad:
    """The rectangle with a margin at both ends and on both sides."""
    top, end = _sides(quad)
    return box((quad[0] + quad[2]) / 2, abs(top) + 2 * along, abs(end) + 2 * across, cmath.phase(top))


def part_of(quad: Quad, start: float, top: float, end: float, bottom: float) -> Quad:
    """From 0 to 1 each way is the quad itself. Unlike `grown`, this keeps its perspective."""
    along, down = np.array([[start, end, end, start], [top, top, bottom, bottom]], np.float32)[..., None]
    upper, lower = quad[0] + along * (quad[1] - quad[0]), quad[3] + along * (quad[2] - quad[3])
    return np.asarray(upper + down * (lower - upper), np.float32)


def core_of(quad: Quad) -> Quad:
    """The part of a region or line that is surely ink, without its loose margins."""
    tall = thickness_of(quad)
    return grown(quad, -0.3 * tall, -0.25 * tall)


def enclosing(points: ArrayLike, angle: float) -> Quad:
    """The smallest rectangle at `angle` that holds the points."""
    turn = axes(angle)
    places = np.reshape(points, (-1, 2)) @ turn
    low, high = places.min(axis=0), places.max(axis=0)
    width, height = high - low
    return box((low + high) / 2 @ turn.T, width, height, angle)


def tightest(points: ArrayLike) -> Quad:
    """The smallest rectangle that holds the points, with its top within 45 degrees of level."""
    centre, (width, height), degrees = cv2.minAreaRect(np.asarray(points, np.float32))
    quarter_turns = round(degrees / 90)
    if quarter_turns % 2:
        width, height = height, width
    return box(centre, width, height, np.radians(degrees - 90 * quarter_turns))


def distance_to(quad: Quad, point: tuple[float, ...]) -> float:
    """Zero inside it."""
    return max(0.0, -cv2.pointPolygonTest(quad, (float(point[0]), float(point[1])), True))


def share_covered(quad: Quad, cover: Quad) -> float:
    """How much of `quad` lies inside `cover`, from 0 to 1."""
    area, _ = cv2.intersectConvexConvex(quad, cover)
    return min(1.0, max(0.0, area) / max(cv2.contourArea(quad), 1e-6))


class QuadIndex:
    """Quads, with a quick search for those that a quad may touch."""

    def __init__(self, quads: Iterable[Quad] = ()) -> None:
        self.quads = list(quads)
        self._bounds = np.reshape([_bounds(quad) for quad in self.quads], (-1, 4))

    def add(self, quad: Quad) -> None:
        self.quads.append(quad)
        self._bounds = np.vstack([self._bounds, _bounds(quad)])

    def near(self, quad: Quad) -> list[Quad]:
        bounds = _bounds(quad)
        touching = (self._bounds[:, :2] < bounds[2:]) & (self._bounds[:, 2:] > bounds[:2])
        return [self.quads[i] for i in np.flatnonzero(touching.all(axis=1))]

    def covers(self, quad: Quad, share: float) -> bool:
        """Whether the others, together, cover more than that share of the quad."""
        return sum(share_covered(quad, other) for other in self.near(quad)) > share

    def overlaps(self, quad: Quad, share: float) -> bool:
        """Whether the quad has more than that share in common with any other, measured on the smaller."""
        return any(max(share_covered(quad, other), share_covered(other, quad)) > share for other in self.near(quad))


def _bounds(quad: Quad) -> NDArray[np.float32]:
    return np.concatenate([quad.min(axis=0), quad.max(axis=0)])


def rectify(image: Image, quad: Quad, width: int, height: int) -> Image:
    """The quad's content as an upright picture of the given size."""
    # Warping samples without averaging, so large text is warped large and then shrunk.
    factor = int(np.clip(round(height_of(quad) / height), 1, 4))
    size = (width * factor, height * factor)
    target = box(np.divide(size, 2), *size)
    # Quads run along pixel edges, but OpenCV counts from pixel centres.
    matrix = cv2.getPerspectiveTransform(quad - np.float32(0.5), target - np.float32(0.5))
    smoothing = cv2.INTER_CUBIC if height_of(quad) < height else cv2.INTER_LINEAR
    warped = cv2.warpPerspective(image, matrix, size, flags=smoothing, borderMode=cv2.BORDER_REPLICATE)
    return resized(np.asarray(warped, np.uint8), width, height)


def resized(image: Image, width: int, height: int) -> Image:
    """Resize without aliasing. Exact halving is OpenCV's fast case, so most of the way is halved."""
    while image.shape[1] >= 2 * width and image.shape[0] >= 2 * height:
        image = halved(image)
    if image.shape[:2] == (height, width):
        return image
    return np.asarray(cv2.resize(image, (width, height), interpolation=cv2.INTER_LINEAR), np.uint8)


def halved(image: Image) -> Image:
    height, width = image.shape[0] // 2, image.shape[1] // 2
    even = image[: 2 * height, : 2 * width]
    return np.asarray(cv2.resize(even, (width, height), interpolation=cv2.INTER_AREA), np.uint8)


def grey(image: Image) -> Image:
    return image if image.ndim == 2 else np.asarray(cv2.cvtColor(image, cv2.COLOR_BGR2GRAY), np.uint8)
