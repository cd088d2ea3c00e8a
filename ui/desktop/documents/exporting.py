"""Exports the open document, on a thread of its own."""

import re
import threading
import time
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog

from reader.errors import ReaderError
from reader.library.export import FORMATS, export
from reader.library.export.manuscript import Manuscript
from reader.library.store import StoredPage
from reader.live.worker import Worker
from reader.speech.queue import Priority
from reader.speech.renderer import Request
from reader.speech.wording import interface_language, phrase
from ui.desktop.dialogs import file_dialog, present
from ui.desktop.documents.adding import PROGRESS_MS
from ui.desktop.documents.shelf import Shelf
from ui.desktop.jobs import Courier
from ui.desktop.settings import SettingsStore, SpeechMode
from ui.desktop.speech import Speech
from ui.desktop.window import MainWindow


class Exporting(Courier):
    def __init__(self, window: MainWindow, shelf: Shelf, store: SettingsStore, speech: Speech) -> None:
        super().__init__(window)
        self._window, self._shelf, self._store, self._speech = window, shelf, store, speech
        self._worker = Worker("export", lambda message: self.later(self._speech.tell, message, Priority.ERROR))
        self._running = threading.Event()

    def export_document(self) -> None:
        if not (document := self._shelf.document):
            raise ReaderError(phrase("document.none"))
        dialog = file_dialog(self._window, phrase("command.export_document"), self._speech.mode is SpeechMode.APP)
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setNameFilters([f"{phrase(f'export.{suffix[1:]}')} (*{suffix})" for suffix in FORMATS])
        dialog.setDefaultSuffix(next(iter(FORMATS)))
        dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(chosen.rpartition("*")[2].rstrip(")")))
        dialog.selectFile(" ".join(re.findall(r"\w+", self._shelf.library.document(document).name)))
        dialog.fileSelected.connect(lambda name: self.start(document, Path(name)))
        present(dialog)

    def start(self, document: int, path: Path) -> None:
        chosen = self._store.values
        voice = Request("", "", chosen.text_language, interface_language(), chosen.voice, chosen.rate, chosen.pitch)
        manuscript = Manuscript(self._shelf.library, document, chosen.text_language, voice, self._progress)
        self._worker.do(partial(self._export, manuscript, path))

    def cancel_work(self) -> bool:
        was_running = self._running.is_set()
        self._running.clear()
        return was_running

    def close(self) -> None:
        self.cancel_work()
        self._worker.finish(0.3)

    def _export(self, manuscript: Manuscript, path: Path) -> None:
        self._running.set()
        try:
            export(manuscript, path)
        finally:
            self._running.clear()
            self.later(self._window.show_progress, 0, 0)
        self.later(self._speech.tell, phrase("export.done", name=path.name), Priority.STATUS)

    def _progress(self, pages: Sequence[StoredPage]) -> Iterator[StoredPage]:
        told = time.monotonic()
        for done, page in enumerate(pages):
            self.later(self._window.show_progress, done, len(pages))
            if time.monotonic() - told > PROGRESS_MS / 1000:
                told = time.monotonic()
                self.later(self._speech.tell, phrase("document.progress", done=done, total=len(pages)), Priority.STATUS)
            yield page
            if not self._running.is_set():
                raise ReaderError(phrase("export.cancelled"))
