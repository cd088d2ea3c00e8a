"""Reads print a character at a time with the prototype classifier, choosing the cuts that fit best."""

import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np

import resources
from reader.geometry import Image, Quad, grey, height_of, rectify, width_of
from reader.prototypes.adaptation import Schedule
from reader.prototypes.classifier import Classifier, Floats, Numbers
from reader.prototypes.lda import Affine, mapped
from reader.recognize.glyphs import BAND, band_of, glyph_features, ink_of, pieces_of, runs_of
from reader.recognize.learner import Learner, adapted
from reader.recognize.reading import Effort, Reading

SHIPPED_MODEL = resources.FOLDER / "models" / "print.npz"
FORMAT_VERSION = 1
HEIGHT, WIDEST = round(1.5 * BAND), 4000

# An observed row is one run of pieces: these columns, in pieces and in heights of the line's ink, then its features.
FIRST, END, LEFT, RIGHT, FEATURES = range(5)

# In squared distance.
CHARACTER_COST = 12.0  # Or an m is an r and an n.
RARE_MARK = 25.0  # Or a letter with a piece of its neighbour over it has an accent.
ODD_ONE_OUT = 40.0  # For a capital, a small letter or a digit in a word of another kind.
SURE_LEAD = 12.0  # Of a digit over every other character.
FITS, NO_FIT = 110.0, 330.0
SPACE = 0.27  # Heights of the line's ink.
LEAST_CONFIDENCE, SURE_LINE = 0.6, 0.9


class PrototypeRecogniser(Learner):
    convincing = 0.85
    batch = 3
    schedule = Schedule(slope=0.7, stiffness=4.0, least_squares=500, spares_untaught=True)

    def __init__(self) -> None:
        with np.load(SHIPPED_MODEL) as stored:
            self._characters: str = stored["characters"].tobytes().decode()
            self._projection, owners = stored["projection"].astype(np.float32), stored["owners"].astype(np.int32)
            prototypes = stored["prototypes"] * stored["scales"]
        is_rare = np.array([not re.match("[0-9A-Za-z.,\u4e00-\u9fff]", character) for character in self._characters])
        self._classifier = Classifier(prototypes, owners, RARE_MARK * is_rare[owners].astype(np.float32))
        kinds = "[^a-z]", "[^A-Z]", "[^0-9]"
        self._odd = ODD_ONE_OUT * np.array(
            [[c.isalnum() and bool(re.match(k, c)) for c in self._characters] for k in kinds]
        )

    @property
    def classifier(self) -> Classifier:
        return self._classifier

    def read(self, image: Image, lines: Sequence[Quad], effort: Effort = Effort.USUAL) -> list[Reading | None]:
        readings = (self._reading(self.observe(image, quad), self.adaptation) for quad in lines)
        return [reading if reading.confidence >= LEAST_CONFIDENCE else None for reading in readings]

    def observe(self, image: Image, quad: Quad) -> Floats:
        width = int(np.clip(HEIGHT * width_of(quad) / height_of(quad), 8, WIDEST))
        ink = ink_of(grey(rectify(image, quad, width, HEIGHT)))
        pieces, (top, bottom) = pieces_of(ink), band_of(ink)
        runs = runs_of(pieces, bottom - top)
        columns = np.column_stack([pieces[runs[:, 0], 0], pieces[runs[:, 1] - 1, 1]])
        features = mapped(glyph_features(ink, columns, (top, bottom)), self._projection)
        return np.column_stack([runs, columns / (bottom - top), features]).astype(np.float32)

    def transcribe(self, observed: Floats, adaptation: Affine | None) -> str:
        return self._reading(observed, adaptation).text

    def label(self, observed: Floats, adaptation: Affine | None, text: str) -> tuple[Floats, Numbers] | None:
        classes = np.array([self._characters.find(character) for character in "".join(text.split())], np.int32)
        if not len(observed) or not len(classes) or classes.min() < 0:
            return None
        runs = _cheapest(observed, self._distances(observed, adaptation)[:, classes], step=1)
        return (observed[runs, FEATURES:], classes) if runs else None

    def _distances(self, observed: Floats, adaptation: Affine | None) -> Floats:
        return self._classifier.class_distances(adapted(observed[:, FEATURES:], adaptation))

    def _reading(self, observed: Floats, adaptation: Affine | None) -> Reading:
        if not len(observed):
            return Reading("", 0, False)
        distances = self._distances(observed, adaptation)
        runs = _cheapest(observed, distances.min(axis=1, keepdims=True), step=0)
        gaps = observed[runs[1:], LEFT] - observed[runs[:-1], RIGHT]
        space = max(SPACE, 1.8 * float(np.quantile(gaps, 0.3))) if len(gaps) else SPACE
        words = [self._in_context(word) for word in np.split(distances[runs], np.flatnonzero(gaps > space) + 1)]
        text = " ".join("".join(self._characters[best] for best in word.argmin(axis=1)) for word in words)
        confidence = float(np.clip((NO_FIT - distances[runs].min(axis=1)) / (NO_FIT - FITS), 0, 1).mean())
        rivals = np.argsort(table := np.vstack(words), axis=1)[:, :2]
        is_close = np.diff(np.take_along_axis(table, rivals, 1))[:, 0] < SURE_LEAD
        is_doubtful = is_close | (table.min(axis=1) > (FITS + NO_FIT) / 2)
        sure = confidence >= SURE_LINE and not any(self._characters[i].isdigit() for i in rivals[is_doubtful].flat)
        text = re.sub("(?<=[\u3000-\uff5e]) | (?=[\u3000-\uff5e])", "", text)
        return Reading(text, confidence if any(map(str.isalnum, text)) else 0, sure)

    def _in_context(self, word: Floats) -> Floats:
        """Only its neighbours can tell l from I from 1. A word of small letters may start with a capital."""
        options = word + self._odd[:, None]
        options[0, 0] = np.minimum(options[0, 0], options[1, 0] + ODD_ONE_OUT / 4)
        return np.asarray(options[options.min(axis=2).sum(axis=1).argmin()], np.float32)


