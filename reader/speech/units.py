"""Cuts text into the units that are spoken and moved through."""

import re

Span = tuple[int, int]

LONGEST_SENTENCE = 240  # Characters. Longer ones are cut at a space, so that speech starts quickly.

_WORD = re.compile(r"\S+")
_NUMBER = re.compile(r"[-−+]?[$€£¥]?[.,]?\d+(?:[-.,:/]\d+| \d{3,}\b| \d+/\d+| ?[¼-¾⅐-⅞])*")
# A full stop ends a sentence only before a capital, so "No. 5" and "2.5" stay whole.
_SENTENCE_END = re.compile(r"\n|(?<=[。！？])|(?<=[^\W\d_]{3}[.!?]) (?=[^\sa-z\d])|(?<=\d[.!?]) (?=[A-Z])")


def sentences(text: str) -> list[Span]:
    spans, start = [], 0
    for end in [match.start() for match in _SENTENCE_END.finditer(text)] + [len(text)]:
        while piece := re.search(r"\S", text[start:end]):
            start += piece.start()
            limit = start + LONGEST_SENTENCE
            space = text.rfind(" ", start, limit)
            stop = end if end <= limit else space if space > start else limit
            spans.append((start, stop))
            start = stop
    return spans


def word_span(text: str, position: int) -> Span:
    """The word that the caret touches, or else the next."""
    return next((match.span() for match in _WORD.finditer(text) if match.end() >= position), (0, 0))


def word_at(text: str, position: int) -> str:
    return text[slice(*word_span(text, position))]


def number_from(text: str, position: int) -> re.Match[str] | None:
    """The number that the caret touches, or else the next."""
    return next((match for match in _NUMBER.finditer(text) if match.end() >= position), None)
