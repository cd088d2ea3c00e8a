"""The stroke data from which handwriting is learnt."""

import gzip
import json
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from reader.errors import TrainingError
from reader.ink.strokes import Ink, as_ink

DRAWN = "make-me-a-hanzi", "animcjk-simplified", "animcjk-japanese", "animcjk-traditional"
DERIVED = "glyphwiki"  # By rule, from outlines. It alone has every character, but half are out of order.
WRITTEN = "uji-letters", "pendigits"

Templates = dict[str, list[Ink]]


def hanzi_templates(folder: Path) -> Templates:
    listed = _lines(folder / "gb18030-2000-hanzi.txt")
    drawn, derived = _templates(folder, DRAWN), _templates(folder, [DERIVED])
    return {character: drawn[character] + derived[character] for character in (line.split()[1] for line in listed)}


def latin_templates(folder: Path) -> Templates:
    return dict(sorted(_templates(folder, WRITTEN).items()))


def rarity(character: str) -> int:
    """From 0 to 3, by the national standards' own lists of common and less common characters."""

    def lead_byte(encoding: str) -> int:
        return (character.encode(encoding, "ignore") or b"\xff")[0]

    if character.isascii() or lead_byte("gb2312") < 0xD8:
        return 0
    if lead_byte("gb2312") < 0xF8:
        return 1
    return 2 if 0xB0 <= lead_byte("euc_jp") < 0xD0 or 0xA4 <= lead_byte("big5") < 0xC7 else 3


def _templates(folder: Path, names: Iterable[str]) -> Templates:
    templates: Templates = defaultdict(list)
    for name in names:
        for row in map(json.loads, _lines(folder / f"{name}.jsonl.gz")):
            templates[row["char"]].append(as_ink(row["strokes"]))
    return templates


def _lines(path: Path) -> list[str]:
    try:
        stored = path.read_bytes()
    except OSError as error:
        raise TrainingError(f"{path} is missing. See docs/training.md for the data's layout.") from error
    return (gzip.decompress(stored) if path.suffix == ".gz" else stored).decode().splitlines()
