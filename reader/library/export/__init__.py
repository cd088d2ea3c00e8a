"""Writes a document in the format that the file's name asks for."""

from importlib import import_module
from pathlib import Path

from reader.errors import ReaderError
from reader.library.export.manuscript import Manuscript
from reader.speech.wording import phrase
from reader.storage import replacing

# The module of each, imported only when it is wanted.
FORMATS = {
    ".docx": "word",
    ".txt": "text",
    ".html": "web",
    ".pdf": "pdf",
    ".mp3": "audio",
    ".wav": "audio",
    ".brf": "braille",
}


def check_format(path: Path) -> str:
    if path.suffix.lower() not in FORMATS:
        raise ReaderError(phrase("export.unknown", name=path, formats=", ".join(FORMATS)))
    return FORMATS[path.suffix.lower()]


def export(manuscript: Manuscript, path: Path) -> None:
    """A file that is there already is replaced only by a whole one."""
    writer = import_module(f"{__name__}.{check_format(path)}")
    with replacing(path) as draft:
        writer.write(manuscript, draft)
