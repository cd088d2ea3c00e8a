"""Puts a reading into the pane and says it, and remembers the last few."""

import time
from collections import deque
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import takewhile

from reader.codes.products import Products
from reader.errors import ReaderError
from reader.geometry import Image
from reader.page import Code, Line, Page
from reader.speech.narration import narrate_line, narrate_page
from reader.speech.queue import Priority
from reader.speech.sounds import Sound
from reader.speech.wording import phrase
from ui.desktop.speech import Passage, Speech
from ui.desktop.window import MainWindow

SAME_READING = 0.8  # Seconds. The lines of one sign may be settled a few frames apart.
CORRECTABLE = 4  # Readings whose pictures are kept in memory, to be taught from.


@dataclass(frozen=True)
class Row:
    """A row of the pane: printed lines, or their translation."""

    text: str
    lines: Sequence[Line] = ()
    language: str = ""

    def passage(self, start: int | None = None, is_live: bool = False) -> Passage:
        return Passage(self.text, start, self.lines, is_live, language=self.language)


class Presenter:
    def __init__(self, window: MainWindow, speech: Speech) -> None:
        self._window, self._pane, self._speech = window, window.readings, speech
        self.products = Products()
        self.translator: Callable[[Page, Callable[[list[Row]], None]], None] | None = None
        self.last_code: Code | None = None
        self.last_page: tuple[Image, Page] | None = None  # In memory only, until the user saves it.
        self.corrected: dict[Line, Line] = {}
        self._last: list[Passage] = []
        self._begun: list[Line] = []  # Of a page that is still being read.
        self._continues_until = 0.0
        self._awaited: set[Line] = set()  # Being translated, and still wanted.
        self._pictured: deque[tuple[Image, Sequence[Line]]] = deque(maxlen=CORRECTABLE)
        self._spans: dict[Line, tuple[int, int]] = {}  # Of those lines, in the pane.

    def begin(self, rows: Page) -> None:
        """Say a long page's first lines early. Pieces side by side wait: their order depends on what they say."""
        prose = takewhile(lambda row: len(row) == 1 and not row[0].text[-1].isdigit(), rows.rows)
        if not self.translator and (new := self._not_begun([line for [line] in prose])):
            self._say_page(Page(new), is_live=False, continues=bool(self._begun))
            self._begun += new

    def present(self, page: Page, is_live: bool = False, image: Image | None = None) -> None:
        for notice in page.notices or ([] if page.lines or page.codes else [phrase("status.no_text")]):
            self._speech.tell(notice, Priority.STATUS)
        is_same = is_live and not page.codes and time.monotonic() < self._continues_until
        rest = replace(page, lines=self._not_begun(list(page.lines)))
        if image is not None and (page.lines or page.codes):
            earlier = self.last_page[1].lines if is_same and self.last_page else ()
            self.last_page = image, replace(page, lines=(*earlier, *page.lines))
            self._pictured.append((image, (*self._begun, *rest.lines)))
            self._spans = {
                line: self._spans[line] for _, kept in self._pictured for line in kept if line in self._spans
            }
        if rest.lines or rest.codes:
            self._say_page(rest, is_live, is_same or bool(self._begun))
        self._begun, self._continues_until = [], time.monotonic() + SAME_READING if is_live else 0
        self.last_code = page.codes[-1] if page.codes else self.last_code

    def end_reading(self, stale: Collection[Line] | None = None) -> None:
        """What comes next is a new paragraph. Those lines, or else all, are no longer awaited from the translator."""
        self._begun, self._continues_until = [], 0
        self._awaited -= self._awaited if stale is None else set(stale)

    def repeat(self) -> None:
        self._speech.stop()
        is_shown = self._window.pane is self._pane
        if self._last:
            self._speech.read(
                [replace(last, start=last.start if is_shown else None, is_live=False) for last in self._last]
            )
        else:
            self._speech.tell(phrase("review.empty"))

    def say(self, rows: Sequence[Row], is_live: bool = False, continues: bool = False) -> None:
        places = self._pane.add([row.text for row in rows], continues)
        passages = [row.passage(place, is_live) for row, place in zip(rows, places, strict=True)]
        for row, start in zip(rows, places, strict=True):
            for line in () if row.language else row.lines:
                self._spans[line] = start, (end := start + len(narrate_line(line)))
                start = end + 1
        self._last = self._last + passages if continues else passages
        if not self._speech.is_busy and not continues:
            self._speech.sound(Sound.TEXT_IN_VIEW if is_live else Sound.DONE)
        self._window.show_pane(self._pane)
        self._pane.reveal(self._pane.paragraphs[-1])
        self._speech.read(passages)

    def line_at_caret(self) -> tuple[Image, Line]:
        """With the picture that it was read from. Straight after a reading, its first line is the one meant."""
        if self._pane.has_news:
            self._pane.move_caret(self._pane.paragraphs[-1][0])
        for image, lines in self._pictured:
            for line in lines:
                if line in self._spans and self._spans[line][0] <= self._pane.caret <= self._spans[line][1]:
                    return image, line
        raise ReaderError(phrase("profile.no_line"))

    def correct(self, line: Line, text: str) -> None:
        if not (old := self._spans.get(line)):
            return
        self._speech.stop_reading()
        self.corrected[line] = right = replace(line, text=text, sure=True)
        if self.last_page:
            image, page = self.last_page
            self.last_page = (
                image,
                replace(page, lines=tuple(right if each.quad is line.quad else each for each in page.lines)),
            )
        moved = self._pane.rewrite(old, narrate_line(right))
        self._spans = {each: (moved(start), moved(end)) for each, (start, end) in self._spans.items()}
        starts = [moved(last.start or 0) for last in self._last]
        self._last = [
            Passage(self._pane.row_from(start), start) if line in last.lines else replace(last, start=start)
            for last, start in zip(self._last, starts, strict=True)
        ]

    def _not_begun(self, lines: list[Line]) -> tuple[Line, ...]:
        places = {line.place for line in self._begun}
        return tuple(line for line in lines if line.place not in places)

    def _say_page(self, page: Page, is_live: bool, continues: bool) -> None:
        texts = narrate_page(page, self._name_of)
        rows = [Row(*parts) for parts in zip(texts, [*page.rows, *[()] * len(page.codes)], strict=True)]
        if self.translator and page.lines:
            self._awaited.update(page.lines)
            self.translator(page, partial(self._say_translated, rows[len(page.rows) :], is_live, continues))
        else:
            self.say(rows, is_live, continues)

    def _say_translated(self, codes: list[Row], is_live: bool, continues: bool, rows: list[Row]) -> None:
        wanted = [row for row in rows if self._awaited.issuperset(row.lines)]
        self._awaited -= {line for row in rows for line in row.lines}
        if wanted:
            self.say(wanted + codes, is_live, continues and bool(self._pane.paragraphs))

    def _name_of(self, code: Code) -> str | None:
        try:
            return self.products.name_of(code)
        except ReaderError as error:
            self._speech.tell(str(error), Priority.ERROR)
            return None
