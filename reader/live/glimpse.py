"""The cheap look that every frame gets: has it changed, how has it moved, and where is its text?"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

from reader.geometry import Image, Quad, QuadIndex, Region, grey, halved, height_of

SMALL_WIDTH = 400  # At most. Halving down to this averages the sensor's noise away.
SCANNED_PIXELS = 2.2e6  # A larger frame is halved for the cascade, to keep up with the camera.
FULL_SCAN_EVERY = 0.25  # Seconds. Frames in between are scanned at half size.
STEADY = 0.3  # Frame widths a second. Any faster, and a webcam's exposure smears the letters.
SMALL_FRAME = 400_000  # Pixels. Cheap enough to scan whole every time.
SMALL_PRINT = 36  # Pixels of a region's height, below which half size loses it.
CHANGE = 12  # Grey levels, anywhere in the small picture.
FEWEST_FOLLOWED = 6

Pose = NDArray[np.float64]  # (3, 3): from the first frame's pixels to this one's.


@dataclass(frozen=True, eq=False)
class Glimpse:
    at: float  # Seconds.
    image: Image
    grey: Image
    small: Image
    regions: Sequence[Region]
    pose: Pose
    speed: float  # Frame widths a second. Infinite when the view has jumped.
    still: bool = False  # The same as the frame before, to the last bit.

    @property
    def size(self) -> tuple[int, int]:
        return self.image.shape[1], self.image.shape[0]

    @property
    def scanned_whole(self) -> bool:
        """Whether the regions include the smallest print."""
        return self.grey.size <= SCANNED_PIXELS

    @cached_property
    def coarse_detail(self) -> float:
        """The root mean square change over four pixels of the small picture."""
        small = self.small
        return float(cv2.norm(small[4:, 4:], small[:-4, :-4]) / np.sqrt(small.size)) if min(small.shape) > 4 else 0

    @cached_property
    def sharpness(self) -> float:
        """How much fine detail there is for each unit of coarse detail."""
        fine = cv2.norm(cv2.Laplacian(self.small, cv2.CV_16S)) / np.sqrt(self.small.size)
        return float(fine / (self.coarse_detail + 1))

    def brought(self, quad: Quad, earlier: Pose) -> Quad:
        """Where a quad of an earlier frame has moved to."""
        matrix = self.pose @ np.linalg.inv(earlier)
        return np.asarray(quad @ matrix[:2, :2].T + matrix[:2, 2], np.float32)


class Watcher:
    def __init__(self, detect: Callable[[Image], list[Region]]) -> None:
        self._detect = detect
        self._scanned: Glimpse | None = None  # The last frame that the cascade saw.
        self._previous: Glimpse | None = None
        self._fully_scanned = float("-inf")
        self._is_partial = False  # The last scan passed over small print.

    def look(self, image: Image, at: float) -> Glimpse:
        small = picture = grey(image)
        while small.shape[1] > SMALL_WIDTH and len(small) > 1:
            small = halved(small)
        scanned, previous = self._scanned, self._previous
        if not scanned or not previous or scanned.image.shape != image.shape:
            glimpse = self._scanned = Glimpse(at, image, picture, small, self._scan(picture), np.eye(3), 0)
        elif cv2.norm(small, scanned.small, cv2.NORM_INF) < CHANGE:
            still = np.array_equal(small, previous.small)
            glimpse = replace(scanned, at=at, image=image, grey=picture, small=small, speed=0, still=still)
            # Or small print that came with the last change would never be seen.
            if self._is_partial and at - self._fully_scanned >= FULL_SCAN_EVERY:
                glimpse = self._scanned = replace(glimpse, regions=self._full_scan(glimpse))
        else:
            step, speed = _motion(scanned, small, at - previous.at)
            glimpse = Glimpse(at, image, picture, small, (), step @ scanned.pose, speed)
            glimpse = self._scanned = replace(glimpse, regions=self._regions(glimpse, scanned))
        self._previous = glimpse
        return glimpse

    def _regions(self, glimpse: Glimpse, before: Glimpse) -> list[Region]:
        """Small print takes three quarters of a scan, so between its scans it is only carried along.

        It is smeared while the view swings, and wanted soonest as the view comes to rest.
        """
        wait = FULL_SCAN_EVERY * (2 if glimpse.speed > STEADY else 0.4 if before.speed > STEADY else 1)
        if glimpse.at - self._fully_scanned >= wait or glimpse.grey.size < SMALL_FRAME:
            return self._full_scan(glimpse)
        self._is_partial = True
        pixels = min(SCANNED_PIXELS, glimpse.grey.size - 1)
        large = self._scan(glimpse.grey, pixels / (1 if glimpse.scanned_whole else 4))
        seen = QuadIndex(region.quad for region in large)
        lowest = SMALL_PRINT * (1 if glimpse.scanned_whole else 2)
        carried = (
            Region(glimpse.brought(r.quad, before.pose), r.score) for r in before.regions if height_of(r.quad) < lowest
        )
        regions = large + [
            region for region in carried if np.isfinite(glimpse.speed) and not seen.covers(region.quad, 0.5)
        ]
        return sorted(regions, key=lambda region: -region.score)

    def _full_scan(self, glimpse: Glimpse) -> list[Region]:
        self._fully_scanned, self._is_partial = glimpse.at, False
        return self._scan(glimpse.grey)

    def _scan(self, picture: Image, most_pixels: float = SCANNED_PIXELS) -> list[Region]:
        if picture.size <= most_pixels:
            return self._detect(picture)
        return [Region(region.quad * 2, region.score) for region in self._scan(halved(picture), most_pixels)]


def _motion(before: Glimpse, small: Image, seconds: float) -> tuple[Pose, float]:
    """The shift, turn and zoom since that frame. It follows the text, which may move against its background."""
    scale = before.size[0] / small.shape[1]
    for points in _trackable(before, scale):
        if len(points) < FEWEST_FOLLOWED:
            continue
        start = points.astype(np.float32)
        moved, found, _ = cv2.calcOpticalFlowPyrLK(before.small, small, start, start.copy(), winSize=(15, 15))
        followed = found.ravel() == 1
        if followed.sum() < FEWEST_FOLLOWED:
            continue
        matrix, agree = cv2.estimateAffinePartial2D(start[followed], moved[followed], ransacReprojThreshold=1.0)
        if agree.sum() >= max(FEWEST_FOLLOWED, 0.4 * followed.sum()) and 0.8 < np.hypot(*matrix[0, :2]) < 1.25:
            travel = np.median(np.hypot(*(moved - start)[followed].T)) / small.shape[1]
            return np.vstack([matrix * (1, 1, scale), (0, 0, 1)]), float(travel / max(seconds, 0.02))
    return np.eye(3), np.inf


def _on_text(regions: Sequence[Region]) -> NDArray[np.float64]:
    """A dozen points in each of the strongest regions."""
    along, down = (part.reshape(-1, 1) for part in np.meshgrid(np.linspace(0.15, 0.85, 6), (0.3, 0.7)))
    quads = [region.quad for region in regions[:4] if region.score > regions[0].score / 4]
    return np.reshape([q[0] + along * (q[1] - q[0]) + down * (q[3] - q[0]) for q in quads], (-1, 2))


def _trackable(before: Glimpse, scale: float) -> Iterator[NDArray[np.floating]]:
    """Points on the text, then corners anywhere. On a bare wall, flow would follow the sensor's noise."""
    yield _on_text(before.regions) / scale
    corners = cv2.goodFeaturesToTrack(before.small, 40, 0.05, 6)
    yield np.reshape([] if corners is None else corners, (-1, 2))
