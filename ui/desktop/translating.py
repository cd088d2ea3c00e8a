"""The commands that translate and define."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from reader.errors import ReaderError, TranslationError
from reader.languages import LANGUAGES
from reader.live.worker import Worker
from reader.page import Line, Page
from reader.speech.narration import narrate_row, warnings_in, with_warnings, without_warnings
from reader.speech.queue import Priority
from reader.speech.units import sentences
from reader.speech.wording import interface_language, phrase
from ui.desktop.dialogs import ask
from ui.desktop.jobs import Jobs
from ui.desktop.pointing import Pointing
from ui.desktop.presenting import Presenter, Row
from ui.desktop.review import Review
from ui.desktop.settings import SettingsStore
from ui.desktop.speech import Passage, Speech
from ui.desktop.window import MainWindow

if TYPE_CHECKING:
    from reader.language.translator import Translation, Translator


Result = tuple[str, Sequence[Line], "Translation | str"]  # An original, its lines, and its translation or why not.


class Translating:
    def __init__(
        self,
        window: MainWindow,
        store: SettingsStore,
        speech: Speech,
        presenter: Presenter,
        pointing: Pointing,
        review: Review,
    ) -> None:
        self._window, self._store, self._speech = window, store, speech
        self._presenter, self._pointing, self._review = presenter, pointing, review
        worker = Worker("language")
        self.jobs, self._reciting = Jobs(window, speech, worker.do), Jobs(window, speech, worker.do)
        self._translators: dict[tuple[str, str], Translator] = {}
        self._original: list[Passage] = []
        self._last_notices: tuple[str, ...] = ()
        self._newest = ""  # The last translation, as it was shown.
        self.is_on = False
        pointing.translator = self._translate_if_on
        speech.silenced.connect(self._reciting.cancel)

    @property
    def _target(self) -> str:
        return self._store.values.target_language

    @property
    def _in_document(self) -> bool:
        return self._window.pane is self._window.document

    def translate(self) -> None:
        self._last_notices = ()
        if lines := self._pointing.chosen_lines():
            self._translate_lines(Page(tuple(lines)), self._show)
        elif (text := self._pointing.chosen_text()) in self._newest and not self._in_document:
            self._presenter.repeat()  # Or its original would be lost.
        else:
            self.translate_text(text)

    def translate_typed(self) -> None:
        ask(self._window, phrase("translation.what"), "", self.translate_own)

    def translate_own(self, text: str, language: str = "") -> None:
        """What the user types or says. In their own language, it goes the other way, into that of the text."""

        def job() -> list[Result]:
            source = language or self._language_of(text)
            target = self._store.values.text_language if source == self._target else self._target
            if source == target:
                raise ReaderError(phrase("translation.same_language"))
            return [(text, (), self._translator().translate(text, source, target))]

        self._last_notices = ()
        if text:
            self.jobs.run(job, partial(self._take, self._show))

    def translate_text(self, text: str) -> None:
        self._last_notices = ()
        self._speech.stop()
        page = self._in_document and self._window.document.page_text_at(None)
        self.jobs.run(lambda: [(text, (), self._translated(text, text, page or ""))], partial(self._take, self._show))

    def toggle_translation(self) -> None:
        self.is_on, self._last_notices = not self.is_on, ()
        self._presenter.translator = self._translate_lines if self.is_on else None
        self._review.translator = self._recite if self.is_on else None
        self._window.picture.captions = {}
        if self._in_document:  # What is queued is in the other language.
            self._speech.stop_reading()
        self._speech.tell(
            phrase("translation.on" if self.is_on else "translation.off", target=LANGUAGES[self._target].name)
        )

    def say_original(self) -> None:
        original = [Passage(self._pointing.chosen_text())] if self.is_on and self._in_document else self._original
        if not original:
            raise ReaderError(phrase("translation.nothing"))
        self._speech.stop()
        self._speech.read(original)

    def define(self) -> None:
        self.define_text(self._pointing.chosen_text(is_word=True))

    def define_text(self, text: str) -> None:
        def job() -> list[str]:
            words = without_warnings(text)
            return self._translator().define(words, self._language_of(words), self._target)

        self._speech.stop()
        self.jobs.run(job, lambda rows: self._show([Row(warnings_in(text) + row) for row in rows]))

    def _translate_if_on(self, lines: Sequence[Line]) -> bool:
        if self.is_on:
            self.jobs.cancel()  # The user has moved on from the last.
            self._translate_lines(Page(tuple(lines)), lambda rows: self._speech.read([row.passage() for row in rows]))
        return self.is_on

    def _translate_lines(self, page: Page, then: Callable[[list[Row]], None]) -> None:
        def job() -> list[Result]:
            from reader.language.translator import runs_on

            passages: list[list[Line]] = []
            for row in page.rows:
                if passages and runs_on(passages[-1][-1].text, row[0].text):
                    passages[-1] += row
                else:
                    passages.append(row)
            return [
                (text, lines, self._translated(text, page.text)) for lines in passages if (text := narrate_row(lines))
            ]

        self.jobs.run(job, partial(self._take, then))

    def _recite(self, passages: Sequence[Passage], then: Callable[[], None]) -> None:
        """A document's text, a sentence at a time, so that the first is heard while the rest are translated."""
        pane = self._window.document

        def job(text: str, page: str | None) -> list[Result]:
            return [] if page is None else [(text, (), self._translated(text, text, page))]

        def say(original: Passage, rows: list[Row]) -> None:
            told = [replace(original, text=row.text, language=row.language, original=original.text) for row in rows]
            self._speech.read(told or [original])

        for passage in passages:
            page = pane.page_text_at(passage.start)
            for start, end in sentences(passage.text):
                place = None if passage.start is None else passage.start + start
                sentence = replace(passage, text=passage.text[start:end], start=place)
                self._reciting.run(partial(job, sentence.text, page), partial(self._take, partial(say, sentence)))
        self._reciting.run(int, lambda _: then())

    def _translated(self, text: str, context: str, page: str = "") -> "Translation | str":
        """Or why it could not be."""
        try:
            return self._translator().translate(
                without_warnings(text), self._language_of(without_warnings(context), page), self._target
            )
        except TranslationError as error:
            return str(error)

    def _take(self, then: Callable[[list[Row]], None], results: list[Result]) -> None:
        rows, notices, self._original = [], [], []
        for text, lines, result in results:
            self._original.append(Passage(text, lines=lines))
            if isinstance(result, str):  # The original is better than silence.
                notices.append(result)
                rows += [Row(text, lines)] if self.is_on else []
                continue
            notices += [*result.notices, *[phrase("translation.word_by_word")] * result.is_word_by_word]
            self._original += [Passage(result.pinyin, language="zh")] * bool(result.pinyin)
            warnings = warnings_in(text + (phrase("line.doubtful", text="") if result.doubt else ""))
            told = [with_warnings(row, warnings) for row in result.text.splitlines() if row.strip()]
            rows += [Row(result.doubt, lines, interface_language())] * bool(result.doubt)
            rows += [Row(row, lines, result.language) for row in told]
            if lines and result.text != without_warnings(text):
                self._window.picture.caption(lines, warnings + result.text)
        if (news := tuple(dict.fromkeys(notices))) != self._last_notices and (news or not self.is_on):
            self._last_notices = news
            self._speech.tell(" ".join(news), Priority.STATUS)
        self._newest = "\n".join(row.text for row in rows if row.language)
        then(rows)

    def _show(self, rows: list[Row]) -> None:
        if rows and self._in_document:  # The user's place in the document is kept.
            self._speech.read([row.passage() for row in rows])
        elif rows:
            self._presenter.say(rows)

    def _language_of(self, text: str, page: str = "") -> str:
        from reader.language.translator import language_of

        return language_of(text, self._store.values.text_language, page)

    def _translator(self) -> "Translator":
        from reader.language.translator import Translator

        server = self._store.values.translation_server, self._store.values.translation_key
        self._translators = {server: self._translators.get(server) or Translator(*server)}
        return self._translators[server]
