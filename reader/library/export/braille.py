"""Braille for an embosser or a note-taker, translated by liblouis."""

import subprocess
import textwrap
from pathlib import Path

from reader.documents.blocks import Kind
from reader.errors import ReaderError
from reader.library.export.manuscript import Manuscript
from reader.speech.verbalise import printable
from reader.speech.wording import phrase

CELLS, LINES = 40, 25
TABLES = {
    "ar": "ar-ar-g1.utb",
    "de": "de-g2.ctb",
    "en": "en-ueb-g2.ctb",
    "es": "es-g1.ctb",
    "fr": "fr-bfu-g2.ctb",
    "ru": "ru-litbrl.ctb",
    "zh": "zh-chn.ctb",
}
OTHER_TABLE = "en-ueb-g1.ctb"  # Uncontracted, with signs for accented letters.
LONGEST_PIECE = 400  # Characters. lou_translate silently cuts longer lines.


def write(manuscript: Manuscript, path: Path) -> None:
    table, lines = TABLES.get(manuscript.language, OTHER_TABLE), []
    for leaf in manuscript.leaves():
        blocks = [block for group in leaf.groups for block in group]
        label, *translated = _translated([leaf.label, *(block.text for block in blocks)], table)
        lines += textwrap.wrap(label, CELLS - 6, initial_indent="----- ")
        for block, cells in zip(blocks, translated, strict=True):
            if block.kind is Kind.HEADING:
                lines += ["", *(line.center(CELLS).rstrip() for line in textwrap.wrap(cells, CELLS - 6)), ""]
            else:
                # Paragraphs start in cell 3. Items and rows start in cell 1, and run over in cell 3.
                first, rest = ("  ", "") if block.kind is Kind.PARAGRAPH else ("", "  ")
                lines += textwrap.wrap(
                    cells, CELLS, initial_indent=first, subsequent_indent=rest, break_on_hyphens=False
                )
    pages = ("".join(f"{line}\r\n" for line in lines[start : start + LINES]) for start in range(0, len(lines), LINES))
    path.write_bytes("\f".join(pages).encode("ascii", "replace"))


def _translated(texts: list[str], table: str) -> list[str]:
    pieces = [textwrap.wrap(printable(text), LONGEST_PIECE, break_on_hyphens=False) for text in texts]
    source = "".join(piece.replace("\\", "\\\\") + "\n" for some in pieces for piece in some)  # It reads escapes.
    try:
        output = subprocess.check_output(
            ["lou_translate", f"en-us-brf.dis,{table}"], input=source, encoding="utf-8", timeout=60
        )
    except (OSError, subprocess.SubprocessError) as error:
        raise ReaderError(phrase("export.no_braille")) from error
    if output.count("\n") != source.count("\n"):
        raise ReaderError(phrase("export.no_braille"))
    translated = iter(output.split("\n"))
    return [" ".join(next(translated) for _ in some) for some in pieces]
