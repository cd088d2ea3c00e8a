"""The first run's question. It is a panel and not a dialog, so that the camera can read meanwhile."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QGroupBox, QPushButton

from reader.speech.wording import phrase
from ui.desktop.settings import SpeechMode

SKIP = ""


class WelcomePanel(QGroupBox):
    answered = Signal(str)  # A speech mode, or SKIP.

    def __init__(self) -> None:
        super().__init__()
        self.buttons = {answer: QPushButton() for answer in (*SpeechMode, SKIP)}
        grid = QGridLayout(self)
        for number, (answer, button) in enumerate(self.buttons.items()):
            button.clicked.connect(lambda _=False, answer=answer: self.answered.emit(answer))
            button.setAutoDefault(True)  # So that Enter presses it.
            button.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
            grid.addWidget(button, *divmod(number, 2))

    def label(self) -> None:
        self.setTitle(phrase("welcome.question"))
        for answer, button in self.buttons.items():
            button.setText(phrase(f"speech_mode.{answer}") if answer else phrase("welcome.skip"))
