"""Puts the stages together: detect, find lines, recognise, order."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from enum import StrEnum
from os import PathLike
from pathlib import Path

import numpy as np

import resources
from reader.capture.pictures import as_picture, as_working_picture
from reader.codes.decoder import read_codes
from reader.detect.detector import Detector
from reader.detect.extension import ExtensionLineFinder
from reader.detect.line_finder import LineFinder, NeuralLineFinder
from reader.geometry import Image, Quad, Region, grey, resized
from reader.languages import find_language
from reader.layout.turn import UPRIGHT, Turn
from reader.look import Look
from reader.page import Page
from reader.recognize.neural import NeuralRecogniser
from reader.recognize.orientation import better_turn, is_convincing, well_read
from reader.recognize.reading import Recogniser
from reader.recognize.tesseract import TesseractRecogniser
from reader.speech.wording import phrase

BLACK = 12  # Grey levels.
TELLING_LINES = 8  # Enough to tell whether the picture is upright.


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
            NeuralRecogniser(folder, self.language.code)
            if is_auto and self.language.neural
            else TesseractRecogniser(self.language)
        )
        self._finder: LineFinder = NeuralLineFinder(folder) if is_auto else ExtensionLineFinder()
        self._detector = Detector()

    def warm_up(self) -> None:
        """Compile the kernels and start the models now, rather than at the first picture."""
        self.read(resized(as_picture(resources.SAMPLE), 256, 144))

    def detect(self, picture: Image | str | PathLike[str]) -> list[Region]:
        """Where the cascade finds text, strongest first. Safe to call while another thread reads."""
        return self._detector.detect(picture if isinstance(picture, np.ndarray) else as_picture(picture))

    def read(self, picture: Image | str | PathLike[str], on_beginning: Callable[[Page], None] | None = None) -> Page:
        """Read a file or an array. On a long page, `on_beginning` is given the rows so far, again and again."""
        image, reduction = as_working_picture(picture)
        shades = grey(image)
        page = self.read_text(image, self._detector.detect(shades), on_beginning=on_beginning)
        notices = (phrase("line.black"),) if not page.lines and shades.max() < BLACK else page.notices
        return self.with_codes(replace(page, notices=notices), shades).enlarged(reduction)

    def with_codes(self, page: Page, image: Image) -> Page:
        return replace(page, codes=tuple(read_codes(grey(image))[0]))

    def read_codes(self, picture: Image | str | PathLike[str]) -> Page:
        """Only the codes, searched for more thoroughly than `read` does."""
        shades = grey(picture if isinstance(picture, np.ndarray) else as_picture(picture))
        codes, unread = read_codes(shades, thorough=True)
        return Page(codes=tuple(codes), unread_codes=tuple(unread))

    def read_text(
        self,
        image: Image,
        regions: Sequence[Region] | None = None,
        turn: Turn = UPRIGHT,
        on_beginning: Callable[[Page], None] | None = None,
    ) -> Page:
        """Only the text of a colour array, given the cascade's `regions` if known, and the `turn` to try first."""
        look = self._upright(self._look(image, turn, regions if turn == UPRIGHT else None), image)
        if on_beginning:
            for beginning in look.beginnings():
                on_beginning(beginning)
        return look.page()

    def read_lines(self, image: Image, quads: Sequence[Quad]) -> list[str]:
        """The text at known places."""
        return [reading.text if reading else "" for reading in self._recogniser.read(image, quads)]

    def _upright(self, look: Look, image: Image) -> Look:
        """The look itself, or one that is turned another way and reads far better."""
        batch = self._recogniser.batch
        # A page's first lines are needed at once anyway. In a scene they may be anything, so the longest joins them.
        longest_line = [] if len(look.in_order) > 2 * TELLING_LINES else look.longest_first[:1]
        if is_convincing(self._recogniser, look.read(look.in_order[:batch] + longest_line)):
            return look
        longest = look.read(look.longest_first[:TELLING_LINES])
        if is_convincing(self._recogniser, longest):
            return look
        standing = [] if well_read(self._recogniser, longest) else self._detector.detect_standing(look.image)
        further = better_turn(self._recogniser, look.sheet.image, longest, look.image, look.regions, standing)
        if further == UPRIGHT:
            return look
        other = self._look(image, look.turn.then(further), None)
        gain = well_read(self._recogniser, other.read(other.longest_first[:TELLING_LINES]))
        return other if gain > 1.5 * well_read(self._recogniser, longest) else look

    def _look(self, image: Image, turn: Turn, regions: Sequence[Region] | None) -> Look:
        turned = turn.applied(image)
        regions = self._detector.detect(turned) if regions is None else regions
        return Look(
            turned, turn, regions, self._finder.find(turned, regions), self._recogniser, self.language.right_to_left
        )
