"""The neural recogniser: a rectified line in, characters out by best-path CTC."""

import re
from collections.abc import Container, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from reader.cores import side_by_side
from reader.geometry import Image, Quad, grown, height_of, rectify, width_of
from reader.networks.network import RECOGNISER, Network, colour_planes, pretrained
from reader.page import has_digits, numbers_in
from reader.prototypes.adaptation import Schedule
from reader.prototypes.classifier import Floats
from reader.recognize.ctc import BLANK, spelt, starts_of
from reader.recognize.last_layer import LastLayer
from reader.recognize.learner import adapted
from reader.recognize.lexicon import LEAST_DOUBT, mended, words_of
from reader.recognize.numbers import has_raised_cents, looks_misread, past_leaders, with_plain_units, without_leaders
from reader.recognize.reading import Effort, Reading

# The pixels that one height of a line is given, along it and across it. The quick size takes 0.57 of the time.
FULL, QUICK, STRETCHED = (48, 48), (40, 32), (84, 48)
STEP = 8  # Pixels of width for each of the network's outputs.
NARROWEST, WIDEST = 32, 4800

# Chosen on the signs, street, receipts and no-text sets together.
LEAST_CONFIDENCE = 0.85
LEAST_POINTED = 0.7
SURE_LINE = 0.92
SURE_DIGIT = 0.8
QUICK_ASPECT = 2.0  # A character or two have no neighbours to go by, and need every pixel.
QUICK_ENOUGH = 0.96
HOPELESS = 0.6
LARGE = 45  # Pixels of a line's height.
CROWDED = 0.4  # The share of steps that are blank.
SURE_TAUGHT_DIGIT = 0.98

_NARROW = {code: code - 0xFEE0 for code in range(0xFF10, 0xFF5B) if chr(code).isalnum()}  # From full width.

Table = tuple[Floats, list[str]]  # The probabilities at each step, and of which characters.


class NeuralRecogniser(LastLayer):
    convincing = 0.975
    batch = 4
    schedule = Schedule(slope=0.5, stiffness=1.5)

    def __init__(self, models: Path | None = None, language: str = "en") -> None:
        self._network = Network(pretrained(RECOGNISER, models), is_classifier=True)
        super().__init__(self._network, ["", *self._network.metadata["character"].splitlines(), " "])
        self._words = words_of(language)

    def read(self, image: Image, lines: Sequence[Quad], effort: Effort = Effort.USUAL) -> list[Reading | None]:
        readings = side_by_side(lambda quad: self._read_line(image, quad, effort), lines)
        return [reading if is_text(reading, effort) else None for reading in readings]

    def observe(self, image: Image, quad: Quad) -> Floats:
        return self._look(image, quad)[1]

    def _read_line(self, image: Image, quad: Quad, effort: Effort) -> Reading:
        if self.adaptation is not None:
            return self._read_taught(image, quad)
        is_short = width_of(quad) < QUICK_ASPECT * height_of(quad)
        if effort is Effort.KEEN or (is_short and effort is Effort.USUAL):
            return self._read_with_care(image, quad)
        quick = self._read_at(image, quad, QUICK)
        if effort is Effort.HASTY or quick.confidence < HOPELESS or (quick.sure and quick.confidence >= QUICK_ENOUGH):
            return quick
        full = self._read_with_care(image, quad)
        return replace(full, sure=full.sure and numbers_in(full.text) == numbers_in(quick.text))

    def _read_with_care(self, image: Image, quad: Quad) -> Reading:
        """A price after dots, a lone figure or a large line that reads poorly is often only cut out badly."""
        first = self._read_at(image, quad, FULL)
        if not first.sure and (bare := past_leaders(first.text, image, quad)) is not None:
            second = self._read_at(image, bare, FULL)
            return second if second.text == first.text and second.confidence > first.confidence else first
        if (
            len(first.text) == 1
            and LEAST_POINTED < first.confidence < self.convincing
            and width_of(quad) < height_of(quad)
        ):
            second = self._read_at(image, grown(quad, 0.7 * height_of(quad) - width_of(quad) / 2, 0), FULL)
            return second if re.fullmatch(r"\d", second.text) and second.confidence > first.confidence else first
        if height_of(quad) < LARGE or not HOPELESS < first.confidence < SURE_LINE:
            return first
        second = self._read_at(image, grown(quad, 0.1 * height_of(quad), -0.1 * height_of(quad)), FULL)
        best = max(first, second, key=lambda reading: reading.confidence)
        return replace(best, sure=best.sure and numbers_in(first.text) == numbers_in(second.text))

    def _read_taught(self, image: Image, quad: Quad) -> Reading:
        """A few lessons hold few digits, so a number that the map has changed must be far beyond doubt."""
        line, features, untaught = self._look(image, quad)
        table = self.classify(adapted(features, self.adaptation))
        reading = self._decoded(image, quad, line, table)
        is_same = numbers_in(reading.text) == numbers_in(decode(*untaught, line).text)
        is_mixed = re.search(r"\d[BIOSZilos]|[BIOSZilos]\d", reading.text)
        sure = reading.sure and not is_mixed and (is_same or decode(*table, line, sure_digit=SURE_TAUGHT_DIGIT).sure)
        return replace(reading, sure=sure)

    def _look(self, image: Image, quad: Quad, size: tuple[int, int] = FULL) -> tuple[Image, Floats, Table]:
        """Narrow type has more letters than the network has steps to tell apart, and is looked at again, stretched."""
        line = _rectified(image, quad, size)
        steps, alphabet = self.classify(features := self._network.run(colour_planes(line)))
        if size == FULL and len(steps) > 8 and steps[:, BLANK].mean() < CROWDED and steps.max(axis=1).mean() < 0.9:
            return self._look(image, quad, STRETCHED)
        return line, features, (steps, alphabet)

    def _read_at(self, image: Image, quad: Quad, size: tuple[int, int]) -> Reading:
        line, _, table = self._look(image, quad, size)
        return self._decoded(image, quad, line, table)

    def _decoded(self, image: Image, quad: Quad, line: Image, table: Table) -> Reading:
        reading = decode(*table, line, self._words)
        return replace(reading, text=with_plain_units(without_leaders(reading.text, image, quad)))


