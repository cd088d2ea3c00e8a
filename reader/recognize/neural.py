"""The neural recogniser: a rectified line in, characters out by best-path CTC."""

import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from reader.geometry import Image, Quad, height_of, rectify, width_of
from reader.networks.network import RECOGNISER, Network
from reader.page import has_digits
from reader.recognize.numbers import has_raised_cents
from reader.recognize.reading import Reading

HEIGHT = 48  # Fixed by the network.
NARROWEST, WIDEST = 32, 4800
BLANK = 0

LEAST_CONFIDENCE = 0.85
LEAST_CONFIDENCE_ALONE = 0.95
SURE_LINE = 0.92
SURE_DIGIT = 0.9


class NeuralRecogniser:
    convincing = 0.975
    batch = 3

    def __init__(self, models: Path | None = None) -> None:
        self._network = Network(RECOGNISER, models)
        self._alphabet = ["", *self._network.metadata["character"].splitlines(), " "]

    def read(self, image: Image, lines: Sequence[Quad]) -> list[Reading | None]:
        return [self._read_line(image, quad) for quad in lines]

    def _read_line(self, image: Image, quad: Quad) -> Reading | None:
        width = int(np.clip(HEIGHT * width_of(quad) / height_of(quad), NARROWEST, WIDEST))
        line = rectify(image, quad, width, HEIGHT)
        return decode(self._network.run(line), self._alphabet, line)


def decode(steps: NDArray[np.float32], alphabet: Sequence[str], line: Image) -> Reading | None:
    """Read the (steps, alphabet) probabilities of that line. None if they don't amount to text."""
    best = steps.argmax(axis=1)
    starts = np.flatnonzero((best != BLANK) & (best != np.r_[BLANK, best[:-1]]))
    characters = [alphabet[index] for index in best[starts]]
    symbols = sum(character.isalnum() for character in characters)
    if not symbols:
        return None
    certainty = _certainty(steps, best)
    confidence = float(np.mean([certainty[at] for at, c in zip(starts, characters, strict=True) if c != " "]))
    if confidence < (LEAST_CONFIDENCE if symbols > 1 else LEAST_CONFIDENCE_ALONE):
        return None
    # A lost point or digit shows as doubt in the gaps, so a digit answers for all up to its neighbours.
    bounds = np.r_[0, starts, len(best) - 1]
    digits = [certainty[bounds[i] : bounds[i + 2] + 1].min() for i, c in enumerate(characters) if has_digits(c)]
    sure = confidence >= SURE_LINE and min(digits, default=1) >= SURE_DIGIT
    text = "".join(characters)
    sure &= not re.search("[¼-¾⅐-⅞]", text)  # Their tiny figures are confused with full confidence.
    for number in reversed(list(re.finditer(r"(?<![\d.,])\d{3,6}(?![\d.,])", text))):
        if has_raised_cents(line, (starts[number.end() - 3 : number.end()] + 0.5) * line.shape[1] / len(steps)):
            text, sure = f"{text[: number.end() - 2]}.{text[number.end() - 2 :]}", False  # The point is our guess.
    return Reading(" ".join(text.split()), confidence, bool(sure))


def _certainty(steps: NDArray[np.float32], best: NDArray[np.intp]) -> NDArray[np.float32]:
    """For each step, the probability of the choices that would leave the text as it is."""
    at = np.arange(len(best))
    before, after = np.r_[BLANK, best[:-1]], np.r_[best[1:], BLANK]
    # A blank may become either neighbour, unless it parts a double letter; a repeat may become a blank.
    gap = (best == BLANK) & (before != after)
    spreads = gap * ((before != BLANK) * steps[at, before] + (after != BLANK) * steps[at, after])
    shrinks = ((best != BLANK) & ((before == best) != (after == best))) * steps[at, BLANK]
    return np.asarray(steps[at, best] + spreads + shrinks, np.float32)
