"""Reads lines with Tesseract, after rectifying and binarizing them."""

import os
import tempfile
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import PIL.Image
import pytesseract

from reader.errors import EngineError, LanguageError
from reader.geometry import Image, Quad, grey, grown, height_of, rectify, width_of
from reader.languages import Language
from reader.page import numbers_in
from reader.recognize.niblack import both_polarities, letter_like
from reader.recognize.reading import Effort, Reading
from reader.speech.wording import phrase

HEIGHT = 56  # Of a line with its margins: letters of about 36 px, which Tesseract's models were trained on.
LETTER_PIXELS = HEIGHT / 1.5
WIDEST = 6000
BORDER = 8
LINE_MODE, RAW_LINE_MODE = 7, 13  # The raw mode scales the whole picture as the line, so it needs a tight crop.
END_MARGIN = 0.15  # Line heights. The line finder crops close in scripts that it was not trained on.
FEW_LINES = 15  # A sign's lines are read in two forms. A page's print is plain, and its time is in its lines.
TIMEOUT_SECONDS, TIMEOUT_PER_LINE = 20, 0.5

# Tesseract's word confidences, from 0 to 100.
LEAST_WORD = 30
LEAST_LINE = 73
LEAST_SHORT_LINE = 93
SURE_LINE = 80
SURE_NUMBER = 90

DIRECTION_MARKS = dict.fromkeys(map(ord, "\u200e\u200f"))


def installed_languages() -> list[str]:
    """Tesseract's names for them. None if Tesseract itself is missing."""
    try:
        return list(pytesseract.get_languages())
    except pytesseract.TesseractNotFoundError:
        return []


class TesseractRecogniser:
    convincing = 0.87
    batch = 20

    def __init__(self, language: Language) -> None:
        os.environ["OMP_THREAD_LIMIT"] = "1"  # Its own threads make it four times slower on a busy machine.
        if not (installed := installed_languages()):
            raise EngineError(phrase("error.no_tesseract"))
        if language.tesseract not in installed:
            package = language.tesseract.replace("_", "-")
            raise LanguageError(
                phrase("error.no_language", name=language.name, code=language.tesseract, package=package)
            )
        self._language = language.tesseract
        # Its own line analysis reads signs better, but loses a third of lone Arabic words.
        self._mode = RAW_LINE_MODE if language.right_to_left else LINE_MODE

    def read(self, image: Image, lines: Sequence[Quad], effort: Effort = Effort.USUAL) -> list[Reading | None]:
        if not lines:
            return []
        picture, is_tight = grey(image), self._mode == RAW_LINE_MODE
        strips = [_strip(picture, quad) for quad in lines]
        inks = list(map(_binarized, strips))
        inks += list(map(_softened, strips, inks)) if len(lines) <= FEW_LINES and not is_tight else []
        words: list[list[tuple[str, float]]] = [[] for _ in inks]
        for row in self._run([_framed(ink, is_tight) for ink in inks]).splitlines()[1:]:
            _, page, *_, confidence, text = row.split("\t")
            if word := text.translate(DIRECTION_MARKS).strip():
                words[int(page) - 1].append((word, float(confidence)))
        return [_better([_reading(line) for line in words[n :: len(lines)]]) for n in range(len(lines))]

    def _run(self, lines: list[Image]) -> str:
        """One process for all the lines, each a page of one TIFF in a folder that only the user can open."""
        first, *others = map(PIL.Image.fromarray, lines)
        timeout = TIMEOUT_SECONDS + int(TIMEOUT_PER_LINE * len(lines))
        try:
            with tempfile.TemporaryDirectory(prefix="scene-reader-") as folder:
                path = Path(folder, "lines.tif")
                first.save(path, save_all=True, append_images=others, dpi=(300, 300))
                options = f"--psm {self._mode} -c tessedit_do_invert=0"
                return str(pytesseract.image_to_data(str(path), self._language, options, timeout=timeout))
        except (RuntimeError, OSError) as error:
            raise EngineError(phrase("error.tesseract_failed")) from error


def _strip(picture: Image, quad: Quad) -> Image:
    quad = grown(quad, END_MARGIN * height_of(quad), 0)
    return rectify(picture, quad, int(np.clip(HEIGHT * width_of(quad) / height_of(quad), 8, WIDEST)), HEIGHT)


def _binarized(line: Image) -> Image:
    """Black on white, in whichever polarity has more letters, without what reaches in from outside."""
    width = line.shape[1]
    polarities = both_polarities(line, LETTER_PIXELS, float(line[HEIGHT // 4 : -HEIGHT // 4].std()))
    blobs = max(polarities, key=lambda blobs: (blobs.width * blobs.height)[letter_like(blobs, LETTER_PIXELS)].sum())
    bottom, right = blobs.top + blobs.height, blobs.left + blobs.width
    from_above, from_below = (blobs.top == 0) & (bottom < HEIGHT / 2), (bottom == HEIGHT) & (blobs.top > HEIGHT / 2)
    frame = (blobs.height == HEIGHT) | (
        ((blobs.left == 0) | (right == width)) & ((blobs.top == 0) | (bottom == HEIGHT))
    )
    shades = np.where(from_above | from_below | frame | (blobs.area < 6), 255, 0).astype(np.uint8)
    shades[0] = 255
    return shades[blobs.labels]


def _softened(line: Image, binary: Image) -> Image:
    """With the ink's shade made black and the paper's white. It keeps thin strokes that a threshold breaks."""
    if binary.all() or not binary.any():
        return binary
    ink, paper = np.median(line[binary == 0]), np.median(line[binary > 0])
    return np.asarray(np.clip((line - ink) / (paper - ink + 1e-3) * 255, 0, 255), np.uint8)


def _framed(black_on_white: Image, is_tight: bool) -> Image:
    x, y, across, down = cv2.boundingRect(~black_on_white) if is_tight else (0, 0, *black_on_white.shape[::-1])
    ink = np.pad(black_on_white[y : y + down, x : x + across], BORDER // 2 if is_tight else BORDER, constant_values=255)
    return np.asarray(cv2.GaussianBlur(ink, (3, 3), 0), np.uint8)


def _better(readings: list[Reading | None]) -> Reading | None:
    found = list(filter(None, readings))
    if not (best := max(found, key=lambda reading: reading.confidence, default=None)):
        return None
    return replace(best, sure=best.sure and all(numbers_in(other.text) == numbers_in(best.text) for other in found))


def _reading(words: list[tuple[str, float]]) -> Reading | None:
    kept = [(text, confidence) for text, confidence in words if confidence >= LEAST_WORD]
    symbols = [sum(map(str.isalnum, text)) for text, _ in kept]
    if not any(symbols):
        return None
    confidence = float(np.average([confidence for _, confidence in kept], weights=symbols))
    if confidence < (LEAST_LINE if sum(symbols) > 2 else LEAST_SHORT_LINE):
        return None
    numbers = [confidence for text, confidence in kept if any(map(str.isdigit, text))]
    sure = len(kept) == len(words) and confidence >= SURE_LINE and min(numbers, default=100) >= SURE_NUMBER
    return Reading(" ".join(text for text, _ in kept), confidence / 100, sure)
