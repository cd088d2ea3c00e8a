"""A written character: its points in pen order, with y down."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from reader.errors import InkError
from reader.speech.wording import phrase

MOST_STROKES, MOST_POINTS = 200, 100_000  # The most complex hanzi has 64 strokes.

Points = NDArray[np.float32]  # (count, 2)
Ends = NDArray[np.int32]  # Where each stroke's points end.


@dataclass(frozen=True, eq=False)
class Ink:
    points: Points  # Centred, and 1 across.
    ends: Ends


def as_ink(strokes: object) -> Ink:
    """From a list of strokes, each a list of points. What a point has after x and y, such as a time, is ignored."""
    if not isinstance(strokes, list | tuple) or not all(isinstance(s, list | tuple | np.ndarray) for s in strokes):
        raise InkError(phrase("ink.malformed"))
    if len(strokes) > MOST_STROKES or sum(map(len, strokes)) > MOST_POINTS:
        raise InkError(phrase("ink.too_much", strokes=MOST_STROKES, points=MOST_POINTS))
    if not (drawn := [stroke for stroke in strokes if len(stroke)]):
        raise InkError(phrase("ink.empty"))
    try:
        points = np.concatenate([np.array(stroke, np.float64)[:, (0, 1)] for stroke in drawn])
    except (ValueError, TypeError, IndexError, OverflowError) as error:
        raise InkError(phrase("ink.malformed")) from error
    if points.ndim != 2 or not (np.abs(points) < 1e30).all():
        raise InkError(phrase("ink.malformed"))
    low, high = points.min(axis=0), points.max(axis=0)
    if (size := (high - low).max()) == 0:
        raise InkError(phrase("ink.dot"))
    ends = np.cumsum([len(stroke) for stroke in drawn], dtype=np.int32)
    return Ink(((points - (low + high) / 2) / size).astype(np.float32), ends)
