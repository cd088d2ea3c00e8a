"""The short sounds that stand for events, made from sine notes."""

from enum import Enum

import numpy as np

from reader.speech.renderer import SAMPLE_RATE
from reader.speech.voices import Samples

LOUDNESS = 0.25  # Of full scale: under the voice.
FADE = 0.004  # Seconds at each end of a note, against clicks.


class Sound(Enum):
    """Each is its notes, as (hertz, seconds). They differ in rhythm and contour, not in pitch alone."""

    KEY = ((1000, 0.015),)
    TEXT_IN_VIEW = ((1320, 0.06),)
    CAPTURE = ((2400, 0.015), (0, 0.03), (1600, 0.025))
    WORKING = ((440, 0.04), (0, 0.06), (440, 0.04))
    DONE = ((660, 0.05), (990, 0.08))
    ERROR = ((310, 0.09), (210, 0.16))

    @property
    def samples(self) -> Samples:
        return np.concatenate([note(hertz, seconds) for hertz, seconds in self.value])


def note(hertz: float, seconds: float) -> Samples:
    time = np.arange(int(seconds * SAMPLE_RATE)) / SAMPLE_RATE
    envelope = np.clip(np.minimum(time, seconds - time) / FADE, 0, 1)
    return np.asarray(LOUDNESS * envelope * np.sin(2 * np.pi * hertz * time), np.float32)


def pitched(height: float, seconds: float) -> Samples:
    """Three octaves, from 220 Hz at a height of 0."""
    return note(220 * 8**height, seconds)


def stereo(samples: Samples, pan: float = 0) -> bytes:
    """Interleaved 16-bit sound, placed from -1 (left) to 1 (right)."""
    gains = np.array([min(1, 1 - pan), min(1, 1 + pan)], np.float32) * 32767
    return (np.clip(samples, -1, 1)[:, None] * gains).astype(np.int16).tobytes()
