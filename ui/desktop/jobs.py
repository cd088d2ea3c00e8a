"""Runs work on another thread, and brings its result back to the window's."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from reader.live.worker import explain
from reader.speech.queue import Priority
from reader.speech.sounds import Sound
from ui.desktop.speech import Speech

Result = TypeVar("Result")

WORKING_MS = 1000


class Courier(QObject):
    """Carries things to do from any thread to the window's."""

    _sent = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._sent.connect(self._call, Qt.ConnectionType.QueuedConnection)

    def later(self, action: Callable[..., object], *arguments: object) -> None:
        self._sent.emit(partial(action, *arguments))

    def _call(self, action: Callable[[], object]) -> None:
        action()


class Jobs(Courier):
    def __init__(self, parent: QObject, speech: Speech, do: Callable[[Callable[[], None]], None]) -> None:
        """`do` hands a job to the thread."""
        super().__init__(parent)
        self._speech, self._do = speech, do
        self._under_way = self._round = 0
        self._working = QTimer(self, interval=WORKING_MS)
        self._working.timeout.connect(lambda: None if speech.is_busy else speech.sound(Sound.WORKING))

    def run(
        self,
        job: Callable[[], Result],
        on_done: Callable[[Result], None],
        is_kept: bool = False,
        is_silent: bool = False,
    ) -> None:
        """A job that fails is told as an error. Until it ends, a soft sound says that something is going on.

        One that `is_kept` is done even if it is cancelled.
        """
        begun_in = self._round

        def work() -> None:
            outcome: Callable[[], object] = int
            try:
                if begun_in == self._round or is_kept:
                    outcome = partial(on_done, job())
            except Exception as error:
                outcome = partial(self._speech.tell, explain(error), Priority.ERROR)
            self.later(self._finish, begun_in, outcome)

        self._under_way += 1
        if not is_silent:
            self._working.start()
        self._do(work)

    def cancel(self) -> None:
        """Nothing more is heard of the jobs so far."""
        self._round += 1
        self._working.stop()

    def _finish(self, begun_in: int, outcome: Callable[[], object]) -> None:
        self._under_way -= 1
        if not self._under_way:
            self._working.stop()
        if begun_in == self._round:
            outcome()
