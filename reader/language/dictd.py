"""FreeDict's pairs and WordNet's definitions, in the dictd format in which they are installed."""

import base64
import re
import zlib
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import idzip

from reader.errors import TranslationError
from reader.language.entries import Entry
from reader.speech.wording import phrase
from reader.storage import data_folder

WORDNET = "wn"
SYSTEM_FOLDER = Path("/usr/share/dictd")
LONGEST_PHRASE = 4  # Words.
# What the dictionaries' languages most often add to a headword, and what to put in its place.
ENDINGS = (
    ("s", ""),
    ("es", ""),
    ("x", ""),
    ("e", ""),
    ("en", ""),
    ("n", ""),
    ("ies", "y"),
    ("ed", ""),
    ("ed", "e"),
    ("ing", ""),
    ("ing", "e"),
)


class Dictd:
    def __init__(self, index: Path) -> None:
        self._path = index.with_suffix(".dict.dz")
        self._index = b"\n" + index.read_bytes()
        self._lines_from = cache(self._parse_lines_from)

    def look_up(self, word: str) -> list[Entry]:
        """A phrase's ending is taken to be on its first word, as in "pommes de terre"."""
        word, space, rest = word.casefold().partition(" ")
        stems = (
            word.removesuffix(old) + new for old, new in ENDINGS if word.endswith(old) and len(word) > len(old) + 2
        )
        return next(filter(None, (self._exactly(stem + space + rest) for stem in (word, *stems))), [])

    def pieces(self, text: str) -> Iterator[tuple[str, list[Entry]]]:
        # A unit stays as it is.
        parts = re.findall(r"\S*\d\S*(?: [a-zµ]{1,3}\b(?<=[glm]))?|[^\W\d]+|[^\w\s]+|\s+", text)
        while parts:
            end, entries = self._longest(parts[: 2 * LONGEST_PHRASE]) if parts[0].isalpha() else (1, [])
            yield "".join(parts[:end]), entries
            del parts[:end]

    def _longest(self, parts: list[str]) -> tuple[int, list[Entry]]:
        for end in range(len(parts), 2, -1):
            if parts[end - 1].isalpha() and (entries := self.look_up("".join(parts[:end]))):
                return end, entries
        return 1, self.look_up(parts[0])

    def _exactly(self, word: str) -> list[Entry]:
        # An index has no marks: "aujourd'hui" is under "aujourdhui". WordNet's keeps them.
        keys = dict.fromkeys((word.casefold(), re.sub(r"[^\w ]", "", word.casefold())))
        places = [place for key in keys for place in self._lines_from(key[:2]).get(key, [])]
        if not places:
            return []
        try:
            with idzip.open(str(self._path)) as file:
                articles = [(file.seek(_number(start)), file.read(_number(size)))[1] for start, size in places[:4]]
            return [entry for article in articles if (entry := _entry(word, article.decode())).senses]
        except (OSError, ValueError, EOFError, zlib.error) as error:
            raise TranslationError(phrase("file.damaged", name=self._path)) from error

    def _parse_lines_from(self, beginning: str) -> dict[str, list[tuple[bytes, bytes]]]:
        """The index is sorted, so the words that begin alike lie between the first such line and the last."""
        mark = b"\n" + beginning.encode(errors="replace") + b"\t" * (len(beginning) < 2)
        lines: dict[str, list[tuple[bytes, bytes]]] = {}
        first, last = self._index.find(mark), self._index.rfind(mark)
        for line in self._index[first : self._index.find(b"\n", last + 1)].splitlines() if first >= 0 else []:
            if len(fields := line.split(b"\t")) >= 3:
                lines.setdefault(fields[0].decode(errors="replace").casefold(), []).append((fields[1], fields[2]))
        return lines


def installed_dictionary(name: str) -> Dictd | None:
    """WORDNET, or a pair such as "freedict-fra-eng"."""
    return next((_opened(path) for path in _indexes() if path.stem == name), None)


def dictionary_names() -> list[str]:
    return sorted({path.stem for path in _indexes() if path.stem == WORDNET or path.stem.startswith("freedict-")})


def _indexes() -> list[Path]:
    return [path for folder in (data_folder() / "dictionaries", SYSTEM_FOLDER) for path in folder.glob("*.index")]


_opened = cache(Dictd)


def _number(digits: bytes) -> int:
    return int.from_bytes(base64.b64decode(digits.rjust(8, b"A")))


def _entry(word: str, article: str) -> Entry:
    """An article is its headword's line, then its senses, which may be numbered, and examples in quotes."""
    body = article.partition("\n")[2]
    if re.match(r"\s+(?:n|v|adj|adv) 1:", body):
        senses = re.split(r"(?:\b(?:n|v|adj|adv) )?\b\d+: ", " ".join(body.split()))
        senses = [re.split(r'; "| \[', sense)[0] for sense in senses]
    else:
        lines = (line for line in body.splitlines() if not re.match(r'\s*(?:"|see\b|Note:|Synonyms?:)|\s{3}', line))
        senses = [re.sub(r"^\s*\d+\.|<.*?>|\{.*?\}", "", line) for line in lines]
    return Entry(word, tuple(filter(None, (" ".join(sense.split()) for sense in senses))))
