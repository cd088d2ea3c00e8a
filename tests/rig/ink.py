"""A few characters, as strokes on a grid of ten."""

import numpy as np

STROKES = {
    "木": [[(1, 3), (9, 3)], [(5, 0), (5, 10)], [(5, 3), (3, 6), (0.5, 8)], [(5, 3), (7, 6), (9.5, 8)]],
    "中": [[(1, 3), (1.3, 7)], [(1, 3), (9, 3), (8.7, 7)], [(1.3, 6.6), (8.7, 6.6)], [(5, 0), (5, 10)]],
    "由": [
        [(1, 3), (1.3, 10)],
        [(1, 3), (9, 3), (8.7, 10)],
        [(1.3, 6.3), (8.7, 6.3)],
        [(5, 0), (5, 9.5)],
        [(1.3, 9.5), (8.7, 9.5)],
    ],
    "6": [[(7, 0), (4, 2), (2, 6), (2.5, 9), (5, 10), (7.5, 8.5), (7, 6), (4.5, 5.5), (2.2, 7)]],
    "A": [[(1, 10), (5, 0), (9, 10)], [(2.5, 6.3), (7.5, 6.3)]],
}


def written(character, degrees=0, size=10):
    turn = np.radians(degrees)
    matrix = size * np.array([[np.cos(turn), np.sin(turn)], [-np.sin(turn), np.cos(turn)]])
    return [(np.array(stroke) @ matrix).tolist() for stroke in STROKES[character]]
