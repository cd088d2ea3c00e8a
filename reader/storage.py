"""Where the user's things are kept, and how a file is replaced without ever being half written."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs

from reader.errors import ReaderError
from reader.speech.wording import phrase


def data_folder() -> Path:
    return platformdirs.user_data_path("scene-reader", appauthor=False)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A draft to write, which takes the path's place if the block ends well."""
    try:
        with tempfile.TemporaryDirectory(prefix=".scene-reader-", dir=path.parent) as folder:
            yield (draft := Path(folder, path.name))
            with draft.open("rb+") as file:
                os.fsync(file.fileno())
            draft.replace(path)
    except OSError as error:
        raise ReaderError(phrase("file.not_written", name=path, cause=error.strerror)) from error


def keep_private(path: Path, content: bytes) -> None:
    """Write a file that only its owner can read, in a folder that may not exist yet."""
    try:
        path.parent.mkdir(0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ReaderError(phrase("file.not_written", name=path, cause=error.strerror)) from error
    with replacing(path) as draft:
        draft.touch(0o600)
        draft.write_bytes(content)
