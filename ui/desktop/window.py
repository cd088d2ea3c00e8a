"""The main window's widgets and menus."""

from collections.abc import Mapping
from itertools import pairwise

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import (
    QCheckBox,
    QHBoxLayout,
    QLabel,
    QMainWindow,
    QPushButton,
    QSizePolicy,
    QSplitter,
    QVBoxLayout,
    QWidget,
)

from reader.speech.wording import phrase
from ui.desktop.commands import BY_ID, COMMANDS, MENUS, key_name
from ui.desktop.picture_view import PictureView
from ui.desktop.text_pane import TextPane
from ui.desktop.welcome import WelcomePanel

TITLE = "Scene Reader"
BUTTONS = ("read_now", "stop", "toggle_automatic", "toggle_camera")
PREFERRED_SIZE = QSize(1180, 680)


class MainWindow(QMainWindow):
    commanded = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.setWindowTitle(TITLE)
        self.welcome, self.picture, self.pane = WelcomePanel(), PictureView(), TextPane()
        self.status = QLabel(textFormat=Qt.TextFormat.PlainText)
        self.status.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.menus = {menu: self.menuBar().addMenu("") for menu in MENUS}
        self.command_actions = {command.id: self._action(command.id) for command in COMMANDS}
        self.buttons = {name: self._button(name) for name in BUTTONS}

        splitter = QSplitter(childrenCollapsible=False, handleWidth=10)
        splitter.addWidget(self.picture)
        splitter.addWidget(self.pane)
        splitter.setSizes([1000, 900])
        row = QHBoxLayout()
        for button in self.buttons.values():
            row.addWidget(button)
        row.addStretch()
        self.setCentralWidget(central := QWidget())
        column = QVBoxLayout(central)
        column.addWidget(self.welcome)
        column.addWidget(splitter, 1)
        column.addLayout(row)
        column.addWidget(self.status)
        for before, after in pairwise([self.pane, *self.buttons.values(), self.picture]):
            self.setTabOrder(before, after)
        self.welcome.hide()
        self.pane.setFocus()
        self.resize(PREFERRED_SIZE.boundedTo(self.screen().availableSize()))

    def label(self, keys: Mapping[str, str]) -> None:
        """Put the catalogue's words and the user's keys on everything."""
        for name, menu in self.menus.items():
            menu.setTitle(phrase(f"menu.{name}"))
        for name, action in self.command_actions.items():
            action.setText(BY_ID[name].title)
            action.setShortcut(QKeySequence(keys[name]))
        for name, button in self.buttons.items():
            button.setText(BY_ID[name].title)
            button.setToolTip(key_name(keys[name]))
        self.menuBar().setAccessibleName(phrase("window.menus"))
        self.pane.setAccessibleName(phrase("window.text"))
        self.pane.setPlaceholderText(phrase("window.placeholder"))
        self.picture.setAccessibleName(phrase("window.picture"))
        self.welcome.label()

    def show_switch(self, name: str, is_on: bool) -> None:
        self.command_actions[name].setChecked(is_on)
        if name in self.buttons:
            self.buttons[name].setChecked(is_on)

    def _action(self, name: str) -> QAction:
        action = self.menus[BY_ID[name].menu].addAction("")
        action.setCheckable(BY_ID[name].is_switch)
        action.setAutoRepeat(BY_ID[name].repeats)
        action.triggered.connect(lambda: self.commanded.emit(name))
        return action

    def _button(self, name: str) -> QPushButton | QCheckBox:
        button = QCheckBox() if BY_ID[name].is_switch else QPushButton()
        button.clicked.connect(lambda: self.commanded.emit(name))
        return button
