"""A surface to write on with a finger, pen or mouse."""

from PySide6.QtCore import QElapsedTimer, QPointF, Qt, QTimer, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from reader.live.events import Tone

PAUSE_MS = 1200  # Longer than a sighted writer needs, since the next stroke's place must be felt for.
TONE_MS = 70

Strokes = list[list[tuple[float, float]]]


class Pad(QWidget):
    began = Signal()
    moved = Signal(object)  # A Tone for the pen's place.
    paused = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.setMinimumSize(240, 240)
        self.strokes: Strokes = []
        self._is_down = False
        self._toned = QElapsedTimer()
        self._pause = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._pause.timeout.connect(self.paused)

    def keep(self, count: int) -> None:
        """Only that many strokes. The rest of the character is then awaited, however long it takes."""
        del self.strokes[count:]
        self._is_down = False
        self._pause.stop()
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pause.stop()
        self.began.emit()
        self.strokes.append([])
        self._is_down = True
        self._toned.invalidate()
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not self._is_down:
            return
        x, y = event.position().x(), event.position().y()
        self.strokes[-1].append((x, y))
        self.update()
        if not self._toned.isValid() or self._toned.hasExpired(TONE_MS):
            self._toned.start()
            across, down = (min(max(share, 0), 1) for share in (x / self.width(), y / self.height()))
            self.moved.emit(Tone(2 * across - 1, 1 - down, TONE_MS / 1000))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._is_down:
            self._is_down = False
            self._pause.start()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillRect(self.rect(), self.palette().base())
            painter.setPen(QPen(self.palette().text(), 8, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin))
            painter.drawRect(self.rect())
            for stroke in self.strokes:
                painter.drawPolyline([QPointF(*point) for point in (stroke[0], *stroke)])
