"""Finds patches of parallel stripes, which may be barcodes, long before they are sharp enough to decode."""

import cv2
import numpy as np
from numpy.typing import NDArray

from reader.geometry import Image, Quad, enclosing, grown, halved, height_of, rectify, width_of
from reader.kernel import kernel

SEARCHED_PIXELS = 600_000
CELL = 12  # Pixels a side: several bars.
LEAST_COHERENCE = 0.8  # 1 when all of a cell's gradients are parallel.
SEED_COHERENCE = 0.6  # Of a cell with its neighbours, some of which may be past the ends of the bars.
ALIKE = 0.8  # Cosine of twice the angle between two cells' stripes: 18 degrees.
FAINTEST = 7  # A cell with this many times less energy than the strongest is a fold or a label's edge.
LEAST_SLOPE = 3.0  # Grey levels a pixel.
MOST_BIAS = 0.15  # Mean slope over its root mean square. Stripes slope both ways alike; a single edge, one way.
FEWEST_CELLS = 8
FEWEST_EDGES = 22  # The shortest retail code has 34, and blur merges some.
MOST_PATCHES = 4


def find_stripes(picture: Image) -> list[Quad]:
    """Nearest the centre first. Each quad's top edge runs across the bars."""
    whole, scale = picture, 1
    while picture.size > SEARCHED_PIXELS and min(picture.shape) > 4 * CELL:
        picture, scale = halved(picture), scale * 2
    rows, columns = (side // CELL for side in picture.shape)
    if rows * columns < FEWEST_CELLS:
        return []
    sums = _gradient_sums(np.ascontiguousarray(picture[: rows * CELL, : columns * CELL]))
    xx, yy, xy, x, y = sums / np.float32(4 * CELL * CELL)
    energy, direction = xx + yy, (xx - yy) + 2j * xy  # The direction's angle is doubled, so that opposites agree.
    is_striped = (np.abs(direction) > LEAST_COHERENCE * energy) & (energy > LEAST_SLOPE**2)
    mean_x, mean_y, mean_energy, real, imaginary = (cv2.blur(p, (3, 3)) for p in (x, y, energy, xx - yy, 2 * xy))
    parallel = np.hypot(real, imaginary)
    is_amid_stripes = (parallel > SEED_COHERENCE * mean_energy) & (
        4 * (mean_x**2 + mean_y**2) < MOST_BIAS**2 * mean_energy
    )
    seeds, patches = parallel * (is_striped & is_amid_stripes), []
    for _ in range(MOST_PATCHES):
        seed = np.unravel_index(seeds.argmax(), seeds.shape)
        if not seeds[seed]:
            break
        alike = is_striped & (
            (direction * direction[seed].conjugate()).real > ALIKE * np.abs(direction * direction[seed])
        )
        alike &= energy > energy[seed] / FAINTEST
        _, labels = cv2.connectedComponents(cv2.dilate(alike.view(np.uint8), np.ones((3, 3), np.uint8)), connectivity=4)
        cells = alike & (labels == labels[seed])
        seeds[cells] = 0
        angle = float(np.angle(direction[cells].sum())) / 2
        quad = enclosing((np.argwhere(cells)[:, ::-1] + 0.5) * CELL * scale, angle)
        if cells.sum() >= FEWEST_CELLS and _edges_across(whole, quad) >= FEWEST_EDGES:
            patches.append(grown(quad, CELL * scale / 2, CELL * scale / 2))
    return sorted(patches, key=lambda quad: float(np.hypot(*(quad.mean(axis=0) - np.divide(whole.shape[::-1], 2)))))


def _edges_across(picture: Image, quad: Quad) -> int:
    """How often the slope changes sign along the middle of the quad, counting only slopes of some strength."""
    band = grown(quad, CELL, 3 - height_of(quad) / 2)
    slopes = np.diff(rectify(picture, band, round(width_of(band)), 6).mean(axis=0))
    return int(np.count_nonzero(np.diff(slopes[np.abs(slopes) > np.abs(slopes).max() / 7] > 0)))


@kernel
def _gradient_sums(picture: Image) -> NDArray[np.float32]:
    """Over each cell, the sums of dx², dy², dx·dy, dx and dy."""
    height, width = picture.shape
    sums, columns = np.empty((5, height // CELL, width // CELL), np.float32), np.empty((5, width), np.int32)
    xx, yy, xy, across, down = columns[0], columns[1], columns[2], columns[3], columns[4]
    for row in range(height // CELL):
        columns[:] = 0
        for y in range(max(row * CELL, 1), min((row + 1) * CELL, height - 1)):
            above, left, right, below = picture[y - 1, 1:], picture[y], picture[y, 2:], picture[y + 1, 1:]
            for x in range(width - 2):
                dx, dy = np.int32(right[x]) - np.int32(left[x]), np.int32(below[x]) - np.int32(above[x])
                xx[x] += dx * dx
                yy[x] += dy * dy
                xy[x] += dx * dy
                across[x] += dx
                down[x] += dy
        sums[:, row] = columns.reshape(5, -1, CELL).sum(axis=2)
    return sums
