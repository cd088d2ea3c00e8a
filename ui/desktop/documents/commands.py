"""The commands that start, open and save documents."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from reader.errors import ReaderError
from reader.library.intake import add_reading
from reader.library.store import Position
from reader.live.channel import Channel
from reader.live.document_channel import DocumentChannel
from reader.speech.queue import Priority
from reader.speech.sounds import Sound
from reader.speech.wording import phrase
from ui.desktop.dialogs import AfterDialog, present
from ui.desktop.documents.adding import Adding
from ui.desktop.documents.exporting import Exporting
from ui.desktop.documents.jumps import Jumps
from ui.desktop.documents.library_dialog import LibraryDialog
from ui.desktop.documents.shelf import Shelf
from ui.desktop.jobs import Courier
from ui.desktop.modes import Modes
from ui.desktop.reading import Reading
from ui.desktop.review import Review
from ui.desktop.settings import SettingsStore
from ui.desktop.speech import Speech
from ui.desktop.window import MainWindow


class Documents(Courier):
    def __init__(
        self, window: MainWindow, store: SettingsStore, speech: Speech, reading: Reading, review: Review, modes: Modes
    ) -> None:
        super().__init__(window)
        self._window, self._speech, self._reading, self._modes = window, speech, reading, modes
        self._store = store
        self.shelf, self.jumps = Shelf(window, speech), Jumps(window, speech, review)
        self.adding = Adding(window, self.shelf, reading.session, speech, review)
        self.exporting = Exporting(window, self.shelf, store, speech)
        reading.captured.connect(self.adding.capture)
        reading.documents_opened.connect(self._add_files)

    def document_mode(self) -> None:
        """Pages are added to the open document, if there is one."""
        self.shelf.show(self.shelf.document, self._window.document.position)
        self._modes.switch("document", DocumentChannel)
        if self.shelf.document:
            name = self.shelf.library.document(self.shelf.document).name
            key = self._store.values.spoken_keys["new_document"]
            self._speech.tell(phrase("document.adding_to", title=name, key=key), Priority.STATUS)

    def new_document(self) -> None:
        self.shelf.show(None)
        self._modes.switch("document", DocumentChannel)

    def open_library(self, words: str = "") -> None:
        present(LibraryDialog(self._window, self.shelf, self._speech, self._open, self._empty_bin, words))

    def save_reading(self) -> None:
        if not self._reading.presenter.last_page:
            raise ReaderError(phrase("review.empty"))
        library = self.shelf.library
        document = library.create()
        add_reading(library, document, *self._reading.presenter.last_page)
        self._open(document)
        self._speech.tell(phrase("code.saved", name=library.document(document).name))

    def cancel_work(self) -> bool:
        """Whether there was any."""
        return self.adding.cancel_work() | self.exporting.cancel_work()

    def close(self) -> None:
        with suppress(ReaderError):  # A full disk must not keep the program open.
            self.shelf.remember()
        self.exporting.close()

    def _open(self, document: int, words: str = "") -> None:
        self._modes.switch("library", lambda _: Channel(), is_told=False)
        page = self.shelf.library.search(words).get(document)
        self.shelf.show(document, Position(page, -1) if page else None)
        self.adding.finish_unread()
        if words:
            AfterDialog(self._window, lambda: self.jumps.find(words.split()[0]))

    def _add_files(self, paths: Sequence[Path]) -> None:
        def make_room() -> None:
            if not self._reading.is_capturing:
                self._modes.switch("library", lambda _: Channel(), is_told=False)
                self.shelf.show(None)

        self._speech.sound(Sound.WORKING)
        self.adding.add_files(paths, make_room)

    def _empty_bin(self) -> None:
        def job() -> None:  # It rewrites the whole file, which takes seconds.
            self.shelf.library.empty_bin()
            self.later(self._speech.tell, phrase("library.emptied"), Priority.STATUS)

        self.shelf.forget_undoing()
        self._reading.session.work(job)
