"""The voices that render speech: the system's through pyttsx3, and Piper's where they are installed."""

import json
import re
import sys
import threading
import time
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np
import soundfile
from numpy.typing import NDArray

from reader.storage import data_folder

Samples = NDArray[np.float32]

SAPI_FASTEST = 460  # Words a minute, which pyttsx3 turns into 10, the top of SAPI's range.
PIPER_PREFIX = "piper:"
PIPER_WORDS_A_MINUTE = 175  # At its own pace.
# eSpeak's plain Mandarin voice reads its own pinyin as English words.
ESPEAK_LANGUAGES = {"cmn-latn-pinyin": "zh", "nb": "no"}
USUAL_ACCENTS = ("en-us", "fr-fr")


@dataclass(frozen=True)
class Voice:
    id: str
    name: str
    language: str  # Lower case, with any region after a hyphen.
    has_pitch: bool = False

    def speaks(self, language: str) -> bool:
        return self.language.partition("-")[0] == language.partition("-")[0]


def voice_for(language: str, preferred: str, voices: list[Voice]) -> Voice | None:
    """The user's voice if it speaks the language; otherwise the plainest that does."""

    def rank(voice: Voice) -> tuple[bool, ...]:
        is_usual = voice.language in (language, *USUAL_ACCENTS)
        return voice.id != preferred, voice.id.startswith(PIPER_PREFIX), not is_usual

    return min((voice for voice in voices if voice.speaks(language)), key=rank, default=None)


class SystemVoices:
    """Use from the main thread of a process of its own: the drivers insist on the one, and may crash the other."""

    def __init__(self, folder: Path) -> None:
        import pyttsx3

        self._engine, self._file = pyttsx3.init(), folder / "sentence.wav"
        self._finished = threading.Event()
        self._engine.connect("finished-utterance", lambda **_: self._finished.set())
        self._is_espeak = self._engine.proxy._module.__name__.endswith("espeak")
        self._voice: Voice | None = None
        self.voices = [self._described(voice) for voice in self._engine.getProperty("voices")]

    def render(self, text: str, voice: Voice, rate: int, pitch: int) -> tuple[Samples, int]:
        if voice != self._voice:
            self._engine.setProperty("voice", voice.id)
            self._voice = voice
        self._engine.setProperty("rate", min(rate, SAPI_FASTEST) if sys.platform == "win32" else rate)
        if voice.has_pitch:
            self._engine.setProperty("pitch", pitch)
        self._finished.clear()
        self._engine.save_to_file(text, str(self._file))
        self._let_espeak_finish()  # If it is still taking in the rate, pyttsx3 cancels that, and the sentence.
        self._engine.runAndWait()
        if self._is_espeak:  # Its first run returns before the file is written.
            self._finished.wait()
        self._let_espeak_finish()
        samples, sample_rate = soundfile.read(self._file, dtype="float32", always_2d=True)
        self._file.unlink()
        return samples[:, 0], sample_rate

    def _let_espeak_finish(self) -> None:
        if self._is_espeak:
            from pyttsx3.drivers import _espeak

            while _espeak.IsPlaying():
                time.sleep(0.0005)

    def _described(self, voice: Any) -> Voice:  # noqa: ANN401 - pyttsx3 has no types.
        in_id = re.findall(r"TTS_MS_([a-zA-Z]{2}-[a-zA-Z]{2})_", voice.id)  # On Windows, pyttsx3 gives no language.
        language = str([*voice.languages, *in_id, "en"][0]).lower().replace("_", "-")
        return Voice(voice.id, voice.name, ESPEAK_LANGUAGES.get(language, language), self._is_espeak)


class PiperVoices:
    def __init__(self) -> None:
        self.folder = data_folder() / "voices"
        described = sorted(self.folder.glob("*.onnx.json")) if find_spec("piper") else []
        self.voices = [voice for voice in map(self._described, described) if voice]

    def render(self, text: str, voice: Voice, rate: int, pitch: int) -> tuple[Samples, int]:
        from piper import SynthesisConfig

        model = _piper_model(self.folder / voice.id.removeprefix(PIPER_PREFIX))
        chunks = model.synthesize(text, SynthesisConfig(length_scale=PIPER_WORDS_A_MINUTE / rate))
        return np.concatenate(
            [np.zeros(1, np.float32), *(c.audio_float_array for c in chunks)]
        ), model.config.sample_rate

    def _described(self, path: Path) -> Voice | None:
        try:
            language = json.loads(path.read_bytes())["language"]["code"].lower().replace("_", "-")
        except (OSError, ValueError, KeyError):
            return None
        return Voice(PIPER_PREFIX + path.stem, f"Piper {path.name.removesuffix('.onnx.json')}", language)


@cache
def _piper_model(path: Path) -> Any:  # noqa: ANN401 - Piper is an optional extra.
    from piper import PiperVoice

    return PiperVoice.load(path)
