"""Synthetic photos of an appliance's display: panel, bezel, glass, reflections and camera."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from reader.displays.signals import PRINT, WRONG_WAY
from reader.geometry import Image, Quad
from reader.training.backgrounds import Canvas
from reader.training.displays.segments import Polygons, Row, random_row
from reader.training.lettering import pick

FINE = 2  # Shapes are drawn this many times larger, then shrunk.
Matrix = NDArray[np.float64]  # (3, 3): from a row's own units, with its middle at y = 0, to pixels.


@dataclass(frozen=True, eq=False)
class Props:
    backdrops: Sequence[Image]  # Grey photos and patterns.
    labels: Sequence[Image]  # The ink of printed words and numbers.
    units: Sequence[Image]  # The same for "kg", "°C" and their like.


@dataclass(frozen=True, eq=False)
class Subject:
    """What a photo is of: a row of segments, or printed text or nothing in its place."""

    label: str
    start: float
    end: float
    row: Row | None = None
    ink: Image | None = None
    flip: tuple[int, int] = (1, 1)


def random_subject(random: Generator, props: Props, share_of_displays: float) -> Subject:
    if random.random() > share_of_displays:
        ink = pick(random, props.labels)
        length = ink.shape[1] / len(ink) * 2 ** random.uniform(-0.5, 0.2)
        return Subject(PRINT, 0, length, ink=ink) if random.random() < 0.8 else Subject("", 0, length)
    row, flip = random_row(random), ((-1, 1), (1, -1), (-1, -1))[random.integers(3)]
    # Only where the row itself shows that it is the wrong way round: 25 is as good a number in a mirror.
    telltales = {(-1, 1): "4679", (1, -1): "47.", (-1, -1): "347."}[flip]
    if random.random() < 0.07 and set(row.text) & set(telltales) and sum(map(str.isdigit, row.text)) > 2:
        return Subject(WRONG_WAY, row.start, row.end, row, flip=flip)
    return Subject(row.text.replace("- ", "-"), row.start, row.end, row)


def photograph(
    random: Generator, props: Props, subject: Subject, matrix: Matrix, size: tuple[int, int]
) -> tuple[Image, list[Quad]]:
    """The photo, of that width and height, and where its rows of segments are."""
    mirror_x, mirror_y = subject.flip
    matrix = matrix @ np.array(
        [[mirror_x, 0, (mirror_x < 0) * (subject.start + subject.end)], [0, mirror_y, 0], [0, 0, 1]]
    )
    studio = _Studio(random, props, matrix, size)
    rows = [(subject.row, np.eye(3))] if subject.row else []
    top, bottom = -0.5, 0.5
    for side in (-1, 1):  # Meters for blood pressure, and scales with prices, have several rows.
        if subject.row and random.random() < 0.12:
            other, scale, gap = random_row(random), random.uniform(0.45, 1.1), random.uniform(0.15, 0.5)
            middle = side * (0.5 + gap + scale / 2)
            rows.append((other, np.array([[scale, 0, subject.end - scale * other.end], [0, scale, middle], [0, 0, 1]])))
            top, bottom = min(top, middle - scale / 2), max(bottom, middle + scale / 2)
    start = min([subject.start, *(placing[0, 2] + placing[0, 0] * row.start for row, placing in rows)])
    margins = random.uniform((0.1, 0, 0.1, 0), 1) ** (1.5, 2, 2, 2) * (2.8, 0.7, 1.6, 0.7) + (0.06, -0.03, 0.08, -0.03)
    window = np.array([start, top, subject.end, bottom]) + margins * (-1, -1, 1, 1)

    lit = studio.segments(rows)
    for side, edge, share in (-1, start, 0.1), (1, subject.end, 0.35):
        if subject.row and random.random() < share:
            unit, room = studio.unit(edge, side)
            lit += unit
            window[1 + side] += side * room
    if subject.ink is not None:
        lit += studio.printed(subject.ink, subject.start, -0.5, subject.end, 0.5)
    glass, panel = studio.glass(np.minimum(lit, 1), window, margins[::2]), studio.panel(window)
    canvas = panel + (glass - panel) * (studio.rectangle(*window) if random.random() < 0.9 else 1)
    places = [studio.placed(_corners(row.start, -0.5, row.end, 0.5), placing) for row, placing in rows]
    return studio.exposed(canvas), [np.asarray(place, np.float32) for place in places]


def backdrop(random: Generator, props: Props, size: tuple[int, int], zoom: float) -> Canvas:
    photo = pick(random, props.backdrops)
    width, height = (int(np.clip(side / zoom, 2, most)) for side, most in zip(size, photo.shape[::-1], strict=True))
    x, y = random.integers((photo.shape[1] - width + 1, len(photo) - height + 1))
    return cv2.resize(photo[y : y + height, x : x + width], size).astype(np.float32) / np.float32(255)


def _corners(left: float, top: float, right: float, bottom: float) -> NDArray[np.float64]:
    return np.array([[left, top], [right, top], [right, bottom], [left, bottom]], float)


class _Studio:
    """Paints the layers of one photo. Light runs from 0 to about 1."""

    def __init__(self, random: Generator, props: Props, matrix: Matrix, size: tuple[int, int]) -> None:
        self._random, self._props, self._matrix, self._size = random, props, matrix, size
        self._unit = float(np.hypot(*np.diff(self.placed(np.array([[0, -0.5], [0, 0.5]])), axis=0)[0]))  # Pixels.
        self._backdrop = partial(backdrop, random, props, size)

    def placed(self, points: NDArray[np.float64], placing: Matrix | None = None) -> NDArray[np.float64]:
        matrix = self._matrix if placing is None else self._matrix @ placing
        return np.asarray(cv2.perspectiveTransform(points.reshape(1, -1, 2), matrix), float).reshape(points.shape)

    def rectangle(self, left: float, top: float, right: float, bottom: float) -> Canvas:
        return self._filled([(self.placed(_corners(left, top, right, bottom)[None]), 1)])

    def printed(self, ink: Image, left: float, top: float, right: float, bottom: float) -> Canvas:
        scale = min(1.0, 1.3 * self._unit * (bottom - top) / len(ink))
        small = cv2.resize(
            ink, (int(ink.shape[1] * scale) + 1, int(len(ink) * scale) + 1), interpolation=cv2.INTER_AREA
        )
        corners = _corners(0, 0, *small.shape[::-1]), self.placed(_corners(left, top, right, bottom))
        source, target = (np.asarray(quad - 0.5, np.float32) for quad in corners)
        matrix = cv2.getPerspectiveTransform(source, target)
        return cv2.warpPerspective(small, matrix, self._size).astype(np.float32) / np.float32(255)

    def segments(self, rows: Sequence[tuple[Row, Matrix]]) -> Canvas:
        random = self._random
        ghost, uneven = random.uniform(0, 0.2) * (random.random() < 0.35), 0.6 * random.random() ** 4
        shapes = [(self.placed(row.unlit, placing), ghost) for row, placing in rows if ghost]
        for row, placing in rows:  # A camera catches the digits of a flickering display at different strengths.
            shapes += [(self.placed(lit, placing), 1 - uneven * random.random()) for lit in row.lit if len(lit)]
        return self._filled(shapes)

    def unit(self, edge: float, side: int) -> tuple[Canvas, float]:
        """A printed word beside the digits, and the room that it takes."""
        random = self._random
        ink, gap = pick(random, self._props.units), random.uniform(0.08, 0.45)
        tall = random.uniform(0.14, 0.62 if side > 0 else 0.3)
        top, wide = random.choice([-0.5, 0.5 - tall, 0.62 - tall]), tall * ink.shape[1] / len(ink)
        left = edge + gap if side > 0 else edge - gap - wide
        return self.printed(ink, left, top, left + wide, top + tall), gap + wide

    def glass(self, lit: Canvas, window: NDArray[np.float64], clear: NDArray[np.float64]) -> Canvas:
        """`clear` is how far the window runs on past each end of the digits."""
        random, unit = self._random, self._unit
        is_led = random.random() > 0.68
        if not is_led:  # Liquid crystal: dark segments, which cast a shadow on the reflector.
            ground, depth = 2 ** random.uniform(-3.6, 0), random.uniform(0.22, 0.95)
            shadow = np.roll(lit, np.round(random.normal(0, 0.03 * unit, 2)).astype(int), (0, 1))
            light = ground * (1 - depth * np.maximum(lit, shadow * random.uniform(0, 0.3)))
            contrast = ground * depth
        else:
            ground, contrast = random.uniform(0.01, 0.3), 2 ** random.uniform(-2.3, 0.8)
            glow = cv2.GaussianBlur(lit, (0, 0), min(4, unit * random.uniform(0.03, 0.12)))
            light = ground + contrast * (lit + glow * random.uniform(0, 1) ** 2)
        light = light * np.exp(self._blotches(unit * 2) * random.uniform(0, 0.3))
        if random.random() < 0.5:  # The wall of the recess, which is easily taken for a 1.
            shift, inset = random.normal(0, (0.12, 0.04)), random.uniform(0.02, 0.12) * np.array([1, 0.3, -1, -0.3])
            inner = window + np.tile(shift, 2) + inset
            wall = 1 - self.rectangle(*inner)
            if random.random() < 0.5:
                wall *= self.rectangle(*(inner + random.uniform(0.05, 0.16) * np.array([-1, -1, 1, 1])))
            light = light * (1 - wall * random.uniform(-0.4, 0.7))
        if random.random() < 0.35:  # The same at one end, with the glass's own edge beside it.
            side = random.choice([0, 2, 2])
            for inset in random.uniform(0, 0.45, random.integers(1, 3)):
                x, wide = window[side] + (1 - side) * inset, random.uniform(0.02, 0.08)
                if inset + wide + 0.06 < clear[side // 2]:
                    light = light * (
                        1 - self.rectangle(x - wide, window[1], x + wide, window[3]) * random.uniform(0.2, 0.9)
                    )
        if random.random() < 0.6:  # The room, mirrored in the glass.
            room = self._backdrop(unit / 30 * 2 ** random.uniform(-1, 3)) ** random.uniform(1, 3)
            light = light + room * contrast * 2 ** random.uniform(-2, 1.7)
        if random.random() < 0.3:
            spots = self._blotches(unit * random.uniform(0.3, 1.5)) + self._blotches(unit / 12) * random.uniform(0, 0.3)
            glare = np.clip((spots - random.uniform(0.6, 1.6)) * 2 ** random.uniform(0, 3), 0, 1)
            light = light + glare * contrast * 2 ** random.uniform(-1, 2)
        if random.random() < 0.25:  # Scratches and dust.
            marks = np.zeros(lit.shape, np.uint8)
            for start in random.uniform(0, self._size, (random.integers(2, 14), 2)):
                stop = start + random.normal(0, unit * 0.4 * random.random() ** 2, 2)
                cv2.line(marks, start.astype(int), stop.astype(int), int(random.integers(40, 255)), 1, cv2.LINE_AA)
            light = light + marks * (contrast * random.uniform(-0.3, 0.7) / 255)
        # The camera exposes for what it is aimed at.
        return np.asarray(light / max(1, 1.4 * np.vdot(light, lit) / (lit.sum() + 1) / (1 + 1.5 * is_led)), np.float32)

    def panel(self, window: NDArray[np.float64]) -> Canvas:
        random = self._random
        shade, outward = random.uniform(0.03, 1.1), np.array([-1, -1, 1, 1])
        canvas = shade * np.exp(self._blotches(self._unit * 5) * random.uniform(0, 0.2))
        if random.random() < 0.6:
            canvas += (random.random() - canvas) * self.rectangle(*(window + outward * random.uniform(0.02, 0.3)))
        ink_shade = shade * random.uniform(0, 0.4) if shade > 0.4 else random.uniform(0.6, 1)
        for side in (-1, 1):
            ink, tall = pick(random, self._props.labels), random.uniform(0.2, 0.9)
            left = random.uniform(window[0], window[2]) - 1
            top = window[2 + side] + side * (tall / 2 + random.uniform(0.1, 0.8)) - tall / 2
            if random.random() < 0.55:
                canvas += (ink_shade - canvas) * self.printed(
                    ink, left, top, left + tall * ink.shape[1] / len(ink), top + tall
                )
        if random.random() < 0.6:
            room = self._backdrop(2 ** random.uniform(-1, 1))
            canvas = room + (canvas - room) * self.rectangle(*(window + outward * random.uniform(0.3, 4, 4)))
        return np.asarray(canvas, np.float32)

    def exposed(self, canvas: Canvas) -> Image:
        random = self._random
        blur = 0.25 + min(1.6, self._unit / 22) * random.random(2) ** 3
        shades = cv2.GaussianBlur(canvas, (0, 0), sigmaX=blur[0], sigmaY=blur[1]) * (
            255 * 2 ** random.uniform(-0.6, 0.5)
        )
        shades += random.standard_normal(canvas.shape, np.float32) * (0.4 + 4 * random.random() ** 3)
        return np.asarray(np.clip(shades, 0, 255), np.uint8)

    def _filled(self, shapes: Sequence[tuple[Polygons, float]]) -> Canvas:
        mask = np.zeros((self._size[1] * FINE, self._size[0] * FINE), np.uint8)
        for polygons, strength in shapes:
            for polygon in np.round((np.clip(polygons, -2000, 2000) * FINE - 0.5) * 16).astype(np.int32):
                cv2.fillConvexPoly(mask, polygon, round(255 * strength), shift=4)
        return cv2.resize(mask, self._size, interpolation=cv2.INTER_AREA).astype(np.float32) / np.float32(255)

    def _blotches(self, across: float) -> Canvas:
        shape = [int(side / max(across, 1.5)) + 2 for side in self._size[::-1]]
        coarse = self._random.standard_normal(shape, np.float32)
        return np.asarray(cv2.resize(coarse, self._size, interpolation=cv2.INTER_CUBIC), np.float32)
