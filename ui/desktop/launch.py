"""`scene-reader` with no command: opens the window."""

import os
import signal
import sys
from argparse import Namespace
from pathlib import Path
from typing import TextIO

from reader.errors import ReaderError
from reader.languages import find_language
from reader.speech.queue import Priority
from reader.speech.synthesiser import Synthesiser
from reader.speech.wording import phrase
from reader.teaching.profiles import load_profile
from ui.desktop.single_instance import Listener, hand_over
from ui.transcript import Transcript

SWITCH_INTERVAL = 0.001  # Seconds that a busy thread may keep the GIL from the GUI thread, at each turn.


def run(arguments: Namespace) -> int:
    asked = {"engine": arguments.engine, "text_language": arguments.lang and find_language(arguments.lang).code}
    asked["profile"] = arguments.profile and load_profile(arguments.profile).name
    transcript = Transcript(_private_file(arguments.transcript)) if arguments.transcript else None
    if sys.platform == "linux" and not {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"} & os.environ.keys():
        raise ReaderError(phrase("error.no_display"))
    os.environ.setdefault("QT_LOGGING_RULES", "qt.multimedia.*=false;qt.accessibility.*=false")  # Both chatter.
    # A launch with options of its own is not a request to the running app.
    is_request = not (arguments.source or transcript or arguments.models or any(asked.values()))
    if is_request and hand_over(arguments.files, arguments.capture):
        return 0
    sys.setswitchinterval(SWITCH_INTERVAL)
    synthesiser = Synthesiser()  # Its process starts while Qt is imported.

    from PySide6.QtWidgets import QApplication

    from reader.live.worker import explain
    from ui.desktop.app import App
    from ui.desktop.settings import SettingsStore
    from ui.desktop.window import TITLE

    application = QApplication([TITLE])
    store = SettingsStore()
    store.override(**{name: value for name, value in asked.items() if value})
    app = App(application, store, synthesiser, transcript, arguments.models)
    sys.excepthook = lambda _, error, __: app.speech.tell(explain(error), Priority.ERROR)
    for number in signal.SIGINT, signal.SIGTERM:
        signal.signal(number, lambda *_: application.exit())
    listener = Listener(app.take_over)
    app.start(arguments.source, arguments.files, arguments.capture)
    status = application.exec()
    listener.close()
    app.close()
    synthesiser.close()
    # A reading or a compile that is still under way can't be interrupted, and would hold up or crash a normal exit.
    os._exit(status)


def _private_file(path: Path) -> TextIO:
    try:
        return open(path, "w", encoding="utf-8", errors="replace", opener=lambda p, flags: os.open(p, flags, 0o600))
    except OSError as error:
        raise ReaderError(phrase("file.not_written", name=path, cause=error.strerror)) from error
