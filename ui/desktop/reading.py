"""Turns the session's events into speech and text, and holds the commands that ask for a reading."""

import time
from collections import deque
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QFileDialog

import resources
from reader.capture.sources import VIDEO_SUFFIXES, is_video
from reader.codes.products import Products
from reader.errors import ReaderError
from reader.live.events import Answer, Ended, Event, Failure, Hint, Sight, Status, Told, Tone, Withdrawn
from reader.live.session import Picture, Session
from reader.page import Code, Page
from reader.speech.narration import narrate_page
from reader.speech.queue import Priority
from reader.speech.sounds import Sound
from reader.speech.wording import phrase
from ui.desktop.camera import DELIVERING, CameraControl
from ui.desktop.dialogs import present
from ui.desktop.hush import Hush
from ui.desktop.settings import SettingsStore, SpeechMode
from ui.desktop.speech import Passage, Speech
from ui.desktop.window import MainWindow

PICTURE_SUFFIXES = (".bmp", ".gif", ".jpeg", ".jpg", ".png", ".tif", ".tiff", ".webp")
PICTURE_MS = 50  # Twenty pictures a second look live, at two thirds of the cost of thirty.
WORKING_MS = 1000
SAME_READING = 0.8  # Seconds. The lines of one sign may be settled a few frames apart.