def _rectified(image: Image, quad: Quad, size: tuple[int, int]) -> Image:
    width = min(max(size[0] * width_of(quad) / height_of(quad), NARROWEST), WIDEST)
    return rectify(image, quad, round(width / STEP) * STEP, size[1])


def is_text(reading: Reading, effort: Effort = Effort.USUAL) -> bool:
    return reading.confidence >= (LEAST_POINTED if effort is Effort.KEEN else LEAST_CONFIDENCE)


def decode(
    steps: NDArray[np.float32],
    alphabet: Sequence[str],
    line: Image,
    words: Container[str] = (),
    sure_digit: float = SURE_DIGIT,
) -> Reading:
    """Read the (steps, alphabet) probabilities of that line."""
    best = steps.argmax(axis=1)
    certainty = _certainty(steps, best) + _other_case(steps, best, alphabet)
    if words and certainty.min() < 1 - LEAST_DOUBT:
        best = mended(best, steps, alphabet, words)
    starts = starts_of(best)
    text = spelt(best, alphabet)
    if not any(map(str.isalnum, text)):
        return Reading("", 0, False)
    confidence = float(certainty[starts[[character.isalnum() for character in text]]].mean())
    # A lost point or digit shows as doubt in the gaps, so a digit answers for all up to its neighbours.
    bounds = [0, *starts, len(best) - 1]
    digits = [certainty[bounds[i] : bounds[i + 2] + 1].min() for i, c in enumerate(text) if has_digits(c)]
    sure = confidence >= SURE_LINE and min(digits, default=1) >= sure_digit
    sure &= not re.search("[¼-¾⅐-⅞]", text)  # Their tiny figures are confused with full confidence.
    sure &= not looks_misread(" ".join(text.split()))
    for number in reversed(list(re.finditer(r"(?<![\d.,])\d{3,6}(?![\d.,])", text))):
        if has_raised_cents(line, (starts[number.end() - 3 : number.end()] + 0.5) * line.shape[1] / len(steps)):
            text, sure = f"{text[: number.end() - 2]}.{text[number.end() - 2 :]}", False  # The point is our guess.
    sure &= not re.fullmatch("[０-９ ]{2,}", text)  # As it gives figures that stand one under another.
    return Reading(" ".join(text.translate(_NARROW).split()), confidence, bool(sure))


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


def _other_case(steps: NDArray[np.float32], best: NDArray[np.intp], alphabet: Sequence[str]) -> NDArray[np.float32]:
    """A listener hears the same word whether a letter is a capital or not."""
    numbers = {character: number for number, character in enumerate(alphabet)}
    twins = np.array([numbers.get(alphabet[number].swapcase(), number) for number in best])
    return np.asarray(steps[np.arange(len(best)), twins] * (twins != best), np.float32)
