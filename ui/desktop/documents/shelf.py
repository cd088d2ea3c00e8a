"""The open document: showing it, keeping its place, changing it and undoing changes."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from reader.documents.blocks import TABLE
from reader.documents.content import Content
from reader.documents.tables import CELL_SEPARATOR
from reader.errors import ReaderError
from reader.library.store import Library, Position, Table
from reader.speech.wording import phrase
from ui.desktop.dialogs import ask
from ui.desktop.documents.pane import LABEL
from ui.desktop.speech import Speech
from ui.desktop.window import MainWindow

REMEMBER_MS = 2000


class Shelf(QObject):
    changed = Signal()  # The list of documents may be different.

    def __init__(self, window: MainWindow, speech: Speech) -> None:
        super().__init__(window)
        self._window, self._pane, self._speech = window, window.document, speech
        self.library = Library()
        self.document: int | None = None
        self._deleted: int | None = None  # Open when it was deleted, so an undo opens it again.
        self._remembered: tuple[int, Position] | None = None
        self._undoing: list[tuple[str, Callable[[], None]]] = []
        self._moved = QTimer(self, singleShot=True, interval=REMEMBER_MS)
        self._moved.timeout.connect(self.remember)
        self._pane.cursorPositionChanged.connect(lambda: self._moved.isActive() or self._moved.start())

    def show(self, document: int | None, at: Position | None = None) -> None:
        """With None, an empty document that is made when it gets a page."""
        self.remember()
        self.document, self._deleted = document, None
        self._speech.stop_reading()
        self._reload(at or (self.library.document(document).position if document else Position()))
        self._window.show_pane(self._pane)

    def remember(self) -> None:
        self._moved.stop()
        if self.document and self._remembered != (self.document, self._pane.position):
            self._remembered = self.document, self._pane.position
            self.library.remember(*self._remembered)

    def label(self) -> None:
        self._pane.title = (
            self.library.document(self.document).name if self.document else phrase("command.new_document")
        )
        # A new name would be announced over the reading.
        if not self._pane.hasFocus() or not self._pane.accessibleName():
            self._pane.setAccessibleName(self._pane.title)

    def toggle_bookmark(self) -> None:
        at = self._place()
        index = self._pane.entries[self._pane.current].page_index
        page = self._pane.pages[index]
        self.library.set_bookmark(at, at.block not in page.bookmarks)
        self._pane.pages[index] = replace(page, bookmarks=page.bookmarks ^ {at.block})
        self._speech.tell(phrase("document.unmarked" if at.block in page.bookmarks else "document.marked"))

    def correct_paragraph(self) -> None:
        at = self._place()
        entry = self._pane.entries[self._pane.current]
        if entry.number == LABEL:
            raise ReaderError(phrase("document.is_label"))
        ask(
            self._window,
            phrase("command.correct_text"),
            CELL_SEPARATOR.join(entry.block.cells),
            partial(self._correct, at),
        )

    def replace_contents(self, done: str, contents: Mapping[int, Content]) -> None:
        """By page, as one change. A page that has been corrected meanwhile is left alone."""
        old = {p.id: p.content for p in self._pane.pages if p.id in contents and p.content and p.content.is_doubtful}

        def put(chosen: Mapping[int, Content]) -> None:
            for page in old:
                self.library.set_content(page, chosen[page])

        self.change(done, partial(put, contents), partial(put, old)) if old else self._speech.tell(done)

    def move_page_up(self) -> None:
        self._move_page(-1)

    def move_page_down(self) -> None:
        self._move_page(1)

    def delete_page(self) -> None:
        self.delete("pages", self._place().page, phrase("document.page_deleted"))

    def delete(self, table: Table, number: int, done: str) -> None:
        self.change(done, *(partial(self.library.set_binned, table, number, state) for state in (True, False)))

    def change(self, done: str, do: Callable[[], None], undo: Callable[[], None]) -> None:
        do()
        self._undoing.append((done, undo))
        self._refresh()
        self._speech.tell(done)

    def undo(self) -> None:
        # Documents that were deleted in an earlier run come back too, until the bin is emptied.
        binned = [] if self._undoing or not self.library.path.exists() else self.library.binned_documents()
        earlier = [(phrase("library.deleted"), partial(self.library.set_binned, "documents", n, False)) for n in binned]
        if not self._undoing and not earlier:
            self._speech.tell(phrase("document.nothing_to_undo"))
            return
        done, undo = (self._undoing or earlier)[-1]
        undo()
        del self._undoing[-1:]
        self._refresh()
        self._speech.tell(phrase("document.undone", done=done))

    def forget_undoing(self) -> None:
        self._undoing.clear()

    def _correct(self, at: Position, text: str) -> None:
        old = next(page.content for page in self._pane.pages if page.id == at.page)
        if not old or not text:
            raise ReaderError(phrase("keys.unchanged"))
        block = old.blocks[at.block]
        cells = tuple(cell.strip() for cell in text.split(CELL_SEPARATOR.strip())) if block.kind in TABLE else (text,)
        if len(cells) != len(block.cells) or not any(cells):
            raise ReaderError(phrase("table.cells", count=len(block.cells)))
        new = replace(
            old,
            is_corrected=True,
            blocks=(*old.blocks[: at.block], replace(block, cells=cells), *old.blocks[at.block + 1 :]),
        )
        self.change(phrase("document.corrected"), *(partial(self.library.set_content, at.page, c) for c in (new, old)))

    def _move_page(self, step: int) -> None:
        page, index = self._place().page, self._pane.entries[self._pane.current].page_index + step
        if index not in range(len(self._pane.pages)):
            raise ReaderError(phrase("review.end" if step > 0 else "review.start"))
        swap = partial(self.library.swap, "pages", page, self._pane.pages[index].id)
        self.change(phrase("document.page_moved", number=index + 1), swap, swap)

    def _place(self) -> Position:
        if self._window.pane is not self._pane or not self._pane.entries:
            raise ReaderError(phrase("document.none"))
        return self._pane.position

    def _refresh(self) -> None:
        wanted, kept = self.document or self._deleted, {document.id for document in self.library.documents()}
        self.document, self._deleted = (wanted, None) if wanted in kept else (None, wanted)
        self._speech.stop_reading()
        self._reload(self._pane.position)
        self.changed.emit()

    def _reload(self, at: Position) -> None:
        self._pane.load(self.library.pages(self.document) if self.document else [], at)
        self.label()
