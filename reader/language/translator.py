"""Translates by the best means at hand: a local model, then the user's server, then a dictionary."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Protocol

from reader.errors import TranslationError
from reader.language.chinese import chinese_dictionary
from reader.language.dictd import WORDNET, installed_dictionary
from reader.language.entries import Dictionary, Entry
from reader.language.quantities import lost_quantities
from reader.language.sentences import SentenceModel, model_folder
from reader.language.server import Server
from reader.languages import LANGUAGES, find_language
from reader.speech.text_language import FEWEST_WORDS, NOT_LATIN, LatinGuesser, language_runs
from reader.speech.wording import phrase

MOST_CHARACTERS = 50_000
MOST_DEFINED, MOST_SENSES = 8, 4


class Means(Protocol):
    def translate(self, text: str, source: str, target: str) -> str: ...


@dataclass(frozen=True)
class Translation:
    text: str
    language: str
    is_word_by_word: bool = False
    pinyin: str = ""  # Of a Chinese original.
    notices: tuple[str, ...] = ()  # What went wrong on the way.
    doubt: str = ""  # That its numbers differ from the original's. It must be told before the text.


class Translator:
    """Nothing is loaded until it is needed, and no text leaves the machine unless `server` is given."""

    def __init__(self, server: str = "", key: str = "") -> None:
        self._server = Server(server, key) if server else None
        self._model = cache(lambda folder, _version: SentenceModel(folder))

    def translate(self, text: str, source: str, target: str) -> Translation:
        source, target = (find_language(code).code for code in (source, target))
        if len(text) > MOST_CHARACTERS:
            raise TranslationError(phrase("translation.too_long", limit=MOST_CHARACTERS))
        if source == target or not any(map(str.isalpha, text)):
            return Translation(text, target)
        notices: list[str] = []
        for make in self._local_model, lambda *_: self._server:
            try:
                if means := make(source, target):
                    result = _by_line(means, text, source, target)
                    return Translation(
                        result, target, notices=tuple(notices), doubt=_doubt(text, source, result, target)
                    )
            except TranslationError as error:
                notices.append(str(error))
        if not (dictionary := _dictionary(source, target)):
            raise TranslationError(" ".join(notices) or _advice(source, target))
        pieces = list(dictionary.pieces(text))
        pinyin = " ".join(entries[0].pinyin for _, entries in pieces if entries and entries[0].sound)
        return Translation(_word_by_word(pieces, bool(pinyin)), target, True, pinyin, tuple(notices))

    def define(self, text: str, source: str, target: str) -> list[str]:
        """A paragraph for each of its first few words. English words are explained, and others translated."""
        source, target = (find_language(code).code for code in (source, target))
        dictionary = (installed_dictionary(WORDNET) if source == "en" else None) or _dictionary(source, target)
        if not (dictionary := dictionary or _dictionary(source, "en")):
            raise TranslationError(phrase("translation.no_wordnet") if source == "en" else _advice(source, target))
        words = dict(piece for piece in dictionary.pieces(text[:500]) if piece[1])
        if not words:
            raise TranslationError(phrase("translation.unknown_word"))
        return [_definition(word, entry) for word in list(words)[:MOST_DEFINED] for entry in words[word][:2]]

    def _local_model(self, source: str, target: str) -> Means | None:
        weights: Path = model_folder(source, target) / "model.bin"
        return self._model(weights.parent, weights.stat().st_mtime_ns) if weights.exists() else None


def runs_on(line: str, following: str) -> bool:
    """Whether a sentence goes on from one printed line to the next, and should be translated in one piece."""
    return len(line) > 15 and line[-1] not in ".!?:。！？" and not line[-1].isdigit() and following[0].islower()


def language_of(text: str, chosen: str, page: str = "") -> str:
    """By its script, by its words or its page's if there are enough, and else the one that the user has chosen."""
    latin = "en" if chosen in NOT_LATIN else chosen
    for sample in page, text:
        if sum(map(str.isalpha, sample.split())) >= FEWEST_WORDS:  # The model takes half a second to load.
            latin = _guesser().guess(sample, latin)
    runs = language_runs(text, chosen, latin)
    foreign = [language for _, language in runs if language != latin]  # A Chinese sign often has English on it too.
    return next((language for language in [*foreign, latin] if language in LANGUAGES), chosen)


@cache
def _guesser() -> LatinGuesser:
    guesser = LatinGuesser()
    guesser.loader.join()
    return guesser


def _dictionary(source: str, target: str) -> Dictionary | None:
    if source.startswith("zh") and target == "en":
        return chinese_dictionary()
    return installed_dictionary(f"freedict-{_three_letters(source)}-{_three_letters(target)}")


def _three_letters(code: str) -> str:
    return "zho" if code.startswith("zh") else LANGUAGES[code].tesseract


def _advice(source: str, target: str) -> str:
    package = f"dict-freedict-{_three_letters(source)}-{_three_letters(target)}"
    return phrase("translation.no_means", source=LANGUAGES[source].name, target=LANGUAGES[target].name, package=package)


def _by_line(means: Means, text: str, source: str, target: str) -> str:
    lines = (
        means.translate(line, source, target) if any(map(str.isalpha, line)) else line for line in text.split("\n")
    )
    if not (result := "\n".join(lines)).strip():
        raise TranslationError(phrase("server.nonsense"))
    return result


def _doubt(original: str, source: str, translation: str, target: str) -> str:
    if (lost := lost_quantities(original, source, translation, target)) is None:
        return ""
    return phrase("translation.numbers", numbers="; ".join(lost)) if lost else phrase("translation.new_numbers")


def _word_by_word(pieces: list[tuple[str, list[Entry]]], is_unspaced: bool) -> str:
    if not is_unspaced:
        return "".join(entries[0].gloss if entries else word for word, entries in pieces)
    text = ""
    for before, (word, entries) in zip([("", []), *pieces], pieces, strict=False):
        text += (", " if entries and before[1] else " ") + (entries[0].gloss if entries else word)
    lines = (" ".join(line.split()) for line in text.translate(_MARKS).split("\n"))
    return re.sub(r" ([,.:;!?])(?!\d)", r"\1", re.sub("[!?.],", ",", "\n".join(lines)))


_MARKS = str.maketrans(
    {"，": ", ", "。": ". ", "、": ", ", "；": "; ", "！": "! ", "？": "? "} | dict(zip("：（）", ":()", strict=True))
)


def _definition(word: str, entry: Entry) -> str:
    senses = "; ".join(
        re.sub(r"\S*\[.*?\]", "", s).strip() for s in entry.senses[:MOST_SENSES] if not s.startswith("CL:")
    )
    return f"{', '.join(filter(None, [word, entry.pinyin]))}: {senses}"
