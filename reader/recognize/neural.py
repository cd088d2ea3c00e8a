"""The neural recogniser: a rectified line in, characters out by best-path CTC."""

import re
from collections.abc import Container, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from reader.geometry import Image, Quad, height_of, rectify, width_of
from reader.networks.network import RECOGNISER, Network
from reader.page import has_digits
from reader.recognize.lexicon import BLANK, LEAST_DOUBT, mended, starts_of, words_of
from reader.recognize.numbers import has_raised_cents, without_leaders
from reader.recognize.reading import Reading

HEIGHT = 48  # Fixed by the network.
STEP = 8  # Pixels of width for each of its outputs.
NARROWEST, WIDEST = 32, 4800

# Chosen on the signs, street, receipts and no-text sets together.
LEAST_CONFIDENCE = 0.85
SURE_LINE = 0.92
SURE_DIGIT = 0.8


class NeuralRecogniser:
    convincing = 0.975
    batch = 3

    def __init__(self, models: Path | None = None, language: str = "en") -> None:
        self._network = Network(RECOGNISER, models)
        self._alphabet = ["", *self._network.metadata["character"].splitlines(), " "]
        self._words = words_of(language)

    def read(self, image: Image, lines: Sequence[Quad]) -> list[Reading | None]:
        readings = (self._read_line(image, quad) for quad in lines)
        return [reading if is_text(reading) else None for reading in readings]

    def _read_line(self, image: Image, quad: Quad) -> Reading:
        width = int(np.clip(HEIGHT * width_of(quad) / height_of(quad), NARROWEST, WIDEST))
        line = rectify(image, quad, round(width / STEP) * STEP, HEIGHT)
        reading = decode(self._network.run(line), self._alphabet, line, self._words)
        return replace(reading, text=without_leaders(reading.text, image, quad))


def is_text(reading: Reading) -> bool:
    return reading.confidence >= LEAST_CONFIDENCE


def decode(steps: NDArray[np.float32], alphabet: Sequence[str], line: Image, words: Container[str] = ()) -> Reading:
    """Read the (steps, alphabet) probabilities of that line."""
    best = steps.argmax(axis=1)
    certainty = _certainty(steps, best)
    if words and certainty.min() < 1 - LEAST_DOUBT:
        best = mended(best, steps, alphabet, words)
    starts = starts_of(best)
    text = "".join(alphabet[index] for index in best[starts])
    if not any(map(str.isalnum, text)):
        return Reading("", 0, False)
    confidence = float(certainty[starts[[character not in " .·…" for character in text]]].mean())
    # A lost point or digit shows as doubt in the gaps, so a digit answers for all up to its neighbours.
    bounds = [0, *starts, len(best) - 1]
    digits = [certainty[bounds[i] : bounds[i + 2] + 1].min() for i, c in enumerate(text) if has_digits(c)]
    sure = confidence >= SURE_LINE and min(digits, default=1) >= SURE_DIGIT
    sure &= not re.search("[¼-¾⅐-⅞]", text)  # Their tiny figures are confused with full confidence.
    for number in reversed(list(re.finditer(r"(?<![\d.,])\d{3,6}(?![\d.,])", text))):
        if has_raised_cents(line, (starts[number.end() - 3 : number.end()] + 0.5) * line.shape[1] / len(steps)):
            text, sure = f"{text[: number.end() - 2]}.{text[number.end() - 2 :]}", False  # The point is our guess.
    return Reading(" ".join(text.split()), confidence, bool(sure))


def _certainty(steps: NDArray[np.float32], best: NDArray[np.intp]) -> NDArray[np.float32]:
    """For each step, the probability of the choices that would leave the words as they are."""
    at = np.arange(len(best))
    before, after = np.concatenate([[BLANK], best[:-1]]), np.concatenate([best[1:], [BLANK]])
    # A blank may become either neighbour, unless it parts a double letter; a repeat may become a blank.
    gap = (best == BLANK) & (before != after)
    spreads = gap * ((before != BLANK) * steps[at, before] + (after != BLANK) * steps[at, after])
    shrinks = ((best != BLANK) & ((before == best) != (after == best))) * steps[at, BLANK]
    certainty = steps[at, best] + spreads + shrinks
    # Whether a space is there or not changes no digit. It is the alphabet's last character.
    is_empty = (best == BLANK) | (best == steps.shape[1] - 1)
    return np.asarray(np.where(is_empty, np.maximum(certainty, steps[:, BLANK] + steps[:, -1]), certainty), np.float32)
