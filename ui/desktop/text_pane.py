"""Read-only text that the arrow keys move through, which is also the way to braille."""

import sys
from collections.abc import Callable, Iterator

from PySide6.QtCore import Qt, QTextBoundaryFinder
from PySide6.QtGui import QKeyEvent, QKeySequence, QTextBlockFormat, QTextCursor, QTextOption
from PySide6.QtWidgets import QTextEdit

from reader.speech.units import Span
from reader.speech.wording import phrase

MOST_CHARACTERS = 200_000  # About 80 pages. Beyond that the oldest readings go, so that a day's use stays quick.


class TextView(QTextEdit):
    def __init__(self, text: str = "") -> None:
        super().__init__(readOnly=True, tabChangesFocus=True, undoRedoEnabled=False)
        flags = Qt.TextInteractionFlag
        # Without the keyboard flag there is no caret, and screen readers are silent under the arrow keys.
        self.setTextInteractionFlags(flags.TextSelectableByKeyboard | flags.TextSelectableByMouse)
        self.setWordWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        self.setCursorWidth(3)
        self.setAcceptDrops(False)  # The window takes them.
        self.document().setDocumentMargin(12)
        self.setPlainText(text)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if sys.platform != "linux" or not event.matches(QKeySequence.StandardKey.MoveToNextWord):
            super().keyPressEvent(event)
            return
        # Orca expects the caret after the word, as GTK leaves it, and is silent when Qt leaves it before the next.
        cursor = self.textCursor()
        words = QTextBoundaryFinder(QTextBoundaryFinder.BoundaryType.Word, self.toPlainText())  # Keeps "2.5" whole.
        words.setPosition(cursor.position())
        while words.toNextBoundary() >= 0:
            cursor.setPosition(words.position())
            if words.boundaryReasons() & QTextBoundaryFinder.BoundaryReason.EndOfItem:
                break
        self.setTextCursor(cursor)

    def set_text_size(self, points: int) -> None:
        # A font that is set directly is lost when the theme's style sheet is applied.
        if (style := f"QTextEdit {{ font-size: {points}pt; }}") != self.styleSheet():
            self.setStyleSheet(style)


class TextPane(TextView):
    """All that has been read, a paragraph for each reading and a line for each row.

    Places are counted in Python's characters from the first that it ever held, so trimming leaves them valid.
    """

    is_trimmed = True

    def __init__(self) -> None:
        super().__init__()
        self.text = ""
        self.first = 0  # The place of `text[0]`.
        self.paragraphs: list[Span] = []
        self.has_news = False  # Something was read since the caret last moved.
        self.cursorPositionChanged.connect(self._caret_moved)

    @property
    def caret(self) -> int:
        return self._place(self.textCursor().position())

    @property
    def selection(self) -> Span:
        return self._place(self.textCursor().selectionStart()), self._place(self.textCursor().selectionEnd())

    def move_caret(self, place: int) -> None:
        self.setTextCursor(self._cursor(place, place))

    def text_of(self, span: Span) -> str:
        return self.text[max(0, span[0] - self.first) : max(0, span[1] - self.first)]

    def add(self, rows: list[str], continues: bool = False) -> list[int]:
        """Append a paragraph, or continue the last, leaving the caret where it is. Returns the place of each row."""
        caret = self.textCursor()
        anchor, position = caret.anchor(), caret.position()
        caret.setKeepPositionOnInsert(True)
        end = QTextCursor(self.document())
        end.movePosition(QTextCursor.MoveOperation.End)
        places: list[int] = []
        end.beginEditBlock()
        for row in rows:
            if self.text:
                # A margin, not an empty line: NVDA reads the line before on an empty one.
                block = QTextBlockFormat()
                block.setTopMargin(0 if places or continues else 18)
                end.insertBlock(block)
                self.text += "\n"
            places.append(self.first + len(self.text))
            end.insertText(row)
            self.text += row
        end.endEditBlock()
        if (self.textCursor().anchor(), self.textCursor().position()) != (anchor, position):
            caret.setPosition(anchor)
            caret.setPosition(position, QTextCursor.MoveMode.KeepAnchor)
            self.setTextCursor(caret)
        self.paragraphs.append((self.paragraphs.pop()[0] if continues else places[0], self.first + len(self.text)))
        self._trim()
        self.has_news = True
        return places

    def rewrite(self, span: Span, text: str) -> Callable[[int], int]:
        """Put the text in that span's place. Returns where any other place has moved to."""

        def moved(place: int) -> int:
            return place + len(text) - (span[1] - span[0]) if place > span[0] else place

        self._cursor(*span).insertText(text)
        self.text = self.text_of((0, span[0])) + text + self.text[span[1] - self.first :]
        self.paragraphs = [(moved(start), moved(end)) for start, end in self.paragraphs]
        self.move_caret(span[0])
        return moved

    def row_from(self, start: int) -> str:
        return self.text[max(0, start - self.first) :].partition("\n")[0]

    def reading_on(self, start: int) -> Iterator[Span]:
        """What is said from that place to the end."""
        return ((max(span[0], start), span[1]) for span in self.paragraphs if span[1] > start)

    def describe_position(self) -> str:
        if not self.text:
            return phrase("review.empty")
        number = sum(start <= self.caret for start, _ in self.paragraphs)
        paragraph = self.paragraphs[number - 1]
        line, lines = (self.text_of(span).count("\n") + 1 for span in ((paragraph[0], self.caret), paragraph))
        return phrase("review.position", reading=number, readings=len(self.paragraphs), line=line, lines=lines)

    def highlight(self, span: Span | None) -> None:
        """Mark what is being spoken, and bring it into view without moving the caret."""
        if not span:
            self.setExtraSelections([])
            return
        marked = QTextEdit.ExtraSelection()
        marked.cursor = self._cursor(*span)
        marked.format.setBackground(self.palette().highlight())
        marked.format.setForeground(self.palette().highlightedText())
        self.setExtraSelections([marked])
        self.reveal(span)

    def reveal(self, span: Span) -> None:
        top = self.cursorRect(self._cursor(span[0], span[0])).top()
        bottom = self.cursorRect(self._cursor(*span)).bottom()
        bar = self.verticalScrollBar()
        bar.setValue(bar.value() + min(top, max(0, bottom - self.viewport().height())))

    def _place(self, position: int) -> int:
        return self.first + len(self.text.encode("utf-16-le")[: 2 * position].decode("utf-16-le", "ignore"))

    def _caret_moved(self) -> None:
        self.has_news = False

    def _cursor(self, start: int, end: int) -> QTextCursor:
        cursor = QTextCursor(self.document())
        for place, mode in (start, QTextCursor.MoveMode.MoveAnchor), (end, QTextCursor.MoveMode.KeepAnchor):
            cursor.setPosition(len(self.text_of((0, place)).encode("utf-16-le")) // 2, mode)
        return cursor

    def _trim(self) -> None:
        while self.is_trimmed and len(self.text) > MOST_CHARACTERS and len(self.paragraphs) > 1:
            del self.paragraphs[0]
            start = self.paragraphs[0][0]
            self._cursor(self.first, start).removeSelectedText()
            self.text, self.first = self.text[start - self.first :], start
