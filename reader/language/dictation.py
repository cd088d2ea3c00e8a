"""Turns speech into text on this machine, with Whisper under CTranslate2."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from reader.cores import usable_cores
from reader.errors import TranslationError
from reader.language.hub import Progress, install, require
from reader.speech.wording import phrase
from reader.storage import data_folder

DEFAULT = "openai/whisper-base"  # The smallest that is good in more than English.
SAMPLE_RATE = 16_000
LONGEST = 25  # Seconds. Whisper takes in 30.
QUIET = 0.003  # Of full scale. Whisper makes up words for silence.
NO_SPEECH = 0.6


class Dictation:
    def __init__(self, folder: Path | None = None) -> None:
        require("ctranslate2", "transformers")
        import ctranslate2
        from transformers import WhisperProcessor

        folder = folder or dictation_folder()
        try:
            self._model = ctranslate2.models.Whisper(str(folder), intra_threads=usable_cores())
            self._processor = WhisperProcessor.from_pretrained(folder, local_files_only=True)
        except Exception as error:  # Neither library's errors share a narrower base.
            raise TranslationError(phrase("translation.bad_model", name=folder)) from error

    def hear(self, samples: NDArray[np.float32], languages: list[str]) -> tuple[str, str]:
        """What was said, and in which of those languages."""
        import ctranslate2

        if not len(samples) or np.abs(samples).max() < QUIET:
            raise TranslationError(phrase("talk.nothing"))
        spectrum = self._processor(samples, sampling_rate=SAMPLE_RATE, return_tensors="np").input_features
        sound = self._model.encode(ctranslate2.StorageView.from_array(np.ascontiguousarray(spectrum)), to_cpu=True)
        odds = dict(self._model.detect_language(sound)[0])
        language = max(languages, key=lambda code: odds.get(_token(code), 0))
        prompt = ["<|startoftranscript|>", _token(language), "<|transcribe|>", "<|notimestamps|>"]
        [result] = self._model.generate(sound, [prompt], beam_size=3, return_no_speech_prob=True)
        text = self._processor.decode(result.sequences_ids[0], skip_special_tokens=True).strip()
        if result.no_speech_prob > NO_SPEECH or not any(map(str.isalnum, text)):
            raise TranslationError(phrase("talk.nothing"))
        return text, language


def dictation_folder() -> Path:
    return data_folder() / "dictation" / "model"


def install_dictation(name: str, on_progress: Progress) -> None:
    install(name, dictation_folder(), Dictation, on_progress)


def _token(language: str) -> str:
    return f"<|{language.partition('-')[0]}|>"
