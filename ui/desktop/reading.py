"""Turns the session's events into speech and text, and holds the commands that ask for a reading."""

from collections import deque
from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QFileDialog

import resources
from reader.capture.sources import VIDEO_SUFFIXES, is_video
from reader.documents.files import SUFFIXES, is_one_picture
from reader.errors import ReaderError
from reader.geometry import Image
from reader.live.events import Answer, Captured, Ended, Event, Failure, Hint, Sight, Status, Told, Tone, Withdrawn
from reader.live.session import Picture, Session
from reader.speech.queue import Priority
from reader.speech.sounds import Sound
from reader.speech.wording import phrase
from ui.desktop.camera import DELIVERING, OFF, CameraControl
from ui.desktop.dialogs import file_dialog, present
from ui.desktop.hush import Hush
from ui.desktop.presenting import Presenter
from ui.desktop.settings import SettingsStore, SpeechMode
from ui.desktop.speech import Passage, Speech
from ui.desktop.window import MainWindow

PICTURE_MS = 50  # Twenty pictures a second look live, at two thirds of the cost of thirty.
WORKING_MS = 1000


class Reading(QObject):
    captured = Signal(object, bool)  # A page for the document, and whether the user insists on it.
    stopped = Signal()
    documents_opened = Signal(list)
    _event = Signal(object)

    def __init__(self, window: MainWindow, store: SettingsStore, speech: Speech, hush: Hush) -> None:
        super().__init__()
        self._window, self._store, self._speech, self._hush = window, store, speech, hush
        self._sights: deque[Sight] = deque(maxlen=1)  # So that frames never queue up behind a busy window.
        self.presenter = Presenter(window, speech)
        self.is_capturing = False  # In document mode.
        self._awaited = 0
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

    @property
    def is_live(self) -> bool:
        """Whether the picture is a camera's or a video's."""
        return self.camera.state in DELIVERING

    def picture_in_view(self) -> Image:
        self._show_newest()
        if not self._window.picture.sight:
            raise ReaderError(self.camera.explanation())
        return self._window.picture.sight.image

    def read_now(self) -> None:
        image = self.picture_in_view()
        if self.is_capturing:
            self.captured.emit(image, True)
            return
        self.stop()
        self._speech.sound(Sound.CAPTURE)
        self.ask(image, is_frame=self.is_live)

    def stop(self) -> None:
        self.session.cancel()
        self.stopped.emit()
        self._awaited = 0
        self._working.stop()
        self._speech.stop()
        self.presenter.end_reading()
        self._hush.end_review()
        self._follow_hush()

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
        self._read_pictures([resources.SAMPLE])

    def open_folder(self) -> None:
        self.open_files(QFileDialog.FileMode.Directory)

    def open_files(self, mode: QFileDialog.FileMode = QFileDialog.FileMode.ExistingFiles) -> None:
        patterns = " ".join(f"*{suffix}" for suffix in (*SUFFIXES, *sorted(VIDEO_SUFFIXES)))
        dialog = file_dialog(self._window, phrase("command.open_files"), self._speech.mode is SpeechMode.APP)
        dialog.setNameFilter(f"{phrase('file.kinds')} ({patterns})")
        dialog.setFileMode(mode)
        dialog.filesSelected.connect(lambda names: self.read_files([Path(name) for name in names]))
        present(dialog)

    def read_files(self, paths: Sequence[Path]) -> None:
        """Pictures are read in turn, and a video plays in the camera's place. Anything longer becomes a document."""
        if self.is_capturing or not all(map(is_one_picture, paths)):
            self.documents_opened.emit(list(paths))
        else:
            self._read_pictures(paths)

    def _read_pictures(self, paths: Sequence[Path]) -> None:
        if self.is_live:  # Or its picture and its text would push in.
            self.camera.turn_off()
            self._speech.tell(self.camera.explanation(), Priority.STATUS)
        self._window.picture.frozen = False
        self._speech.pause(False)
        for path in paths:
            if is_video(path):
                self.camera.turn_on(video=path)
                if not self._store.values.automatic:
                    self._speech.tell(phrase("status.automatic_off"), Priority.STATUS)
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
        # Pages are captured while the user listens to earlier ones. Only the hints wait.
        is_listening = self.is_capturing and self._hush.reason in ("review", "paused") and self._store.values.automatic
        self.session.set_automatic(self._may_speak or is_listening)
        if not self._store.values.automatic or self._hush.reason not in (None, "paused", "frozen"):
            self._withdraw(lambda passage: True)

    def _withdraw(self, is_unwanted: Callable[[Passage], bool]) -> None:
        """What was not heard out is said later, if it is still in view or comes back."""
        unheard = self._speech.withdraw(lambda passage: passage.is_live and is_unwanted(passage))
        self.session.unhear([line for passage in unheard for line in passage.lines])

    def _listen(self, event: Event) -> None:
        """On the session's threads."""
        if isinstance(event, Sight):
            self._sights.append(event)
        else:
            self._event.emit(event)

    def _show_newest(self) -> None:
        if self._sights:
            sight = self._sights.pop()
            if self.is_live or self._awaited:
                self._window.picture.show_sight(sight)

    def _handle(self, event: Event) -> None:
        match event:
            case Told(page, is_beginning=True):
                if self._awaited:
                    self.presenter.begin(page)
            case Captured(image):
                self.captured.emit(image, False)
            case Told(page, requested=True) if self._awaited:
                self._show_newest()
                self.presenter.present(page, image=event.image)
                self._answered()
            case Told(page, requested=False) if self._may_speak and self.is_live:
                self.presenter.present(page, True, event.image)
            case Told(page, requested=False):  # Decided just before the user got busy.
                self.session.unhear(page.lines)
            case Withdrawn(lines):
                self.presenter.end_reading(lines)  # What comes next replaces them.
                self._withdraw(lambda passage: bool({*passage.lines} & {*lines}))
            case Tone() if self._may_speak:
                self._speech.tone(event)
            case Hint() if self._may_speak:
                self._speech.tell(event.text, Priority.STATUS if event.is_lasting else Priority.HINT)
            case Answer(text):
                self._speech.tell(text)
            case Status(key):
                self.camera.report(key)
            case Ended() if self.is_live:
                self.camera.report("camera.ended")
            case Ended():
                self.camera.state = OFF
            case Failure(message, requested):
                self._speech.tell(message, Priority.ERROR)
                if requested:
                    self._answered()
