"""The user's saved documents: one SQLite file with their pictures, text and search index."""

import re
import sqlite3
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from reader.database import transaction
from reader.documents.content import Content
from reader.errors import ReaderError
from reader.speech.wording import phrase
from reader.storage import data_folder

FORMAT_VERSION = 1
SCHEMA = """
    CREATE TABLE IF NOT EXISTS documents (
        id INTEGER PRIMARY KEY AUTOINCREMENT, rank INTEGER NOT NULL, binned INTEGER NOT NULL DEFAULT 0,
        title TEXT NOT NULL DEFAULT '', created TEXT NOT NULL DEFAULT (date('now', 'localtime')),
        at_page INTEGER NOT NULL DEFAULT 0, at_block INTEGER NOT NULL DEFAULT 0, at_character INTEGER NOT NULL DEFAULT 0
    );
    CREATE TABLE IF NOT EXISTS pages (
        id INTEGER PRIMARY KEY AUTOINCREMENT, rank INTEGER NOT NULL, binned INTEGER NOT NULL DEFAULT 0,
        document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE, title TEXT NOT NULL DEFAULT '', content TEXT
    );
    CREATE INDEX IF NOT EXISTS pages_by_document ON pages (document, rank);
    CREATE TABLE IF NOT EXISTS pictures (
        page INTEGER PRIMARY KEY REFERENCES pages ON DELETE CASCADE, jpeg BLOB NOT NULL
    );
    CREATE TABLE IF NOT EXISTS bookmarks (
        page INTEGER NOT NULL REFERENCES pages ON DELETE CASCADE, block INTEGER NOT NULL, PRIMARY KEY (page, block)
    );
    CREATE VIRTUAL TABLE IF NOT EXISTS search USING fts5 (text, tokenize = 'unicode61 remove_diacritics 2')
"""

Table = Literal["documents", "pages"]


@dataclass(frozen=True)
class Position:
    page: int = 0  # Its id, which outlasts reordering.
    block: int = 0
    character: int = 0


@dataclass(frozen=True)
class Document:
    id: int
    title: str  # The user's own, if any.
    created: str
    first_words: str | None
    page_count: int
    position: Position

    @property
    def name(self) -> str:
        return self.title or self.first_words or phrase("library.untitled", date=self.created)


@dataclass(frozen=True)
class StoredPage:
    id: int
    content: Content | None  # None if the program stopped between saving the picture and reading it.
    bookmarks: frozenset[int] = frozenset()


