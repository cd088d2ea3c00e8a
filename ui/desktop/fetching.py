"""Downloads one model at a time, with the user's consent, and tells how far it has got."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QElapsedTimer

from reader.errors import ReaderError, TranslationError
from reader.language.hub import Progress, require
from reader.live.worker import Worker
from reader.speech.queue import Priority
from reader.speech.wording import phrase
from ui.desktop.dialogs import ask
from ui.desktop.jobs import Jobs
from ui.desktop.speech import Speech
from ui.desktop.window import MainWindow

PROGRESS_MS = 15_000


class Fetching:
    def __init__(self, window: MainWindow, speech: Speech) -> None:
        self._window, self._speech = window, speech
        self._jobs, self._since_told = Jobs(window, speech, Worker("download").do), QElapsedTimer()
        self._is_wanted = False

    def offer(self, question: str, name: str, install: Callable[[str, Progress], None], done: str) -> None:
        require("ctranslate2", "transformers")
        if self._is_wanted:
            raise ReaderError(phrase("translation.fetching"))
        ask(self._window, question, name, partial(self._fetch, install, done))

    def cancel(self) -> bool:
        """Whether there was anything to cancel."""
        was_wanted, self._is_wanted = self._is_wanted, False
        return was_wanted

    def _fetch(self, install: Callable[[str, Progress], None], done: str, name: str) -> None:
        def job() -> None:
            try:
                install(name, self._on_progress)
            finally:
                self._is_wanted = False
                self._jobs.later(self._window.show_progress, 0, 0)

        if name:
            self._is_wanted = True
            self._since_told.start()
            self._speech.tell(phrase("translation.fetching"))
            self._jobs.run(job, lambda _: self._speech.tell(done, Priority.STATUS))

    def _on_progress(self, done: int, total: int) -> None:
        """On the download's thread."""
        if not self._is_wanted:
            raise TranslationError(phrase("translation.cancelled"))
        self._jobs.later(self._show, done >> 20, total >> 20)

    def _show(self, done: int, total: int) -> None:
        self._window.show_progress(done, total)
        if self._since_told.hasExpired(PROGRESS_MS):
            self._since_told.start()
            self._speech.tell(phrase("translation.progress", done=done, total=total), Priority.STATUS)
