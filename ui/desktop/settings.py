"""The user's settings, and the file that keeps them."""

import json
from dataclasses import asdict, dataclass, field, fields, replace
from enum import StrEnum
from itertools import count
from pathlib import Path
from typing import Any

import platformdirs
from PySide6.QtCore import QObject, QSaveFile, Signal
from PySide6.QtGui import QKeySequence

from reader.languages import LANGUAGES
from reader.live.coach import Holding
from reader.speech.wording import interface_language, interface_languages
from ui.desktop.commands import BY_ID, bindings, key_name, refusal
from ui.desktop.themes import THEMES

FORMAT_VERSION = 1


class SpeechMode(StrEnum):
    SCREEN_READER = "screen_reader"
    MIXED = "mixed"  # Readings in the app's voice, the interface through the screen reader.
    APP = "app"


@dataclass(frozen=True)
class Settings:
    speech_mode: str = ""  # Empty until the first run has asked.
    interface_language: str = ""  # Empty for the system's.
    text_language: str = "en"
    languages: list[str] = field(default_factory=list)  # Those chosen lately, which the language key goes through.
    engine: str = "auto"
    profile: str = ""
    camera: str = ""  # By name. Empty for the default.
    camera_address: str = ""  # A stream that is listed among the cameras.
    holding: str = "webcam"
    automatic: bool = True
    read_in_background: bool = False
    voice: str = ""
    rate: int = 200
    pitch: int = 50
    volume: int = 100
    sounds: bool = True
    text_size: int = 20
    theme: str = "system"
    translate_to: str = ""  # Empty for the interface's language.
    translation_server: str = ""
    translation_key: str = ""
    alphabet: str = "hanzi"
    fills_screen: bool = False  # The writing pad.
    keys: dict[str, str] = field(default_factory=dict)  # Only those that the user has changed.

    @property
    def spoken_keys(self) -> dict[str, str]:
        """The name of each command's key."""
        return {command: key_name(key) for command, key in bindings(self.keys).items()}

    @property
    def target_language(self) -> str:
        return self.translate_to or interface_language()


# The volume stops short of nothing, because a blind user could not find their way back.
RANGES = {
    "rate": range(80, 701, 20),
    "pitch": range(0, 101, 10),
    "volume": range(10, 101, 10),
    "text_size": range(10, 145),
}
CHOICES: dict[str, list[str]] = {
    "speech_mode": ["", *SpeechMode],
    "interface_language": ["", *interface_languages()],
    "text_language": list(LANGUAGES),
    "engine": ["auto", "classic", "prototype"],
    "translate_to": ["", *LANGUAGES],
    "alphabet": ["hanzi", "latin"],
    "holding": list(Holding),
    "theme": list(THEMES),
}


class SettingsStore(QObject):
    changed = Signal()
    not_saved = Signal()

    def __init__(self, path: Path | None = None) -> None:
        super().__init__()
        self.path = path or platformdirs.user_config_path("scene-reader", appauthor=False) / "settings.json"
        self.values = Settings()
        self._overridden: dict[str, object] = {}  # The stored values of those that are set for this run.
        self.set_aside: Path | None = None  # Where a damaged file went.
        try:
            self.values = parse(self.path.read_bytes())
        except (FileNotFoundError, NotADirectoryError):
            pass
        except (OSError, ValueError):
            self._set_aside()

    def change(self, **changes: Any) -> None:  # noqa: ANN401 - each has its own field's type.
        self.values = replace(self.values, **changes)
        self._overridden = {name: value for name, value in self._overridden.items() if name not in changes}
        self.changed.emit()
        if not self._save():
            self.not_saved.emit()

    def override(self, **changes: Any) -> None:  # noqa: ANN401
        """For this run only, as the command line asks."""
        self._overridden = {name: getattr(self.values, name) for name in changes} | self._overridden
        self.values = replace(self.values, **changes)

    def _save(self) -> bool:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
        except OSError:
            return False
        file = QSaveFile(str(self.path))  # Replaces the old file only once the new one is whole.
        if not file.open(QSaveFile.OpenModeFlag.WriteOnly):
            return False
        # An address may hold a password.
        file.setPermissions(QSaveFile.Permission.ReadOwner | QSaveFile.Permission.WriteOwner)
        content = {"version": FORMAT_VERSION, **asdict(self.values), **self._overridden}
        file.write(json.dumps(content, ensure_ascii=False, indent=2).encode())
        return file.commit()

    def _set_aside(self) -> None:
        names = (self.path.with_name(f"settings-damaged-{number}.json") for number in count(1))
        self.set_aside = next(name for name in names if not name.exists())
        try:
            self.path.rename(self.set_aside)
        except OSError:
            self.set_aside = self.path


def parse(stored: bytes) -> Settings:
    """Raises ValueError unless the file is of this version, with every value one that could have been chosen."""
    content = json.loads(stored)
    if not isinstance(content, dict) or content.get("version") != FORMAT_VERSION:
        raise ValueError("version")
    values = {part.name: content[part.name] for part in fields(Settings) if part.name in content}
    for name, value in values.items():
        is_typed = type(value) is type(getattr(Settings(), name))
        if not is_typed or value not in CHOICES.get(name, [value]):
            raise ValueError(name)
        if name in RANGES and not RANGES[name][0] <= value <= RANGES[name][-1]:
            raise ValueError(name)
    if any(code not in CHOICES["text_language"] for code in values.get("languages", [])):
        raise ValueError("languages")
    keys = {name: QKeySequence(str(key)).toString() for name, key in values.get("keys", {}).items() if name in BY_ID}
    if any(key and refusal(name, key, bindings(keys)) for name, key in keys.items()):
        raise ValueError("keys")
    return Settings(**{**values, "keys": keys})
