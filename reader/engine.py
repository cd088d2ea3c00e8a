"""Puts the stages together: detect, find lines, recognise, order."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from os import PathLike
from pathlib import Path

import numpy as np

import resources
from reader.capture.pictures import as_picture
from reader.codes.decoder import read_codes
from reader.detect.detector import Detector
from reader.detect.extension import ExtensionLineFinder
from reader.detect.line_finder import LineFinder, NeuralLineFinder
from reader.geometry import Image, Quad, QuadIndex, Region, core_of, grey, height_of, resized, width_of
from reader.languages import find_language
from reader.layout.order import rows_in_order
from reader.layout.turn import UPRIGHT, Turn
from reader.page import Line, Page, cut_sides
from reader.recognize.neural import NeuralRecogniser
from reader.recognize.orientation import Attempt, better_turn, is_convincing, read_any_way_up, well_read
from reader.recognize.reading import Recogniser
from reader.recognize.tesseract import TesseractRecogniser
from reader.speech.wording import phrase

BLACK = 12  # Grey levels.
FIRST_LINES = 12  # Enough to tell whether the picture is upright.
UNMISTAKABLE = 200.0  # A score of the cascade that nothing but text reaches.


class Engine(StrEnum):
    AUTO = "auto"
    CLASSIC = "classic"


@dataclass(frozen=True, eq=False)
class Look:
    """The picture turned one way. Its longest lines are read first: if they show it is wrong, the rest is spared."""

    turn: Turn
    image: Image
    regions: Sequence[Region]
    first: list[Attempt]
    rest: list[Quad]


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

    def read(
        self, picture: Image | str | PathLike[str], regions: Sequence[Region] | None = None, turn: Turn = UPRIGHT
    ) -> Page:
        """Read a file or an array. Pass the cascade's `regions` if they are known, and the `turn` to try first."""
        image = as_picture(picture)
        page, shades = self.read_text(image, regions, turn), grey(image)
        notices = (phrase("line.black"),) if not page.lines and shades.max() < BLACK else page.notices
        return replace(page, codes=tuple(read_codes(shades)[0]), notices=notices)

    def read_codes(self, picture: Image | str | PathLike[str]) -> Page:
        """Only the codes, searched for more thoroughly than `read` does."""
        codes, unread = read_codes(
            grey(picture if isinstance(picture, np.ndarray) else as_picture(picture)), thorough=True
        )
        return Page(codes=tuple(codes), unread_codes=tuple(unread))

    def read_text(self, image: Image, regions: Sequence[Region] | None = None, turn: Turn = UPRIGHT) -> Page:
        """As `read`, for a colour array, without looking for codes."""
        look = self._look(image, turn, regions if turn == UPRIGHT else None)
        if not is_convincing(self._recogniser, look.first):
            standing = self._detector.detect_standing(look.image)
            further = better_turn(self._recogniser, look.image, look.first, look.regions, standing)
            other = look if further == UPRIGHT else self._look(image, turn.then(further), None)
            if well_read(self._recogniser, other.first) > 1.5 * well_read(self._recogniser, look.first):
                look = other
        return self._page(look, look.first + read_any_way_up(self._recogniser, look.image, look.rest))

    def _look(self, image: Image, turn: Turn, regions: Sequence[Region] | None) -> Look:
        turned = turn.applied(image)
        regions = self._detector.detect(turned) if regions is None else regions
        quads = sorted(self._finder.find(turned, regions), key=lambda quad: -max(width_of(quad), height_of(quad)))
        return Look(
            turn, turned, regions, read_any_way_up(self._recogniser, turned, quads[:FIRST_LINES]), quads[FIRST_LINES:]
        )

    def _page(self, look: Look, attempts: list[Attempt]) -> Page:
        found = [(attempt.quad, attempt.reading) for attempt in attempts if attempt.reading]
        height, width = look.image.shape[:2]
        lines = []
        for row, members in enumerate(rows_in_order([quad for quad, _ in found], self.language.right_to_left)):
            for quad, reading in (found[member] for member in members):
                place, sides = look.turn.undone(quad, width, height), cut_sides(quad, width, height)
                lines.append(Line(reading.text, place, reading.confidence, reading.sure, sides, row))
        read = QuadIndex(quad for quad, _ in found)
        is_partial = any(
            region.score > UNMISTAKABLE and not read.covers(core_of(region.quad), 0.3) for region in look.regions
        )
        notices = (phrase("line.unread" if lines else "line.all_unread"),) if is_partial else ()
        return Page(tuple(lines), notices, turn=look.turn)
