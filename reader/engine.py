"""Puts the stages together: detect, find lines, recognise, order."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from enum import StrEnum
from functools import cached_property, partial
from os import PathLike
from pathlib import Path

import numpy as np

import resources
from reader.capture.pictures import as_picture, as_working_picture
from reader.codes.decoder import read_codes
from reader.detect.detector import Detector
from reader.detect.extension import ExtensionLineFinder
from reader.detect.line_finder import LineFinder, NeuralLineFinder
from reader.displays.displays import SEARCH, Displays, Row, WithDisplays, with_units
from reader.errors import OutsideError, ProfileError
from reader.geometry import Image, Quad, Region, core_of, grey, resized
from reader.languages import find_language
from reader.layout.turn import UPRIGHT, Turn
from reader.look import Look
from reader.page import Line, Page, cut_sides
from reader.pointing.gestures import Gesture, Tap, scaled
from reader.pointing.intent import Pointer
from reader.recognize.learner import Guesser, Learner
from reader.recognize.neural import NeuralRecogniser
from reader.recognize.orientation import better_turn, is_convincing, read_with_care, well_read
from reader.recognize.prototype import PrototypeRecogniser
from reader.recognize.reading import Recogniser
from reader.recognize.stacks import figures_in, unstacked
from reader.recognize.tesseract import TesseractRecogniser
from reader.speech.wording import phrase
from reader.teaching import course
from reader.teaching.lessons import Lesson
from reader.teaching.profiles import SEVEN_SEGMENT, load_profile

BLACK = 12  # Grey levels.
TELLING_LINES = 8  # Enough to tell whether the picture is upright.

Picture = Image | str | PathLike[str]


class Engine(StrEnum):
    AUTO = "auto"
    CLASSIC = "classic"
    PROTOTYPE = "prototype"


class Reader:
    """Reads pictures. Making one loads the models, so keep it for the next picture."""

    def __init__(
        self,
        engine: str = Engine.AUTO,
        lang: str = "en",
        models: str | PathLike[str] | None = None,
        profile: str | None = None,
    ) -> None:
        self.engine, self.language = Engine(engine), find_language(lang)
        self.profile = load_profile(profile) if profile else None
        folder, self._is_classic = Path(models) if models else None, self.engine is Engine.CLASSIC
        self._print: Recogniser
        if self._is_classic or not self.language.neural:
            self._print = TesseractRecogniser(self.language)
        else:
            is_auto = self.engine is Engine.AUTO
            self._print = NeuralRecogniser(folder, self.language.code) if is_auto else PrototypeRecogniser()
        self._recogniser = self._print if self._is_classic else WithDisplays(self._print, self._displays)
        self._finder: LineFinder = ExtensionLineFinder() if self._is_classic else NeuralLineFinder(folder)
        self._detector = Detector()
        if self.profile and self.profile.lessons:
            course.apply(self._pupils(), self.profile)

    @cached_property
    def _displays(self) -> Displays:
        return Displays()

    def warm_up(self) -> None:
        """Compile the kernels and start the models now, rather than at the first picture."""
        self.read(resized(as_picture(resources.SAMPLE), 256, 144))

    def detect(self, picture: Picture) -> list[Region]:
        """Where the cascade finds text, strongest first. Safe to call while another thread reads."""
        return self._detector.detect_any_way(picture if isinstance(picture, np.ndarray) else as_picture(picture))

    def detect_level(self, image: Image) -> list[Region]:
        """Quicker, for each frame. A reading looks for sideways text by itself."""
        return self._detector.detect(image)

    def read(self, picture: Picture, on_beginning: Callable[[Page], None] | None = None) -> Page:
        """Read a file or an array. On a long page, `on_beginning` is given the rows so far, again and again."""
        image, reduction = as_working_picture(picture)
        if self.profile and self.profile.name == SEVEN_SEGMENT:
            return self.read_displays(image).enlarged(reduction)
        shades = grey(image)
        page = self.read_text(image, self._detector.detect(shades), on_beginning=on_beginning)
        notices = (phrase("line.black"),) if not page.lines and shades.max() < BLACK else page.notices
        return self.with_codes(replace(page, notices=notices), shades).enlarged(reduction)

    def read_at(self, picture: Picture, gesture: Gesture) -> Page:
        """Only the text that is meant by a tap, a swipe or a circle."""
        image, reduction = as_working_picture(picture)
        gesture, (height, width) = scaled(gesture, 1 / reduction), image.shape[:2]
        if isinstance(gesture, Tap) and not (0 <= gesture.at[0] <= width and 0 <= gesture.at[1] <= height):
            raise OutsideError(phrase("point.outside", width=width * reduction, height=height * reduction))
        if isinstance(gesture, Tap) and not self._is_classic and (rows := self._displays.read_near(image, gesture.at)):
            return self._shown(image, rows, True).enlarged(reduction)
        pointer = Pointer(
            self._detector.detect, self._finder, partial(figures_in, self._print), self._line_at, self.read_text
        )
        lines = pointer.lines_meant(image, gesture)
        return Page(tuple(lines), () if lines else (phrase("point.nothing"),)).enlarged(reduction)

    def read_displays(self, picture: Picture, has_units: bool = True) -> Page:
        """Only seven- and fourteen-segment displays, searched for more thoroughly than `read` does."""
        image = as_picture(picture)
        rows = self._displays.read(image, SEARCH)
        return self._shown(image, rows, has_units) if rows else Page(notices=(phrase("display.none"),))

    def with_codes(self, page: Page, image: Image) -> Page:
        return replace(page, codes=tuple(read_codes(grey(image))[0]))

    def read_codes(self, picture: Picture) -> Page:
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
        return [reading.text if reading else "" for reading in self._print.read(image, quads)]

    def guess(self, picture: Picture) -> Page:
        """Every line that can be found, however poorly it reads, so that someone can correct it."""
        image, guesser = as_picture(picture), Guesser(self._pupils()[0].learner, self._print)
        rows, regions = self._displays.guess(image), self._detector.detect(image)
        return Look(image, UPRIGHT, [], self._finder.find(image, regions), guesser, False, rows).page()

    def teach(self, name: str, lessons: Sequence[Lesson]) -> course.Report:
        """Make or add to a profile, which a new reader can then be given."""
        return course.teach(self._pupils(), name, lessons)

    def _shown(self, image: Image, rows: Sequence[Row], has_units: bool) -> Page:
        return Look(
            image, UPRIGHT, [], [], self._print, False, with_units(rows, image, self._print) if has_units else rows
        ).page()

    def _pupils(self) -> list[course.Pupil]:
        if not isinstance(self._print, Learner):
            raise ProfileError(phrase("profile.tesseract"))

        def is_display(lesson: Lesson) -> bool:
            return bool(self._displays.read_at(lesson.image, core_of(lesson.quad)))

        return [course.Pupil(self._print), course.Pupil(self._displays.recogniser, is_display)]

    def _line_at(self, image: Image, quad: Quad) -> Line | None:
        attempt = read_with_care(self._recogniser, self._print, image, quad)
        if not (reading := attempt.reading):
            return None
        sides = cut_sides(attempt.quad, reading.text, *image.shape[1::-1])
        return Line(reading.text, attempt.quad, reading.confidence, reading.sure, sides)

    def _upright(self, look: Look, image: Image) -> Look:
        """The look itself, or one that is turned another way and reads far better."""
        batch = self._print.batch
        # A page's first lines are needed at once anyway. In a scene they may be anything, so the longest joins them.
        longest_line = [] if len(look.in_order) > 2 * TELLING_LINES else look.longest_first[:1]
        if is_convincing(self._print, look.read(look.in_order[:batch] + longest_line)):
            return look
        longest = look.read(look.longest_first[:TELLING_LINES])
        if is_convincing(self._print, longest):
            return look
        standing = [] if well_read(self._print, longest) else self._detector.detect_standing(look.image)
        further = better_turn(
            self._print, look.sheet.image, longest, look.image, look.regions, [r.quad for r in standing]
        )
        if further == UPRIGHT:
            return look
        other = self._look(image, look.turn.then(further), None)
        gain = well_read(self._print, other.read(other.longest_first[:TELLING_LINES]))
        return other if gain > 1.5 * well_read(self._print, longest) else look

    def _look(self, image: Image, turn: Turn, regions: Sequence[Region] | None) -> Look:
        turned = turn.applied(image)
        regions = self._detector.detect(turned) if regions is None else regions
        rows = [] if self._is_classic else with_units(self._displays.read(turned), turned, self._print)
        lines = unstacked(self._print, turned, self._finder.find(turned, regions))
        return Look(turned, turn, regions, lines, self._recogniser, self.language.right_to_left, rows)
