"""Trains the prototype classifier for print, on glyphs drawn from fonts and spoiled as a camera spoils them."""

import string
from collections.abc import Callable, Sequence

import cv2
import numpy as np
from numpy.random import Generator
from PIL import Image as PillowImage
from PIL import ImageDraw, ImageFont
from tqdm import tqdm

from reader.geometry import Image
from reader.prototypes import mce
from reader.prototypes.classifier import Classifier, Floats, Numbers
from reader.prototypes.clustering import clustered_start
from reader.prototypes.lda import Affine, discriminants, mapped
from reader.recognize.glyphs import BAND, band_of, glyph_features
from reader.training.fonts import HANZI_FOLDERS, font_families, load_font
from reader.training.lettering import HANZI

LATIN = string.digits + string.ascii_letters + "!\"#$%&'()*+,-./:;=?@[]£€°àçèéêñöüäß"
CHINESE_MARKS = "，。、：；？！（）《》"
DIMENSIONS, SHRINKAGE, SLOPE, ROUNDS = 160, 0.1, 1.0, 15
SIZE, CANVAS, BASELINE = 48, 72, 52  # Pixels.
LATIN_SAMPLES, HANZI_SAMPLES = 600, 48
LATIN_PROTOTYPES, HANZI_PROTOTYPES = 16, 3

Spoiler = Callable[[Floats, Generator], Floats]


def train_print(random: Generator) -> tuple[str, Affine, Classifier]:
    latin = font_families("en")
    chinese = sorted(map(list, {tuple(files) for files in font_families("zh-cn", HANZI_FOLDERS)}))
    characters, rows = LATIN + CHINESE_MARKS + HANZI, []
    for character in tqdm(characters, "Drawing glyphs", disable=None):
        is_latin = character in LATIN
        for _ in range(LATIN_SAMPLES // 2 if is_latin else HANZI_SAMPLES // 2):
            families = latin if is_latin and random.random() < 0.85 else chinese
            font = load_font(str(random.choice(families[random.integers(len(families))])), SIZE)
            # How high the line's ink is depends on what else is in the line.
            company = random.choice(["Hgl", "Hgl", "Hl", "H", "xg", "x"]) if families is latin else "国新"
            band = band_of(drawn(company + character, font).astype(np.float32))
            rows += [sample(drawn(character, font), band, random, photographed) for _ in range(2)]
    is_latin_class = np.array([character in LATIN for character in characters])
    labels = np.repeat(
        np.arange(len(characters), dtype=np.int32), np.where(is_latin_class, LATIN_SAMPLES, HANZI_SAMPLES)
    )
    counts = np.where(is_latin_class, LATIN_PROTOTYPES, HANZI_PROTOTYPES)
    return characters, *trained(np.array(rows), labels, counts, random)


def trained(features: Floats, labels: Numbers, counts: Numbers, random: Generator) -> tuple[Affine, Classifier]:
    projection = discriminants(features, labels, DIMENSIONS, SHRINKAGE)
    shortened = mapped(features, projection)
    return projection, mce.train(clustered_start(shortened, labels, counts, random), shortened, labels, SLOPE, ROUNDS)


def drawn(characters: Sequence[str], font: ImageFont.FreeTypeFont) -> Image:
    """All on top of each other, on one baseline."""
    canvas = PillowImage.new("L", (CANVAS, CANVAS))
    for character in characters:
        ImageDraw.Draw(canvas).text((CANVAS / 2, BASELINE), character, 255, font, anchor="ms")
    return np.asarray(canvas)


def sample(glyph: Image, band: tuple[int, int], random: Generator, spoil: Spoiler) -> Floats:
    """The features of a glyph whose line has ink between those rows."""
    scale, side = BAND / max(band[1] - band[0], 8) * random.uniform(0.85, 1.15), 2 * BAND
    matrix = scale * (np.eye(2) + random.normal(0, ((0.06, 0.04), (0.015, 0))))
    shift = side / 2 - matrix @ np.array([CANVAS / 2, np.mean(band)]) + random.normal(0, 0.6, 2)
    placed = cv2.warpAffine(cv2.GaussianBlur(glyph, (3, 3), 0.6), np.column_stack([matrix, shift]), (side, side))
    ink = spoil(placed.astype(np.float32) / np.float32(255), random)
    columns = np.array([band_of(ink.T)], np.int32)
    half = scale * max(band[1] - band[0], 8) / 2
    return np.asarray(glyph_features(ink, columns, (round(side / 2 - half), round(side / 2 + half)))[0])


def photographed(ink: Floats, random: Generator) -> Floats:
    soft = cv2.GaussianBlur(ink, (0, 0), 0.3 + 1.2 * random.random() ** 2)
    soft += random.standard_normal(ink.shape, np.float32) * 0.03 * random.random()
    # As `ink_of` leaves it: the middle of the ink is at 0.9.
    return np.asarray(
        np.clip(soft * 0.9 / np.median(soft[soft >= soft.max() * random.uniform(0.3, 0.5)]), 0, 1), np.float32
    )
