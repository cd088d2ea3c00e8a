"""Speaks the interface for a user with no screen reader: focus, menus, dialogs, the caret and typing."""

from dataclasses import dataclass

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QAccessible, QKeyEvent, QTextCursor
from PySide6.QtWidgets import (
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QGroupBox,
    QLabel,
    QLineEdit,
    QMenu,
    QMenuBar,
    QTextEdit,
    QWidget,
)

from reader.speech.sounds import Sound
from reader.speech.spelling import character_name
from reader.speech.units import word_at
from reader.speech.wording import catalogue, interface_language, phrase
from ui.desktop.commands import MODIFIER_KEYS, MOVING_KEYS, key_name
from ui.desktop.settings import SpeechMode
from ui.desktop.speech import Speech

Key = Qt.Key


@dataclass(frozen=True)
class Focus:
    """What there is to say of the focus, from the outside in. Only what has changed is said."""

    widget: QWidget | None = None
    window: str = ""
    group: str = ""
    control: str = ""
    value: str = ""


class SelfVoicing(QObject):
    def __init__(self, application: QApplication, speech: Speech) -> None:
        super().__init__()
        self._speech = speech
        self._last = Focus()
        self._key: tuple[Key, bool] | None = None  # With whether Control was held.
        self._responses = 0
        self._is_starting = True  # The window has yet to get the focus.
        self._soon = QTimer(self, singleShot=True, interval=0)  # After Qt has acted on the event.
        self._soon.timeout.connect(self._speak)
        application.focusChanged.connect(self.notice)

    def notice(self, *_: object) -> None:
        if not self._soon.isActive():
            self._responses = self._speech.responses
            self._soon.start()

    def take_as_said(self, window: QWidget) -> None:
        """The greeting stands for the first focus, which would otherwise interrupt it."""
        self._last = focus_of(window.focusWidget())

    def key_pressed(self, event: QKeyEvent) -> None:
        if event.key() not in MODIFIER_KEYS:
            self._key = Key(event.key()), bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier)
            self.notice()

    def _speak(self) -> None:
        key, self._key = self._key, None
        last, self._last = self._last, current_focus()
        now = self._last
        self._is_starting &= now.widget is None
        if self._speech.mode is not SpeechMode.APP:
            return
        was_answered = self._speech.responses != self._responses
        if now.widget is None:
            self._last = last if self._is_starting else Focus(window=last.window * bool(QApplication.activeWindow()))
        elif now.widget is not last.widget or now.control != last.control:
            parts = [now.window * (now.window != last.window), now.group * (now.group != last.group)]
            self._speech.describe(". ".join(filter(None, [*parts, now.control, now.value])), is_prompt=not was_answered)
        elif isinstance(now.widget, QTextEdit):
            if key and key[0] in MOVING_KEYS:
                self._speech.describe(_at_caret(now.widget, *key), now.widget.textCursor().block().text())
        elif isinstance(now.widget, QLineEdit) and key:
            self._speech.describe(_typing(now.widget, last.value, key[0]))
        elif now.value != last.value or (key and key[0] in MOVING_KEYS and not was_answered):
            self._speech.describe(now.value or now.control)
        if key and self._speech.responses == self._responses:
            self._speech.sound(Sound.KEY)


def current_focus() -> Focus:
    popup = QApplication.activePopupWidget()
    return focus_of(popup if isinstance(popup, QMenu) else QApplication.focusWidget())


def focus_of(widget: QWidget | None) -> Focus:
    if widget is None:
        return Focus()
    window = _introduction(QApplication.activeWindow() or widget.window())
    parent = widget.parentWidget()
    group = parent.title() if isinstance(parent, QGroupBox) else ""
    if isinstance(widget, QMenu | QMenuBar):
        title = widget.title().replace("&", "") if isinstance(widget, QMenu) else widget.accessibleName()
        return Focus(widget, window, "", f"{title} {phrase('role.PopupMenu')}", _menu_item(widget))
    accessible = QAccessible.queryAccessibleInterface(widget)
    role = catalogue(interface_language())["role"].get(accessible.role().name, "")
    name = widget.accessibleName() or accessible.text(QAccessible.Text.Name)
    return Focus(widget, window, group, ", ".join(filter(None, [name, role])), _value(widget))


def _introduction(window: QWidget) -> str:
    labels = window.findChildren(QLabel, options=Qt.FindChildOption.FindDirectChildrenOnly)
    return ". ".join([window.windowTitle(), *(label.text() for label in labels if label.text() and not label.buddy())])


def _menu_item(menu: QMenu | QMenuBar) -> str:
    action = menu.activeAction()
    if not action:
        return ""
    state = phrase("role.checked" if action.isChecked() else "role.unchecked") if action.isCheckable() else ""
    key = action.shortcut().toString()
    return ", ".join(filter(None, [action.text().replace("&", ""), state, key and key_name(key)]))


def _value(widget: QWidget) -> str:
    match widget:
        case QTextEdit():
            return _line(widget) or phrase("review.empty")
        case QLineEdit() | QAbstractSpinBox():
            return widget.text()
        case QComboBox():
            return str(widget.view().currentIndex().data()) if widget.view().isVisible() else widget.currentText()
        case QAbstractItemView():
            return str(widget.currentIndex().data() or "")
    state = QAccessible.queryAccessibleInterface(widget).state()
    return phrase("role.checked" if state.checked else "role.unchecked") if state.checkable else ""


def _line(view: QTextEdit) -> str:
    cursor = view.textCursor()
    cursor.select(QTextCursor.SelectionType.LineUnderCursor)
    return cursor.selectedText()


def _at_caret(view: QTextEdit, key: Key, by_word: bool) -> str:
    cursor = view.textCursor()
    if cursor.hasSelection():
        return phrase("review.selected", text=cursor.selectedText()[:200])
    if key in (Key.Key_Left, Key.Key_Right) or (key in (Key.Key_Home, Key.Key_End) and not by_word):
        text, at = cursor.block().text(), cursor.positionInBlock()
        return (by_word and word_at(text, at)) or character_name(text[at : at + 1] or "\n")
    return _line(view) or phrase("review.empty")


def _typing(field: QLineEdit, before: str, key: Key) -> str:
    text, at = field.text(), field.cursorPosition()
    if len(text) == len(before) - 1:
        return phrase("review.deleted", text=character_name(before[at]))
    if len(text) == len(before) + 1:
        return character_name(text[at - 1])
    if text == before and key in (Key.Key_Left, Key.Key_Right, Key.Key_Home, Key.Key_End):
        return character_name(text[at : at + 1] or "\n")
    return text or phrase("review.empty")
