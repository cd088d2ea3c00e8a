"""Sorts the pieces of rows into cells and columns."""

import re
from collections.abc import Sequence

from reader.page import Line

CELL_SEPARATOR = "; "  # A pause for every voice, and never part of a number.
CELL_GAP = 0.5  # Line heights between two pieces' margins. A justified line's spaces are narrower.

Cell = list[Line]

_MARKER = re.compile(r"[-–•·▪●○■□*]|\(?(?:(?:\d{1,2}\.)+\d?|\d{1,2}\)|[a-z][.)])")


def cells_of(row: Sequence[Line]) -> list[Cell]:
    cells = [[row[0]]]
    for line in row[1:]:
        last = cells[-1][-1]
        is_near = line.place[0] - last.place[2] < CELL_GAP * (line.place[3] - line.place[1])
        are_figures = last.text[-1].isdigit() and line.text[0].isdigit()
        if (is_near and not are_figures) or (
            last is row[0] and _MARKER.fullmatch(last.text) and line.text[0].isalpha()
        ):
            cells[-1].append(line)
        else:
            cells.append([line])
    return cells


def in_columns(rows: Sequence[list[Cell]]) -> list[list[Cell]]:
    """Every row with a cell, perhaps empty, under each of the fullest row's, so that a figure keeps its header."""
    columns = [_extent(cell) for cell in max(rows, key=len)]
    table = []
    for row in rows:
        placed: list[Cell] = [[] for _ in columns]
        column = -1
        for number, cell in enumerate(row):
            start, end = _extent(cell)
            # In order, and leaving room for the cells that follow.
            free = range(column + 1, len(columns) - len(row) + number + 1)
            column = max(free, key=lambda at: min(end, columns[at][1]) - max(start, columns[at][0]))
            placed[column] = cell
        table.append(placed)
    return table


def _extent(cell: Cell) -> tuple[float, float]:
    return cell[0].place[0], cell[-1].place[2]
