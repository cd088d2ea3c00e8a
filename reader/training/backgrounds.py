"""Backgrounds for synthetic text: pieces of real photos, and the patterns that get mistaken for print."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from reader.geometry import box, rectify
from reader.training.scenes import Quads, Scene, quads

WIDTH, HEIGHT = 512, 384

Canvas = NDArray[np.float32]  # (HEIGHT, WIDTH), from 0 to 255


def random_background(random: Generator, photos: Sequence[Scene]) -> tuple[Canvas, Quads]:
    """A canvas, and the text that came with it."""
    if random.random() < 0.5:
        return _piece_of(random, photos[int(random.integers(len(photos)))])
    first, second = (random_pattern(random) for _ in range(2))
    patches = np.clip(smooth_noise(random, 200) * 30, 0, 1)
    return first * patches + second * (1 - patches), quads([])


def smooth_noise(random: Generator, size: float, stretch: float = 1) -> Canvas:
    """Zero-mean noise, of deviation near 1, with blobs about `size` pixels across."""
    coarse = random.standard_normal((int(HEIGHT / size) + 2, int(WIDTH / size / stretch) + 2), np.float32)
    return np.asarray(cv2.resize(coarse, (WIDTH, HEIGHT), interpolation=cv2.INTER_CUBIC), np.float32)


def _piece_of(random: Generator, photo: Scene) -> tuple[Canvas, Quads]:
    height, width = photo.image.shape
    side = min(height, width) * random.uniform(0.35, 1)
    centre = [random.uniform(side / 2, extent - side / 2) for extent in (width, height)]
    turn = random.choice([0, 0, 1, 2, 3]) * np.pi / 2 + random.normal(0, 0.1)
    piece = box(centre, side * WIDTH / HEIGHT, side, turn)
    matrix = cv2.getPerspectiveTransform(piece, box((WIDTH / 2, HEIGHT / 2), WIDTH, HEIGHT))
    marked = quads([cv2.perspectiveTransform(quad[None], matrix)[0] for quad in (*photo.text, *photo.unknown)])
    return rectify(photo.image, piece, WIDTH, HEIGHT).astype(np.float32), marked


def random_pattern(random: Generator) -> Canvas:
    makers = [_plain, _foliage, _foliage, _streaks, _grid, _grid, _clutter]
    pattern = makers[random.integers(len(makers))](random)
    pattern = (pattern - pattern.mean()) / (pattern.std() + 1e-3) * random.uniform(8, 60) + random.uniform(60, 190)
    # Zoomed, so that turning shows no corners.
    turn = cv2.getRotationMatrix2D((WIDTH / 2, HEIGHT / 2), random.normal(0, 6), 1.1)
    turned = cv2.warpAffine(pattern, turn, (WIDTH, HEIGHT), borderMode=cv2.BORDER_REFLECT)
    return np.asarray(np.clip(turned, 0, 255), np.float32)


def _plain(random: Generator) -> Canvas:
    return smooth_noise(random, 400)


def _foliage(random: Generator) -> Canvas:
    """Fractal noise, often cut into hard-edged patches, and gathered into bands as hedges and shores are."""
    roughness, stretch = random.uniform(0, 0.8), 2 ** random.uniform(-1.5, 1.5)
    noise = np.sum([smooth_noise(random, size, stretch) * size**roughness for size in (2, 4, 8, 16, 40)], axis=0)
    patches = np.tanh((noise / noise.std() - random.uniform(-1, 1)) * 2 ** random.uniform(-1, 3))
    bands = np.clip(smooth_noise(random, random.uniform(12, 70), 8) + random.uniform(0, 1.5), 0, 1)
    return np.asarray(patches * bands, np.float32)


def _streaks(random: Generator) -> Canvas:
    """Grass, twigs and fur."""
    canvas = smooth_noise(random, 60) * 0.3
    heading, spread, length = random.uniform(0, np.pi), random.uniform(0.1, 1.2), random.uniform(8, 80)
    for _ in range(random.integers(100, 1500)):
        start, angle = random.uniform(0, (WIDTH, HEIGHT)), random.normal(heading, spread)
        end = start + length * np.array([np.cos(angle), np.sin(angle)])
        cv2.line(canvas, _pixel(start), _pixel(end), random.normal(), int(random.integers(1, 4)))
    return canvas


def _grid(random: Generator) -> Canvas:
    """Bricks, windows, railings and vents."""
    canvas = smooth_noise(random, random.uniform(2, 30)) * random.uniform(0, 0.3)
    pitch = 2 ** random.uniform((2.3, 3), (6, 6.5))
    size, stagger = pitch * random.uniform(0.25, 0.92, 2), random.choice([0, 0.5])
    variety, is_round = random.uniform(0, 0.5), random.random() < 0.2
    for row, y in enumerate(np.arange(0, HEIGHT, pitch[1])):
        for x in np.arange(-pitch[0] * stagger * (row % 2), WIDTH, pitch[0]):
            corner, shade = np.array([x, y]), random.normal(1, variety)
            if is_round:
                cv2.circle(canvas, _pixel(corner), int(size.min() / 2), shade, -1)
            else:
                cv2.rectangle(canvas, _pixel(corner), _pixel(corner + size), shade, -1)
    return canvas * np.float32(random.choice([-1, 1]))


def _clutter(random: Generator) -> Canvas:
    """Frames, discs and slabs of every size."""
    canvas = smooth_noise(random, 100) * 0.3
    for _ in range(random.integers(15, 250)):
        centre, size = random.uniform(0, (WIDTH, HEIGHT)).astype(int), (2 ** random.uniform(1, 7, 2)).astype(int)
        shade, outline = random.normal(), int(random.choice([-1, -1, 2, 4]))
        if random.random() < 0.6:
            cv2.rectangle(canvas, _pixel(centre - size), _pixel(centre + size), shade, outline)
        else:
            cv2.ellipse(canvas, _pixel(centre), _pixel(size), random.uniform(0, 180), 0, 360, shade, outline)
    return canvas


def _pixel(point: NDArray[np.number]) -> tuple[int, int]:
    return int(point[0]), int(point[1])
