"""Speaks and brailles through the user's screen reader, without moving the focus."""

import os
import subprocess
import sys
from contextlib import suppress
from functools import cache
from itertools import cycle
from typing import Any

from PySide6.QtCore import QElapsedTimer, QObject, Qt, QTimer
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QAccessibleInterface
from PySide6.QtWidgets import QAccessibleWidget, QLabel, QWidget

SETTLING_MS = 700  # A screen reader misses, or talks over, what is said before it has noticed the new window.
PRISM_BACKENDS = ("NVDA", "JAWS", "VOICE_OVER", "ZDSR", "BOY_PC_READER", "ZOOM_TEXT")


class Notification(QWidget):
    """Every Orca speaks and brailles a widget with this role when it is shown. Only new ones take announcements."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.label = QLabel(self, textFormat=Qt.TextFormat.PlainText)
        self.setGeometry(0, 0, 1, 1)
        self.hide()


def _accessible(class_name: str, target: QObject) -> QAccessibleInterface | None:
    return QAccessibleWidget(target, QAccessible.Role.Notification) if isinstance(target, Notification) else None


class ScreenReader(QObject):
    def __init__(self, window: QWidget) -> None:
        super().__init__()
        self._window = window
        self._age = QElapsedTimer()
        self._age.start()
        self._gathered: list[str] = []
        self._interrupt = False
        if sys.platform == "linux":
            QAccessible.installFactory(_accessible)
            # Orca reads a label when it gets round to it, so the next message must not overwrite this one.
            self._notifications = cycle([Notification(window) for _ in range(4)])

    def say(self, text: str, interrupt: bool) -> None:
        """Messages of one moment go as one, or each would cut off the last and take its place on the braille line."""
        if not self._gathered:
            QTimer.singleShot(max(0, SETTLING_MS - self._age.elapsed()), self, self._send)
        self._gathered.append(text)
        self._interrupt |= interrupt

    def stop(self) -> None:
        """Orca has no such call, but falls silent at any key."""
        self._gathered.clear()
        if sys.platform != "linux" and (backend := _backend()):
            with suppress(Exception):  # Not every screen reader can be stopped.
                backend.stop()

    def _send(self) -> None:
        text, interrupt = " ".join(self._gathered), self._interrupt
        self._gathered, self._interrupt = [], False
        if not text:
            return
        if sys.platform == "linux":
            (notification := next(self._notifications)).hide()
            notification.label.setText(text)
            notification.show()
        elif not self._output(text, interrupt):  # Narrator, and any other that prism doesn't know.
            QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self._window, text))

    def _output(self, text: str, interrupt: bool) -> bool:
        """Directly, because NVDA and VoiceOver drop the announcements of a window without focus."""
        with suppress(Exception):  # It may have been closed since it was found.
            _backend().output(text, interrupt)
            return True
        return False


def running_screen_reader() -> str:
    """Its name, if there is one. Qt's and the desktop's own flags are wrong in both directions."""
    if sys.platform != "linux":
        return str(backend.name) if (backend := _backend()) else ""
    with suppress(OSError):
        return "Orca" * (
            subprocess.call(["pgrep", "-x", "-u", str(os.getuid()), "orca"], stdout=subprocess.DEVNULL) == 0
        )
    return ""


def _backend() -> Any:  # noqa: ANN401 - prism is not installed on Linux.
    import prism

    for name in PRISM_BACKENDS:
        with suppress(ValueError, prism.PrismError):
            backend = _context().create(prism.BackendId[name])
            if backend.features.is_supported_at_runtime:
                return backend
    return None


@cache
def _context() -> Any:  # noqa: ANN401
    import prism

    return prism.Context()
