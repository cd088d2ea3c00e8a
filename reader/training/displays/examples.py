"""Training examples for the display finder and the display recogniser."""

from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from reader.capture.pictures import load_picture
from reader.displays.signals import CELL, DIGIT_HEIGHT, STRIP_HEIGHT, UNIT_HEIGHT
from reader.errors import TrainingError
from reader.geometry import Image, Quad, height_of, resized
from reader.training.backgrounds import random_pattern
from reader.training.displays.appliances import Matrix, Props, backdrop, photograph, random_subject
from reader.training.lettering import random_label, random_lettering

SCENE = 256, 144
UNITS = "kg", "g", "lb", "oz", "°C", "°F", "%", "mg/dL", "mmol/L", "mmHg", "V", "kWh", "AM", "PM", "min", "ml", "W"


def gather_props(data: Path, random: Generator) -> Props:
    """The photos are only backdrops and reflections. Every display is drawn."""
    photos = [load_picture(file, colour=False) for file in sorted(data.glob("*/*.jpg"))]
    if not photos:
        raise TrainingError(f"{data} has no folders of photos. See docs/training.md for the data's layout.")
    backdrops = [resized(photo, 640, 640 * len(photo) // photo.shape[1]) for photo in photos]
    backdrops += [random_pattern(random).astype(np.uint8) for _ in range(150)]
    backdrops += [random_lettering(random).ink ^ np.uint8(random.choice([0, 255])) for _ in range(100)]
    numbers = (f"{10 ** random.uniform(0, 4):.{random.integers(3)}f}" for _ in range(2500))
    labels = [random_label(random, text) for text in [*numbers, *[None] * 2500]]
    return Props(backdrops, labels, [random_label(random, unit) for unit in UNITS * 20])


def strip_example(random: Generator, props: Props, width: int) -> tuple[Image, str]:
    """A row as the finder would cut it out, a little off in every way, and its text."""
    while True:
        subject = random_subject(random, props, 0.88)
        tall = DIGIT_HEIGHT * 2 ** np.clip(random.normal(0, 0.14), -0.4, 0.3)
        stretch = tall * 2 ** random.uniform(-0.35, 0.25)
        length = stretch * (subject.end - subject.start)
        if width * random.uniform(0, 0.45) < length < width - 6:
            break
    centre = width / 2 + random.uniform(-0.5, 0.5) * (width - 6 - length), STRIP_HEIGHT / 2 + random.normal(0, 1.6)
    matrix = _placing(
        random, (subject.start + subject.end) / 2, centre, stretch, tall, random.normal(0, 2.5 / max(length, 60)), 0.012
    )
    strip, _ = photograph(random, props, subject, matrix, (width, STRIP_HEIGHT))
    if random.random() < 0.2:  # The picture ends just beside the row, and its edge is smeared outwards.
        last = min(width - 1, int(centre[0] + length / 2 + random.uniform(2, 20)))
        first = max(0, int(centre[0] - length / 2 - random.uniform(2, 40)))
        strip = np.pad(strip[:, first : last + 1], ((0, 0), (first, width - 1 - last)), "edge")
    if random.random() < 0.2:  # A distant display.
        scale = random.uniform(0.5, 0.9)
        small = cv2.resize(strip, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        strip = np.asarray(cv2.resize(small, (width, STRIP_HEIGHT), interpolation=cv2.INTER_CUBIC), np.uint8)
    return strip, subject.label


def scene_example(random: Generator, props: Props) -> tuple[Image, NDArray[np.float32]]:
    """A small photo, and for each cell the finder's three outputs and whether the first of them counts."""
    if random.random() < 0.12:
        return (backdrop(random, props, SCENE, 2 ** random.uniform(-1.3, 1)) * 255).astype(np.uint8), _targets([])
    subject = random_subject(random, props, 0.8)
    stretch = 2 ** random.uniform(-0.35, 0.2)
    tall = min(10 * 2 ** random.uniform(0, 3.6), 1.1 * SCENE[0] / stretch / (subject.end - subject.start))
    spare = np.maximum(np.subtract(SCENE, (tall * stretch * (subject.end - subject.start), tall)), 20)
    centre = np.divide(SCENE, 2) + random.uniform(-0.5, 0.5, 2) * spare
    tilt = random.normal(0, 0.07) if random.random() < 0.75 else random.uniform(-0.45, 0.45)
    matrix = _placing(random, (subject.start + subject.end) / 2, tuple(centre), tall * stretch, tall, tilt, 0.025)
    image, rows = photograph(random, props, subject, matrix, SCENE)
    return image, _targets(rows)


def _placing(
    random: Generator, middle: float, centre: tuple[float, ...], wide: float, tall: float, tilt: float, depth: float
) -> Matrix:
    cos, sin = np.cos(tilt), np.sin(tilt)
    viewed = np.array(
        [[1, random.normal(0, 0.12), 0], [0, 1, 0], [*np.clip(random.normal(0, depth, 2), -0.05, 0.05), 1]]
    )
    turned = np.array([[cos * wide, -sin * tall, centre[0]], [sin * wide, cos * tall, centre[1]], [0, 0, 1]])
    return np.asarray(turned @ viewed @ np.array([[1, 0, -middle], [0, 1, 0], [0, 0, 1]]), float)


def _targets(rows: list[Quad]) -> NDArray[np.float32]:
    y, x = (np.mgrid[: SCENE[1] // CELL, : SCENE[0] // CELL] + 0.5) * CELL
    targets = np.zeros((4, *x.shape), np.float32)
    targets[3] = 1
    for quad in rows:
        ends = sorted([(quad[0], quad[3]), (quad[1], quad[2])], key=lambda end: end[0][0] + end[1][0])
        (left, first), (right, last) = ((top + bottom) / 2 for top, bottom in ends)
        along = (x - left) / max(right - left, 1)
        tall = np.interp(along, (0, 1), [np.hypot(*(top - bottom)) for top, bottom in ends])
        down, beyond = first + along * (last - first) - y, np.maximum(left - x, x - right)
        core = (np.abs(down) < np.maximum(0.2 * tall, 0.6 * CELL)) & (beyond < CELL / 2)
        targets[3][(np.abs(down) < 0.2 * tall + CELL) & (beyond < 0.15 * tall + CELL / 2)] = 0
        if height_of(quad) > 8:
            targets[:, core] = np.array([core, down / tall, np.log(tall / UNIT_HEIGHT), core])[:, core]
    return targets
