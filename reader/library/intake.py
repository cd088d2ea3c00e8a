"""Adds pages to a document. Whatever these return has been saved, and may be announced."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from reader.capture.pictures import as_jpeg, from_jpeg
from reader.documents.content import Content
from reader.documents.files import FilePage, OnBeginning
from reader.geometry import Image
from reader.library.store import Library, StoredPage
from reader.page import Page

if TYPE_CHECKING:
    from reader.engine import Reader

COMPARED_PAGES = 40
# Likeness of two pages' text, in per cent.
SAME_PAGE, RETAKE = 93, 75


@dataclass(frozen=True)
class Outcome:
    page: StoredPage | None
    note: str = ""  # In the catalogue, under [page]: why there is no page, or that it replaces one.


def add_capture(
    library: Library,
    document: int,
    reader: "Reader",
    image: Image,
    on_beginning: OnBeginning = None,
    is_forced: bool = False,
) -> Outcome:
    """The picture is saved before it is read. Blank and repeated pages are skipped, unless `is_forced`."""
    earlier = [(page.id, page.content) for page in library.pages(document, COMPARED_PAGES) if page.content]
    number = library.add_picture(document, as_jpeg(image))
    content = Content.of(reader.read(image, on_beginning), image)
    is_repeat = any(
        content.likeness(old) >= SAME_PAGE and content.has_same_figures(old) and len(old.faults) <= len(content.faults)
        for _, old in earlier
    )
    if not is_forced and (is_repeat or "blank" in content.faults):
        library.discard_page(number)
        return Outcome(None, "blank" if "blank" in content.faults else "repeated")
    library.set_content(number, content)
    for last, old in earlier[-1:]:
        if old.faults and not content.faults and content.likeness(old) >= RETAKE and content.has_same_figures(old):
            library.set_binned("pages", last, True)
            return Outcome(StoredPage(number, content), "replaces")
    return Outcome(StoredPage(number, content))


def add_file_page(
    library: Library, document: int, reader: "Reader", source: FilePage, on_beginning: OnBeginning = None
) -> Outcome:
    """Every page of a file is kept, so that its page numbers hold."""
    image, page, _ = source.read(reader, on_beginning)
    return add_reading(library, document, image, page)


def add_reading(library: Library, document: int, image: Image, page: Page) -> Outcome:
    number, content = library.add_picture(document, as_jpeg(image)), Content.of(page, image)
    library.set_content(number, content)
    return Outcome(StoredPage(number, content))


def finish_page(library: Library, reader: "Reader", page: int) -> None:
    """Read a page whose picture was saved just before the program was stopped."""
    image = from_jpeg(library.picture(page))
    library.set_content(page, Content.of(reader.read(image), image))
