"""The list of keys, the manual and the doctor."""

import re
from pathlib import Path

from PySide6.QtWidgets import QListWidget, QPushButton, QWidget

import resources
from reader.live.worker import Worker
from reader.speech.synthesiser import Synthesiser
from reader.speech.wording import phrase
from ui import doctor
from ui.desktop.camera import CameraControl
from ui.desktop.commands import bindings, key_reference
from ui.desktop.dialogs import Dialog, present, show_text
from ui.desktop.jobs import Jobs
from ui.desktop.settings import SettingsStore
from ui.desktop.speech import Speech
from ui.desktop.text_pane import TextView
from ui.desktop.window import MainWindow


class Help:
    def __init__(
        self, window: MainWindow, store: SettingsStore, speech: Speech, synthesiser: Synthesiser, camera: CameraControl
    ) -> None:
        self._camera = camera
        self._window, self._store, self._speech, self._synthesiser = window, store, speech, synthesiser
        self._jobs = Jobs(window, speech, Worker("doctor").do)

    def show_help(self) -> None:
        lines = [phrase("help.introduction")]
        for menu, entries in key_reference(bindings(self._store.values.keys)).items():
            lines += [phrase("help.menu", menu=menu), *entries]
        self._show("command.show_help", lines)

    def open_manual(self) -> None:
        present(ManualDialog(self._window, self._store.values.text_size))

    def run_doctor(self) -> None:
        """The camera in use is judged by its pictures, since it can't be opened twice."""
        devices, language = doctor.check_devices(), self._store.values.text_language
        camera_works = self._camera.state == "camera.on"
        self._speech.tell(phrase("doctor.checking"))
        self._jobs.run(
            lambda: [*devices, *doctor.check_software(self._synthesiser, language, camera_works)],
            lambda findings: self._show("command.run_doctor", doctor.report(findings)),
        )

    def _show(self, title: str, lines: list[str]) -> None:
        show_text(self._window, phrase(title), "\n".join(lines), self._store.values.text_size)


class ManualDialog(Dialog):
    def __init__(self, parent: QWidget, text_size: int) -> None:
        self._list, opener = QListWidget(), QPushButton(phrase("library.open"))
        super().__init__(parent, phrase("command.open_manual"), self._list, opener)
        self._text_size, self._pages = text_size, manual_pages()
        self._list.setAccessibleName(phrase("command.open_manual"))
        self._list.addItems(list(self._pages))
        self._list.setCurrentRow(0)
        opener.setDefault(True)
        opener.clicked.connect(self._open)
        self._list.itemDoubleClicked.connect(self._open)

    def _open(self) -> None:
        title, view = self._list.currentItem().text(), TextView()
        view.setMarkdown(_for_the_ear(self._pages[title].read_text("utf-8")))
        view.setAccessibleName(title)
        view.set_text_size(self._text_size)
        present(Dialog(self, title, view))


def manual_pages() -> dict[str, Path]:
    """By title, in the order of the manual's own contents page."""
    links = re.findall(r"\[(.+?)\]\((\S+?\.md)\)", (resources.MANUAL / "README.md").read_text("utf-8"))
    return {title: resources.MANUAL / name for title, name in links} | {"Notices": resources.FOLDER / "NOTICES.md"}


def _for_the_ear(markdown: str) -> str:
    """A plot becomes its description, a link its words, and a table's row one line with each cell's heading."""
    text = re.sub(r"!?\[(.+?)\]\(\S+?\)", r"\1", markdown, flags=re.DOTALL)

    def as_list(table: re.Match[str]) -> str:
        headings, _, *rows = ([cell.strip() for cell in row.strip("|").split("|")] for row in table[0].splitlines())
        cells = ([row[0], *(f"{h}: {c}" for h, c in zip(headings[1:], row[1:], strict=True) if c)] for row in rows)
        return "".join(f"- {'. '.join(row)}\n" for row in cells)

    return re.sub(r"(?m)(?:^\|.*\n)+", as_list, text)
