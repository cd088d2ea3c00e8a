"""What every dialog shares, and the one that only shows text."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize, QStandardPaths, Qt, QTimer
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QLineEdit,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from reader.speech.wording import phrase
from ui.desktop.commands import key_name
from ui.desktop.text_pane import TextView

REFOCUS_MS = 150  # What is said any sooner is cut off by the news that the focus is back.


class Dialog(QDialog):
    """Its content, which has the focus, then its buttons and Close."""

    def __init__(self, parent: QWidget, title: str, content: QWidget, *buttons: QPushButton) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        box, close = QDialogButtonBox(), QPushButton(phrase("window.close"))
        for button in buttons:
            box.addButton(button, QDialogButtonBox.ButtonRole.ActionRole)
        box.addButton(close, QDialogButtonBox.ButtonRole.RejectRole)
        box.rejected.connect(self.reject)
        self.buttons, self.column = box, QVBoxLayout(self)
        self.column.addWidget(content)
        self.column.addWidget(box)
        content.setFocus()
        self.resize(QSize(760, 600).boundedTo(parent.screen().availableSize() * 0.94))


def keyed_button(title: str, action: Callable[[], None], key: str) -> QPushButton:
    """Its key presses it from anywhere in the dialog, even while it is hidden, and leaves the focus alone."""
    button = QPushButton(title)
    button.clicked.connect(lambda: action())
    button.setAccessibleDescription(key and key_name(key))
    button.setProperty("key", key)
    return button


def present(dialog: QDialog) -> None:
    """Show it modally without waiting, and give the focus back afterwards."""
    parent = dialog.parentWidget()
    if parent:
        dialog.finished.connect(parent.activateWindow)
    for button in dialog.findChildren(QPushButton):
        if key := button.property("key"):
            QShortcut(QKeySequence(key), dialog, button.click)
    dialog.setModal(True)
    dialog.show()
    dialog.activateWindow()


def show_text(parent: QWidget, title: str, text: str, text_size: int) -> None:
    view = TextView(text)
    view.setAccessibleName(title)
    view.set_text_size(text_size)
    present(Dialog(parent, title, view))


class AfterDialog(QTimer):
    """Acts on a dialog's answer once the focus has come back."""

    def __init__(self, parent: QWidget, deliver: Callable[[], None]) -> None:
        super().__init__(parent, singleShot=True)
        self.timeout.connect(deliver)
        self.timeout.connect(self.deleteLater)
        self.start(REFOCUS_MS)


def is_in_dialog(window: QWidget) -> bool:
    """Until its answer has taken effect, or the old mode would speak in between."""
    is_answering = any(isinstance(child, AfterDialog) and child.isActive() for child in window.children())
    return is_answering or QApplication.activeModalWidget() is not None


def ask(parent: QWidget, question: str, answer: str, on_answer: Callable[[str], None]) -> None:
    """Ask for a line of text. Enter gives it to `on_answer`, once the dialog has gone."""
    field, accept = QLineEdit(answer), QPushButton(phrase("window.accept"))
    field.setAccessibleName(question)
    field.setPlaceholderText(question)
    field.selectAll()
    dialog = Dialog(parent, question, field, accept)
    accept.setDefault(True)
    accept.clicked.connect(dialog.accept)
    dialog.accepted.connect(lambda: AfterDialog(parent, partial(on_answer, field.text().strip())))
    dialog.resize(dialog.width(), dialog.sizeHint().height())
    present(dialog)


def file_dialog(parent: QWidget, title: str, is_self_voiced: bool) -> QFileDialog:
    dialog = QFileDialog(
        parent, title, QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    )
    # The system's own dialog is the one that screen readers know, but the app's voice can't see into it.
    dialog.setOption(QFileDialog.Option.DontUseNativeDialog, is_self_voiced)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return dialog
