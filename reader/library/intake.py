"""Adds pages to a document. Whatever these return has been saved, and may be announced."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from reader.capture.pictures import as_jpeg, from_jpeg
from reader.documents.content import Content
from reader.documents.files import FilePage, OnBeginning
from reader.geometry import Image
from reader.library.store import Library, StoredPage
from reader.page import Page
from reader.speech.narration import without_warnings

if TYPE_CHECKING:
    from reader.engine import Reader

COMPARED_PAGES = 40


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
    library.set_content(number, content)
    twins = [(page, old) for page, old in earlier if content.says_the_same(old)]
    is_better = bool(twins) and twins[-1] == earlier[-1] and len(content.faults) < len(twins[-1][1].faults)
    if is_better:
        library.set_binned("pages", twins[-1][0], True)
    elif not is_forced and (twins or "blank" in content.faults):
        library.set_binned("pages", number, True)
        return Outcome(None, "repeated" if twins else "blank")
    return Outcome(StoredPage(number, content), "replaces" if is_better else "")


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


def improved_content(reader: "Reader", image: Image, old: Content) -> Content | None:
    """A new reading of a doubtful page, if it has more to say or less to doubt, and loses nothing."""
    new = Content.of(reader.read(image), image)
    (old_size, old_doubt), (new_size, new_doubt) = (
        (len(plain := without_warnings(each.text)), len(each.text) - len(plain) + 50 * len(each.faults))
        for each in (old, new)
    )
    return new if new_size > 1.02 * old_size or (new_size > 0.98 * old_size and new_doubt < old_doubt) else None


def finish_page(library: Library, reader: "Reader", page: int) -> None:
    """Read a page whose picture was saved just before the program was stopped."""
    image = from_jpeg(library.picture(page))
    library.set_content(page, Content.of(reader.read(image), image))
