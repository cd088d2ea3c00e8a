"""The list of profiles."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QListWidget, QPushButton, QWidget

from reader.speech.wording import phrase
from reader.teaching import profiles
from ui.desktop.dialogs import AfterDialog, Dialog, ask, file_dialog, keyed_button, present
from ui.desktop.settings import SettingsStore, SpeechMode
from ui.desktop.speech import Speech


class ProfilesDialog(Dialog):
    def __init__(self, parent: QWidget, store: SettingsStore, speech: Speech, on_use: Callable[[str], None]) -> None:
        self._list, use = QListWidget(), QPushButton(phrase("profile.use"))
        others = {
            "delete": (self._delete, "Del"),
            "export": (self._export, "Ctrl+E"),
            "import": (self._import, "Ctrl+O"),
        }
        buttons = [keyed_button(phrase(f"profile.{name}"), *rest) for name, rest in others.items()]
        super().__init__(parent, phrase("command.open_profiles"), self._list, use, *buttons)
        self._store, self._speech = store, speech
        self._list.setAccessibleName(phrase("command.open_profiles"))
        use.setDefault(True)
        use.clicked.connect(self.accept)
        self._list.itemDoubleClicked.connect(self.accept)
        self.accepted.connect(lambda: AfterDialog(parent, partial(on_use, self._chosen)))
        self._fill(store.values.profile)

    @property
    def _chosen(self) -> str:
        return self._names[self._list.currentRow()]

    def _fill(self, chosen: str) -> None:
        self._names = ["", *profiles.profile_names()]
        self._list.clear()
        self._list.addItems([name or phrase("profile.none").rstrip(".。") for name in self._names])
        self._list.setCurrentRow(self._names.index(chosen) if chosen in self._names else 0)

    def _taught_name(self) -> str:
        return profiles.checked_name(self._chosen or profiles.SEVEN_SEGMENT)

    def _delete(self) -> None:
        def confirm(name: str, answer: str) -> None:
            if answer.casefold() != phrase("library.yes"):
                self._speech.tell(phrase("keys.unchanged"))
                return
            profiles.delete_profile(name)
            if self._store.values.profile == name:
                self._store.change(profile="")
            self._fill("")
            self._speech.tell(phrase("profile.deleted", name=name))

        name = self._taught_name()
        ask(self, phrase("profile.confirm", name=name, yes=phrase("library.yes")), "", partial(confirm, name))

    def _export(self) -> None:
        def export(name: str, file: str) -> None:
            profiles.export_profile(name, Path(file))
            self._speech.tell(phrase("export.done", name=Path(file).name))

        name = self._taught_name()
        dialog = self._file_dialog("profile.export", partial(export, name))
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix("json")
        dialog.selectFile(f"{name.replace('/', ' ')}.json")
        present(dialog)

    def _import(self) -> None:
        def add(file: str) -> None:
            self._fill(name := profiles.import_profile(Path(file)))
            self._speech.tell(phrase("profile.imported", name=name))

        dialog = self._file_dialog("profile.import", add)
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        present(dialog)

    def _file_dialog(self, title: str, on_file: Callable[[str], None]) -> QFileDialog:
        dialog = file_dialog(self, phrase(title), self._speech.mode is SpeechMode.APP)
        dialog.fileSelected.connect(lambda file: AfterDialog(self, partial(on_file, file)))
        return dialog
