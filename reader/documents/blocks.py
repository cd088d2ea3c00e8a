"""A page as its reader thinks of it: headings, paragraphs, lists and tables."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import pairwise

import numpy as np

from reader.documents.tables import CELL_SEPARATOR, cells_of, in_columns
from reader.page import Line, Page, has_digits, usual_width
from reader.speech.narration import warn_of_numbers
from reader.speech.wording import phrase

# In heights of the body's lines, or as shares of that height.
HEADING_SIZE = 1.25
OTHER_SIZE = 1.35
INDENT = 0.55
PARAGRAPH_GAP = 1.25  # Of the usual distance between lines.
FURNITURE_GAP = 1.8

FEWEST_ROWS = 5  # To tell a running head from the text.
OPENING = 60  # Characters of a paragraph that outlasts the reading of the rest.

_BULLET = re.compile(r"(?:[-–•·▪●○■□*]|\(?(?:\d{1,2}|[a-z])[.)]) ")
_SECTION = re.compile(r"(?:\d+\.)+\d* [^.]{2,70}$")
_CAPTION = re.compile(r"(?:fig(?:ure|\.)|table|photo|plate|图|表) ?\d", re.IGNORECASE)
_PAGE_NUMBER = re.compile(
    r"[-– ]*(?:page |p\. ?|第 ?)?(?:\d{1,4}|[ivx]{1,6})(?: ?(?:of|/) ?\d+)? ?页?[-– ]*", re.IGNORECASE
)
_ENDS_SENTENCE = re.compile(r"[.!?:。！？：][\"'”’)]?$")
_UNSPACED = re.compile(r"[\u3000-\u9fff\uff00-\uffef]")


class Kind(StrEnum):
    HEADING = "heading"
    PARAGRAPH = "paragraph"
    ITEM = "item"
    CAPTION = "caption"
    FIRST_ROW = "first_row"  # Of a table.
    ROW = "row"
    RUNNING_HEAD = "running_head"
    PAGE_NUMBER = "page_number"


FURNITURE = Kind.RUNNING_HEAD, Kind.PAGE_NUMBER
TABLE = Kind.FIRST_ROW, Kind.ROW


@dataclass(frozen=True)
class Block:
    kind: Kind
    cells: tuple[str, ...]  # One, except in a table's row, where a blank cell is "".
    # Where it was printed: each line's corners, as eight shares of the picture, then its length in characters.
    lines: tuple[tuple[float, ...], ...] = ()
    is_headed: bool = False  # A row of a table whose first row names the columns.

    @property
    def shown_cells(self) -> list[str]:
        """Under headers a blank is named, or a night's dose would be heard in the morning's place."""
        return [cell or (phrase("table.blank") if self.is_headed else "") for cell in self.cells]

    @property
    def text(self) -> str:
        return CELL_SEPARATOR.join(filter(None, self.shown_cells))


@dataclass(frozen=True, eq=False)
class _Row:
    cells: list[list[Line]]

    @property
    def lines(self) -> list[Line]:
        return [line for cell in self.cells for line in cell]

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)

    @property
    def start(self) -> float:
        return self.cells[0][0].place[0]

    @property
    def end(self) -> float:
        return self.cells[-1][-1].place[2]

    @property
    def middle(self) -> float:
        return (self.cells[0][0].place[1] + self.cells[0][0].place[3]) / 2

    @property
    def height(self) -> float:
        longest = max(self.lines, key=lambda line: len(line.text))
        return longest.place[3] - longest.place[1]

    @property
    def type_size(self) -> float:
        """From its height and its letters' width, since a found line's height alone can be a fifth out."""
        longest = max(self.lines, key=lambda line: len(line.text))
        return float(
            np.sqrt(self.height * (longest.place[2] - longest.place[0]) / (1 + sum(map(usual_width, longest.text))))
        )


def blocks_of(page: Page, width: int = 1, height: int = 1) -> list[Block]:
    """The picture's size is needed only for `Block.lines`."""
    rows = [_Row(cells_of(row)) for row in page.rows]
    return _Composer(rows, page.text, (width, height)).blocks() if rows else []


