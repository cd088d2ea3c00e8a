"""The one interface through which everything is said, by whichever voice the user has chosen for it."""

import time
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QObject, Signal

from reader.live.events import Tone
from reader.page import Line, has_digits
from reader.speech.queue import Priority, Sentence, SpeechQueue
from reader.speech.sounds import Sound, pitched
from reader.speech.synthesiser import Synthesiser
from reader.speech.units import sentences
from reader.speech.verbalise import verbalise
from reader.speech.voices import PIPER_PREFIX, Samples
from reader.speech.wording import interface_language, language_name, phrase
from ui.desktop.mouth import AppMouth
from ui.desktop.player import Player
from ui.desktop.screen_reader import ScreenReader, running_screen_reader
from ui.desktop.settings import SettingsStore, SpeechMode
from ui.transcript import Transcript

HISTORY = 300  # Messages.


@dataclass(frozen=True, eq=False)
class Passage:
    """Printed text to say, with where it stands in the text pane."""

    text: str
    start: int | None = None  # Counted from the first character that the pane ever held.
    lines: Sequence[Line] = ()
    is_live: bool = False  # The user didn't ask for it.
    leads_caret: bool = False
    language: str = ""  # Of a translation.
    original: str = ""  # What stands in the pane, if that is not the text itself.


@dataclass(frozen=True, eq=False)
class Excerpt:
    """One sentence of a passage."""

    passage: Passage
    span: tuple[int, int]


