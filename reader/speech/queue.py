"""Decides what is said next. It knows no threads, voices or clocks."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Protocol

HINT_LIFE = 1.5  # Seconds. After that the hand has moved on.


class Priority(IntEnum):
    HINT = 0  # Said only into silence, and only while fresh.
    READING = 1  # In order, and resumed after an interruption.
    STATUS = 2  # At the next gap between sentences.
    ERROR = 3  # At once, and said again if a key interrupts it.
    ANSWER = 4  # To a key: at once, in place of the last answer.


@dataclass(frozen=True, eq=False)
class Sentence:
    text: str
    priority: Priority
    about: object = None  # What the caller wants back, to highlight it or to withdraw it.
    context: str = ""  # Printed text around it, which tells its language. Empty for the program's own words.
    language: str = ""  # Where it is known, as a translation's is.


class Mouth(Protocol):
    def start(self, sentence: Sentence, following: Sentence | None) -> None:
        """Say it in place of anything else, and call the queue's `finished`. `following` is likely next."""

    def stop(self) -> None: ...


class SpeechQueue:
    def __init__(self, mouth: Mouth) -> None:
        self._mouth = mouth
        self._waiting: list[Sentence] = []
        self._hint_expiry = 0.0
        self.current: Sentence | None = None
        self.paused = False

    @property
    def sentences(self) -> list[Sentence]:
        """What is being said, then what waits."""
        return [self.current, *self._waiting] if self.current else list(self._waiting)

    def add(self, sentences: list[Sentence], now: float) -> None:
        """Queue one message, whose sentences share a priority."""
        if not sentences:
            return
        priority = sentences[0].priority
        outdated = {Priority.HINT, Priority.ANSWER} if priority is Priority.ANSWER else {Priority.HINT}
        if priority is Priority.HINT:
            self._hint_expiry = now + HINT_LIFE
        elif self.current and (self.current.priority in outdated or Priority.ERROR <= priority > self.current.priority):
            self._set_aside()
        self._waiting = [waiting for waiting in self._waiting if waiting.priority not in outdated] + sentences
        self._advance(now)

    def finished(self, sentence: Sentence, now: float) -> None:
        if sentence is self.current:  # A late report about an interrupted sentence means nothing.
            self.current = None
            self._advance(now)

    def withdraw(self, sentences: list[Sentence], now: float) -> None:
        unwanted = set(sentences)
        if self.current in unwanted:
            self._set_aside()
        self._waiting = [waiting for waiting in self._waiting if waiting not in unwanted]
        self.paused &= any(waiting.priority is Priority.READING for waiting in self._waiting)
        self._advance(now)

    def pause(self, paused: bool, now: float) -> None:
        """Hold or release the reading, which goes on from the start of its sentence."""
        self.paused = paused
        if paused and self.current and self.current.priority is Priority.READING:
            self._set_aside()
        self._advance(now)

    def _set_aside(self) -> None:
        if self.current:
            self._waiting.insert(0, self.current)
        self.current = None
        self._mouth.stop()

    def _advance(self, now: float) -> None:
        if self.current:
            return
        if now > self._hint_expiry:
            self._waiting = [waiting for waiting in self._waiting if waiting.priority is not Priority.HINT]
        ready = [waiting for waiting in self._waiting if not (self.paused and waiting.priority <= Priority.READING)]
        if ready:
            self.current, *rest = sorted(ready, key=lambda sentence: -sentence.priority)
            self._waiting.remove(self.current)
            self._mouth.start(self.current, rest[0] if rest else None)
