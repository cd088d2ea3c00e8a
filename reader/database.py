"""Opens the SQLite files in which the user's things are kept."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from reader.errors import ReaderError
from reader.speech.wording import phrase


@contextmanager
def transaction(path: Path, schema: str, version: int) -> Iterator[sqlite3.Connection]:
    """All of the block's changes are on the disk when it ends, or none is. Any thread may use it."""
    try:
        if not path.exists():
            path.parent.mkdir(0o700, parents=True, exist_ok=True)
            path.touch(0o600)  # SQLite gives its journal the same permissions.
        with closing(sqlite3.connect(path, timeout=30)) as database, database:
            database.executescript("PRAGMA synchronous = EXTRA; PRAGMA secure_delete = ON; PRAGMA foreign_keys = ON")
            [[found]] = database.execute("PRAGMA user_version")
            if not found:
                database.executescript(f"BEGIN IMMEDIATE; {schema}; PRAGMA user_version = {version}; COMMIT")
            elif found != version:
                raise ReaderError(phrase("error.newer_file", name=path))
            yield database
    except (OSError, sqlite3.Error) as error:
        is_full = getattr(error, "sqlite_errorname", "") == "SQLITE_FULL" or getattr(error, "errno", 0) == errno.ENOSPC
        raise ReaderError(phrase("error.disk_full" if is_full else "error.database", name=path)) from error
