"""Shows the camera's picture and what is known of it, and passes on what the user points at."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import (
    QColor,
    QImage,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QPixmap,
    QPolygonF,
    QTransform,
)
from PySide6.QtWidgets import QLabel

from reader.geometry import CLEAR_TEXT, Image, Quad, grey, resized
from reader.live.events import Sight
from reader.page import Line
from reader.pointing.gestures import gesture_of

ZOOMS = (1, 1.5, 2, 3, 4, 6, 8)
INK_CONTRAST = 12  # Grey levels.
PAN_STEPS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, -1), Qt.Key.Key_Down: (0, 1)}
REGION_COLOUR, SPOKEN_COLOUR = QColor("#3dff8b"), QColor("#ffd400")  # Each is edged in black.
SELECTED_COLOUR = QColor("#41c6ff")
SMALLEST_CAPTION = 11  # Pixels.
REST_MS = 500


class PictureView(QLabel):
    gestured = Signal(object)
    rested = Signal(object)  # The pointer has, on that point of the picture.
    stepped = Signal(int, int)  # An arrow key, unless it moves a magnified picture.

    def __init__(self) -> None:
        super().__init__(alignment=Qt.AlignmentFlag.AlignCenter)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumSize(160, 90)
        self.setPixmap(QPixmap(1, 1))  # A label with a pixmap has the role of a graphic.
        self.sight: Sight | None = None
        self.frozen = self.binarized = False
        self.zoom: float = 1
        self._centre = np.array([0.5, 0.5])  # Of the zoomed view, as shares of the picture.
        self._spoken: Sequence[Line] = ()
        self.selected: Sequence[Line] = ()
        self.captions: dict[tuple[Line, ...], str] = {}  # Translations, to draw over those lines.
        self._placing = QTransform()  # From the picture to the widget.
        self._path: list[QPointF] = []  # Of a drag, or else the pointer's one place.
        self._resting = QTimer(self, singleShot=True, interval=REST_MS)
        self._resting.timeout.connect(self._rest)
        self.setMouseTracking(True)

    def show_sight(self, sight: Sight | None) -> None:
        if not self.frozen:
            if not (sight and self.sight and sight.image is self.sight.image):
                self.selected = ()
                self.captions = {
                    lines: text for lines, text in self.captions.items() if sight and lines[0] in sight.places
                }
            self.sight = sight
            self.update()

    def highlight(self, lines: Sequence[Line]) -> None:
        self._spoken = lines
        if self.sight and (quads := self._spoken_quads()):
            self._centre = np.mean(quads, axis=(0, 1)) / self.sight.image.shape[1::-1]
        self.update()

    def select(self, lines: Sequence[Line]) -> None:
        self.selected = lines
        self.highlight(lines)

    def caption(self, lines: Sequence[Line], text: str) -> None:
        self.captions = {old: kept for old, kept in self.captions.items() if not {*old} & {*lines}} | {
            tuple(lines): text
        }
        self.update()

    def step_zoom(self, step: int) -> None:
        self.zoom = ZOOMS[int(np.clip(ZOOMS.index(self.zoom) + step, 0, len(ZOOMS) - 1))]
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = PAN_STEPS.get(Qt.Key(event.key()))
        if step and (self.selected or self.zoom == 1):
            self.stepped.emit(*step)
        elif step:
            half = 0.5 / self.zoom
            self._centre = np.clip(np.clip(self._centre, half, 1 - half) + np.multiply(step, half / 2), half, 1 - half)
            self.update()
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._resting.stop()
        self._path = [event.position()]

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._path = [*self._path, event.position()] if event.buttons() else [event.position()]
        self.update() if event.buttons() else self._resting.start()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        path, self._path = self._in_picture([*self._path, event.position()]), []
        self.update()
        if self.sight and event.button() == Qt.MouseButton.LeftButton:
            self.gestured.emit(gesture_of(path, max(self.sight.image.shape) / self.zoom))

    def leaveEvent(self, event: QEvent) -> None:
        self._resting.stop()

    def _rest(self) -> None:
        for x, y in self._in_picture(self._path).tolist():
            self.rested.emit((x, y))

    def _in_picture(self, points: list[QPointF]) -> NDArray[np.float64]:
        size = self.sight.image.shape[1::-1] if self.sight else (0, 0)
        places = (self._placing.inverted()[0].map(point) for point in points)
        return np.asarray(np.clip(np.reshape([(place.x(), place.y()) for place in places], (-1, 2)), 0, size), float)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self.drawFrame(painter)
            area = QRectF(self.contentsRect())
            painter.setClipRect(area)
            painter.fillRect(area, QColor("#14161a"))
            if self.sight:
                self._paint_sight(painter, area, self.sight)

    def _paint_sight(self, painter: QPainter, area: QRectF, sight: Sight) -> None:
        size, room = np.array(sight.image.shape[1::-1]), np.array([area.width(), area.height()])
        scale = (room / size).min() * self.zoom
        extent = np.clip(room / scale, 1, size).astype(int)
        left, top = corner = np.clip(self._centre * size - extent / 2, 0, size - extent).astype(int)
        width, height = np.maximum(1, extent * scale * self.devicePixelRatioF()).astype(int).tolist()
        pixels = resized(sight.image[top : top + extent[1], left : left + extent[0]], width, height)
        offset = (room - extent * scale) / 2 + (area.left(), area.top())
        painter.drawImage(QRectF(*offset, *(extent * scale)), self._picture(np.ascontiguousarray(pixels)))

        self._placing = QTransform(scale, 0, 0, scale, *(offset - corner * scale))

        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        regions = [] if self.binarized else [region.quad for region in sight.regions[:80] if region.score > CLEAR_TEXT]
        _outline(painter, [self._polygon(quad) for quad in regions], REGION_COLOUR, 2)
        for lines, text in self.captions.items():
            quads = [sight.places.get(line, line.quad) for line in lines]
            self._paint_caption(painter, self._polygon(np.concatenate(quads)).boundingRect(), text)
        _outline(painter, [self._polygon(line.quad) for line in self.selected], SELECTED_COLOUR, 4)
        _outline(painter, [self._polygon(quad) for quad in self._spoken_quads()], SPOKEN_COLOUR, 5)
        _outline(painter, [QPolygonF(self._path + self._path[::-1])] * (len(self._path) > 1), SELECTED_COLOUR, 4)

    def _polygon(self, points: Quad) -> QPolygonF:
        return self._placing.map(QPolygonF([QPointF(*point) for point in points.tolist()]))

    def _paint_caption(self, painter: QPainter, place: QRectF, text: str) -> None:
        """As large as fits. A translation is often longer than its original, and may then spill over."""
        font, flags = self.font(), Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
        for size in np.geomspace(max(0.7 * place.height(), SMALLEST_CAPTION), SMALLEST_CAPTION, 12):
            font.setPixelSize(round(size))
            painter.setFont(font)
            if place.contains(needed := painter.boundingRect(place, flags, text)):
                break
        painter.fillRect(place | needed, self.palette().base())
        painter.setPen(self.palette().text().color())
        painter.drawText(place | needed, flags, text)

    def _picture(self, pixels: Image) -> QImage:
        height, width = pixels.shape[:2]
        if not self.binarized:
            return QImage(pixels.data, width, height, 3 * width, QImage.Format.Format_BGR888).copy()
        window = max(3, int(max(width, height) / 10) | 1)
        relief = cv2.subtract(shades := grey(pixels), cv2.blur(shades, (window, window)), dtype=cv2.CV_32F)
        # Ink is the rarer and further from its surroundings, whether it is dark or light.
        polarity = 1 if np.mean(relief[::3, ::3] ** 3) > 0 else -1
        paper = (polarity * relief < INK_CONTRAST).view(np.uint8)
        picture = QImage(paper.data, width, height, width, QImage.Format.Format_Indexed8).copy()
        picture.setColorTable([self.palette().text().color().rgb(), self.palette().base().color().rgb()])
        return picture

    def _spoken_quads(self) -> list[Quad]:
        places = self.sight.places if self.sight else {}
        return [places.get(line, line.quad) for line in self._spoken if line in places or line in self.selected]


def _outline(painter: QPainter, polygons: Sequence[QPolygonF], colour: QColor, thickness: int) -> None:
    for pen in QPen(QColor("black"), thickness + 2), QPen(colour, thickness):
        painter.setPen(pen)
        for polygon in polygons:
            painter.drawPolygon(polygon)
