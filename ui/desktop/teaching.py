"""The commands that correct lines, teach a profile from them, and choose among profiles."""

from functools import partial
from typing import TYPE_CHECKING

from reader.capture.pictures import from_jpeg
from reader.documents.content import Content
from reader.errors import ReaderError
from reader.geometry import Image
from reader.library.intake import improved_content
from reader.page import Line
from reader.speech.queue import Priority
from reader.speech.wording import phrase
from reader.teaching.lessons import Lesson, lesson_of, unaided_lessons
from reader.teaching.profiles import SEVEN_SEGMENT, checked_name
from ui.desktop.dialogs import ask, present
from ui.desktop.documents.shelf import Shelf
from ui.desktop.engines import Engines
from ui.desktop.jobs import Jobs
from ui.desktop.modes import Modes
from ui.desktop.profiles_dialog import ProfilesDialog
from ui.desktop.reading import Reading
from ui.desktop.settings import SettingsStore
from ui.desktop.speech import Speech
from ui.desktop.window import MainWindow

if TYPE_CHECKING:
    from reader.teaching.course import Report

LESSON_PAGES, LESSONS = 5, 40  # Of a document.


class Teaching:
    def __init__(
        self,
        window: MainWindow,
        store: SettingsStore,
        speech: Speech,
        reading: Reading,
        engines: Engines,
        modes: Modes,
        shelf: Shelf,
    ) -> None:
        self._window, self._store, self._speech, self._reading = window, store, speech, reading
        self._engines, self._modes, self._shelf, self._session = engines, modes, shelf, reading.session
        self._jobs = Jobs(window, speech, reading.session.work)
        self._lessons: dict[Line, Lesson] = {}

    def read_for_teaching(self) -> None:
        image = self._reading.picture_in_view()
        self._reading.stop()
        self._jobs.run(lambda: self._session.reader.guess(image), partial(self._reading.presenter.present, image=image))

    def correct_text(self) -> None:
        if self._window.pane is self._window.document:
            self._shelf.correct_paragraph()
            return
        image, line = self._reading.presenter.line_at_caret()
        text = self._lessons[line].text if line in self._lessons else line.text
        ask(self._window, phrase("profile.correct"), text, partial(self._correct, image, line))

    def teach(self) -> None:
        """From the corrected lines, or with none, from the sure lines of the document or of the last reading."""
        has_document = self._window.pane is self._window.document and self._window.document.pages
        if not (self._lessons or has_document or self._reading.presenter.last_page):
            raise ReaderError(phrase("profile.nothing", **self._store.values.spoken_keys))
        question = phrase("profile.name" if self._lessons else "profile.name_unaided")
        ask(self._window, question, self._store.values.profile, self._teach)

    def open_profiles(self) -> None:
        present(ProfilesDialog(self._window, self._store, self._speech, self.use_profile))

    def use_profile(self, name: str) -> None:
        if name == SEVEN_SEGMENT:
            self._modes.display_mode()
            return
        self._store.change(profile=name)
        self._engines.load()
        self._speech.tell(phrase("profile.in_use", name=name) if name else phrase("profile.none"))

    def _correct(self, image: Image, line: Line, text: str) -> None:
        if not text:
            self._lessons.pop(line, None)
            raise ReaderError(phrase("keys.unchanged"))
        self._lessons[line] = lesson_of(image, line, text)
        self._reading.presenter.correct(line, text)
        self._speech.tell(phrase("profile.corrected", count=len(self._lessons), **self._store.values.spoken_keys))

    def _teach(self, name: str) -> None:
        name, lessons, last = checked_name(name), list(self._lessons.values()), self._reading.presenter.last_page
        is_unaided_document = not lessons and self._window.pane is self._window.document
        pages = [page.id for page in self._window.document.pages] if is_unaided_document else []

        def job() -> "Report":
            reader = self._session.reader
            pictures = (from_jpeg(self._shelf.library.picture(page)) for page in pages[:LESSON_PAGES])
            read = [(image, reader.read(image)) for image in pictures] or ([last] if last and not lessons else [])
            return reader.teach(name, lessons or [each for pair in read for each in unaided_lessons(*pair)][:LESSONS])

        self._speech.tell(phrase("profile.learning"))
        self._jobs.run(job, partial(self._taught, pages))

    def _taught(self, pages: list[int], report: "Report") -> None:
        self._lessons.clear()
        self._store.change(profile=report.name)
        self._engines.load(again=True)
        self._speech.tell(f"{report.text} {phrase('profile.in_use', name=report.name)}", Priority.STATUS)
        if pages:
            self._mend(pages, {})

    def _mend(self, pages: list[int], changes: dict[int, Content]) -> None:
        """A job for each page, so that a key that asks for a reading need not wait for the book."""
        library = self._shelf.library
        stored = {page.id: page.content for page in self._window.document.pages if page.content}
        pages = [page for page in pages if page in stored and stored[page].is_doubtful]
        if not pages:
            self._shelf.replace_contents(phrase("profile.mended", count=len(changes)), changes)
            return

        def job() -> dict[int, Content]:
            better = improved_content(self._session.reader, from_jpeg(library.picture(pages[0])), stored[pages[0]])
            return changes | ({pages[0]: better} if better else {})

        self._jobs.run(job, partial(self._mend, pages[1:]))
