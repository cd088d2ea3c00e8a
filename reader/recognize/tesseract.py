"""Reads lines with Tesseract, after rectifying and binarizing them."""

import os
import tempfile
from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np
import PIL.Image
import pytesseract

from reader.errors import EngineError, LanguageError
from reader.geometry import Image, Quad, grey, grown, height_of, rectify, width_of
from reader.languages import Language
from reader.recognize.niblack import both_polarities, letter_like
from reader.recognize.reading import Effort, Reading
from reader.speech.wording import phrase

HEIGHT = 56  # Of a line with its margins: letters of about 36 px, which Tesseract's models were trained on.
LETTER_PIXELS = HEIGHT / 1.5
WIDEST = 6000
BORDER = 8
LINE_MODE, RAW_LINE_MODE = 7, 13  # The raw mode scales the whole picture as the line, so it needs a tight crop.
END_MARGIN = 0.15  # Line heights. The line finder crops close in scripts that it was not trained on.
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
        picture = grey(image)
        table = self._run([_binarized(picture, quad, self._mode == RAW_LINE_MODE) for quad in lines])
        words: list[list[tuple[str, float]]] = [[] for _ in lines]
        for row in table.splitlines()[1:]:
            _, page, *_, confidence, text = row.split("\t")
            if word := text.translate(DIRECTION_MARKS).strip():
                words[int(page) - 1].append((word, float(confidence)))
        return [_reading(line) for line in words]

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


def _binarized(picture: Image, quad: Quad, is_tight: bool) -> Image:
    """Black on white, in whichever polarity has more letters, without what reaches in from outside."""
    quad = grown(quad, END_MARGIN * height_of(quad), 0)
    width = int(np.clip(HEIGHT * width_of(quad) / height_of(quad), 8, WIDEST))
    line = rectify(picture, quad, width, HEIGHT)
    polarities = both_polarities(line, LETTER_PIXELS, float(line[HEIGHT // 4 : -HEIGHT // 4].std()))
    blobs = max(polarities, key=lambda blobs: (blobs.width * blobs.height)[letter_like(blobs, LETTER_PIXELS)].sum())
    bottom, right = blobs.top + blobs.height, blobs.left + blobs.width
    from_above, from_below = (blobs.top == 0) & (bottom < HEIGHT / 2), (bottom == HEIGHT) & (blobs.top > HEIGHT / 2)
    frame = (blobs.height == HEIGHT) | (
        ((blobs.left == 0) | (right == width)) & ((blobs.top == 0) | (bottom == HEIGHT))
    )
    shades = np.where(from_above | from_below | frame | (blobs.area < 6), 255, 0).astype(np.uint8)
    shades[0] = 255
    black_on_white = shades[blobs.labels]
    x, y, across, down = cv2.boundingRect(~black_on_white) if is_tight else (0, 0, width, HEIGHT)
    ink = np.pad(black_on_white[y : y + down, x : x + across], BORDER // 2 if is_tight else BORDER, constant_values=255)
    return np.asarray(cv2.GaussianBlur(ink, (3, 3), 0), np.uint8)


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
