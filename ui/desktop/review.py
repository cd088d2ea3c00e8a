"""The commands that move through what has been read, and say it."""

from collections.abc import Callable, Sequence
from functools import partial

from reader.speech.narration import warnings_before
from reader.speech.queue import Priority
from reader.speech.spelling import spell
from reader.speech.units import Span, number_from, sentences, word_at
from reader.speech.wording import phrase
from ui.desktop.dialogs import show_text
from ui.desktop.settings import SettingsStore, SpeechMode
from ui.desktop.speech import Excerpt, Passage, Speech
from ui.desktop.text_pane import TextPane
from ui.desktop.window import MainWindow

STRETCH = 4000  # Characters.


class Review:
    def __init__(self, window: MainWindow, store: SettingsStore, speech: Speech) -> None:
        self._window, self._store, self._speech = window, store, speech
        self._next: int | None = None  # Where reading on will go from, until something else is said or moved to.
        self.translator: Callable[[Sequence[Passage], Callable[[], None]], None] | None = None
        speech.speaking.connect(self._follow)
        speech.silenced.connect(self._stop_reading_on)

    @property
    def _pane(self) -> TextPane:
        return self._window.pane

    def recite(self, passages: Sequence[Passage], then: Callable[[], None] = lambda: None) -> None:
        """Say text of the pane, and call `then` once it is all queued. A reading is translated before it gets there."""
        if self.translator and passages and self._pane is self._window.document:
            self.translator(passages, then)
        else:
            self._speech.read(passages)
            then()

    def read_all(self) -> None:
        # From the start of the sentence, or a caret inside "15" would make it "5", and skip any warning.
        start = next((start for start, end in self._sentences() if end >= self._pane.caret), None)
        self._speech.stop()
        if start is None:
            self._speech.tell(phrase("review.empty"))
        else:
            self.read_on(start)

    def read_on(self, start: int) -> None:
        """A page or so at a time, so that a book starts at once, and pages that are added meanwhile are reached."""
        passages, length = [], 0
        for span in self._pane.reading_on(start):
            if length > STRETCH:
                break
            passages.append(Passage(self._pane.text_of(span), span[0], leads_caret=True))
            length, start = length + span[1] - span[0], span[1]
        self._next = None if passages else start
        if passages:
            self.recite(passages, partial(self._await_more, start))

    def _await_more(self, start: int) -> None:
        self._next = start
        if self._speech.mode is SpeechMode.SCREEN_READER:  # It can't say when it wants more.
            self._next, rest = None, next(self._pane.reading_on(start), None)
            if rest:
                self._pane.move_caret(rest[0])
                key = self._store.values.spoken_keys["read_all"]
                self._speech.tell(phrase("review.more", key=key), Priority.STATUS)
        elif self._speech.is_busy:
            self.go_on()

    def go_on(self) -> None:
        """Queue more if reading on is about to run dry, or has been waiting at the end."""
        if self._next is not None and len(self._speech.unfinished) <= 1:
            self.read_on(self._next)

    def _stop_reading_on(self) -> None:
        self._next = None

    def pause(self) -> None:
        if self._speech.mode is SpeechMode.SCREEN_READER:
            self._speech.stop()
            self._speech.tell(phrase("review.cannot_pause"))
        elif self._speech.unfinished:
            self._speech.pause(not self._speech.is_paused)
        else:
            self._speech.tell(phrase("review.nothing_to_pause"))

    def next_sentence(self) -> None:
        self._step(self._sentences(), 1)

    def previous_sentence(self) -> None:
        self._step(self._sentences(), -1)

    def next_paragraph(self) -> None:
        self._step(self._pane.paragraphs, 1)

    def previous_paragraph(self) -> None:
        self._step(self._pane.paragraphs, -1)

    def newest_reading(self) -> None:
        self._go_to(self._pane.paragraphs[-1:], "review.empty")

    def spell(self) -> None:
        self._spell(phonetic=False)

    def spell_phonetically(self) -> None:
        self._spell(phonetic=True)

    def say_digits(self) -> None:
        text, caret = self._text_and_caret()
        number = number_from(text, caret)
        self._speech.tell(
            warnings_before(text, number.start()) + spell(number[0]) if number else phrase("review.no_number")
        )

    def show_history(self) -> None:
        text = "\n".join(reversed(self._speech.history)) or phrase("review.empty")
        show_text(self._window, phrase("command.show_history"), text, self._store.values.text_size)

    def _text_and_caret(self) -> tuple[str, int]:
        """Of the caret's paragraph. Straight after a reading, that is the one meant, wherever the caret was left."""
        if self._pane.has_news:
            self._pane.move_caret(self._pane.paragraphs[-1][0])
        caret = self._pane.caret
        span = next((span for span in self._pane.paragraphs if caret <= span[1]), (0, 0))
        return self._pane.text_of(span), caret - span[0]

    def _spell(self, phonetic: bool) -> None:
        text, caret = self._text_and_caret()
        word = word_at(text, caret)
        self._speech.tell(warnings_before(text, caret) + spell(word, phonetic) if word else phrase("review.empty"))

    def _sentences(self) -> list[Span]:
        """Those of the caret's paragraph and its neighbours."""
        paragraphs = self._pane.paragraphs
        number = sum(start <= self._pane.caret for start, _ in paragraphs)
        near = paragraphs[max(0, number - 2) : number + 1]
        return [(span[0] + start, span[0] + end) for span in near for start, end in sentences(self._pane.text_of(span))]

    def _step(self, spans: list[Span], step: int) -> None:
        target = sum(start <= self._pane.caret for start, _ in spans) - 1 + step
        edge = "review.empty" if not spans else "review.end" if step > 0 else "review.start"
        self._go_to(spans[target : target + 1] if target >= 0 else [], edge)

    def _go_to(self, spans: list[Span], otherwise: str) -> None:
        self._speech.stop()
        if not spans:
            self._speech.tell(phrase(otherwise))
            return
        self._pane.move_caret(spans[0][0])
        self.recite([Passage(self._pane.text_of(spans[0]), spans[0][0])])

    def _follow(self, excerpt: Excerpt | None) -> None:
        start = excerpt.passage.start if excerpt else None
        self._window.picture.highlight(excerpt.passage.lines if excerpt else ())
        if not excerpt or start is None:
            self._pane.highlight(None)
            return
        first, end = (0, len(excerpt.passage.original)) if excerpt.passage.original else excerpt.span
        self._pane.highlight((start + first, start + end))
        if excerpt.passage.leads_caret:
            self._pane.move_caret(start + first)
            self.go_on()
