"""Lines whose text is known, from which a recogniser learns."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from rapidfuzz import fuzz

from reader.geometry import Image, Quad, box, height_of, part_of, rectify, width_of
from reader.page import Line, Page

HEIGHT = 56  # Pixels of the line itself.
ENDS, SIDES = 1.2, 0.25  # What is kept round it, in its heights.
MOST_CHARACTERS = 200
LEAST_LIKENESS = 35  # Per cent, between a typed line and the reading that it is taken to correct.
LEAST_UNAIDED = 8  # Characters. A short line that is wrong can still be sure.


@dataclass(frozen=True, eq=False)
class Lesson:
    image: Image  # The line, level, with a little of its surroundings.
    text: str

    @property
    def quad(self) -> Quad:
        height, width = self.image.shape[:2]
        return box((width / 2, height / 2), width - 2 * ENDS * HEIGHT, HEIGHT)


def lesson_of(image: Image, line: Line, text: str) -> Lesson:
    quad = line.quad[[1, 0, 3, 2]] if line.is_mirrored else line.quad
    aspect = float(np.clip(width_of(quad) / height_of(quad), 0.3, MOST_CHARACTERS / 2))
    around = part_of(quad, -ENDS / aspect, -SIDES, 1 + ENDS / aspect, 1 + SIDES)
    size = round(HEIGHT * (aspect + 2 * ENDS)), round(HEIGHT * (1 + 2 * SIDES))
    return Lesson(rectify(image, around, *size), " ".join(text.split())[:MOST_CHARACTERS])


def corrected_lessons(image: Image, page: Page, typed: Sequence[str]) -> list[Lesson]:
    """Pair what someone typed with the lines that were found: in order if they are as many, and else by likeness."""
    typed = [text for text in typed if text.strip()]
    for lines in page.lines, [line for line in page.lines if len(line.text) > 2]:  # Short guesses are often specks.
        if len(typed) == len(lines) and all(_fits(*pair) for pair in zip(lines, typed, strict=True)):
            return [lesson_of(image, line, text) for line, text in zip(lines, typed, strict=True)]
    pairs = [(fuzz.ratio(line.text.casefold(), text.casefold()), line, text) for line in page.lines for text in typed]
    chosen: dict[Line, str] = {}
    for likeness, line, text in sorted(pairs, key=lambda pair: -pair[0]):
        if likeness >= LEAST_LIKENESS and _fits(line, text) and line not in chosen and text in typed:
            chosen[line] = typed.pop(typed.index(text))
    return [lesson_of(image, line, text) for line in page.lines if (text := chosen.get(line, ""))]


def unaided_lessons(image: Image, page: Page) -> list[Lesson]:
    """Its sure lines, as they were read."""
    sure = (line for line in page.lines if line.sure and not line.cut_off and len(line.text) >= LEAST_UNAIDED)
    return [lesson_of(image, line, line.text) for line in sure]


def _fits(line: Line, text: str) -> bool:
    """Whether so many characters could fill so long a line."""
    return 0.08 < width_of(line.quad) / height_of(line.quad) / len(text.strip()) < 2
