"""Parts a column of single figures, which the line finder takes for one line and the recogniser for one number."""

from collections.abc import Sequence

import numpy as np

from reader.geometry import Image, Origin, Quad, TextLine, grey, height_of, part_of, rectify, straight_line, width_of
from reader.layout.turn import Turn
from reader.recognize.glyphs import band_of, ink_of
from reader.recognize.reading import Recogniser

STANDING = 1.3  # Height over width from which a quad may hold two figures.
ACROSS = 32  # Pixels, as the column is examined.
UPRIGHT_FIGURE = 1.05  # Height over width. A figure that lies on its side has under 0.8.
MOST_FIGURES = 80


def unstacked(recogniser: Recogniser, image: Image, lines: Sequence[TextLine]) -> list[TextLine]:
    parted = ((line, figures_in(recogniser, image, line.quad)) for line in lines)
    return [
        part
        for line, figures in parted
        for part in [straight_line(figure, Origin.COLUMN) for figure in figures] or [line]
    ]


def figures_in(recogniser: Recogniser, image: Image, quad: Quad) -> list[Quad]:
    """None, unless it is such a column. Letters that are stacked, as on a hotel's sign, are one word."""
    aspect = height_of(quad) / width_of(quad)
    if not STANDING < aspect < MOST_FIGURES:
        return []
    length = round(ACROSS * aspect)
    ink = ink_of(grey(rectify(image, Turn(1).reordered(quad), length, ACROSS)))
    spans = np.flatnonzero(np.diff(ink.max(axis=0) > 0.5, prepend=False, append=False)).reshape(-1, 2)
    heights, width = np.diff(spans)[:, 0], np.diff(band_of(ink))[0]
    if len(spans) < 2 or np.median(heights) < UPRIGHT_FIGURE * width:
        return []
    margin = np.median(heights) / 5
    cells = [
        part_of(quad, 0, (top - margin) / length, 1, (bottom + margin) / length)
        for top, bottom in spans[heights > 3 * margin]
    ]
    readings = recogniser.read(image, cells)
    count = sum(bool(reading and reading.text.isdigit()) for reading in readings)
    return cells if count > max(1, len(cells) / 2) else []
