"""Plays clips on the default audio device."""

from collections.abc import Callable

from PySide6.QtCore import QBuffer, QObject, Qt, QTimer
from PySide6.QtMultimedia import QAudioFormat, QAudioSink, QMediaDevices

from reader.speech.renderer import SAMPLE_RATE
from reader.speech.sounds import stereo
from reader.speech.voices import Samples

TAIL_MS = 60  # Sound starts up to this long after it is asked for, and so ends as much later.


class Player(QObject):
    """One clip at a time. Qt reads it from a buffer by itself, so busy Python threads can't make it stutter."""

    def __init__(self) -> None:
        super().__init__()
        self._format = QAudioFormat()
        self._format.setSampleRate(SAMPLE_RATE)
        self._format.setChannelCount(2)
        self._format.setSampleFormat(QAudioFormat.SampleFormat.Int16)
        self._sink: QAudioSink | None = None
        self._buffer = QBuffer(self)
        self._done: Callable[[], None] | None = None
        # The clip's own length ends it, so that a device that vanishes midway can't stall the queue.
        self._end = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._end.timeout.connect(self._finish)
        self._devices = QMediaDevices(self)
        self._devices.audioOutputsChanged.connect(self._follow_device)
        self._device = QMediaDevices.defaultAudioOutput()

    @property
    def has_device(self) -> bool:
        return not QMediaDevices.defaultAudioOutput().isNull()

    def play(self, samples: Samples, pan: float = 0, done: Callable[[], None] | None = None) -> None:
        self.stop()
        self._buffer.setData(stereo(samples, pan))
        self._done = done
        self._start()

    def stop(self) -> None:
        self._end.stop()
        self._done = None
        if self._sink:
            self._sink.reset()
            self._sink.deleteLater()
        self._sink = None
        self._buffer.close()

    def _start(self) -> None:
        self._device = QMediaDevices.defaultAudioOutput()
        self._buffer.open(QBuffer.OpenModeFlag.ReadOnly)
        if not self._device.isNull():
            self._sink = QAudioSink(self._device, self._format, self)
            self._sink.start(self._buffer)
        self._end.start(self._format.durationForBytes(self._buffer.size()) // 1000 + TAIL_MS)

    def _finish(self) -> None:
        if self._done:
            self._done()

    def _follow_device(self) -> None:
        if self._end.isActive() and QMediaDevices.defaultAudioOutput() != self._device:
            done = self._done
            self.stop()
            self._done = done
            self._start()