class Library:
    """Each method is one transaction, from any thread."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or data_folder() / "library.sqlite"

    def documents(self) -> list[Document]:
        if not self.path.exists():
            return []
        with self._open() as database:
            rows = database.execute(
                """SELECT id, title, created,
                (SELECT title FROM pages WHERE document = d.id AND NOT binned AND title != '' ORDER BY rank),
                (SELECT count(*) FROM pages WHERE document = d.id AND NOT binned),
                at_page, at_block, at_character FROM documents d WHERE NOT binned ORDER BY rank"""
            )
            return [Document(*row[:5], Position(*row[5:])) for row in rows]  # type: ignore[call-arg]

    def document(self, number: int) -> Document:
        if found := next((document for document in self.documents() if document.id == number), None):
            return found
        raise ReaderError(phrase("library.no_such", number=number))

    def create(self) -> int:
        """A new document, at the top of the list."""
        with self._open() as database:
            added = database.execute("INSERT INTO documents (rank) SELECT coalesce(min(rank), 0) - 1 FROM documents")
            return int(added.lastrowid or 0)

    def add_picture(self, document: int, jpeg: bytes) -> int:
        """A new last page, not yet read."""
        with self._open() as database:
            statement = """INSERT INTO pages (document, rank)
                SELECT ?1, coalesce(max(rank), 0) + 1 FROM pages WHERE document = ?1"""
            page = int(database.execute(statement, [document]).lastrowid or 0)
            database.execute("INSERT INTO pictures VALUES (?, ?)", [page, jpeg])
            return page

    def set_content(self, page: int, content: Content) -> None:
        with self._open() as database:
            database.execute(
                "UPDATE pages SET content = ?, title = ? WHERE id = ?", [content.to_json(), content.title, page]
            )
            database.execute("INSERT OR REPLACE INTO search (rowid, text) VALUES (?, ?)", [page, _spaced(content.text)])

    def pages(self, document: int, last: int = -1) -> list[StoredPage]:
        """All of them in order, or only the `last` few."""
        with self._open() as database:
            rows = database.execute(
                """SELECT id, content, (SELECT group_concat(block) FROM bookmarks WHERE page = p.id)
                FROM pages p WHERE document = ? AND NOT binned ORDER BY rank DESC LIMIT ?""",
                [document, last],
            ).fetchall()
        return [
            StoredPage(
                page,
                Content.from_json(content) if content else None,
                frozenset(map(int, marks.split(",") if marks else ())),
            )
            for page, content, marks in reversed(rows)
        ]

    def picture(self, page: int) -> bytes:
        with self._open() as database:
            return bytes(database.execute("SELECT jpeg FROM pictures WHERE page = ?", [page]).fetchone()[0])

    def search(self, words: str) -> dict[int, int]:
        """For each document with a page that holds all the words, or their beginnings, the first such page."""
        terms = [_spaced(word).replace('"', " ") for word in words.split() if any(map(str.isalnum, word))]
        if not terms or not self.path.exists():
            return {}
        with self._open() as database:
            rows = database.execute(
                """SELECT document, p.id FROM search
                JOIN pages p ON p.id = search.rowid JOIN documents d ON d.id = document
                WHERE search MATCH ? AND NOT p.binned AND NOT d.binned ORDER BY p.rank DESC""",
                [" ".join(f'"{term}"*' for term in terms)],
            )
            return dict(rows.fetchall())

    def rename(self, document: int, title: str) -> None:
        self._change("UPDATE documents SET title = ? WHERE id = ?", title, document)

    def remember(self, document: int, at: Position) -> None:
        statement = "UPDATE documents SET at_page = ?, at_block = ?, at_character = ? WHERE id = ?"
        self._change(statement, at.page, at.block, at.character, document)

    def set_bookmark(self, at: Position, is_set: bool) -> None:
        statement = (
            "INSERT OR IGNORE INTO bookmarks VALUES (?, ?)"
            if is_set
            else "DELETE FROM bookmarks WHERE page = ? AND block = ?"
        )
        self._change(statement, at.page, at.block)

    def swap(self, table: Table, first: int, second: int) -> None:
        with self._open() as database:
            ranks = dict(
                database.execute(f"SELECT id, rank FROM {table} WHERE id IN (?, ?)", [first, second]).fetchall()
            )
            database.executemany(
                f"UPDATE {table} SET rank = ? WHERE id = ?", [(ranks[first], second), (ranks[second], first)]
            )

    def set_binned(self, table: Table, number: int, is_binned: bool) -> None:
        """Deleting only hides a thing, until the bin is emptied."""
        self._change(f"UPDATE {table} SET binned = ? WHERE id = ?", is_binned, number)

    def binned_documents(self) -> list[int]:
        with self._open() as database:
            return [number for [number] in database.execute("SELECT id FROM documents WHERE binned")]

    def empty_bin(self) -> None:
        """Pictures, text and index entries are overwritten, and the file shrinks."""
        with self._open() as database:
            database.execute("DELETE FROM documents WHERE binned")
            database.execute("DELETE FROM pages WHERE binned")
            database.execute("DELETE FROM search WHERE rowid NOT IN (SELECT id FROM pages)")
            # A deletion alone leaves its words in the index.
            database.execute("INSERT INTO search (search) VALUES ('rebuild')")
            database.commit()
            database.execute("VACUUM")

    def _change(self, statement: str, *values: object) -> None:
        with self._open() as database:
            database.execute(statement, values)

    def _open(self) -> AbstractContextManager[sqlite3.Connection]:
        return transaction(self.path, SCHEMA, FORMAT_VERSION)


def _spaced(text: str) -> str:
    """Chinese and Japanese have no spaces, so each character is indexed as a word, and a word is sought as a phrase."""
    return re.sub(r"[\u3040-\u9fff]", r" \g<0> ", text)