class Speech(QObject):
    speaking = Signal(object)  # The Excerpt that can be heard, or None.
    silenced = Signal()  # A reading was stopped before its end.
    message = Signal(str)  # The program's own words, for the eye.

    def __init__(
        self, store: SettingsStore, synthesiser: Synthesiser, screen_reader: ScreenReader, transcript: Transcript | None
    ) -> None:
        super().__init__()
        self._store, self._screen_reader, self._transcript = store, screen_reader, transcript
        self._unchosen_mode = SpeechMode.MIXED if running_screen_reader() else SpeechMode.APP
        self._mouth = AppMouth(synthesiser, lambda: store.values)
        self._queue = SpeechQueue(self._mouth)
        self._sounds, self._tones = Player(), Player()
        self._announced: list[Passage] = []  # The last reading that went to the screen reader.
        self._warned: set[str] = set()
        self.history: deque[str] = deque(maxlen=HISTORY)
        self.is_answered_by_control = False  # A check box is announcing its own new state.
        self.responses = 0  # Counts prompt sounds and words, so that a key that gave none can be given one.
        self._mouth.changed.connect(lambda sentence: self.speaking.emit(sentence and sentence.about))
        self._mouth.finished.connect(self._finished)
        self._mouth.failed.connect(self._say_without_voice)
        self._mouth.unvoiced.connect(self._warn_unvoiced)

    @property
    def mode(self) -> SpeechMode:
        return SpeechMode(self._store.values.speech_mode or self._unchosen_mode)

    @property
    def is_busy(self) -> bool:
        return self._queue.current is not None

    @property
    def is_paused(self) -> bool:
        return self._queue.paused

    @property
    def unfinished(self) -> list[Passage]:
        excerpts = (sentence.about for sentence in self._queue.sentences)
        return list(dict.fromkeys(excerpt.passage for excerpt in excerpts if isinstance(excerpt, Excerpt)))

    def tell(self, text: str, priority: Priority = Priority.ANSWER, aloud: bool = False) -> None:
        """The program's own words. If `aloud`, in the app's voice whatever the mode."""
        if priority is Priority.ERROR:
            self.sound(Sound.ERROR)
        self.message.emit(text)
        self.history.append(text)
        if self.is_answered_by_control and priority is Priority.ANSWER:
            return
        self._record(text, priority)
        self._say(_sentences(text, priority), aloud or self.mode is SpeechMode.APP)

    def describe(self, text: str, context: str = "", is_prompt: bool = True) -> None:
        """What a screen reader would say of the focus. Unless it is prompt, it waits for the key's own answer."""
        priority = Priority.ANSWER if is_prompt else Priority.STATUS
        self._record(text, priority)
        self._say(_sentences(text, priority, context), by_app=True)

    def read(self, passages: Sequence[Passage]) -> None:
        """Printed text."""
        priority = Priority.READING
        context = " ".join(passage.text for passage in passages[:40])[:2000]
        pieces = []
        for passage in passages:
            self.history.append(passage.text)
            if self._transcript and passage.lines and not passage.language:
                self._transcript.lines(passage.lines)
            else:
                self._record(passage.text, priority)
            pieces += _sentences(passage.text, priority, context, passage)
        self._announced = list(passages) if self.mode is SpeechMode.SCREEN_READER else []
        self._say(pieces, self.mode is not SpeechMode.SCREEN_READER)

    def withdraw(self, is_unwanted: Callable[[Passage], bool]) -> list[Passage]:
        """Stop saying those passages. Returns the ones that had not been heard out."""
        # A screen reader can only drop all that it holds, which is worth it to be rid of a stale number.
        if any(is_unwanted(passage) and passage.is_live and has_digits(passage.text) for passage in self._announced):
            self._announced.clear()
            self._screen_reader.stop()
        unwanted = [passage for passage in self.unfinished if is_unwanted(passage)]
        about = {sentence: sentence.about for sentence in self._queue.sentences}
        pieces = [s for s, excerpt in about.items() if isinstance(excerpt, Excerpt) and excerpt.passage in unwanted]
        self._queue.withdraw(pieces, time.monotonic())
        return unwanted

    def stop_reading(self) -> None:
        """Leave the program's own words to finish."""
        self.withdraw(lambda _: True)
        self.silenced.emit()

    def pause(self, paused: bool) -> None:
        self._queue.pause(paused, time.monotonic())

    def stop(self) -> None:
        self.responses += self.is_busy  # The silence is the answer.
        self.silenced.emit()
        self._queue.withdraw(self._queue.sentences, time.monotonic())
        self._screen_reader.stop()
        self._sounds.stop()

    def sound(self, sound: Sound) -> None:
        if self._store.values.sounds:
            self.play(sound.samples)

    def tone(self, tone: Tone) -> None:
        if tone.is_reading or (self._store.values.sounds and not self.is_busy):
            self._tones.play(pitched(tone.height, tone.seconds) * (self._store.values.volume / 100), tone.pan)

    def play(self, samples: Samples) -> None:
        self.responses += 1
        self._sounds.play(samples * (self._store.values.volume / 100))

    def _say(self, pieces: list[Sentence], by_app: bool) -> None:
        if by_app and self._mouth.player.has_device:
            self._warned.discard("speech.no_device")
            self.responses += not self._store.values.voice.startswith(PIPER_PREFIX)  # Piper is slow to start.
            self._queue.add(pieces, time.monotonic())
            return
        if by_app:
            self._warn_once("speech.no_device", phrase("speech.no_device"))
        for piece in pieces:
            self._announce(piece)

    def _announce(self, sentence: Sentence) -> None:
        words = verbalise(sentence.text, interface_language())
        ending = "." if words[-1:].isalnum() and sentence.context else ""  # Or two lines' numbers would run together.
        self._screen_reader.say(words + ending, interrupt=sentence.priority not in (Priority.READING, Priority.STATUS))

    def _finished(self, sentence: Sentence) -> None:
        self._queue.finished(sentence, time.monotonic())

    def _say_without_voice(self, sentence: Sentence, reason: str) -> None:
        self._warn_once("error.no_voice", reason)
        self._announce(sentence)
        self._finished(sentence)

    def _warn_once(self, key: str, text: str) -> None:
        """For faults of the voice itself, which only a screen reader, a sound or the eye can report."""
        if key not in self._warned:
            self._warned.add(key)
            self.play(Sound.ERROR.samples)
            self.message.emit(text)
            self._record(text, Priority.ERROR)
            self._screen_reader.say(text, interrupt=True)

    def _warn_unvoiced(self, language: str) -> None:
        if language not in self._warned:
            self._warned.add(language)
            self.tell(phrase("speech.unvoiced", language=language_name(language)), Priority.STATUS)

    def _record(self, text: str, priority: Priority) -> None:
        if self._transcript:
            self._transcript.write("guidance" if priority is Priority.HINT else "status", text)


def _sentences(text: str, priority: Priority, context: str = "", passage: Passage | None = None) -> list[Sentence]:
    return [
        Sentence(
            text[start:end],
            priority,
            passage and Excerpt(passage, (start, end)),
            context,
            passage.language if passage else "",
        )
        for start, end in sentences(text)
    ]
