"""Reads one row of segments, and is sure only if it reads the same when cut out in several ways."""

import re

import cv2
import numpy as np

import resources
from reader.displays.signals import ALPHABET, DIGIT_HEIGHT, PRINT, STEP, STRIP_HEIGHT, WRONG_WAY, strip_signal
from reader.geometry import Image, Quad, grey, height_of, part_of, rectify, width_of
from reader.layout.turn import FLIPS
from reader.networks.network import Network
from reader.prototypes.adaptation import Schedule
from reader.prototypes.classifier import Floats, Numbers
from reader.prototypes.lda import Affine
from reader.recognize.ctc import probability, spelt, starts_of
from reader.recognize.last_layer import LastLayer
from reader.recognize.learner import adapted
from reader.recognize.reading import Reading

SHIPPED_RECOGNISER = resources.FOLDER / "models" / "display-recogniser.onnx"
MARGIN = 0.25  # Of the digits' height, round a line's quad, as every other line has.
# Each cut's reach past the ends in digit heights, its zoom, and its stretch. A faint first digit may lie outside.
CUTS = (1.0, 1.0, 1.0), (1.5, 0.92, 0.85), (0.6, 1.08, 0.9), (1.2, 1.0, 1.15)
SURE = 0.75  # The probability of the whole reading, over the cuts.
WORDS = "COOK|COOL|DOOR|HI|HOLD|HOT|IN|LO|LOAD|LOCK|LOW|OFF|ON|OPEN|OUT|PAUSE|SET|SPIN|START|STOP|TOAST|WASH"


class DisplayRecogniser(LastLayer):
    schedule = Schedule(slope=1.0, stiffness=1.0)

    def __init__(self) -> None:
        self._network = Network(SHIPPED_RECOGNISER, is_small=True, is_classifier=True)
        super().__init__(self._network, ALPHABET)

    def read(self, image: Image, quad: Quad) -> Reading | None:
        """None if it is ordinary print, or nothing."""
        reading = self._read(image, quad)
        if reading and WRONG_WAY in reading.text:
            turned = (self._read(image, flip.reordered(quad)) for flip in FLIPS)
            sure = [other for other in turned if other and other.sure and WRONG_WAY not in other.text]
            reading = sure[0] if len(sure) == 1 else Reading("", reading.confidence, False)
        return reading

    def observe(self, image: Image, quad: Quad, cut: tuple[float, float, float] = CUTS[0]) -> Floats:
        reach, zoom, stretch = cut
        tall = height_of(quad) / (1 + 2 * MARGIN)
        along, across = (reach - MARGIN) * tall / width_of(quad), STRIP_HEIGHT / DIGIT_HEIGHT / zoom / (1 + 2 * MARGIN)
        around = part_of(quad, -along, 0.5 - across / 2, 1 + along, 0.5 + across / 2)
        width = round(width_of(around) / tall * DIGIT_HEIGHT * zoom * stretch / STEP) * STEP
        return self._network.run(strip_signal(_clearest(rectify(image, around, max(width, 32), STRIP_HEIGHT)))[None])

    def transcribe(self, observed: Floats, adaptation: Affine | None) -> str:
        return _worded(super().transcribe(observed, adaptation))

    def label(self, observed: Floats, adaptation: Affine | None, text: str) -> tuple[Floats, Numbers] | None:
        return super().label(observed, adaptation, text.upper().replace("S", "5").replace(",", "."))

    def _read(self, image: Image, quad: Quad) -> Reading | None:
        views, texts = [], []
        for cut in CUTS:
            steps, alphabet = self.classify(adapted(self.observe(image, quad, cut), self.adaptation))
            best = steps.argmax(axis=1)
            views.append((steps, alphabet))
            texts.append(spelt(best, alphabet))
            if len(texts) == 1 and texts[0] in (PRINT, "") and probability(steps, best[starts_of(best)]) > SURE:
                return None
        odds = {text: [_probability(text, *view) for view in views] for text in texts}
        text = max(odds, key=lambda text: sum(odds[text]))
        if PRINT in text or not text.strip():
            return None
        confidence = float(np.mean(odds[text]))
        return Reading(_worded(text), confidence, confidence >= SURE and len(odds) == 1)


def _clearest(strip: Image) -> Image:
    """In grey, or in one colour if the digits stand out far more in that, as a red or a blue light's do."""
    planes = [grey(strip), *(cv2.split(strip) if strip.ndim == 3 else ())]
    edges = [cv2.norm(plane[8:-8, 2:], plane[8:-8, :-2], cv2.NORM_L1) for plane in planes]
    return np.asarray(planes[int(np.argmax(edges)) if max(edges) > 1.3 * edges[0] else 0], np.uint8)


def _probability(text: str, steps: Floats, alphabet: list[str]) -> float:
    return probability(steps, np.array([alphabet.index(c) for c in text])) if set(text) <= set(alphabet) else 0


def _worded(text: str) -> str:
    """Segments draw O, I and S as they do 0, 1 and 5. They are letters only in the words that appliances show."""

    def as_word(match: re.Match[str]) -> str:
        letters = match[0].translate(str.maketrans("015", "OIS"))
        return letters if re.fullmatch(WORDS, letters) else match[0]

    return re.sub(r"\w+", as_word, " ".join(text.split()))
