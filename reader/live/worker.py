"""A thread that does one job after another, and survives any of them failing."""

import logging
import threading
import traceback
from collections.abc import Callable
from queue import SimpleQueue

from reader.errors import ReaderError
from reader.speech.wording import phrase

log = logging.getLogger(__name__)


class Worker:
    def __init__(self, name: str, on_failure: Callable[[str], None] = lambda _: None) -> None:
        self._jobs: SimpleQueue[Callable[[], object] | None] = SimpleQueue()
        self._on_failure = on_failure
        # A daemon, so that a camera driver that hangs can't keep the program from quitting.
        self._thread = threading.Thread(target=self._work, name=name, daemon=True)
        self._thread.start()

    def do(self, job: Callable[[], object]) -> None:
        self._jobs.put(job)

    def finish(self, timeout: float) -> None:
        self._jobs.put(None)
        self._thread.join(max(0, timeout))

    def _work(self) -> None:
        for job in iter(self._jobs.get, None):
            try:
                job()
            except Exception as error:
                self._on_failure(explain(error))


def explain(error: BaseException) -> str:
    """Words for the user. An unforeseen error is logged without its message, which could quote what was read."""
    if isinstance(error, ReaderError):
        return str(error)
    log.error("%s\n%s", type(error).__name__, "".join(traceback.format_tb(error.__traceback__)))
    return phrase("error.unforeseen")
