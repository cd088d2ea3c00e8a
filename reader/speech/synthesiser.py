"""Keeps the renderer's process alive, and hands it one sentence at a time."""

import multiprocessing
import tempfile
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import Any

from reader.errors import VoiceError
from reader.speech.renderer import Clip, Request, serve
from reader.speech.voices import PIPER_PREFIX, Voice
from reader.speech.wording import phrase

# Seconds without an answer that mean a hang.
START_TIMEOUT, SYSTEM_TIMEOUT, PIPER_TIMEOUT = 20.0, 4.0, 20.0


class Synthesiser:
    def __init__(self) -> None:
        self.voices: list[Voice] = []
        self.process: BaseProcess | None = None
        self._connection: Connection | None = None
        self._closed = False
        self._folder = tempfile.TemporaryDirectory(prefix="scene-reader-", ignore_cleanup_errors=True)
        self._worker = ThreadPoolExecutor(1, "synthesiser")
        self.render(Request(""))  # Starts the process while the window opens.

    def render(self, request: Request) -> Future[Clip]:
        """The future raises VoiceError if a fresh process fails too."""
        return self._worker.submit(self._render, request)

    def close(self) -> None:
        self._closed = True
        self._kill()
        self._worker.shutdown(wait=False, cancel_futures=True)
        self._folder.cleanup()

    def _render(self, request: Request) -> Clip:
        # The second try is in the system's voice, in case the chosen one is what fails.
        for attempt in request, replace(request, voice=""):
            try:
                connection = self._connection or self._start()
                connection.send(attempt)
                return _receive(connection, PIPER_TIMEOUT if PIPER_PREFIX in attempt.voice else SYSTEM_TIMEOUT)
            except (OSError, EOFError):
                self._kill()
        raise VoiceError(phrase("error.no_voice"))

    def _start(self) -> Connection:
        if self._closed:
            raise EOFError
        context = multiprocessing.get_context("spawn")  # A fork would copy Qt and its threads.
        ours, theirs = context.Pipe()
        process = context.Process(target=serve, args=(theirs, Path(self._folder.name)), daemon=True)
        process.start()
        theirs.close()
        self.process, self._connection = process, ours
        self.voices = _receive(ours, START_TIMEOUT)
        return ours

    def _kill(self) -> None:
        process, self.process, self._connection = self.process, None, None
        if process:
            process.kill()
            process.join(1)


def _receive(connection: Connection, timeout: float) -> Any:  # noqa: ANN401 - whatever the child sent.
    if not connection.poll(timeout):
        raise TimeoutError
    return connection.recv()
