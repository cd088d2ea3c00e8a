"""The names that the user has given to products."""

from pathlib import Path

from reader.database import transaction
from reader.page import Code
from reader.storage import data_folder

FORMAT_VERSION = 1
SCHEMA = "CREATE TABLE IF NOT EXISTS products (code TEXT PRIMARY KEY, name TEXT NOT NULL)"


class Products:
    def __init__(self, path: Path | None = None) -> None:
        self._path = path or data_folder() / "products.sqlite"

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
        with transaction(self._path, SCHEMA, FORMAT_VERSION) as database:
            return database.execute(statement, values).fetchall()
