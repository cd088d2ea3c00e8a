"""The writing pad, with its candidates and what has been written so far."""

from collections.abc import Callable, Mapping
from functools import cache, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QGridLayout, QLabel, QListWidget, QPushButton, QVBoxLayout, QWidget

from reader.errors import ReaderError
from reader.speech.sounds import Sound
from reader.speech.wording import phrase
from ui.desktop import choices
from ui.desktop.dialogs import AfterDialog, Dialog, keyed_button
from ui.desktop.jobs import Jobs
from ui.desktop.settings import SettingsStore
from ui.desktop.speech import Speech
from ui.desktop.writing.pad import Pad

if TYPE_CHECKING:
    from ui.desktop.writing.hand import Hand

USE_KEYS = {"find": "F", "translate": "T", "define": "D", "copy": "C"}


@cache
def _hand(alphabet: str) -> "Hand":
    from ui.desktop.writing.hand import Hand  # It imports numba.

    return Hand(alphabet)


class WritingDialog(Dialog):
    """The focus stays on the list, where a screen reader can follow it. The pad needs none."""

    shown = Signal()  # The list has a new current item, which screen readers announce by themselves.

    def __init__(
        self,
        parent: QWidget,
        store: SettingsStore,
        speech: Speech,
        jobs: Jobs,
        uses: Mapping[str, Callable[[str], None]],
    ) -> None:
        content, choose = QWidget(), QPushButton(phrase("ink.choose"))
        buttons = [
            keyed_button(phrase(f"ink.{use}"), partial(self._use, uses[use]), key) for use, key in USE_KEYS.items()
        ]
        super().__init__(parent, phrase("command.write"), content, choose, *buttons)
        self._window, self._store, self._speech, self._jobs = parent, store, speech, jobs
        self._candidates: list[str] = []
        self.pad, self._list, self._side = Pad(), QListWidget(), QWidget()
        self._written = QLabel(textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self._written.setStyleSheet(f"font-size: {store.values.text_size * 2}pt")
        self._list.setWordWrap(True)
        self._list.setStyleSheet(f"font-size: {store.values.text_size}pt")
        self._list.setAccessibleName(phrase("ink.candidates"))
        side, self._grid = QVBoxLayout(self._side), QGridLayout(content)
        side.addWidget(self._written)
        side.addWidget(self._list)
        actions = {
            "undo": (self._undo, "Backspace"),
            "clear": (self._clear, "Del"),
            "alphabet": (self._next_alphabet, "A"),
            "fill": (self._toggle_fill, "F11"),
        }
        for name, (action, key) in actions.items():
            side.addWidget(keyed_button(phrase(f"ink.{name}"), action, key))
        for number in range(10):
            QShortcut(QKeySequence(str((number + 1) % 10)), self, partial(self._choose, number))
        QShortcut(QKeySequence("F1"), self, lambda: speech.tell(phrase("ink.help")))
        choose.setDefault(True)
        choose.clicked.connect(lambda: self._choose(self._list.currentRow()))
        self._list.itemClicked.connect(choose.click)
        self.pad.began.connect(self._begin)
        self.pad.moved.connect(speech.tone)
        self.pad.paused.connect(lambda: self._recognise())
        self.finished.connect(jobs.cancel)
        self._lay_out()
        self._show(phrase("ink.write"))
        self._list.setFocus()
        jobs.run(partial(_hand, store.values.alphabet), lambda _: None)

    def _lay_out(self) -> None:
        """Full screen, the pad lies under everything, and takes every touch."""
        is_full = self._store.values.fills_screen
        self._grid.addWidget(self.pad, 0, 0, 1, 2 if is_full else 1)
        self._grid.addWidget(self._side, 0, 1)
        self._grid.setColumnStretch(0, 3)
        self._grid.setColumnStretch(1, 1 if is_full else 2)
        self._side.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, is_full)
        self._side.raise_()
        self.buttons.setVisible(not is_full)
        for layout in self.column, self._grid:
            layout.setContentsMargins(*[0 if is_full else 8] * 4)
        self.setWindowState(Qt.WindowState.WindowFullScreen if is_full else Qt.WindowState.WindowNoState)

    def _toggle_fill(self) -> None:
        self._store.change(fills_screen=not self._store.values.fills_screen)
        self._lay_out()
        self._speech.tell(phrase("ink.filled" if self._store.values.fills_screen else "ink.windowed"))

    def _next_alphabet(self) -> None:
        options = choices.named("alphabet")
        self._store.change(alphabet=choices.after(self._store.values.alphabet, list(options)))
        self._speech.tell(options[self._store.values.alphabet])
        if self.pad.strokes:
            self._recognise()

    def _begin(self) -> None:
        """Writing on takes the highlighted candidate. It is not learnt from, since the writer may not have listened."""
        self._jobs.cancel()
        self._speech.stop()
        if self._candidates:
            self._add(self._candidates[self._list.currentRow()])

    def _recognise(self, then: Callable[[], object] = int) -> None:
        strokes, alphabet = [list(stroke) for stroke in self.pad.strokes], self._store.values.alphabet
        self._jobs.run(lambda: _hand(alphabet).candidates(strokes), partial(self._offer, then))

    def _offer(self, then: Callable[[], object], described: dict[str, str]) -> None:
        self._speech.sound(Sound.DONE)
        self._show(*(f"{number % 10}. {text}" for number, text in enumerate(described.values(), 1)))
        self._candidates = list(described)
        then()

    def _show(self, *entries: str) -> None:
        self._candidates = []
        self._list.clear()
        self._list.addItems(entries)
        self._list.setCurrentRow(0)
        self.shown.emit()

    def _choose(self, number: int) -> None:
        if number not in range(len(self._candidates)):
            self._recognise()
            return
        strokes, character, alphabet = list(self.pad.strokes), self._candidates[number], self._store.values.alphabet
        self._add(character)
        self._jobs.run(lambda: _hand(alphabet).learn(strokes, character), lambda _: None, is_kept=True)

    def _add(self, character: str) -> None:
        self._written.setText(self._written.text() + character)
        self.pad.keep(0)
        self._show(phrase("ink.so_far", text=self._written.text()))

    def _undo(self) -> None:
        self._jobs.cancel()
        if self.pad.strokes:
            self.pad.keep(len(self.pad.strokes) - 1)
            self._show(phrase("ink.strokes", count=len(self.pad.strokes)))
        elif written := self._written.text():
            self._written.setText(written[:-1])
            self._show(phrase("review.deleted", text=written[-1]))
        else:
            self._speech.tell(phrase("ink.empty"))

    def _clear(self) -> None:
        """The character, or with none begun, all that has been written."""
        self._jobs.cancel()
        self._written.setText(self._written.text() if self.pad.strokes else "")
        self.pad.keep(0)
        self._show(phrase("ink.cleared"))

    def _use(self, use: Callable[[str], None]) -> None:
        if self.pad.strokes and not self._candidates:  # The pause has not ended the last character yet.
            self._recognise(partial(self._use, use))
            return
        self._begin()
        if not self._written.text():
            raise ReaderError(phrase("ink.empty"))
        AfterDialog(self._window, partial(use, self._written.text()))
        self.accept()
