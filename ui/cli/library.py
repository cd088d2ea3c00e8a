"""`scene-reader library`."""

from argparse import Namespace
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from reader.geometry import Image
from reader.library.intake import add_reading
from reader.library.store import Library
from reader.page import Page
from reader.speech.wording import phrase
from ui.cli.batch import for_each_page, print_json


def run(arguments: Namespace) -> int:
    library = Library()
    status = add_files(library, arguments.add, arguments) if arguments.add else 0
    hits = library.search(arguments.search) if arguments.search else None
    for document in (document for document in library.documents() if hits is None or document.id in hits):
        if arguments.json:
            print_json({"number": document.id, "title": document.name, "pages": document.page_count})
        else:
            print(f"{document.id}. {phrase('library.entry', title=document.name, count=document.page_count)}")
    return status


def add_files(library: Library, files: Sequence[Path], arguments: Namespace) -> int:
    """As one new document, which is made only if there is a page to put in it. Returns the exit status."""
    from reader.engine import Reader  # Listing and searching don't need it.

    reader = Reader(arguments.engine, arguments.lang, arguments.models, arguments.profile)
    document = cache(library.create)

    def add(read: tuple[Image, Page, int], *_: object) -> None:
        add_reading(library, document(), *read[:2])

    return for_each_page(files, lambda page: page.read(reader), add)
