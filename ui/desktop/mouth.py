"""The app's own voice: renders a sentence in the background, and plays it."""

from collections.abc import Callable
from concurrent.futures import Future

from PySide6.QtCore import QObject, Qt, Signal

from reader.speech.queue import Sentence
from reader.speech.renderer import Clip, Request
from reader.speech.synthesiser import Synthesiser
from reader.speech.wording import interface_language
from ui.desktop.player import Player
from ui.desktop.settings import Settings


class AppMouth(QObject):
    changed = Signal(object)  # The sentence that can be heard, or None.
    finished = Signal(object)
    failed = Signal(object, str)
    unvoiced = Signal(str)  # A language that no voice speaks.
    _rendered = Signal(object, object)

    def __init__(self, synthesiser: Synthesiser, settings: Callable[[], Settings]) -> None:
        super().__init__()
        self._synthesiser, self._settings = synthesiser, settings
        self.player = Player()
        self._wanted: Future[Clip] | None = None
        self._prepared: dict[Request, Future[Clip]] = {}
        self._rendered.connect(self._play, Qt.ConnectionType.QueuedConnection)

    def start(self, sentence: Sentence, following: Sentence | None) -> None:
        requests = [self._request(each) for each in (sentence, following) if each]
        for request in self._prepared.keys() - set(requests):
            self._prepared.pop(request).cancel()
        for request in requests:
            if request not in self._prepared:
                self._prepared[request] = self._synthesiser.render(request)
        self._wanted = self._prepared.pop(requests[0])
        self._wanted.add_done_callback(lambda future: self._rendered.emit(sentence, future))

    def stop(self) -> None:
        wanted, self._wanted = self._wanted, None
        if wanted:
            wanted.cancel()
        self.player.stop()
        self.changed.emit(None)

    def _play(self, sentence: Sentence, future: Future[Clip]) -> None:
        if future is not self._wanted or future.cancelled():
            return
        if error := future.exception():
            self.failed.emit(sentence, str(error))
            return
        clip = future.result()
        self.player.play(clip.samples * (self._settings().volume / 100), done=lambda: self._end(sentence))
        self.changed.emit(sentence)
        for language in clip.unvoiced:
            self.unvoiced.emit(language)

    def _end(self, sentence: Sentence) -> None:
        self.changed.emit(None)
        self.finished.emit(sentence)

    def _request(self, sentence: Sentence) -> Request:
        chosen = self._settings()
        languages = sentence.language or chosen.text_language, interface_language()
        return Request(sentence.text, sentence.context, *languages, chosen.voice, chosen.rate, chosen.pitch)
