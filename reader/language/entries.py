"""What a dictionary says of a word."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Protocol

_TONES = dict(zip("1234", "\u0304\u0301\u030c\u0300", strict=True))


@dataclass(frozen=True)
class Entry:
    word: str
    senses: tuple[str, ...]
    sound: str = ""  # Pinyin, with a number for each tone.

    @property
    def gloss(self) -> str:
        """The first sense, without its asides, to stand for the word in a sentence."""
        bare = re.sub(r"\(.*?\)|\[.*?\]|^(?:lit|fig)\. |^to (?=\w)", "", self.senses[0])
        return " ".join(re.split("[;,] ", bare)[0].split()) or self.senses[0]

    @property
    def pinyin(self) -> str:
        def marked(syllable: re.Match[str]) -> str:
            vowel = "(?i)[ae]|o(?=u)|[iouü](?![aeiouü])"
            return re.sub(vowel, lambda found: found[0] + _TONES.get(syllable[2], ""), syllable[1], count=1)

        return unicodedata.normalize("NFC", re.sub(r"([^\W\d]+)([1-5])", marked, self.sound.replace("u:", "ü")))


class Dictionary(Protocol):
    def look_up(self, word: str) -> list[Entry]: ...

    def pieces(self, text: str) -> Iterator[tuple[str, list[Entry]]]:
        """All of the text, as its words and phrases with their entries, and what lies between with none."""
