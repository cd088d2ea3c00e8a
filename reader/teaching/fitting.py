"""Learns a recogniser's map from lessons, and tries it on lines that were held back."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator
from rapidfuzz.distance import Levenshtein

from reader.geometry import height_of
from reader.prototypes.adaptation import adapt_features
from reader.prototypes.classifier import Floats
from reader.prototypes.lda import Affine, identity
from reader.recognize.learner import Learner
from reader.teaching.lessons import Lesson

FEWEST_LESSONS = 3
LOOKS = 80  # In all. Each lesson is looked at several times, a little differently, as a camera would see it.
MOST_LOOKS = 10
HELD_BACK = 4  # One lesson in this many.
ENOUGH_TRIED = 4  # Lessons. With fewer than this held back, others take a turn.

Looks = tuple[str, list[Floats]]  # A lesson's text, and what was observed at each look.


@dataclass(frozen=True, eq=False)
class Fit:
    adaptation: Affine
    wrong_before: int  # Characters, in the looks at lessons that were held back.
    wrong_after: int
    characters: int


def fit(learner: Learner, lessons: Sequence[Lesson]) -> Fit:
    random, count = np.random.default_rng(0), int(np.clip(LOOKS // len(lessons), 1, MOST_LOOKS))
    seen = [(lesson.text, [_look(learner, lesson, i > 0, random) for i in range(count)]) for lesson in lessons]
    before = after = characters = tried = 0
    for turn in range(HELD_BACK):
        if (held := seen[turn::HELD_BACK]) and tried < ENOUGH_TRIED:
            trial = _adaptation(learner, [looks for i, looks in enumerate(seen) if i % HELD_BACK != turn])
            before, after = before + _wrong(learner, held, None), after + _wrong(learner, held, trial)
            characters, tried = characters + count * sum(len(text) for text, _ in held), tried + len(held)
    return Fit(_adaptation(learner, seen), before, after, characters)


def _look(learner: Learner, lesson: Lesson, is_varied: bool, random: Generator) -> Floats:
    if not is_varied:
        return learner.observe(lesson.image, lesson.quad)
    (left, top), (right, bottom) = random.normal(0, (0.12, 0.06), (2, 2)) * height_of(lesson.quad)
    quad = lesson.quad + np.array([[left, top], [right, top], [right, bottom], [left, bottom]], np.float32)
    stretch = 2 ** random.normal(0, 0.1)
    image = cv2.GaussianBlur(cv2.resize(lesson.image, None, fx=stretch, fy=1), (0, 0), random.uniform(0.2, 1))
    return learner.observe(np.asarray(image, np.uint8), quad * np.array([stretch, 1], np.float32))


def _adaptation(learner: Learner, seen: Sequence[Looks]) -> Affine:
    labelled = [pair for text, looks in seen for look in looks if (pair := learner.label(look, None, text))]
    if not labelled:
        return identity(learner.classifier.prototypes.shape[1])
    features, labels = (np.concatenate(part) for part in zip(*labelled, strict=True))
    # Most of the thousands of classes are never near, and leaving them out makes learning ten times as fast.
    near = learner.classifier.nearest(features[:: len(features) // 300 + 1], 8)
    classes = np.union1d(labels, learner.classifier.owners[near])
    numbers = np.searchsorted(classes, labels).astype(np.int32)
    return adapt_features(learner.classifier.restricted(classes), features, numbers, learner.schedule)


def _wrong(learner: Learner, seen: Sequence[Looks], adaptation: Affine | None) -> int:
    guesses = ((text, learner.transcribe(look, adaptation)) for text, looks in seen for look in looks)
    return sum(Levenshtein.distance(text.casefold(), guess.casefold()) for text, guess in guesses)
