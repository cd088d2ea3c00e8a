"""Chooses text on the picture, by mouse, touch or keys, and knows which text a command is to act on."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from reader.errors import ReaderError
from reader.geometry import Image, QuadIndex, core_of, distance_to
from reader.live.events import Tone
from reader.page import Line, Page
from reader.pointing.gestures import Gesture, Point, Tap
from reader.pointing.selection import Scope, Selection
from reader.speech.narration import narrate_page, warnings_before
from reader.speech.units import sentences, word_span
from reader.speech.wording import phrase
from ui.desktop.jobs import Jobs
from ui.desktop.reading import Reading
from ui.desktop.speech import Passage, Speech
from ui.desktop.window import MainWindow


class Pointing:
    def __init__(self, window: MainWindow, speech: Speech, reading: Reading) -> None:
        self._window, self._picture, self._speech, self._reading = window, window.picture, speech, reading
        self.jobs = Jobs(window, speech, reading.session.work)
        self.translator: Callable[[Sequence[Line]], bool] = lambda _: False  # Whether it has taken the lines over.
        self._image: Image | None = None  # What the rest is about.
        self._lines: Sequence[Line] | None = None  # All of its lines, once they have been needed.
        self._selection: Selection | None = None
        self._picture.gestured.connect(self._point)
        self._picture.rested.connect(self._rest)
        self._picture.stepped.connect(self._step)

    def explore(self) -> None:
        image = self._held_picture()
        self._picture.setFocus()
        self._with_all_lines(image, lambda lines: self._select(Selection(lines, _middle(lines[0]))))

    def widen(self) -> None:
        self._rescope(1)

    def narrow(self) -> None:
        self._rescope(-1)

    def chosen_lines(self) -> Sequence[Line]:
        return self._picture.selected if self._picture.hasFocus() else ()

    def chosen_text(self, is_word: bool = False) -> str:
        """The picture's selection, or the pane's, or else the newest reading, or the caret's sentence or word."""
        pane = self._window.pane
        if lines := self.chosen_lines():
            return "\n".join(narrate_page(Page(tuple(lines))))
        if not pane.text:
            raise ReaderError(phrase("review.empty"))
        start, end = pane.selection
        if start == end and pane.has_news:
            return pane.text_of(pane.paragraphs[-1])
        paragraph = next(span for span in pane.paragraphs if start <= span[1])
        text, at = pane.text_of((paragraph[0], max(end, paragraph[1]))), start - paragraph[0]
        spans = [word_span(text, at)] if is_word else [span for span in sentences(text) if span[1] >= at]
        first, last = (at, at + end - start) if start < end else spans[0] if spans else (0, len(text))
        return warnings_before(text, first) + text[first:last].strip()

    @property
    def _known(self) -> list[Line]:
        return [self._reading.presenter.corrected.get(line, line) for line in self._lines or ()]

    def _held_picture(self) -> Image:
        """A live picture is frozen, or the text would move from under the selection."""
        image = self._reading.picture_in_view()
        if self._reading.is_live and not self._picture.frozen:
            self._picture.frozen = True
            self._speech.tell(phrase("view.frozen"))
        self._follow(image)
        return image

    def _follow(self, image: Image) -> None:
        if image is not self._image:
            sight = self._picture.sight
            is_read = sight and sight.places and not self._reading.is_live
            self._image, self._selection, self._lines = image, None, list(sight.places) if sight and is_read else None

    def _with_all_lines(self, image: Image, then: Callable[[Sequence[Line]], None]) -> None:
        def take(page: Page) -> None:
            # What a tap found stays, even if it is too faint for a full reading.
            pointed = self._selection.lines if self._selection else ()
            found = QuadIndex(core_of(line.quad) for line in page.lines)
            self._lines = [*page.lines, *(line for line in pointed if not found.overlaps(core_of(line.quad), 0.5))]
            self._with_all_lines(image, then)

        if self._lines is None:
            self.jobs.run(
                lambda: self._reading.session.reader.read_text(image), partial(self._if_still_shown, image, take)
            )
        elif self._lines:
            then(self._known)
        else:
            self._speech.tell(phrase("status.no_text"))

    def _if_still_shown(self, image: Image, take: Callable[[Page], None], page: Page) -> None:
        if image is self._image and self._picture.sight and self._picture.sight.image is image:
            take(page)

    def _point(self, gesture: Gesture) -> None:
        def take(page: Page) -> None:
            self._selection = Selection(page.lines, _middle(page.lines[0])) if page.lines else None
            if self._selection and isinstance(gesture, Tap):
                self._selection = replace(self._selection, at=gesture.at)
            self._picture.select(page.lines)
            self._reading.presenter.present(page, image=image)

        self._reading.stop()
        image = self._held_picture()
        # What is known already was read with the whole picture to show which way is up.
        if hit := [
            line for line in self._known if isinstance(gesture, Tap) and not distance_to(core_of(line.quad), gesture.at)
        ]:
            take(Page(tuple(hit[:1])))
            return
        self.jobs.run(
            lambda: self._reading.session.reader.read_at(image, gesture), partial(self._if_still_shown, image, take)
        )

    def _rest(self, point: Point) -> None:
        """Only on a picture that stands still. It says nothing where there is no text, as the pointer may be parked."""
        if not self._picture.sight or (self._reading.is_live and not self._picture.frozen):
            return
        self._follow(image := self._picture.sight.image)

        def take(page: Page) -> None:
            selection = Selection(page.lines, point, Scope.WORD)
            shown = [(line.text, distance_to(line.quad, point)) for line in self._picture.selected]
            if page.lines and shown != [(selection.chosen[0].text, 0)]:
                self._select(selection)
            elif not page.lines and self._selection and self._selection.scope is Scope.WORD:
                self._picture.select(())

        known = [line for line in self._known if not distance_to(line.quad, point)]
        self.jobs.cancel()
        if known:
            take(Page(tuple(known)))
        else:
            self.jobs.run(
                lambda: self._reading.session.reader.read_at(image, Tap(point)),
                partial(self._if_still_shown, image, take),
            )

    def _step(self, right: int, down: int) -> None:
        def step(lines: Sequence[Line]) -> None:
            start = Selection(lines, _middle(lines[0]))
            if moved := replace(self._selection, lines=lines).moved(right, down) if self._selection else start:
                self._select(moved)
            else:
                self._speech.tell(phrase("table.edge"))

        self._with_all_lines(self._held_picture(), step)

    def _rescope(self, step: int) -> None:
        def rescope(lines: Sequence[Line]) -> None:
            selection = self._selection or Selection(lines, _middle(lines[0]))
            scope = Scope(int(np.clip(selection.scope + step, min(Scope), max(Scope))))
            self._select(replace(selection, lines=lines, scope=scope), phrase(f"scope.{scope.name.lower()}"))

        self._picture.setFocus()
        self._with_all_lines(self._held_picture(), rescope)

    def _select(self, selection: Selection, introduction: str = "") -> None:
        self._selection, lines = selection, selection.chosen
        self._picture.select(lines)
        self._speech.stop()
        if self._image is not None:
            x, y = np.mean([line.quad for line in lines], axis=(0, 1)) / self._image.shape[1::-1]
            self._speech.tone(Tone(2 * x - 1, 1 - y))
        if introduction:
            self._speech.tell(introduction)
        if not self.translator(lines):
            page = Page(tuple(lines))
            self._speech.read([Passage(row, lines=its) for row, its in zip(narrate_page(page), page.rows, strict=True)])


def _middle(line: Line) -> Point:
    x, y = line.quad.mean(axis=0).tolist()
    return x, y
