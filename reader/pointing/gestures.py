"""What a person does to a picture to say which text they mean. Places are in its pixels."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Point = tuple[float, float]

STILL = 0.015  # Of the picture's longer side: a path that stays within this is a tap.
STRAIGHT = 0.75  # Of a path's length, between its ends.


@dataclass(frozen=True)
class Tap:
    at: Point
    is_below: bool = False  # As a fingertip is, so as not to hide the line.


@dataclass(frozen=True)
class Swipe:
    start: Point
    end: Point


@dataclass(frozen=True)
class Circle:
    outline: tuple[Point, ...]

    @staticmethod
    def around(x: float, y: float, radius: float) -> "Circle":
        turns = np.linspace(0, 2 * np.pi, 32, endpoint=False)
        return Circle(_points(np.column_stack([x + radius * np.cos(turns), y + radius * np.sin(turns)])))


Gesture = Tap | Swipe | Circle


def gesture_of(path: NDArray[np.floating], side: float) -> Gesture:
    """From the (count, 2) places that a pointer was dragged through, on a picture that shows that many pixels."""
    points = _points(path)
    if np.ptp(path, axis=0).max() < STILL * side:
        return Tap(points[0])
    is_straight = np.hypot(*(path[-1] - path[0])) > STRAIGHT * np.hypot(*np.diff(path, axis=0).T).sum()
    return Swipe(points[0], points[-1]) if is_straight else Circle(points)


def scaled(gesture: Gesture, factor: float) -> Gesture:
    match gesture:
        case Tap(at, is_below):
            return Tap(_points(np.array([at]) * factor)[0], is_below)
        case Swipe(start, end):
            return Swipe(*_points(np.array([start, end]) * factor))
    return Circle(_points(np.array(gesture.outline) * factor))


def _points(places: NDArray[np.floating]) -> tuple[Point, ...]:
    return tuple((x, y) for x, y in places.tolist())
