"""Hold a key and talk. The words fill the box that has the focus, or are translated."""

from collections.abc import Callable
from functools import cache, partial

import numpy as np
import shiboken6
from PySide6.QtCore import QBuffer, QElapsedTimer, QObject, QTimer
from PySide6.QtMultimedia import QAudioFormat, QAudioSource, QMediaDevices
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

from reader.errors import ReaderError
from reader.language import dictation
from reader.live.worker import Worker
from reader.speech.sounds import Sound
from reader.speech.wording import phrase
from ui.desktop.fetching import Fetching
from ui.desktop.jobs import Jobs
from ui.desktop.settings import SettingsStore
from ui.desktop.speech import Speech

BOUNCE_MS = 120  # A held key comes as releases and presses, which a busy Qt does not always mark as repeats.
HELD_MS = 550  # A shorter press starts it, and the next one ends it, for those who can't hold a key.


class Talking(QObject):
    def __init__(
        self,
        window: QWidget,
        store: SettingsStore,
        speech: Speech,
        fetching: Fetching,
        translate: Callable[[str, str], None],
    ) -> None:
        super().__init__(window)
        self._store, self._speech, self._fetching, self._translate = store, speech, fetching, translate
        self.jobs, self._model = Jobs(self, speech, Worker("dictation").do), cache(dictation.Dictation)
        self._source: QAudioSource | None = None
        self._sound, self._held = QBuffer(self), QElapsedTimer()
        self._limit = QTimer(self, singleShot=True, interval=1000 * dictation.LONGEST)
        self._limit.timeout.connect(self._finish)
        self._letting_go = QTimer(self, singleShot=True, interval=BOUNCE_MS)
        self._letting_go.timeout.connect(self._let_go)

    @property
    def is_listening(self) -> bool:
        return self._source is not None

    def talk(self) -> None:
        if self._letting_go.isActive():
            self._letting_go.stop()
        elif self._source:
            self._finish()
        elif not dictation.dictation_folder().exists():
            self._fetching.offer(
                phrase("talk.consent"), dictation.DEFAULT, dictation.install_dictation, phrase("talk.ready")
            )
        else:
            self._listen()

    def key_released(self) -> None:
        if self._source:
            self._letting_go.start()

    def key_repeated(self) -> None:
        self._letting_go.stop()

    def _let_go(self) -> None:
        if self._source and self._held.hasExpired(HELD_MS):
            self._finish()

    def cancel(self) -> bytes:
        """Close the microphone. Returns what it heard, which is kept nowhere else."""
        self.jobs.cancel()
        self._limit.stop()
        if self._source:
            self._source.stop()
            self._source.deleteLater()
        self._source, heard = None, bytes(self._sound.data().data())
        self._sound.close()
        self._sound.setData(b"")
        return heard

    def _listen(self) -> None:
        if (microphone := QMediaDevices.defaultAudioInput()).isNull():
            raise ReaderError(phrase("talk.no_microphone"))
        shape = QAudioFormat()
        shape.setSampleRate(dictation.SAMPLE_RATE)
        shape.setChannelCount(1)
        shape.setSampleFormat(QAudioFormat.SampleFormat.Int16)
        self._speech.stop()
        self._speech.play(Sound.TEXT_IN_VIEW.samples)
        self._sound.open(QBuffer.OpenModeFlag.WriteOnly)
        self._source = QAudioSource(microphone, shape, self)
        self._source.start(self._sound)
        self._held.start()
        self._limit.start()
        self.jobs.run(self._model, lambda _: None, is_silent=True)  # It loads while the user talks.

    def _finish(self) -> None:
        heard, values = self.cancel(), self._store.values
        samples = np.frombuffer(heard, np.int16, len(heard) // 2).astype(np.float32) / np.float32(32768)
        languages = [values.target_language, values.text_language]
        self._speech.play(Sound.DONE.samples)
        self.jobs.run(lambda: self._model().hear(samples, languages), partial(self._take, QApplication.focusWidget()))

    def _take(self, field: QWidget | None, heard: tuple[str, str]) -> None:
        text, language = heard
        self._speech.tell(phrase("talk.heard", text=text))  # So that a misheard number is noticed.
        if not isinstance(field, QLineEdit):
            self._translate(text, language)
        elif shiboken6.isValid(field):
            field.insert(text.rstrip(".。"))
