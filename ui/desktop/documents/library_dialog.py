"""The list of saved documents."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QGridLayout, QLineEdit, QListWidget, QPushButton, QVBoxLayout, QWidget

from reader.library.store import Document
from reader.speech.wording import phrase
from ui.desktop.dialogs import Dialog, ask, keyed_button
from ui.desktop.documents.shelf import Shelf
from ui.desktop.speech import Speech


class LibraryDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        shelf: Shelf,
        speech: Speech,
        on_open: Callable[[int, str], None],
        on_empty: Callable[[], None],
        words: str = "",
    ) -> None:
        content, opener = QWidget(), QPushButton(phrase("library.open"))
        super().__init__(parent, phrase("command.open_library"), content, opener)
        self._shelf, self._library, self._speech = shelf, shelf.library, speech
        self._on_open, self._on_empty = on_open, on_empty
        self._documents: list[Document] = []
        self._list, self._search = QListWidget(), QLineEdit(words, placeholderText=phrase("library.search"))
        self._list.setAccessibleName(phrase("library.documents"))
        self._search.setAccessibleName(phrase("library.search"))
        column, grid = QVBoxLayout(content), QGridLayout()
        column.addWidget(self._list)
        column.addWidget(self._search)
        column.addLayout(grid)
        actions: dict[str, tuple[Callable[[], None], str]] = {
            "rename": (self._rename, "F2"),
            "move_up": (partial(self._move, -1), "Ctrl+Up"),
            "move_down": (partial(self._move, 1), "Ctrl+Down"),
            "delete": (self._delete, "Del"),
            "undo": (shelf.undo, "Ctrl+Z"),
            "empty_bin": (self._empty_bin, ""),
        }
        for number, (name, (action, key)) in enumerate(actions.items()):
            grid.addWidget(keyed_button(phrase(f"library.{name}"), action, key), *divmod(number, 3))
        opener.setDefault(True)
        opener.clicked.connect(self._open)
        self._list.itemDoubleClicked.connect(self._open)
        self._search.textChanged.connect(self._fill)
        shelf.changed.connect(self._fill)
        self._fill()
        self._list.setFocus()

    @property
    def _chosen(self) -> list[Document]:
        """One document or none."""
        return self._documents[self._list.currentRow() :][:1]

    def _fill(self) -> None:
        chosen, words = [document.id for document in self._chosen], self._search.text().strip()
        hits, filled = self._library.search(words), (d for d in self._library.documents() if d.page_count)
        self._documents = [d for d in filled if d.id in hits or words.casefold() in d.name.casefold()]
        self._list.clear()
        entries = [phrase("library.entry", title=d.name, count=d.page_count) for d in self._documents]
        self._list.addItems(entries or [phrase("library.nothing")])
        self._list.setCurrentRow(next((row for row, d in enumerate(self._documents) if d.id in chosen), 0))

    def _open(self) -> None:
        words = self._search.text().strip()
        if self._search.hasFocus():
            self._list.setFocus()
            return
        for document in self._chosen:
            self.accept()
            self._on_open(document.id, words if document.id in self._library.search(words) else "")

    def _rename(self) -> None:
        def rename(document: Document, title: str) -> None:
            if title:
                do, undo = (partial(self._library.rename, document.id, each) for each in (title, document.title))
                self._shelf.change(phrase("library.renamed", title=title), do, undo)

        for document in self._chosen:
            ask(self, phrase("library.rename"), document.name, partial(rename, document))

    def _move(self, step: int) -> None:
        row = self._list.currentRow() + step
        if row not in range(len(self._documents)):
            self._speech.tell(phrase("table.edge"))
            return
        swap = partial(self._library.swap, "documents", self._chosen[0].id, self._documents[row].id)
        self._shelf.change(phrase("library.moved", number=row + 1), swap, swap)

    def _delete(self) -> None:
        for document in self._chosen:
            self._shelf.delete("documents", document.id, phrase("library.deleted"))

    def _empty_bin(self) -> None:
        def confirm(answer: str) -> None:
            if answer.casefold() == phrase("library.yes"):
                self._on_empty()
            else:
                self._speech.tell(phrase("keys.unchanged"))

        ask(self, phrase("library.confirm", yes=phrase("library.yes")), "", confirm)
