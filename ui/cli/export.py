"""`scene-reader export`."""

import tempfile
from argparse import Namespace
from functools import partial
from pathlib import Path

from tqdm import tqdm

from reader.documents.files import pages_in
from reader.errors import ReaderError
from reader.languages import find_language
from reader.library.export import check_format, export
from reader.library.export.manuscript import Manuscript
from reader.library.store import Library
from reader.speech.wording import phrase
from ui.cli.library import add_files


def run(arguments: Namespace) -> int:
    check_format(arguments.output)
    if bool(arguments.files) == (arguments.document is not None):
        raise ReaderError(phrase("export.what"))
    if any(arguments.output.resolve() == page.path.resolve() for page in pages_in(arguments.files, lambda _: None)):
        raise ReaderError(phrase("export.over_source", name=arguments.output))
    if not arguments.files:
        _write(Library(), arguments.document, arguments)
        return 0
    with tempfile.TemporaryDirectory(prefix="scene-reader-") as folder:  # The files don't join the user's library.
        library = Library(Path(folder, "library.sqlite"))
        status = add_files(library, arguments.files, arguments)
        for document in library.documents():
            _write(library, document.id, arguments)
    return status


def _write(library: Library, document: int, arguments: Namespace) -> None:
    library.document(document)
    progress = partial(tqdm, unit="page", disable=None, delay=2, leave=False)
    export(Manuscript(library, document, find_language(arguments.lang).code, progress=progress), arguments.output)
