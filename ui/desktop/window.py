"""The main window's widgets and menus."""

from collections.abc import Mapping
from itertools import pairwise
from pathlib import Path

from PySide6.QtCore import QMimeData, QSize, Qt, Signal
from PySide6.QtGui import QAction, QDragEnterEvent, QDropEvent, QKeySequence
from PySide6.QtWidgets import (
    QCheckBox,
    QHBoxLayout,
    QLabel,
    QMainWindow,
    QProgressBar,
    QPushButton,
    QSizePolicy,
    QSplitter,
    QStackedWidget,
    QVBoxLayout,
    QWidget,
)

from reader.speech.wording import phrase
from ui.desktop.commands import BY_ID, COMMANDS, MENUS, key_name
from ui.desktop.documents.pane import DocumentPane
from ui.desktop.picture_view import PictureView
from ui.desktop.text_pane import TextPane
from ui.desktop.welcome import WelcomePanel

TITLE = "Scene Reader"
BUTTONS = ("read_now", "stop", "toggle_automatic", "toggle_camera")
PREFERRED_SIZE = QSize(1180, 680)


class MainWindow(QMainWindow):
    commanded = Signal(str)
    dropped = Signal(list)

    def __init__(self) -> None:
        super().__init__()
        self.setWindowTitle(TITLE)
        self.welcome, self.picture = WelcomePanel(), PictureView()
        self.readings, self.document = TextPane(), DocumentPane()
        self.pane = self.readings  # The one that is shown.
        self._panes, self._progress = QStackedWidget(), QProgressBar()
        self._panes.addWidget(self.readings)
        self._panes.addWidget(self.document)
        self.status = QLabel(textFormat=Qt.TextFormat.PlainText)
        self.status.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.menus = {menu: self.menuBar().addMenu("") for menu in MENUS}
        self.command_actions = {command.id: self._action(command.id) for command in COMMANDS}
        self.buttons = {name: self._button(name) for name in BUTTONS}

        splitter = QSplitter(childrenCollapsible=False, handleWidth=10)
        splitter.addWidget(self.picture)
        splitter.addWidget(self._panes)
        splitter.setSizes([1000, 900])
        row = QHBoxLayout()
        for button in self.buttons.values():
            row.addWidget(button)
        row.addStretch()
        row.addWidget(self._progress)
        self.setCentralWidget(central := QWidget())
        column = QVBoxLayout(central)
        column.addWidget(self.welcome)
        column.addWidget(splitter, 1)
        column.addLayout(row)
        column.addWidget(self.status)
        for before, after in pairwise([self.readings, self.document, *self.buttons.values(), self.picture]):
            self.setTabOrder(before, after)
        self.welcome.hide()
        self._progress.hide()
        self.setAcceptDrops(True)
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
        self._progress.setAccessibleName(phrase("window.progress"))
        self.readings.setAccessibleName(phrase("window.text"))
        self.readings.setPlaceholderText(phrase("window.placeholder"))
        self.picture.setAccessibleName(phrase("window.picture"))
        self.welcome.label()

    def show_pane(self, pane: TextPane) -> None:
        had_focus, self.pane = self.focusWidget() is self.pane, pane
        self._panes.setCurrentWidget(pane)
        if had_focus:
            pane.setFocus()

    def show_progress(self, done: int, total: int) -> None:
        self._progress.setRange(0, total)
        self._progress.setValue(done)
        self._progress.setVisible(done < total)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(bool(local_files(event.mimeData())))

    def dropEvent(self, event: QDropEvent) -> None:
        self.dropped.emit(local_files(event.mimeData()))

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


def local_files(data: QMimeData | None) -> list[Path]:
    """Those that were dragged, or copied in a file manager."""
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()] if data else []
