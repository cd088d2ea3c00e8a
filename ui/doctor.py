"""Checks what Scene Reader needs, and says how to mend what is wrong."""

import sys
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from threading import Event

import numpy as np
from PySide6.QtMultimedia import QMediaDevices

import resources
from reader.capture.sources import Camera, Fault
from reader.errors import ReaderError
from reader.languages import LANGUAGES, find_language
from reader.speech.renderer import Request
from reader.speech.synthesiser import Synthesiser
from reader.speech.voices import voice_for
from reader.speech.wording import phrase
from reader.storage import data_folder
from ui.desktop.screen_reader import running_screen_reader


@dataclass(frozen=True)
class Finding:
    subject: str  # In the catalogue, under [doctor].
    text: str
    is_fault: bool = False


def check_devices() -> list[Finding]:
    """On Qt's thread."""
    speaker, screen_reader = QMediaDevices.defaultAudioOutput(), running_screen_reader()
    return [
        Finding("sound", phrase("doctor.no_sound") if speaker.isNull() else speaker.description(), speaker.isNull()),
        Finding("screen_reader", screen_reader or phrase(f"doctor.no_screen_reader_{_system()}")),
    ]


def check_software(synthesiser: Synthesiser, language: str, camera_works: bool = False) -> list[Finding]:
    checks: dict[str, Callable[[], str]] = {
        "camera": partial(phrase, "doctor.working") if camera_works else _camera,
        "voices": partial(_voices, synthesiser, find_language(language).code),
        "models": _models,
        "languages": partial(_languages, language),
        "translation": _translation,
        "storage": _storage,
    }
    return [_checked(*check) for check in checks.items()]


def report(findings: Sequence[Finding]) -> list[str]:
    """Faults first, so that a listener need not sit through what works."""
    lines = [
        phrase(
            "doctor.fault" if finding.is_fault else "doctor.fine",
            subject=phrase(f"doctor.{finding.subject}"),
            text=finding.text,
        )
        for finding in sorted(findings, key=lambda finding: not finding.is_fault)
    ]
    return [phrase("doctor.summary", count=sum(finding.is_fault for finding in findings)), *lines]


def _checked(subject: str, check: Callable[[], str]) -> Finding:
    try:
        return Finding(subject, check())
    except ReaderError as error:
        return Finding(subject, str(error), True)


def _system() -> str:
    return sys.platform if sys.platform in ("win32", "darwin") else "linux"


def _camera() -> str:
    first = next(Camera(None).frames(Event()))
    if isinstance(first, Fault):
        raise ReaderError(f"{phrase(first.key)} {phrase(f'doctor.camera_{_system()}')}")
    return phrase("doctor.camera_size", width=first.shape[1], height=len(first))


def _voices(synthesiser: Synthesiser, language: str) -> str:
    if np.abs(synthesiser.render(Request("1 2 3")).result().samples).max() == 0:
        raise ReaderError(phrase("error.no_voice"))
    if not voice_for(language, "", synthesiser.voices):
        unvoiced = phrase("speech.unvoiced", language=LANGUAGES[language].name)
        raise ReaderError(f"{unvoiced} {phrase(f'doctor.voices_{_system()}')}")
    return phrase("doctor.voice_count", count=len(synthesiser.voices))


def _models() -> str:
    from reader.engine import Reader

    if "9:30" not in Reader().read(resources.SAMPLE).text:
        raise ReaderError(phrase("doctor.misread"))
    return phrase("doctor.sample_read")


def _languages(chosen: str) -> str:
    from reader.recognize.tesseract import TesseractRecogniser, installed_languages

    language = find_language(chosen)
    TesseractRecogniser(find_language("en") if language.neural else language)
    codes = installed_languages()
    installed = [each.name for each in LANGUAGES.values() if each.tesseract in codes]
    return phrase(
        "doctor.language_list", count=sum(each.neural for each in LANGUAGES.values()), names=", ".join(installed)
    )


def _translation() -> str:
    from reader.language.dictd import dictionary_names
    from reader.language.sentences import installed_pairs

    return ", ".join(["CC-CEDICT", *dictionary_names(), *installed_pairs()])


def _storage() -> str:
    try:
        data_folder().mkdir(0o700, parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=data_folder(), buffering=0) as file:
            file.write(bytes(1 << 20))
    except OSError as error:
        raise ReaderError(phrase("file.not_written", name=data_folder(), cause=error.strerror)) from error
    return str(data_folder())
