"""Puts a reading into the pane and says it, and remembers the last one."""

import time
from dataclasses import replace
from itertools import takewhile

from reader.codes.products import Products
from reader.errors import ReaderError
from reader.geometry import Image
from reader.page import Code, Line, Page
from reader.speech.narration import narrate_page
from reader.speech.queue import Priority
from reader.speech.sounds import Sound
from reader.speech.wording import phrase
from ui.desktop.speech import Passage, Speech
from ui.desktop.window import MainWindow

SAME_READING = 0.8  # Seconds. The lines of one sign may be settled a few frames apart.


class Presenter:
    def __init__(self, window: MainWindow, speech: Speech) -> None:
        self._window, self._pane, self._speech = window, window.readings, speech
        self.products = Products()
        self.last_code: Code | None = None
        self.last_page: tuple[Image, Page] | None = None  # In memory only, until the user saves it.
        self._last: list[Passage] = []
        self._begun: list[Line] = []  # Of a page that is still being read.
        self._continues_until = 0.0

    def begin(self, rows: Page) -> None:
        """Say a long page's first lines early. Pieces side by side wait: their order depends on what they say."""
        prose = takewhile(lambda row: len(row) == 1 and not row[0].text[-1].isdigit(), rows.rows)
        if new := self._not_begun([line for [line] in prose]):
            self._say(Page(new), is_live=False, continues=bool(self._begun))
            self._begun += new

    def present(self, page: Page, is_live: bool) -> None:
        for notice in page.notices or ([] if page.lines or page.codes else [phrase("status.no_text")]):
            self._speech.tell(notice, Priority.STATUS)
        is_same = is_live and not page.codes and time.monotonic() < self._continues_until
        rest = replace(page, lines=self._not_begun(list(page.lines)))
        if rest.lines or rest.codes:
            self._say(rest, is_live, is_same or bool(self._begun))
        self._begun, self._continues_until = [], time.monotonic() + SAME_READING if is_live else 0
        self.last_code = page.codes[-1] if page.codes else self.last_code
        if (sight := self._window.picture.sight) and (page.lines or page.codes):
            earlier = self.last_page[1].lines if is_same and self.last_page else ()
            self.last_page = sight.image, replace(page, lines=(*earlier, *page.lines))

    def end_reading(self) -> None:
        self._begun, self._continues_until = [], 0

    def repeat(self) -> None:
        self._speech.stop()
        is_shown = self._window.pane is self._pane
        if self._last:
            self._speech.read([Passage(last.text, last.start if is_shown else None, last.lines) for last in self._last])
        else:
            self._speech.tell(phrase("review.empty"))

    def _not_begun(self, lines: list[Line]) -> tuple[Line, ...]:
        places = {line.place for line in self._begun}
        return tuple(line for line in lines if line.place not in places)

    def _say(self, page: Page, is_live: bool, continues: bool) -> None:
        rows = narrate_page(page, self._name_of)
        places = self._pane.add(rows, continues)
        passages = [
            Passage(*parts, is_live) for parts in zip(rows, places, [*page.rows, *[()] * len(page.codes)], strict=True)
        ]
        self._last = self._last + passages if continues else passages
        if not self._speech.is_busy and not continues:
            self._speech.sound(Sound.TEXT_IN_VIEW if is_live else Sound.DONE)
        self._window.show_pane(self._pane)
        self._pane.reveal(self._pane.paragraphs[-1])
        self._speech.read(passages)

    def _name_of(self, code: Code) -> str | None:
        try:
            return self.products.name_of(code)
        except ReaderError as error:
            self._speech.tell(str(error), Priority.ERROR)
            return None
