"""Every setting in one form. A change is saved as it is made."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QLabel, QScrollArea, QSpinBox, QWidget

from reader.speech.voices import Voice
from reader.speech.wording import interface_language, phrase
from ui.desktop import choices
from ui.desktop.dialogs import Dialog
from ui.desktop.settings import RANGES, SettingsStore


class SettingsDialog(Dialog):
    def __init__(self, parent: QWidget, store: SettingsStore, voices: list[Voice], speech_mode: str) -> None:
        scroller = QScrollArea(widgetResizable=True)
        scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        super().__init__(parent, phrase("command.open_settings"), scroller)
        self._store, values = store, store.values
        content = QWidget()
        self._form = QFormLayout(content, rowWrapPolicy=QFormLayout.RowWrapPolicy.WrapLongRows)
        first = self._choice("speech_mode", choices.named("speech_mode"), speech_mode)
        self._choice("voice", choices.voice_choices(voices, [interface_language(), values.text_language]))
        for name in "rate", "pitch", "volume":
            self._number(name)
        self._switch("sounds")
        self._choice("camera", choices.camera_choices(values))
        self._choice("holding", choices.named("holding"))
        self._choice("text_language", choices.text_languages())
        self._choice("translate_to", {"": phrase("setting.own_language"), **choices.text_languages()})
        self._choice("engine", choices.named("engine"))
        self._switch("read_in_background")
        self._number("text_size")
        self._choice("theme", choices.named("theme"))
        self._choice("interface_language", choices.interface_choices())
        scroller.setWidget(content)
        first.setFocus()

    def _choice(self, name: str, options: choices.Choices, current: str | None = None) -> QComboBox:
        box = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        box.setMinimumContentsLength(20)
        for value, title in options.items():
            box.addItem(title, str(value))
        box.setCurrentIndex(max(0, box.findData(str(current or getattr(self._store.values, name)))))
        box.currentIndexChanged.connect(lambda: self._save(name, box.currentData()))
        self._row(name, box)
        return box

    def _number(self, name: str) -> None:
        steps = RANGES[name]
        box = QSpinBox(minimum=steps[0], maximum=steps[-1], singleStep=steps.step)
        box.setKeyboardTracking(False)  # Or typing 300 would set 30 on the way.
        box.setValue(getattr(self._store.values, name))
        box.valueChanged.connect(partial(self._save, name))
        self._row(name, box)

    def _switch(self, name: str) -> None:
        box = QCheckBox(phrase(f"setting.{name}"))
        box.setChecked(getattr(self._store.values, name))
        box.toggled.connect(partial(self._save, name))
        self._form.addRow(box)

    def _row(self, name: str, control: QWidget) -> None:
        label = QLabel(phrase(f"setting.{name}"))
        label.setBuddy(control)
        control.setAccessibleName(label.text())
        self._form.addRow(label, control)

    def _save(self, name: str, value: object) -> None:
        self._store.change(**{name: value})
