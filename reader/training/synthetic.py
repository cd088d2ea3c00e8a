"""Synthetic photos of text: lettering placed in perspective on a background, then spoiled as cameras do."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from reader.detect.pyramid import LETTER_HEIGHT
from reader.geometry import Image, Quad, box, height_of, rectify, share_covered, width_of
from reader.training.backgrounds import HEIGHT, WIDTH, Canvas, random_background, random_pattern, smooth_noise
from reader.training.lettering import Lettering, random_lettering
from reader.training.scenes import Scene, quads

TEXT_WEIGHT = 0.3  # Synthetic text is plentiful and easy, and would crowd out the real.
LEGIBLE_CONTRAST = 3.0  # Grey levels. Hairline fonts can fade to nothing when blurred.


def synthetic_scene(random: Generator, photos: Sequence[Scene]) -> Scene:
    canvas, inherited = random_background(random, photos)
    text: list[Quad] = []
    taken: list[Quad] = []
    for _ in range(random.integers(1, 6)):
        lettering = random_lettering(random)
        outline = box(np.divide(lettering.ink.shape[::-1], 2), *lettering.ink.shape[::-1])
        place = _random_place(random, lettering)
        if any(share_covered(place, other) for other in taken):
            continue
        matrix = cv2.getPerspectiveTransform(outline, place)
        canvas = _painted(random, canvas, lettering, matrix, height_of(place) / height_of(outline))
        text.extend(quads([cv2.perspectiveTransform(line[None], matrix)[0] for line in lettering.lines]))
        taken.append(place)
    if random.random() < 0.25:  # Reflections in glass, the grain of wood, a fence in front.
        canvas += (random_pattern(random) - canvas) * np.float32(random.uniform(0.1, 0.35))
    image = _photographed(random, canvas)
    legible = np.array([_stroke_contrast(image, line) >= LEGIBLE_CONTRAST for line in text], bool)
    return Scene(image, quads(text)[legible], np.vstack([inherited, quads(text)[~legible]]), text_weight=TEXT_WEIGHT)


def _stroke_contrast(image: Image, line: Quad) -> float:
    """The mean step between neighbouring pixels, with the line at the size at which it is scanned."""
    width = max(4, round(LETTER_HEIGHT * width_of(line) / height_of(line)))
    return float(np.abs(np.diff(rectify(image, line, width, round(LETTER_HEIGHT)).astype(int))).mean())


def _random_place(random: Generator, lettering: Lettering) -> Quad:
    letter_height = 11 * 2 ** (3 * random.random() ** 1.7)
    scale = letter_height / np.mean([height_of(line) for line in lettering.lines])
    height, width = np.multiply(lettering.ink.shape, scale)
    width *= 2 ** random.normal(-0.15, 0.38)
    tilt = np.radians(random.normal(0, 3) if random.random() < 0.7 else random.uniform(-25, 25))
    place = box((0, 0), width, height)
    place[:, 0] += place[:, 1] * random.normal(0, 0.1)  # Slant.
    if random.random() < 0.2:  # A wall seen from the side: the lines climb, but the letters stay upright.
        place[:, 1] += place[:, 0] * random.uniform(-0.55, 0.55)
    depth = 1 + place @ (random.normal(0, 0.12, 2) / (width, height))  # Perspective.
    turn = np.array([[np.cos(tilt), np.sin(tilt)], [-np.sin(tilt), np.cos(tilt)]])
    centre = random.uniform(0.12, 0.88, 2) * (WIDTH, HEIGHT)
    return np.asarray(place / depth[:, None] @ turn + centre, np.float32)


def _painted(
    random: Generator, canvas: Canvas, lettering: Lettering, matrix: cv2.typing.MatLike, scale: float
) -> Canvas:
    def placed(mask: cv2.typing.MatLike) -> Canvas:
        smooth = cv2.GaussianBlur(mask, (0, 0), 0.4 / scale) if scale < 1 else mask  # Against aliasing.
        return cv2.warpPerspective(smooth, matrix, (WIDTH, HEIGHT)).astype(np.float32) / np.float32(255)

    def blended(under: Canvas, shade: ArrayLike, cover: Canvas) -> Canvas:
        return np.asarray(under + np.subtract(shade, under) * cover, np.float32)

    bolder = int(random.choice([1, 1, 1, 2, 2, 3]))
    ink = cv2.dilate(lettering.ink, np.ones((bolder, bolder), np.uint8))
    panel = placed(np.full_like(ink, 255))
    opacity = random.choice([1, 1, 1, random.uniform(0.5, 0.9)])
    paper = random.uniform(10, 245)
    canvas = blended(canvas, paper, panel * opacity if random.random() < 0.7 else _halo(panel) * opacity)
    darker = random.random() < paper / 255
    room = paper if darker else 255 - paper
    shade = paper + (-1 if darker else 1) * max(36, room * random.uniform(0.25, 1))
    if random.random() < 0.2:  # An outline or a drop shadow.
        edge = np.roll(cv2.dilate(ink, np.ones((3, 3), np.uint8)), random.integers(0, 3, 2), (0, 1))
        canvas = blended(canvas, random.uniform(0, 255), placed(edge))
    wear = smooth_noise(random, random.uniform(3, 60)) * abs(shade - paper) * random.uniform(0, 0.2)
    return blended(canvas, shade + wear, placed(ink))


def _halo(panel: Canvas) -> Canvas:
    """A calm patch with no edge, for text that is painted straight on its background."""
    return np.clip(cv2.blur(panel, (41, 41)) * 2, 0, 1).astype(np.float32)


def _photographed(random: Generator, canvas: Canvas) -> Image:
    canvas = canvas * (1 + smooth_noise(random, 250) * np.float32(random.uniform(0, 0.2)))
    if random.random() < 0.3:
        spots = smooth_noise(random, random.uniform(50, 150)) + smooth_noise(random, 3) * random.uniform(0, 0.15)
        canvas += (255 - canvas) * np.clip(spots - 0.6, 0, 1) * np.float32(random.uniform(0.3, 0.9))  # Glare.
    if random.random() < 0.2:
        canvas *= random.uniform(0.35, 0.7)  # A dim room.
    blur = 0.3 + 1.1 * random.random(2) ** 2  # Unequal, as a moving hand leaves it.
    blurred = cv2.GaussianBlur(canvas, (0, 0), sigmaX=blur[0], sigmaY=blur[1])
    noisy = blurred + random.standard_normal(canvas.shape, np.float32) * 6 * random.random() ** 2
    quality = [cv2.IMWRITE_JPEG_QUALITY, int(random.integers(35, 96))]
    _, jpeg = cv2.imencode(".jpg", np.clip(noisy, 0, 255).astype(np.uint8), quality)
    return np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_GRAYSCALE), np.uint8)
