"""Shows the camera's picture, the regions found in it and the line being spoken."""

from collections.abc import Sequence

import cv2
import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QKeyEvent, QPainter, QPaintEvent, QPen, QPixmap, QPolygonF
from PySide6.QtWidgets import QLabel

from reader.geometry import CLEAR_TEXT, Image, Quad, grey, resized
from reader.live.events import Sight
from reader.page import Line

ZOOMS = (1, 1.5, 2, 3, 4, 6, 8)
INK_CONTRAST = 12  # Grey levels.
PAN_STEPS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, -1), Qt.Key.Key_Down: (0, 1)}
REGION_COLOUR, SPOKEN_COLOUR = QColor("#3dff8b"), QColor("#ffd400")  # Each is edged in black.


class PictureView(QLabel):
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

    def show_sight(self, sight: Sight | None) -> None:
        if not self.frozen:
            self.sight = sight
            self.update()

    def highlight(self, lines: Sequence[Line]) -> None:
        self._spoken = lines
        if self.sight and (quads := self._spoken_quads()):
            self._centre = np.mean(quads, axis=(0, 1)) / self.sight.image.shape[1::-1]
        self.update()

    def step_zoom(self, step: int) -> None:
        self.zoom = ZOOMS[int(np.clip(ZOOMS.index(self.zoom) + step, 0, len(ZOOMS) - 1))]
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := PAN_STEPS.get(Qt.Key(event.key())):
            half = 0.5 / self.zoom
            self._centre = np.clip(np.clip(self._centre, half, 1 - half) + np.multiply(step, half / 2), half, 1 - half)
            self.update()
        else:
            super().keyPressEvent(event)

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

        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        regions = [] if self.binarized else [region.quad for region in sight.regions[:80] if region.score > CLEAR_TEXT]
        for quads, colour, thickness in (regions, REGION_COLOUR, 2), (self._spoken_quads(), SPOKEN_COLOUR, 5):
            outlines = [QPolygonF([QPointF(*point) for point in (quad - corner) * scale + offset]) for quad in quads]
            for pen in QPen(QColor("black"), thickness + 2), QPen(colour, thickness):
                painter.setPen(pen)
                for outline in outlines:
                    painter.drawPolygon(outline)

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
        return [places[line] for line in self._spoken if line in places]
