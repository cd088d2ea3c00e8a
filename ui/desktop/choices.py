"""What each setting can be set to, with its spoken name. The keys and the settings dialog both use this."""

from urllib.parse import urlsplit

from PySide6.QtMultimedia import QMediaDevices

from reader.capture.sources import is_address
from reader.languages import LANGUAGES
from reader.speech.voices import Voice
from reader.speech.wording import catalogue, interface_languages, phrase
from ui.desktop.settings import CHOICES, Settings

Choices = dict[str, str]  # From the stored value to its name.


def named(setting: str) -> Choices:
    return {value: phrase(f"{setting}.{value}") for value in CHOICES[setting] if value}


def interface_choices() -> Choices:
    own_names = {code: catalogue(code)["window"]["language"] for code in interface_languages()}
    return {"": phrase("setting.system_default"), **own_names}


def text_languages() -> Choices:
    return dict(sorted(((code, language.name) for code, language in LANGUAGES.items()), key=lambda item: item[1]))


def voice_choices(voices: list[Voice], languages: list[str]) -> Choices:
    fitting = (voice for voice in voices if any(map(voice.speaks, languages)))
    return {"": phrase("setting.system_default"), **{voice.id: voice.name for voice in fitting}}


def cameras(settings: Settings) -> dict[str, str]:
    """From each camera's name to what OpenCV calls it: its device on Linux, its number elsewhere, or its address."""
    found: dict[str, str] = {}
    for number, device in enumerate(QMediaDevices.videoInputs()):
        name, node = device.description(), bytes(device.id().data()).decode(errors="replace")
        found[f"{name} {number + 1}" if name in found else name] = node if node.startswith("/dev/") else str(number)
    if is_address(settings.camera_address):
        found[stream_name(settings.camera_address)] = settings.camera_address
    return found


def stream_name(address: str) -> str:
    return urlsplit(address).netloc.rpartition("@")[2]  # Without any password.


def camera_choices(settings: Settings) -> Choices:
    names = [*cameras(settings), *filter(None, [settings.camera])]
    return {"": phrase("camera.default"), **{name: name for name in names}}


def after(current: str, values: list[str]) -> str:
    return values[(values.index(current) + 1) % len(values)] if current in values else values[0]
