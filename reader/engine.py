"""Puts the stages together: detect, find lines, recognise, order."""

from collections.abc import Sequence
from enum import StrEnum
from os import PathLike
from pathlib import Path

import numpy as np

import resources
from reader.capture.pictures import as_picture
from reader.detect.detector import Detector
from reader.detect.extension import ExtensionLineFinder
from reader.detect.line_finder import LineFinder, NeuralLineFinder
from reader.geometry import Image, QuadIndex, Region, core_of, resized
from reader.languages import find_language
from reader.layout.order import rows_in_order
from reader.page import Line, Page, cut_sides
from reader.recognize.neural import NeuralRecogniser
from reader.recognize.reading import Recogniser
from reader.recognize.tesseract import TesseractRecogniser
from reader.speech.wording import phrase

UNMISTAKABLE = 60.0  # A score of the cascade that nothing but text reaches.


class Engine(StrEnum):
    AUTO = "auto"
    CLASSIC = "classic"


class Reader:
    """Reads pictures. Making one loads the models, so keep it for the next picture."""

    def __init__(self, engine: str = Engine.AUTO, lang: str = "en", models: str | PathLike[str] | None = None) -> None:
        self.engine, self.language = Engine(engine), find_language(lang)
        folder = Path(models) if models else None
        is_auto = self.engine is Engine.AUTO
        self._recogniser: Recogniser = (
            NeuralRecogniser(folder) if is_auto and self.language.neural else TesseractRecogniser(self.language)
        )
        self._finder: LineFinder = NeuralLineFinder(folder) if is_auto else ExtensionLineFinder()
        self._detector = Detector()

    def warm_up(self) -> None:
        """Compile the kernels and start the models now, rather than at the first picture."""
        self.read(resized(as_picture(resources.SAMPLE), 256, 144))

    def detect(self, picture: Image | str | PathLike[str]) -> list[Region]:
        """Where the cascade finds text, strongest first. Safe to call while another thread reads."""
        return self._detector.detect(picture if isinstance(picture, np.ndarray) else as_picture(picture))

    def read(self, picture: Image | str | PathLike[str], regions: Sequence[Region] | None = None) -> Page:
        """Read a file or an array. Pass the cascade's `regions` if they are already known."""
        image = as_picture(picture)
        regions = self._detector.detect(image) if regions is None else regions
        quads = self._finder.find(image, regions)
        readings = self._recogniser.read(image, quads)
        found = [(quad, reading) for quad, reading in zip(quads, readings, strict=True) if reading]
        lines = []
        for row, members in enumerate(rows_in_order([quad for quad, _ in found], self.language.right_to_left)):
            for quad, reading in (found[member] for member in members):
                sides = cut_sides(quad, image.shape[1], image.shape[0])
                lines.append(Line(reading.text, quad, reading.confidence, reading.sure, sides, row))
        read = QuadIndex(line.quad for line in lines)
        is_partial = any(
            region.score > UNMISTAKABLE and not read.covers(core_of(region.quad), 0.3) for region in regions
        )
        return Page(tuple(lines), (phrase("line.unread" if lines else "line.all_unread"),) if is_partial else ())
