"""Sees every key before Qt acts on it: for learning mode, for the self-voicing, and to know when the user is busy."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QWindow
from PySide6.QtWidgets import QAbstractButton, QApplication, QWidget

from reader.speech.wording import phrase
from ui.desktop.commands import BY_ID, MODIFIER_KEYS, MOVING_KEYS, SCREEN_READER_KEYS, key_name

BUTTON_KEYS = {Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter}


class Keyboard(QObject):
    pressed = Signal(QKeyEvent)
    released = Signal()
    explained = Signal(str)

    def __init__(self, application: QApplication, window: QWidget, keys: Callable[[], Mapping[str, str]]) -> None:
        super().__init__()
        self._window, self._keys = window, keys
        self.learning = False
        application.installEventFilter(self)

    def eventFilter(self, target: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent):
            return False
        is_learning = self.learning and self._window.isActiveWindow() and not self._ends_learning(event)
        if event.type() == QEvent.Type.ShortcutOverride:
            # Accepting it delivers the key to the focus as a key press, and not to a command.
            is_for_button = isinstance(target, QAbstractButton) and event.key() in BUTTON_KEYS
            if is_learning or is_for_button:
                event.accept()
                return True
        elif event.type() == QEvent.Type.KeyPress and isinstance(target, QWindow):  # Once, before any widget.
            if is_learning and event.key() not in MODIFIER_KEYS | SCREEN_READER_KEYS:
                self.explained.emit(self._explanation(event))
            elif not is_learning:
                self.pressed.emit(event)
            return is_learning
        elif event.type() == QEvent.Type.KeyRelease and isinstance(target, QWindow):  # Space acts on release.
            self.released.emit()
        return False

    def _ends_learning(self, event: QKeyEvent) -> bool:
        return key_of(event) in (self._keys()["toggle_learning"], "Alt+F4")

    def _explanation(self, event: QKeyEvent) -> str:
        key, keys = key_of(event), self._keys()
        if command := next((BY_ID[name] for name, bound in keys.items() if bound == key), None):
            return phrase("help.line", key=key_name(key), title=command.title, explanation=command.explanation)
        if event.key() in MOVING_KEYS:
            return phrase("help.moving_key", key=key_name(key))
        return phrase("help.unused_key", key=key_name(key), leave=key_name(keys["toggle_learning"]))


def key_of(event: QKeyEvent) -> str:
    """In Qt's portable form."""
    return QKeySequence(event.keyCombination()).toString()