class Reading(QObject):
    _event = Signal(object)

    def __init__(self, window: MainWindow, store: SettingsStore, speech: Speech, hush: Hush) -> None:
        super().__init__()
        self._window, self._store, self._speech, self._hush = window, store, speech, hush
        self._sights: deque[Sight] = deque(maxlen=1)  # So that frames never queue up behind a busy window.
        self._last: list[Passage] = []
        self.products = Products()
        self.last_code: Code | None = None
        self._awaited = 0
        self._continues_until = 0.0
        self.session = Session(self._listen)
        self.camera = CameraControl(window, self.session, store, speech)
        self._event.connect(self._handle, Qt.ConnectionType.QueuedConnection)
        self._refresh = QTimer(self, interval=PICTURE_MS)
        self._refresh.timeout.connect(self._show_newest)
        self._refresh.start()
        self._working = QTimer(self, interval=WORKING_MS)
        self._working.timeout.connect(lambda: speech.sound(Sound.WORKING))
        hush.changed.connect(self._follow_hush)
        self._follow_hush()

    def read_now(self) -> None:
        self._show_newest()
        sight = self._window.picture.sight
        if not sight:
            self._speech.tell(self.camera.explanation())
            return
        self.stop()
        self._speech.sound(Sound.CAPTURE)
        self.ask(sight.image, is_frame=self.camera.state in DELIVERING)

    def stop(self) -> None:
        self.session.cancel()
        self._awaited = 0
        self._working.stop()
        self._speech.stop()
        self._hush.end_review()

    def repeat(self) -> None:
        self._speech.stop()
        if self._last:
            self._speech.read([Passage(passage.text, passage.start, passage.lines) for passage in self._last])
        else:
            self._speech.tell(phrase("review.empty"))

    def toggle_automatic(self) -> None:
        automatic = not self._store.values.automatic
        self._store.change(automatic=automatic)
        if automatic:
            self.session.forget()
            self._hush.end_review()
        self._follow_hush()
        self._speech.tell(phrase("status.automatic_on" if automatic else "status.automatic_off"))

    def read_sample(self) -> None:
        self.stop()
        self._speech.tell(phrase("status.sample"))
        self.read_files([resources.SAMPLE])

    def open_files(self) -> None:
        patterns = " ".join(f"*{suffix}" for suffix in (*PICTURE_SUFFIXES, *sorted(VIDEO_SUFFIXES)))
        dialog = QFileDialog(self._window, phrase("command.open_files"), filter=f"{phrase('file.kinds')} ({patterns})")
        dialog.setFileMode(QFileDialog.FileMode.ExistingFiles)
        # The system's own dialog is the one that screen readers know, but the app's voice can't see into it.
        dialog.setOption(QFileDialog.Option.DontUseNativeDialog, self._speech.mode is SpeechMode.APP)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.filesSelected.connect(lambda names: self.read_files([Path(name) for name in names]))
        present(dialog)

    def read_files(self, paths: Sequence[Path]) -> None:
        """Pictures are read in turn. A video plays in the camera's place."""
        if self.camera.state in DELIVERING:  # Or its picture and its text would push in.
            self.camera.turn_off()
            self._speech.tell(self.camera.explanation(), Priority.STATUS)
        self._window.picture.frozen = False
        for path in paths:
            if is_video(path):
                self.camera.source = str(path)
                self.camera.turn_on()
            else:
                self.ask(path)

    def ask(self, picture: Picture, is_frame: bool = False) -> None:
        self._awaited += 1
        self._working.start()
        self.session.read(picture, is_frame)

    def _answered(self) -> None:
        self._awaited = max(0, self._awaited - 1)
        if not self._awaited:
            self._working.stop()
        self._follow_hush()

    @property
    def _may_speak(self) -> bool:
        return self._store.values.automatic and not self._hush.reason and not self._awaited

    def _follow_hush(self) -> None:
        self.session.set_automatic(self._may_speak)
        if not self._store.values.automatic or self._hush.reason not in (None, "paused", "frozen"):
            self._speech.withdraw(lambda passage: passage.is_live)

    def _listen(self, event: Event) -> None:
        """On the session's threads."""
        if isinstance(event, Sight):
            self._sights.append(event)
        else:
            self._event.emit(event)

    def _show_newest(self) -> None:
        if self._sights:
            sight = self._sights.pop()
            if self.camera.state in DELIVERING or self._awaited:
                self._window.picture.show_sight(sight)

    def _handle(self, event: Event) -> None:
        match event:
            case Told(page, requested=True) if self._awaited:
                self._show_newest()
                self._present(page, is_live=False)
                self._answered()
            case Told(page, requested=False) if self._may_speak and self.camera.state in DELIVERING:
                self._present(page, is_live=True)
            case Told(page, requested=False):  # Decided just before the user got busy.
                self.session.unhear(page.lines)
            case Withdrawn(lines):
                self._continues_until = 0  # What comes next replaces them, and is no part of the same reading.
                unheard = self._speech.withdraw(lambda passage: passage.is_live and bool({*passage.lines} & {*lines}))
                self.session.unhear([line for passage in unheard for line in passage.lines])
            case Tone() if self._may_speak:
                self._speech.tone(event)
            case Hint() if self._may_speak:
                self._speech.tell(event.text, Priority.STATUS if event.is_lasting else Priority.HINT)
            case Answer(text):
                self._speech.tell(text)
            case Status(key):
                self.camera.report(key)
            case Ended() if self.camera.state in DELIVERING:
                self.camera.report("camera.ended")
            case Ended():
                self.camera.turn_off()
            case Failure(message):
                self._speech.tell(message, Priority.ERROR)
                self._answered()

    def _name_of(self, code: Code) -> str | None:
        try:
            return self.products.name_of(code)
        except ReaderError as error:
            self._speech.tell(str(error), Priority.ERROR)
            return None

    def _present(self, page: Page, is_live: bool) -> None:
        for notice in page.notices:
            self._speech.tell(notice, Priority.STATUS)
        if not page.lines and not page.codes:
            if not page.notices:
                self._speech.tell(phrase("status.no_text"), Priority.STATUS)
            return
        rows = narrate_page(page, self._name_of)
        self.last_code = page.codes[-1] if page.codes else self.last_code
        continues = is_live and not page.codes and time.monotonic() < self._continues_until
        self._continues_until = time.monotonic() + SAME_READING if is_live else 0
        places = self._window.pane.add(rows, continues)
        passages = [
            Passage(*parts, is_live) for parts in zip(rows, places, [*page.rows, *[()] * len(page.codes)], strict=True)
        ]
        self._last = self._last + passages if continues else passages
        if not self._speech.is_busy and not continues:
            self._speech.sound(Sound.TEXT_IN_VIEW if is_live else Sound.DONE)
        self._window.pane.reveal(self._window.pane.paragraphs[-1])
        self._speech.read(passages)
