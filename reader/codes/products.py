"""The names that the user has given to products."""

import sqlite3
from contextlib import closing
from pathlib import Path

import platformdirs

from reader.errors import ReaderError
from reader.page import Code
from reader.speech.wording import phrase

FORMAT_VERSION = 1


class Products:
    def __init__(self, path: Path | None = None) -> None:
        self._path = path or platformdirs.user_data_path("scene-reader", appauthor=False) / "products.sqlite"

    def name_of(self, code: Code) -> str | None:
        rows = self._run("SELECT name FROM products WHERE code = ?", code.key) if self._path.exists() else []
        return rows[0][0] if rows else None

    def set_name(self, code: Code, name: str) -> None:
        """An empty name forgets the product."""
        if name:
            self._run("INSERT OR REPLACE INTO products VALUES (?, ?)", code.key, name)
        else:
            self._run("DELETE FROM products WHERE code = ?", code.key)

    def _run(self, statement: str, *values: str) -> list[tuple[str]]:
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._path.touch(0o600)  # The names of a person's medicines are private.
            with closing(sqlite3.connect(self._path)) as database, database:
                [[version]] = database.execute("PRAGMA user_version")
                if not version:
                    database.execute("CREATE TABLE IF NOT EXISTS products (code TEXT PRIMARY KEY, name TEXT NOT NULL)")
                    database.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
                elif version != FORMAT_VERSION:
                    raise sqlite3.DatabaseError
                return database.execute(statement, values).fetchall()
        except (OSError, sqlite3.Error) as error:
            raise ReaderError(phrase("code.names_failed", name=self._path)) from error
