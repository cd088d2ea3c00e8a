"""The pages that files and folders hold."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from natsort import natsorted

from reader.capture import pictures
from reader.errors import UnreadableFileError
from reader.geometry import Image
from reader.page import Page
from reader.speech.wording import phrase

if TYPE_CHECKING:
    from reader.engine import Reader

SUFFIXES = *pictures.SUFFIXES, ".pdf"
MOST_PAGES = 5000  # In one file.

OnBeginning = Callable[[Page], None] | None


@dataclass(frozen=True)
class FilePage:
    path: Path
    number: int = 0
    count: int = 1  # Of the file's pages.
    is_pdf: bool = False

    def picture(self, colour: bool = True) -> Image:
        if not self.is_pdf:
            return pictures.load_picture(self.path, colour, self.number)
        from reader.documents import pdf  # PDFium is slow to import.

        return pdf.pdf_page(self.path, self.number)[0]

    def read(self, reader: "Reader", on_beginning: OnBeginning = None) -> tuple[Image, Page, int]:
        """Its picture, what that says, and how many times smaller the picture is than the file's."""
        if not self.is_pdf:
            image, reduction = pictures.as_working_picture(self.path, self.number)
            return image, reader.read(image, on_beginning), reduction
        from reader.documents import pdf

        image, pieces = pdf.pdf_page(self.path, self.number)
        page = pdf.own_text(reader, image, pieces)
        return image, reader.with_codes(page, image) if page else reader.read(image, on_beginning), 1


def pages_in(paths: Iterable[Path], on_error: Callable[[UnreadableFileError], None]) -> Iterator[FilePage]:
    """A bad file is reported and passed over. A folder's files come in the order of their names, with 2 before 10."""
    for path in paths:
        try:
            yield from pages_in(_files_in(path), on_error) if path.is_dir() else _pages_of(path)
        except UnreadableFileError as error:
            on_error(error)
        except OSError as error:
            on_error(pictures.unreadable(path, error))


def _files_in(folder: Path) -> list[Path]:
    files = [f for f in folder.iterdir() if f.suffix.lower() in SUFFIXES and not f.name.startswith(".") and f.is_file()]
    if not files:
        raise UnreadableFileError(phrase("file.empty_folder", name=folder))
    return natsorted(files, key=lambda file: file.name.casefold())


def _pages_of(path: Path) -> list[FilePage]:
    with path.open("rb") as file:
        is_pdf = b"%PDF-" in file.read(1024)
    if is_pdf:
        from reader.documents import pdf

    count = pdf.count_pdf_pages(path) if is_pdf else pictures.count_pages(path)
    if count > MOST_PAGES:
        raise UnreadableFileError(phrase("file.too_long", name=path, limit=MOST_PAGES))
    return [FilePage(path, number, count, is_pdf) for number in range(count)]


def is_one_picture(path: Path) -> bool:
    """By its name alone: a TIFF, like a PDF or a folder, may be a whole book."""
    return path.suffix.lower() not in (".pdf", ".tif", ".tiff") and not path.is_dir()
