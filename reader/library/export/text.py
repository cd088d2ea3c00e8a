"""Plain text, with tabs between a table's cells."""

from pathlib import Path

from reader.library.export.manuscript import Manuscript


def write(manuscript: Manuscript, path: Path) -> None:
    with path.open("w", encoding="utf-8") as file:
        for leaf in manuscript.leaves():
            groups = ("\n".join("\t".join(block.cells) for block in group) for group in leaf.groups)
            print(f"[{leaf.label}]", *groups, sep="\n\n", end="\n\n", file=file)
