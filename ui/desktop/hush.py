"""Knows when live reading must hold its tongue."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QApplication

from ui.desktop.dialogs import is_in_dialog
from ui.desktop.settings import SettingsStore
from ui.desktop.speech import Speech
from ui.desktop.window import MainWindow

REVIEW_MS = 5000  # After the last key that moved through the text.
POLL_MS = 100  # Qt has no signal for menus and dialogs opening in general.


class Hush(QObject):
    changed = Signal()

    def __init__(
        self, window: MainWindow, store: SettingsStore, speech: Speech, is_learning: Callable[[], bool]
    ) -> None:
        super().__init__()
        self._window, self._store, self._speech, self._is_learning = window, store, speech, is_learning
        self._has_been_active = False  # Some desktops never give a new window the focus.
        self._review = QTimer(self, singleShot=True, interval=REVIEW_MS)
        self._poll = QTimer(self, interval=POLL_MS)
        self._poll.timeout.connect(self.check)
        self._poll.start()
        self.is_listening: Callable[[], bool] = bool  # To the microphone.
        self.reason: str | None = None  # In the catalogue, under [held].

    def user_is_reviewing(self) -> None:
        self._review.start()
        self.check()

    def end_review(self) -> None:
        self._review.stop()
        self.check()

    def check(self) -> None:
        is_active = self._window.isActiveWindow()
        self._has_been_active |= is_active
        is_reading_on = any(not passage.is_live for passage in self._speech.unfinished)
        in_menu = QApplication.activePopupWidget() or self._window.menuBar().hasFocus()
        reasons = {
            "dialog": is_in_dialog(self._window) or in_menu or self._is_learning() or self.is_listening(),
            "background": self._has_been_active and not is_active and not self._store.values.read_in_background,
            "paused": self._speech.is_paused,
            "frozen": self._window.picture.frozen,
            "review": self._review.isActive() or is_reading_on,
        }
        reason = next((name for name, applies in reasons.items() if applies), None)
        if reason != self.reason:
            self.reason = reason
            self.changed.emit()
