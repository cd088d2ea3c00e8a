"""Settles a doubtful letter in favour of a real word. It never touches a digit, or a word that stands with one."""

import gzip
import json
import re
from collections.abc import Container, Sequence
from functools import cache, cached_property
from importlib.resources import files

import numpy as np
from numpy.typing import NDArray

from reader.recognize.ctc import BLANK, Path, spelt, starts_of

LANGUAGES = "de", "en", "es", "eu", "fr", "it", "lv", "nl", "pt"
# The recogniser must itself give the other letter this much, so a name that it read clearly is left alone.
LEAST_DOUBT = 0.02

_WORD = re.compile(r"(?<![\w'’])(?<!\d )[A-Za-zÀ-ž]{4,}(?![\w'’])")


class WordList:
    """Loaded at the first doubt. Its library would take three times as long, to prepare what is not needed."""

    def __init__(self, language: str) -> None:
        self._language = language

    @cached_property
    def _words(self) -> frozenset[str]:
        return frozenset(
            json.loads(gzip.decompress((files("spellchecker") / f"resources/{self._language}.json.gz").read_bytes()))
        )

    def __contains__(self, word: object) -> bool:
        return word in self._words


@cache
def words_of(language: str) -> Container[str]:
    return WordList(language) if language in LANGUAGES else ()


def mended(path: Path, steps: NDArray[np.float32], alphabet: Sequence[str], words: Container[str]) -> Path:
    """The path with, for each unknown word, the likeliest change of one letter that makes a known one."""
    starts = starts_of(path)
    result = path.copy()
    for word in _WORD.finditer(spelt(path, alphabet)):
        if word[0].lower() in words:
            continue
        first, last = starts[word.start()], starts[word.end() - 1] + 1
        stretch = path[first:last]
        odds, choices = [], []
        for step, other in np.argwhere(steps[first:last] > LEAST_DOUBT):
            if other != stretch[step] and (other == BLANK or alphabet[other].isalpha()):
                changed = stretch.copy()
                changed[step] = other
                if spelt(changed, alphabet).lower() in words:
                    odds.append(steps[first + step, other])
                    choices.append(changed)
        if choices:
            result[first:last] = choices[int(np.argmax(odds))]
    return result
