"""Sees every key before the widgets do: to run commands, to explain them, and to let the self-voicing follow."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QAbstractButton, QApplication, QLineEdit, QMenuBar, QWidget

from reader.speech.wording import phrase
from ui.desktop.commands import BY_ID, MODIFIER_KEYS, MOVING_KEYS, SCREEN_READER_KEYS, Command, key_name

BUTTON_KEYS = {"Space", "Return", "Enter"}
UNEXPLAINED = MODIFIER_KEYS | SCREEN_READER_KEYS


class Keyboard(QObject):
    """Commands run from key presses, not as Qt's shortcuts.

    Orca never sees a shortcut's key. It would go on speaking, and would take a moved caret for the last arrow's work.
    The shortcuts remain for layouts whose keys are not Latin letters.
    """

    pressed = Signal(QKeyEvent)
    released = Signal()
    talk_released = Signal()
    talk_repeated = Signal()
    commanded = Signal(str)
    explained = Signal(str)

    def __init__(self, application: QApplication, window: QWidget, keys: Callable[[], Mapping[str, str]]) -> None:
        super().__init__()
        self._window, self._keys = window, keys
        self.learning = False
        application.installEventFilter(self)

    def eventFilter(self, target: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or target is not _first_receiver():
            return False
        in_window = isinstance(target, QWidget) and target.window() is self._window and not isinstance(target, QMenuBar)
        key, talk = key_of(event), self._keys()["talk"]
        if (
            event.type() == QEvent.Type.KeyRelease
            and not event.isAutoRepeat()
            and talk.endswith(key.rpartition("+")[2])
        ):
            self.talk_released.emit()
        if key == talk and event.type() == QEvent.Type.KeyPress and event.isAutoRepeat():
            self.talk_repeated.emit()
        if isinstance(target, QLineEdit) and key == talk and not event.text() and event.type() == QEvent.Type.KeyPress:
            if not event.isAutoRepeat():
                self.commanded.emit("talk")
            return True
        command = (
            next((BY_ID[name] for name, bound in self._keys().items() if bound == key), None) if in_window else None
        )
        is_lesson = in_window and self.learning and key != "Alt+F4" and command is not BY_ID["toggle_learning"]
        is_for_button = isinstance(target, QAbstractButton) and key in BUTTON_KEYS
        if event.type() == QEvent.Type.ShortcutOverride:
            event.setAccepted(is_ours := bool(command or is_lesson))  # Accepted, it comes back as a key press.
            return is_ours
        if event.type() == QEvent.Type.KeyRelease:
            self.released.emit()  # Space acts on a button as it is released.
        elif is_lesson:
            if event.key() not in UNEXPLAINED:
                self.explained.emit(self._explanation(event, command))
        elif command and not is_for_button:
            if command.repeats or not event.isAutoRepeat():
                self.commanded.emit(command.id)
            return True
        else:
            self.pressed.emit(event)
        return is_lesson

    def _explanation(self, event: QKeyEvent, command: Command | None) -> str:
        name = key_name(key_of(event))
        if command:
            return phrase("help.line", key=name, title=command.title, explanation=command.explanation)
        if event.key() in MOVING_KEYS:
            return phrase("help.moving_key", key=name)
        return phrase("help.unused_key", key=name, leave=key_name(self._keys()["toggle_learning"]))


def key_of(event: QKeyEvent) -> str:
    """In Qt's portable form."""
    return QKeySequence(event.keyCombination()).toString()


def _first_receiver() -> QWidget | None:
    """A key that this widget ignores is offered to its parents, and must not be counted again."""
    popup = QApplication.activePopupWidget()
    return (popup.focusWidget() or popup) if popup else QApplication.focusWidget()