def save(characters: str, projection: Affine, classifier: Classifier, path: Path) -> None:
    scales = np.abs(classifier.prototypes).max(axis=0) / np.float32(127)
    with path.open("wb") as file:
        np.savez_compressed(
            file,
            version=FORMAT_VERSION,
            characters=np.frombuffer(characters.encode(), np.uint8),
            projection=projection.astype(np.float16),
            prototypes=np.round(classifier.prototypes / scales).astype(np.int8),
            scales=scales,
            owners=classifier.owners.astype(np.uint16),
        )


def _cheapest(observed: Floats, distances: Floats, step: int) -> list[int]:
    """The runs that cover every piece at the least cost, or none if there are no such runs.

    With a `step` of 1 there is one for each column of `distances`, in order. With 0, any number share its one column.
    """
    count, states = int(observed[:, END].max()), distances.shape[1] + step
    costs = distances * (observed[:, RIGHT] - observed[:, LEFT] + 0.1)[:, None] + CHARACTER_COST
    totals, came_by = np.full((count + 1, states), np.inf), np.zeros((count + 1, states), int)
    totals[0, 0] = 0
    for run, (first, end) in enumerate(observed[:, :LEFT].astype(int)):
        ways = totals[first, : states - step] + costs[run]
        came_by[end, step:][ways < totals[end, step:]] = run
        totals[end, step:] = np.minimum(totals[end, step:], ways)
    runs, end, state = [], count, states - 1
    while end and np.isfinite(totals[count, -1]):
        runs.append(int(came_by[end, state]))
        end, state = int(observed[runs[-1], FIRST]), state - step
    return runs[::-1]
