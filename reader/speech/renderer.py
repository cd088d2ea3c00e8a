"""The child process that turns sentences into sound."""

import os
import signal
import sys
from dataclasses import dataclass
from multiprocessing.connection import Connection
from pathlib import Path

import numpy as np

from reader.speech.text_language import LatinGuesser, language_runs
from reader.speech.verbalise import verbalise
from reader.speech.voices import PIPER_PREFIX, PiperVoices, Samples, SystemVoices, voice_for
from reader.speech.wording import interface_languages

SAMPLE_RATE = 22050
SILENCE = 0.004  # Of full scale.
LONGEST_PAUSE = 0.15  # Seconds kept of the silence that ends a sentence.
GUESSER_DELAY = 1.0  # Seconds, so that loading it doesn't hold up the first words.


@dataclass(frozen=True)
class Request:
    text: str
    context: str = ""  # See `Sentence`.
    text_language: str = "en"
    interface_language: str = "en"
    voice: str = ""
    rate: int = 200  # Words a minute.
    pitch: int = 50  # From 0 to 100.


@dataclass(frozen=True, eq=False)
class Clip:
    samples: Samples  # Mono, at SAMPLE_RATE.
    unvoiced: tuple[str, ...] = ()  # Languages in it that no voice speaks.


def serve(connection: Connection, folder: Path) -> None:
    """Send the list of voices, then a clip for each request until the parent goes."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # pyttsx3 prints as it works, and a traceback could hold the text.
    sys.stdout = sys.stderr = Path(os.devnull).open("w")  # noqa: SIM115 - open until the process ends.
    renderer = Renderer(folder)
    connection.send(renderer.voices)
    while True:
        connection.send(renderer.render(connection.recv()))


class Renderer:
    def __init__(self, folder: Path) -> None:
        self._system, self._piper = SystemVoices(folder), PiperVoices()
        self._guesser = LatinGuesser(GUESSER_DELAY)
        self.voices = self._system.voices + self._piper.voices

    def render(self, request: Request) -> Clip:
        chosen = request.text_language if request.context else request.interface_language
        usual = voice_for(request.interface_language, request.voice, self.voices) or self.voices[0]
        latin = self._guesser.guess(request.context, chosen)
        # Numbers are written out first, so that a unit in Latin letters stays with its Chinese sentence.
        main = max(language_runs(request.text, chosen, latin), key=lambda run: len(run[0].encode()))[1].split("-")[0]
        text = verbalise(request.text, main if main in interface_languages() else request.interface_language)
        pieces, unvoiced = [np.zeros(1, np.float32)], []
        for run, language in language_runs(text, chosen, latin) if text else []:
            voice = voice_for(language, request.voice, self.voices)
            if not voice:
                unvoiced.append(language)
            maker = self._piper if (voice or usual).id.startswith(PIPER_PREFIX) else self._system
            pieces.append(_trimmed(_resampled(*maker.render(run, voice or usual, request.rate, request.pitch))))
        return Clip(np.concatenate(pieces), tuple(unvoiced))


def _resampled(samples: Samples, rate: int) -> Samples:
    if rate == SAMPLE_RATE or not len(samples):
        return samples
    return np.interp(np.arange(0, len(samples), rate / SAMPLE_RATE), np.arange(len(samples)), samples).astype(
        np.float32
    )


def _trimmed(samples: Samples) -> Samples:
    loud = np.flatnonzero(np.abs(samples) > SILENCE)
    return samples[loud[0] : loud[-1] + int(LONGEST_PAUSE * SAMPLE_RATE)] if len(loud) else samples[:0]
