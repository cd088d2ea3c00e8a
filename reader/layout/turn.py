"""The eight ways that a picture can be turned and mirrored."""

from dataclasses import dataclass

import cv2
import numpy as np

from reader.geometry import Image, Quad

_ROTATIONS = {1: cv2.ROTATE_90_COUNTERCLOCKWISE, 2: cv2.ROTATE_180, 3: cv2.ROTATE_90_CLOCKWISE}


@dataclass(frozen=True)
class Turn:
    """What makes the text upright: quarter turns anticlockwise, then a flip from left to right."""

    quarters: int = 0
    mirrored: bool = False

    def then(self, other: "Turn") -> "Turn":
        quarters = self.quarters + (-other.quarters if self.mirrored else other.quarters)
        return Turn(quarters % 4, self.mirrored != other.mirrored)

    def applied(self, image: Image) -> Image:
        turned = cv2.rotate(image, _ROTATIONS[self.quarters]) if self.quarters else image
        return np.asarray(cv2.flip(turned, 1) if self.mirrored else turned, np.uint8)

    def reordered(self, quad: Quad) -> Quad:
        """The quad's corners in the order in which rectifying it gives the turned text."""
        corners = np.roll(quad, -self.quarters, axis=0)
        return corners[[1, 0, 3, 2]] if self.mirrored else corners

    def undone(self, quad: Quad, width: int, height: int) -> Quad:
        """A quad of the turned picture, which has that size, as a clockwise quad of the original."""
        if self.mirrored:
            quad = np.column_stack([width - quad[:, 0], quad[:, 1]])[[1, 0, 3, 2]]
        for _ in range(self.quarters):
            quad, width, height = np.column_stack([height - quad[:, 1], quad[:, 0]]), height, width
        return np.asarray(quad, np.float32)


UPRIGHT = Turn()
FLIPS = Turn(2), Turn(0, True), Turn(2, True)  # Those that leave level lines level, likeliest first.
SIDEWAYS = Turn(1), Turn(3)
SIDEWAYS_MIRRORED = Turn(1, True), Turn(3, True)
