"""Adds captured pages and the pages of files to a document, on the reader's thread."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QElapsedTimer

from reader.documents.blocks import opening_of
from reader.documents.files import FilePage, OnBeginning, pages_in
from reader.errors import UnreadableFileError
from reader.geometry import Image
from reader.library.export.manuscript import page_label
from reader.library.intake import Outcome, add_capture, add_file_page, finish_page
from reader.live.session import Session
from reader.live.worker import explain
from reader.page import Page
from reader.speech.queue import Priority
from reader.speech.sounds import Sound
from reader.speech.wording import phrase
from ui.desktop.documents.shelf import Shelf
from ui.desktop.jobs import Courier
from ui.desktop.review import Review
from ui.desktop.speech import Passage, Speech
from ui.desktop.window import MainWindow

PROGRESS_MS = 30_000


class Adding(Courier):
    def __init__(self, window: MainWindow, shelf: Shelf, session: Session, speech: Speech, review: Review) -> None:
        super().__init__(window)
        self._window, self._shelf, self._session, self._speech, self._review = window, shelf, session, speech, review
        self._library = shelf.library
        self._waiting: list[tuple[int, FilePage]] = []  # With the document of each. The first is being read.
        self._done = 0
        self._since_progress = QElapsedTimer()
        # What has been said of a first page that is still being read. None once the user has stopped it.
        self._said: list[str] | None = None
        speech.silenced.connect(self._hold_tongue)
        shelf.changed.connect(self._drop_deleted)

    def capture(self, image: Image, is_forced: bool = False) -> None:
        on_beginning, document = self._on_beginning(), self._document()
        self._speech.sound(Sound.CAPTURE)

        def job() -> None:
            outcome = add_capture(self._library, document, self._session.reader, image, on_beginning, is_forced)
            self.later(self._captured, document, outcome)

        self._session.work(job)

    def add_files(self, paths: Sequence[Path], make_room: Callable[[], None]) -> None:
        """`make_room` is called first, if the files turn out to have any pages."""

        def job() -> None:
            pages = list(pages_in(paths, lambda error: self._complain(str(error))))
            self.later(self._queue, pages, make_room)

        self._session.work(job)

    def finish_unread(self) -> None:
        """Read the open document's pages that were saved just before the program was last stopped."""
        document, unread = self._shelf.document, [page.id for page in self._window.document.pages if not page.content]

        def show() -> None:
            if self._shelf.document == document:
                self._shelf.show(document)

        def job() -> None:
            for page in unread:
                finish_page(self._library, self._session.reader, page)
            self.later(show)

        if unread:
            self._session.work(job)

    def cancel_work(self) -> bool:
        """Whether there was any. The page that is being read is finished and kept."""
        del self._waiting[1:]
        return bool(self._waiting)

    @property
    def progress(self) -> str:
        total = self._done + len(self._waiting)
        return phrase("document.progress", done=self._done, total=total) if self._waiting else ""

    def _complain(self, message: str) -> None:
        self.later(self._speech.tell, message, Priority.ERROR)

    def _document(self) -> int:
        self._shelf.document = self._shelf.document or self._library.create()
        return self._shelf.document

    def _on_beginning(self) -> OnBeginning:
        """The first page's opening is said while the rest of it is read."""
        if self._window.document.pages or self._said is not None:
            return None
        self._said = []
        return lambda rows: self.later(self._begin, rows)

    def _hold_tongue(self) -> None:
        self._said = None

    def _drop_deleted(self) -> None:
        kept = {document.id for document in self._library.documents()}
        self._waiting[1:] = [(document, page) for document, page in self._waiting[1:] if document in kept]

    def _begin(self, rows: Page) -> None:
        if self._said is not None and (
            new := [block.text for block in opening_of(rows) if block.text not in self._said]
        ):
            self._said += new
            self._review.recite([Passage(text) for text in new])

    def _queue(self, pages: list[FilePage], make_room: Callable[[], None]) -> None:
        if not pages:
            return
        make_room()
        was_idle, document = not self._waiting, self._document()
        self._waiting += [(document, page) for page in pages]
        self._speech.tell(phrase("document.adding", count=len(pages)), Priority.STATUS)
        if was_idle:
            self._done = 0
            self._since_progress.start()
            self._read_next()

    def _read_next(self) -> None:
        """One job for each page, so that a key that asks for a reading need not wait for the book."""
        (document, source), on_beginning = self._waiting[0], self._on_beginning()

        def job() -> None:
            outcome, can_go_on = Outcome(None), True
            try:
                outcome = add_file_page(self._library, document, self._session.reader, source, on_beginning)
            except Exception as error:
                self._complain(explain(error))
                can_go_on = isinstance(error, UnreadableFileError)  # A full disk would fail every other page too.
            self.later(self._page_read, document, outcome, can_go_on)

        self._session.work(job)

    def _page_read(self, document: int, outcome: Outcome, can_go_on: bool) -> None:
        del self._waiting[: 1 if can_go_on else None]
        self._done += bool(outcome.page)
        self._window.show_progress(self._done, self._done + len(self._waiting))
        if not self._waiting:
            self._speech.sound(Sound.DONE)
            self._speech.tell(phrase("document.added", count=self._done), Priority.STATUS)
        else:
            self._read_next()
            if self._since_progress.hasExpired(PROGRESS_MS):
                self._since_progress.start()
                self._speech.tell(self.progress, Priority.STATUS)
        if outcome.page and outcome.page.content and outcome.page.content.faults and self._said is not None:
            self._speech.tell(page_label(1, outcome.page.content), Priority.STATUS)  # Reading starts after this label.
        self._show(document, outcome)

    def _captured(self, document: int, outcome: Outcome) -> None:
        if outcome.note:
            self._speech.tell(phrase(f"page.{outcome.note}_note"), Priority.STATUS)
        if outcome.page and outcome.page.content:
            count = self._library.document(document).page_count
            self._speech.tell(page_label(count, outcome.page.content), Priority.STATUS)
        self._show(document, outcome)

    def _show(self, document: int, outcome: Outcome) -> None:
        pane = self._window.document
        if not outcome.page or document != self._shelf.document or outcome.page.id in {page.id for page in pane.pages}:
            return
        if outcome.note == "replaces":
            self._shelf.show(document, pane.position)
            return
        pane.add_page(outcome.page)
        if len(pane.pages) == 1:
            self._shelf.label()
        said, self._said = self._said, None
        if said is not None and self._window.pane is pane:
            ends = (
                end for entry, (_, end) in zip(pane.entries, pane.paragraphs, strict=True) if entry.block.text in said
            )
            self._review.read_on(max(ends, default=pane.paragraphs[0][1]))
        else:
            self._review.go_on()
