"""A saved document as text to move through: a paragraph for each block, and one to label each page."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from PySide6.QtGui import QFocusEvent, QTextCursor

from reader.documents.blocks import FURNITURE, Block, Kind
from reader.documents.content import Content
from reader.library.export.manuscript import page_label
from reader.library.store import Position, StoredPage
from reader.speech.units import Span
from reader.speech.wording import phrase
from ui.desktop.text_pane import TextPane

LABEL = -1  # As a block's number.


@dataclass(frozen=True)
class Entry:
    page_index: int
    number: int  # Of the block, within its page.
    block: Block


class DocumentPane(TextPane):
    is_trimmed = False

    def __init__(self) -> None:
        super().__init__()
        self.title = ""
        self.pages: list[StoredPage] = []
        self.entries: list[Entry] = []  # One for each of `paragraphs`.

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.setAccessibleName(self.title)

    def load(self, pages: Sequence[StoredPage], at: Position) -> None:
        self.clear()
        self.text, self.paragraphs, self.entries, self.pages = "", [], [], []
        batch = QTextCursor(self.document())
        batch.beginEditBlock()  # Laid out once, at the end.
        for page in pages:
            self.add_page(page)
        batch.endEditBlock()
        self.go_to(at)

    def add_page(self, page: StoredPage) -> None:
        content = page.content or Content(faults=("unread",))
        label = Block(Kind.CAPTION if content.faults else Kind.PAGE_NUMBER, (page_label(len(self.pages) + 1, content),))
        for number, block in enumerate([label, *content.blocks], LABEL):
            if number == LABEL or block.kind is not Kind.PAGE_NUMBER:  # The printed number is in the label.
                self.add([block.text])
                self.entries.append(Entry(len(self.pages), number, block))
        self.pages.append(page)
        self.has_news = False

    @property
    def current(self) -> int:
        """The index of the caret's entry."""
        return self._index_at(self.caret)

    def page_text_at(self, place: int | None) -> str | None:
        """Or at the caret. None on a page's label, which is in the program's own words."""
        if not self.entries:
            return ""
        entry = self.entries[self.current if place is None else self._index_at(place)]
        content = self.pages[entry.page_index].content
        return None if place is not None and entry.number == LABEL else content.text if content else ""

    def _index_at(self, place: int) -> int:
        return max(0, bisect_right(self.paragraphs, place, key=lambda span: span[0]) - 1)

    @property
    def position(self) -> Position:
        if not self.entries:
            return Position()
        entry = self.entries[self.current]
        return Position(self.pages[entry.page_index].id, entry.number, self.caret - self.paragraphs[self.current][0])

    def go_to(self, at: Position) -> None:
        places = zip(self.entries, self.paragraphs, strict=True)
        found = (
            span for entry, span in places if self.pages[entry.page_index].id == at.page and entry.number >= at.block
        )
        start, end = next(found, (0, 0))
        self.move_caret(min(start + at.character, end))

    def reading_on(self, start: int) -> Iterator[Span]:
        for entry, span in zip(self.entries, self.paragraphs, strict=True):
            if span[1] > start and entry.block.kind not in FURNITURE:
                yield max(span[0], start), span[1]

    def describe_position(self) -> str:
        if not self.entries:
            return phrase("review.empty")
        page = self.entries[self.current].page_index + 1
        return phrase("document.position", title=self.title, page=page, pages=len(self.pages))
