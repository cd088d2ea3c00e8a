"""Keeps the session's reader in step with the chosen engine and language."""

import gc
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal

from reader.languages import LANGUAGES
from reader.live.session import Session
from reader.speech.queue import Priority
from reader.speech.wording import interface_language, phrase
from ui.desktop import choices
from ui.desktop.settings import SettingsStore
from ui.desktop.speech import Speech

if TYPE_CHECKING:
    from reader.engine import Reader

SETTLE_MS = 400  # Arrowing through a list of languages shouldn't load each one.
SLOW_MS = 4000  # Only a first compile takes this long.
Choice = tuple[str, str, str]  # Engine, language and profile.
DEFAULT = "auto", "en", ""


class Engines(QObject):
    _loaded = Signal(object, bool)

    def __init__(self, session: Session, store: SettingsStore, speech: Speech, models: Path | None) -> None:
        super().__init__()
        self._session, self._store, self._speech, self._models = session, store, speech, models
        self._working: Choice | None = None
        self._asked: Choice | None = None
        self._installed: list[str] = []  # Tesseract's languages.
        self._settle = QTimer(self, singleShot=True, interval=SETTLE_MS)
        self._settle.timeout.connect(self.load)
        self._slow = QTimer(self, singleShot=True, interval=SLOW_MS)
        self._slow.timeout.connect(lambda: speech.tell(phrase("status.loading"), Priority.STATUS))
        self._loaded.connect(self._finish)
        store.changed.connect(self._settle.start)

    @property
    def _chosen(self) -> Choice:
        return self._store.values.engine, self._store.values.text_language, self._store.values.profile

    def load(self, again: bool = False) -> None:
        if again or self._chosen != self._asked:
            self._asked = self._chosen
            self._slow.start()
            gc.disable()  # A full collection, amid all that numba imports, stalls the window for 50 ms.
            self._session.use(partial(self._make_reader, *self._asked), partial(self._loaded.emit, self._asked))

    def next_engine(self) -> None:
        options = choices.named("engine")
        engine = choices.after(self._store.values.engine, list(options))
        self._store.change(engine=engine)
        self._speech.tell(options[engine])
        self.load()

    def next_language(self) -> None:
        """Through those that the user has had reason to install, and those that they have chosen before."""
        values = self._store.values
        installed = [code for code, language in LANGUAGES.items() if language.tesseract in self._installed]
        usual = ["en", "zh", interface_language()] if values.engine != "classic" else []
        code = choices.after(
            values.text_language, sorted({*installed, *usual, *values.languages, values.text_language})
        )
        self._store.change(text_language=code)
        self._speech.tell(LANGUAGES[code].name)

    def _make_reader(self, engine: str, language: str, profile: str) -> "Reader":
        # Imported here, on the reader thread, because numba takes half a second.
        from reader.engine import Reader
        from reader.recognize.tesseract import installed_languages

        self._installed = installed_languages()
        return Reader(engine, language, self._models, profile)

    def _finish(self, asked: Choice, worked: bool) -> None:
        if worked and not self._working and not self._slow.isActive():
            self._speech.tell(phrase("status.ready"), Priority.STATUS)
        self._slow.stop()
        gc.freeze()
        gc.enable()
        if worked:
            self._working = asked
        elif asked == self._chosen and asked != (fallback := self._fallback(asked)):
            self._store.change(engine=fallback[0], text_language=fallback[1], profile=fallback[2])
            names = {"engine": phrase(f"engine.{fallback[0]}"), "language": LANGUAGES[fallback[1]].name}
            self._speech.tell(phrase("status.fell_back", **names), Priority.STATUS)
            self.load()

    def _fallback(self, failed: Choice) -> Choice:
        """A profile is the likeliest cause, and the user's language is kept."""
        return (
            (*failed[:2], "") if failed[2] else self._working if self._working and self._working != failed else DEFAULT
        )

    def remember_language(self) -> None:
        """Add the chosen language to those that its key goes through."""
        values = self._store.values
        if values.text_language not in values.languages:
            self._store.change(languages=[*values.languages, values.text_language][-5:])
