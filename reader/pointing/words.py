"""Where the words of a line stand, judged by the usual widths of their letters."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from reader.geometry import Quad, height_of, part_of, width_of
from reader.page import Line, usual_width

END_MARGIN = 0.22  # Of a line's height, before its first letter and after its last.
_HAN = "\u3040-\u9fff"
# A number keeps its sign, its groups and its unit: "500" out of "1 500 mg" would be a wrong number.
_SIGN = r"(?:[-−–<>≤≥±$€£¥] )*"
_GOES_ON = r" (?:(?:[-−–x×/]|to|or) )?(?=[\d¼-¾.,/])"
_UNIT = rf"(?: (?i:thousand|[mb]illion))?(?: ?(?:[a-zµμ%°€][A-Za-z/]{{0,3}}\b|[%€{_HAN}]))?"
_WORD = re.compile(rf"{_SIGN}[^\s{_HAN}]*\d(?:[^\s{_HAN}]|{_GOES_ON})*{_UNIT}|[{_HAN}]+|[^\s{_HAN}]+")


def words_of(line: Line) -> list[Line]:
    """Each as a line of its own, with its line's doubts. A run of Chinese is one word."""
    return [_part(line, *word.span()) for word in _WORD.finditer(line.text)]


def narrowed(line: Line, is_meant: Callable[[Quad], bool]) -> Line | None:
    """From its first word that is meant to its last. Chinese is taken a character at a time."""
    spans = [
        span
        for word in _WORD.finditer(line.text)
        for span in (
            [(i, i + 1) for i in range(*word.span())] if re.fullmatch(f"[{_HAN}]+", word[0]) else [word.span()]
        )
        if is_meant(_part(line, *span).quad)
    ]
    return _part(line, spans[0][0], spans[-1][1]) if spans else None


def _part(line: Line, start: int, end: int) -> Line:
    if (start, end) == (0, len(line.text)):
        return line
    edges = np.cumsum([0, *map(usual_width, line.text)])
    margin = min(0.3, END_MARGIN * height_of(line.quad) / width_of(line.quad))
    first, last = margin + edges[[start, end]] / edges[-1] * (1 - 2 * margin)
    if any(unicodedata.bidirectional(character) in ("R", "AL") for character in line.text) != line.is_mirrored:
        first, last = 1 - last, 1 - first
    return replace(
        line, text=line.text[start:end], quad=part_of(line.quad, first - margin / 2, 0, last + margin / 2, 1)
    )
