"""Lets the user give any command another key."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLabel, QListWidget, QPushButton, QWidget

from reader.speech.queue import Priority
from reader.speech.wording import phrase
from ui.desktop.commands import COMMANDS, MODIFIER_KEYS, bindings, key_name, refusal
from ui.desktop.dialogs import Dialog
from ui.desktop.keyboard import key_of
from ui.desktop.settings import SettingsStore
from ui.desktop.speech import Speech


class KeysDialog(Dialog):
    def __init__(self, parent: QWidget, store: SettingsStore, speech: Speech) -> None:
        commands, restore = QListWidget(), QPushButton(phrase("keys.restore"))
        super().__init__(parent, phrase("command.change_keys"), commands, restore)
        self._list, self._store, self._speech = commands, store, speech
        self._is_listening = False
        self.column.insertWidget(0, QLabel(phrase("keys.list"), wordWrap=True))
        commands.setAccessibleName(phrase("keys.commands"))
        commands.addItems([""] * len(COMMANDS))
        self._label()
        commands.setCurrentRow(0)
        commands.installEventFilter(self)
        commands.itemDoubleClicked.connect(self._listen)
        restore.clicked.connect(self._restore)

    def eventFilter(self, target: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress or event.key() in MODIFIER_KEYS:
            return False
        if self._is_listening:
            self._is_listening = False
            self._bind(key_of(event))
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._listen()
        elif event.key() == Qt.Key.Key_Delete:
            self._bind("")
        else:
            return False
        return True

    def _listen(self) -> None:
        self._is_listening = True
        self._speech.tell(phrase("keys.press", command=COMMANDS[self._list.currentRow()].title))

    def _bind(self, key: str) -> None:
        command, changed = COMMANDS[self._list.currentRow()], self._store.values.keys
        if key == "Esc" and refusal(command.id, key, bindings(changed)):
            self._speech.tell(phrase("keys.unchanged"))
        elif reason := key and refusal(command.id, key, bindings(changed)):
            self._speech.tell(reason, Priority.ERROR)
        else:
            self._store.change(keys={**changed, command.id: key})
            self._label()
            self._speech.tell(phrase("keys.changed", key=key_name(key)))

    def _restore(self) -> None:
        self._store.change(keys={})
        self._label()
        self._speech.tell(phrase("keys.restored"))

    def _label(self) -> None:
        keys = self._store.values.spoken_keys
        for row, command in enumerate(COMMANDS):
            self._list.item(row).setText(phrase("keys.entry", command=command.title, key=keys[command.id]))
