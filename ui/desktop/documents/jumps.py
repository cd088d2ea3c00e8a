"""The commands that jump through the text: by structure, to things of a kind, to a word, and from cell to cell."""

import re
from collections.abc import Callable
from functools import partial

from reader.documents.blocks import TABLE, Kind
from reader.documents.entities import PATTERNS
from reader.documents.tables import CELL_SEPARATOR
from reader.speech.units import Span, sentences
from reader.speech.wording import phrase
from ui.desktop.dialogs import ask
from ui.desktop.documents.pane import LABEL, Entry
from ui.desktop.review import Review
from ui.desktop.speech import Passage, Speech
from ui.desktop.window import MainWindow

TARGETS = "heading", "table", "page", "amount", "date", "phone", "address", "bookmark", "match"
WAYS = {"next": 1, "previous": -1}


class Jumps:
    def __init__(self, window: MainWindow, speech: Speech, review: Review) -> None:
        self._window, self._document, self._speech = window, window.document, speech
        self._review = review
        self._sought = ""
        self._column, self._column_for = 0, -1  # A blank cell has no place of its own, so the column is kept.
        self.handlers: dict[str, Callable[[], None]] = {
            **{f"{way}_{target}": partial(self.jump, target, step) for target in TARGETS for way, step in WAYS.items()},
            "cell_left": partial(self._move_cell, 0, -1),
            "cell_right": partial(self._move_cell, 0, 1),
            "cell_above": partial(self._move_cell, -1, 0),
            "cell_below": partial(self._move_cell, 1, 0),
            "find_in_text": lambda: ask(window, phrase("command.find_in_text"), self._sought, self.find),
        }

    def find(self, sought: str) -> None:
        """From the caret itself, and round from the top."""
        self._sought = sought
        spans, caret = self._spans("match"), self._window.pane.caret
        self._land("match", next((span for span in [*(s for s in spans if s[0] >= caret), *spans]), None))

    def jump(self, target: str, step: int) -> None:
        pane = self._window.pane
        caret = pane.paragraphs[-1][0] - step if pane.has_news else pane.caret  # Straight after a reading, it is meant.
        spans = self._spans(target)
        if target in PATTERNS and any(start == caret for start, _ in spans):  # Its sentence has been said whole.
            caret = self._sentence_round((caret, caret + 1))[step > 0] - (step > 0)
        self._land(target, next((span for span in spans[::step] if (span[0] - caret) * step > 0), None))

    def _spans(self, target: str) -> list[Span]:
        pane = self._window.pane
        if target in (*PATTERNS, "match"):
            words = r"\s+".join(map(re.escape, self._sought.split())) or "(?!)"
            pattern = PATTERNS.get(target) or re.compile(words, re.IGNORECASE)
            return [(pane.first + match.start(), pane.first + match.end()) for match in pattern.finditer(pane.text)]
        tests: dict[str, Callable[[Entry], bool]] = {
            "heading": lambda entry: entry.block.kind is Kind.HEADING,
            "table": lambda entry: entry.block.kind is Kind.FIRST_ROW,
            "page": lambda entry: entry.number == LABEL,
            "bookmark": lambda entry: entry.number in self._document.pages[entry.page_index].bookmarks,
        }
        places = zip(self._document.entries, pane.paragraphs, strict=True) if pane is self._document else ()
        return [span for entry, span in places if tests[target](entry)]

    def _land(self, target: str, span: Span | None) -> None:
        """Move there, and say its whole sentence: a sum means little without what it is for, or its warning."""
        pane = self._window.pane
        self._speech.stop()
        if not span:
            needs_document = pane is not self._document and target not in (*PATTERNS, "match")
            self._speech.tell(phrase("document.none" if needs_document else f"no_more.{target}"))
            return
        pane.move_caret(span[0])
        if target == "table":
            rows = self._table()
            self._speech.tell(
                phrase("table.size", rows=len(rows), columns=len(self._document.entries[rows[0]].block.cells))
            )
        sentence = self._sentence_round(span)
        self._review.recite([Passage(pane.text_of(sentence), sentence[0])])

    def _sentence_round(self, span: Span) -> Span:
        pane = self._window.pane
        paragraph = next(whole for whole in pane.paragraphs if whole[1] >= span[0])
        parts = [(paragraph[0] + start, paragraph[0] + end) for start, end in sentences(pane.text_of(paragraph))]
        touched = [part for part in parts if part[0] < span[1] and part[1] > span[0]]
        return touched[0][0], touched[-1][1]

    def _table(self) -> range:
        """The entries of the caret's table."""
        entries, first = self._document.entries, self._document.current
        if self._window.pane is not self._document or not entries or entries[first].block.kind not in TABLE:
            return range(0)
        while entries[first].block.kind is Kind.ROW:
            first -= 1
        after = (at for at in range(first + 1, len(entries)) if entries[at].block.kind is not Kind.ROW)
        return range(first, next(after, len(entries)))

    def _move_cell(self, down: int, across: int) -> None:
        pane, rows = self._document, self._table()
        self._speech.stop()
        if not rows:
            self._speech.tell(phrase("table.none"))
            return
        if pane.caret != self._column_for:
            cells = pane.entries[pane.current].block.cells
            starts = [(column, self._cell_start(pane.current, column)) for column, cell in enumerate(cells) if cell]
            self._column = max(column for column, start in starts if start <= pane.caret)
        row, column = pane.current + down, self._column + across
        first = pane.entries[rows[0]].block
        if row not in rows or column not in range(len(first.cells)):
            self._speech.tell(phrase("table.edge"))
            return
        pane.move_caret(self._cell_start(row, column))
        self._column, self._column_for = column, pane.caret
        cells = pane.entries[row].block.cells
        # Moving down changes the row, so its name is the header that is news.
        header = (
            (cells[0] if column else "") if down else first.cells[column] if row > rows[0] and first.is_headed else ""
        )
        self._review.recite([Passage(": ".join(filter(None, [header, cells[column] or phrase("table.blank")])))])

    def _cell_start(self, row: int, column: int) -> int:
        start, end = self._document.paragraphs[row]
        before = self._document.entries[row].block.shown_cells[:column]
        return min(end, start + sum(len(cell + CELL_SEPARATOR) for cell in before if cell))
