"""What every dialog shares, and the one that only shows text."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QPushButton, QVBoxLayout, QWidget

from reader.speech.wording import phrase
from ui.desktop.text_pane import TextView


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
        self.column = QVBoxLayout(self)
        self.column.addWidget(content)
        self.column.addWidget(box)
        content.setFocus()
        self.resize(QSize(760, 600).boundedTo(parent.screen().availableSize() * 0.94))


def present(dialog: QDialog) -> None:
    """Show it modally without waiting, and give the focus back afterwards."""
    parent = dialog.parentWidget()
    if parent:
        dialog.finished.connect(parent.activateWindow)
    dialog.setModal(True)
    dialog.show()
    dialog.activateWindow()


def show_text(parent: QWidget, title: str, text: str, text_size: int) -> None:
    view = TextView(text)
    view.setAccessibleName(title)
    view.set_text_size(text_size)
    present(Dialog(parent, title, view))
