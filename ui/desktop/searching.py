"""The commands that take the selection elsewhere: to the library, the browser or the clipboard."""

from collections.abc import Callable
from urllib.parse import urlencode

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices, QGuiApplication

from reader.documents.entities import first_contact
from reader.errors import ReaderError
from reader.speech.narration import warnings_in, without_warnings
from reader.speech.wording import phrase
from ui.desktop.pointing import Pointing
from ui.desktop.speech import Speech

SEARCH_ENGINE = "https://duckduckgo.com/"
LONGEST_QUERY = 200  # Characters. More would be a whole letter, sent by a slip of the finger.


class Searching:
    def __init__(self, speech: Speech, pointing: Pointing, open_library: Callable[[str], None]) -> None:
        self._speech, self._pointing, self._open_library = speech, pointing, open_library

    def search_library(self) -> None:
        self._open_library(self._query())

    def search_web(self) -> None:
        query = self._query()
        if not QDesktopServices.openUrl(QUrl.fromEncoded(f"{SEARCH_ENGINE}?{urlencode({'q': query})}".encode())):
            raise ReaderError(phrase("code.not_opened"))
        self._speech.tell(phrase("search.web", words=query))

    def copy_contact(self) -> None:
        text = self._pointing.chosen_text()
        if not (contact := first_contact(without_warnings(text))):
            raise ReaderError(phrase("search.no_contact"))
        self.copy(contact, warnings_in(text))

    def copy(self, text: str, warnings: str = "") -> None:
        QGuiApplication.clipboard().setText(text)
        self._speech.tell(phrase("search.copied", text=warnings + text))

    def _query(self) -> str:
        query = " ".join(without_warnings(self._pointing.chosen_text(is_word=True)).split())
        if len(query) > LONGEST_QUERY:
            raise ReaderError(phrase("search.too_long"))
        return query
