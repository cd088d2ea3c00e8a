"""The commands that set up the means of translating: a model, or a server."""

from functools import partial

from reader.errors import ReaderError
from reader.languages import LANGUAGES
from reader.speech.wording import phrase
from ui.desktop.dialogs import ask
from ui.desktop.fetching import Fetching
from ui.desktop.settings import SettingsStore
from ui.desktop.speech import Speech
from ui.desktop.window import MainWindow


class TranslationMeans:
    def __init__(self, window: MainWindow, store: SettingsStore, speech: Speech, fetching: Fetching) -> None:
        self._window, self._store, self._speech, self._fetching = window, store, speech, fetching

    def fetch_model(self) -> None:
        from reader.language.sentences import DEFAULT, install_model

        source, target = self._store.values.text_language, self._store.values.target_language
        if source == target:
            raise ReaderError(phrase("translation.same_language"))
        names = {"source": LANGUAGES[source].name, "target": LANGUAGES[target].name}
        self._fetching.offer(
            phrase("translation.consent", **names),
            DEFAULT.format(source=source, target=target),
            lambda name, on_progress: install_model(name, source, target, on_progress),
            phrase("translation.installed", **names),
        )

    def set_server(self) -> None:
        from reader.language.server import is_server_address

        def take_key(address: str, key: str) -> None:
            self._store.change(translation_server=address, translation_key=key)
            self._speech.tell(phrase("server.set" if address else "server.unset"))

        def take_address(address: str) -> None:
            if not address:
                take_key("", "")
            elif is_server_address(address):
                ask(self._window, phrase("server.ask_key"), "", partial(take_key, address))
            else:
                raise ReaderError(phrase("server.bad_address"))

        ask(self._window, phrase("server.ask_address"), self._store.values.translation_server, take_address)
