"""Random blocks of text, drawn in the installed fonts."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TypeVar

import numpy as np
import PIL.Image
from numpy.random import Generator
from PIL import ImageDraw, ImageFont

from reader.errors import TrainingError
from reader.geometry import Image
from reader.training.fonts import font_families, load_font
from reader.training.scenes import Quads, quads

Choice = TypeVar("Choice")

WORD_LIST = Path("/usr/share/dict/words")
FONT_SIZE = 32

# The 3,755 common hanzi are rows 16 to 55 of GB 2312.
HANZI = bytes(b for row in range(0xB0, 0xD8) for cell in range(0xA1, 0xFF) for b in (row, cell))[:7510].decode("gb2312")
ALPHABETS = {"zh-cn": HANZI, "ru": "абвгдежзиклмнопрстуфхцчшщыьэюя", "ar": "ابتثجحخدذرزسشصضطعغفقكلمنهوي"}
LANGUAGE_SHARES = {"en": 0.82, "zh-cn": 0.11, "ru": 0.03, "ar": 0.04}


@dataclass(frozen=True, eq=False)
class Lettering:
    ink: Image  # Coverage, from 0 to 255.
    lines: Quads  # Tight round the ink.


def random_lettering(random: Generator) -> Lettering:
    language = random.choice(list(LANGUAGE_SHARES), p=list(LANGUAGE_SHARES.values()))
    font = _random_font(random, language)
    count = random.choice([1, 2, 3, 5, 9], p=[0.42, 0.22, 0.16, 0.12, 0.08])
    case = pick(random, [str.upper, str.upper, str.title, str.lower])
    gap = random.uniform(2, 16) if language != "ar" and random.random() < 0.15 else 0
    lines = [_drawn(case(_phrase(random, language, count)), font, gap) for _ in range(count)]

    leading = round(FONT_SIZE * random.uniform(0.06, 0.6))
    margin = round(FONT_SIZE * (0.1 + 1.1 * random.random() ** 2))
    width = max(line.shape[1] for line in lines)
    height = sum(len(line) + leading for line in lines) - leading
    ink = np.zeros((height + 2 * margin, width + 2 * margin), np.uint8)
    boxes, top, alignment = [], margin, pick(random, [0, 0.5])
    for line in lines:
        left = margin + round(alignment * (width - line.shape[1]))
        bottom, right = top + line.shape[0], left + line.shape[1]
        ink[top:bottom, left:right] = line
        boxes.append(np.array([[left, top], [right, top], [right, bottom], [left, bottom]], np.float32))
        top = bottom + leading
    return Lettering(ink, quads(boxes))


def random_label(random: Generator, text: str | None = None) -> Image:
    """The ink of one short Latin line, tightly cropped."""
    font = _random_font(random, "en")
    words = text or pick(random, [str.upper, str.title])(_word(random, "en"))
    return _drawn(words, font, random.uniform(1, 8) * (random.random() < 0.3))


def _drawn(text: str, font: ImageFont.FreeTypeFont, gap: float) -> Image:
    canvas = PIL.Image.new("L", (int(font.getlength(text) + gap * len(text)) + 2 * FONT_SIZE, 3 * FONT_SIZE))
    pen, x = ImageDraw.Draw(canvas), float(FONT_SIZE)
    for piece in text if gap else [text]:
        pen.text((x, 2 * FONT_SIZE), piece, 255, font, anchor="ls")
        x += font.getlength(piece) + gap
    return np.asarray(canvas.crop(canvas.getbbox()))


def _phrase(random: Generator, language: str, line_count: int) -> str:
    count = random.integers(1, 3) if line_count < 4 else random.integers(1, 6)
    return " ".join(_word(random, language) for _ in range(count))


def _word(random: Generator, language: str) -> str:
    if language != "en":
        return "".join(pick(random, ALPHABETS[language]) for _ in range(random.integers(2, 7)))
    if random.random() < 0.18:
        form = pick(random, ["{}", "{}", "${}.{:02}", "{}:{:02}", "{} mg", "{}%", "A{}", "{}-{:02}", "{}/{:02}"])
        return str(form.format(int(10 ** random.uniform(1, 4)), random.integers(100)))
    return str(pick(random, _words())[: random.integers(2, 12)])


def pick(random: Generator, choices: Sequence[Choice]) -> Choice:
    return choices[int(random.integers(len(choices)))]


@cache
def _words() -> list[str]:
    if not WORD_LIST.exists():
        raise TrainingError(f"Training needs the word list {WORD_LIST}. See docs/training.md for the packages.")
    return [word for word in WORD_LIST.read_text("utf-8").split() if word.isascii() and word.isalpha() and word[1:]]


def _random_font(random: Generator, language: str) -> ImageFont.FreeTypeFont:
    return load_font(pick(random, pick(random, font_families(language))), FONT_SIZE)