def opening_of(beginning: Page) -> list[Block]:
    """What can be said of a page that is still being read: its whole blocks, up to the first real paragraph."""
    whole = blocks_of(beginning)[:-1] if len(beginning.rows) >= FEWEST_ROWS else []
    body = [block for block in whole if block.kind not in FURNITURE]
    return body[: next((n + 1 for n, block in enumerate(body) if len(block.text) >= OPENING), len(body))]


class _Composer:
    def __init__(self, rows: list[_Row], text: str, size: tuple[int, int]) -> None:
        self._rows, self._text, self._size = rows, text.lower(), size
        lengths = [len(row.text) for row in rows]
        self._body = float(np.quantile([row.height for row in rows], 0.5, weights=lengths, method="inverted_cdf"))
        self._type = float(np.quantile([row.type_size for row in rows], 0.5, weights=lengths, method="inverted_cdf"))
        drops = [b.middle - a.middle for a, b in pairwise(rows) if 0.4 < (b.middle - a.middle) / self._body < 1.7]
        self._leading = float(np.quantile(drops, 0.3)) if drops else self._body

    def blocks(self) -> list[Block]:
        furniture = self._furniture()
        groups: list[list[_Row]] = []
        for row in (row for row in self._rows if row not in furniture):
            if groups and (cell := self._wrapped_cell(groups[-1][-1], row)):
                cell += row.lines
            elif groups and self._continues(groups[-1], row):
                groups[-1].append(row)
            else:
                groups.append([row])
        body = [
            block for group in groups for block in (self._table(group) if group[0].cells[1:] else [self._prose(group)])
        ]
        top = min(row.middle for row in self._rows)
        heads = [row for row in furniture if row.middle < top + self._body]
        return [*self._margin(heads), *body, *self._margin([row for row in furniture if row not in heads])]

    def _furniture(self) -> list[_Row]:
        """The top and bottom rows, if they stand apart and hold a page number, or are a small running head."""
        found: list[_Row] = []
        for sign in (1, -1) if len(self._rows) >= FEWEST_ROWS else ():
            ordered = sorted(self._rows, key=lambda row: sign * row.middle)
            edge = [row for row in ordered if abs(row.middle - ordered[0].middle) < self._body]
            if (
                len(edge) < len(ordered)
                and abs(ordered[len(edge)].middle - edge[-1].middle) > FURNITURE_GAP * self._leading
            ):
                texts = [" ".join(line.text for line in cell) for row in edge for cell in row.cells]
                others = [text for text in texts if not _PAGE_NUMBER.fullmatch(text)]
                is_numbered = (
                    len(others) < len(texts) and len(others) <= len(texts) / 2 and not any(map(has_digits, others))
                )
                # A figure under the end of an unfinished sentence is its end.
                above = ordered[len(edge)]
                is_near = (
                    abs(edge[0].start - above.start) < 2 * self._body
                    and edge[0].middle - above.middle < 4 * self._leading
                )
                is_numbered &= sign > 0 or not (others or (is_near and not above.text.endswith((".", "。"))))
                is_small = sign > 0 and not re.search(r"\d", "".join(texts)) and edge[0].height < 0.9 * self._body
                # A bill's last figure is no folio.
                is_over_prose = np.quantile([len(row.text) for row in self._rows], 0.7) > 30
                found += edge if (is_numbered or is_small) and is_over_prose else []
        return found

    def _margin(self, rows: list[_Row]) -> list[Block]:
        cells = [(cell, " ".join(line.text for line in cell)) for row in rows for cell in row.cells]
        return [
            self._block(Kind.PAGE_NUMBER if _PAGE_NUMBER.fullmatch(t) else Kind.RUNNING_HEAD, [t], c) for c, t in cells
        ]

    def _wrapped_cell(self, above: _Row, row: _Row) -> list[Line] | None:
        """The cell of a table's row that this line is the rest of."""
        for cell, following in pairwise(above.cells) if len(row.cells) == 1 else ():
            _, top, _, bottom = cell[-1].place
            is_close = 0 < row.middle - (top + bottom) / 2 < 1.15 * self._leading
            if is_close and abs(row.start - cell[0].place[0]) < self._body and row.end < following[0].place[0]:
                return cell
        return None

    def _continues(self, group: list[_Row], row: _Row) -> bool:
        last, drop = group[-1], row.middle - group[-1].middle
        if len(last.cells) > 1 or len(row.cells) > 1:
            below = row.middle - max(line.place[3] for line in last.lines)
            return len(last.cells) > 1 and len(row.cells) > 1 and drop > 0 and below < 2.5 * self._body
        if (
            max(last.height / row.height, row.height / last.height) > OTHER_SIZE
            or _BULLET.match(row.text)
            or _SECTION.match(row.text)
        ):
            return False
        is_mid_sentence = not _ENDS_SENTENCE.search(last.text) and (
            row.text[0].islower() or bool(_UNSPACED.match(row.text))
        )
        if drop < 0:  # The top of the next column.
            return is_mid_sentence
        if drop > PARAGRAPH_GAP * self._leading * max(1, last.height / self._body):
            return False
        # A line that left room for the next word, or an indented one after it, ends the paragraph.
        near = [
            r.end
            for r in self._rows
            if abs(r.middle - last.middle) < 5 * self._leading and abs(r.start - last.start) < 2 * self._body
        ]
        letter = (last.end - last.start) / len(last.text)
        has_room = max(near) - last.end > (min(len(row.text.split()[0]), 14) + 3) * letter
        is_indented = row.start - last.start > INDENT * self._body and not _BULLET.match(group[0].text)
        is_short = len(last.text.encode()) < 24  # An address or a sign, whose lines are not one sentence.
        return (is_mid_sentence and not is_short) or not (has_room or is_indented or is_short)

    def _prose(self, rows: list[_Row]) -> Block:
        text = ""
        for row in rows:
            text = self._joined(text, " ".join(map(warn_of_numbers, row.lines)))
        is_title = len(rows) < 3 and len(text) < 120 and not text.endswith((".", ",", ";", "。")) and text[1:]
        is_large = min(row.type_size for row in rows) > HEADING_SIZE * self._type
        if is_title and (is_large or _SECTION.match(text) or (text.isupper() and self._text.count(". ") > 3)):
            kind = Kind.HEADING
        else:
            kind = Kind.CAPTION if _CAPTION.match(text) else Kind.ITEM if _BULLET.match(text) else Kind.PARAGRAPH
        return self._block(kind, [text], [line for row in rows for line in row.lines])

    def _joined(self, text: str, more: str) -> str:
        if (broken := re.search(r"([^\W\d_]{2,})[-‐¬]$", text)) and (rest := re.match(r"[^\W\d_]+", more)):
            # The hyphen is the word's own if a capital follows, or the page has the word so elsewhere.
            is_own = rest[0][0].isupper() or f"{broken[1]}-{rest[0]}".lower() in self._text
            return (text if is_own else text[:-1]) + more
        is_unspaced = not text or (_UNSPACED.match(text[-1]) and _UNSPACED.match(more)) or re.search(r"\d-$", text)
        return text + more if is_unspaced else f"{text} {more}"

    def _table(self, rows: list[_Row]) -> list[Block]:
        table = in_columns([row.cells for row in rows])
        texts = [[" ".join(map(warn_of_numbers, cell)) for cell in row] for row in table]
        if len(rows) == 1:
            return [self._block(Kind.PARAGRAPH, [CELL_SEPARATOR.join(texts[0])], rows[0].lines)]
        is_headed = not any(map(has_digits, texts[0]))  # A receipt's first row is only its first item.
        blocks = (self._block(Kind.ROW if n else Kind.FIRST_ROW, texts[n], row.lines) for n, row in enumerate(rows))
        return [replace(block, is_headed=is_headed) for block in blocks]

    def _block(self, kind: Kind, cells: Sequence[str], lines: Sequence[Line]) -> Block:
        places = tuple((*np.round(line.quad / self._size, 4).ravel().tolist(), len(line.text)) for line in lines)
        return Block(kind, tuple(cells), places)
