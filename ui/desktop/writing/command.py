"""Opens the writing pad, in a build that has it."""

from collections.abc import Callable, Mapping
from importlib.util import find_spec

from reader.errors import ReaderError
from reader.live.worker import Worker
from reader.speech.wording import phrase
from ui.desktop.dialogs import present
from ui.desktop.jobs import Jobs
from ui.desktop.self_voicing import SelfVoicing
from ui.desktop.settings import SettingsStore
from ui.desktop.speech import Speech
from ui.desktop.window import MainWindow
from ui.desktop.writing.dialog import WritingDialog


class Writing:
    def __init__(
        self,
        window: MainWindow,
        store: SettingsStore,
        speech: Speech,
        voicing: SelfVoicing,
        uses: Mapping[str, Callable[[str], None]],
    ) -> None:
        self._window, self._store, self._speech, self._uses = window, store, speech, uses
        self._voicing = voicing
        self._jobs = Jobs(window, speech, Worker("ink").do)

    def write(self) -> None:
        if not find_spec("reader.ink"):
            raise ReaderError(phrase("ink.left_out"))
        dialog = WritingDialog(self._window, self._store, self._speech, self._jobs, self._uses)
        dialog.shown.connect(self._voicing.notice)
        present(dialog)
