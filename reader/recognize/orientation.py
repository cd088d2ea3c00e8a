"""Finds which way up the text is, by how well it reads each way."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from reader.geometry import CLEAR_TEXT, Image, Quad, QuadIndex, Region, angle_of, grown, height_of, tightest, width_of
from reader.layout.turn import FLIPS, SIDEWAYS, SIDEWAYS_MIRRORED, UPRIGHT, Turn
from reader.page import numbers_in
from reader.recognize.reading import Effort, Reading, Recogniser

STANDING = 1.8  # Height over width from which a quad is taken for a sideways line, not for one narrow letter.
PROBES = 2
PROBE_ASPECT = 6  # A word or two is enough to tell.
LEGIBLE = 20  # Pixels of a line's height. Below this, size is the likelier reason for a poor reading.
RECUTS = ((0.2, 0.06),)  # In line heights: more at each end, and more above and below.
POOR = 0.9
BETTER = 0.04  # Confidence that another way up must gain.


@dataclass(frozen=True, eq=False)
class Attempt:
    quad: Quad  # With its corners in the order in which it was read.
    reading: Reading | None

    @property
    def merit(self) -> float:
        """A single letter is some letter whichever way up it is."""
        return self.reading.confidence if self.reading and sum(map(str.isalnum, self.reading.text)) > 1 else 0

    @property
    def is_level(self) -> bool:
        return abs(angle_of(self.quad)) <= np.pi / 4


def read_any_way_up(
    recogniser: Recogniser, image: Image, quads: Sequence[Quad], effort: Effort = Effort.USUAL
) -> list[Attempt]:
    """Read level lines as they are, and standing ones, such as a book's spine, in whichever direction is better."""
    ways = [[turn.reordered(q) for turn in SIDEWAYS] if height_of(q) > STANDING * width_of(q) else [q] for q in quads]
    readings = iter(recogniser.read(image, [quad for options in ways for quad in options], effort))
    best = (max((Attempt(quad, next(readings)) for quad in options), key=lambda way: way.merit) for options in ways)
    return list(map(_doubted_if_stacked, best))


def _doubted_if_stacked(attempt: Attempt) -> Attempt:
    """The recogniser reads figures that stand one under another too, so a column passes for one number."""
    if attempt.is_level or not attempt.reading or any(map(str.isalpha, attempt.reading.text)):
        return attempt
    return replace(attempt, reading=replace(attempt.reading, sure=False))


def read_with_care(first: Recogniser, again: Recogniser, image: Image, quad: Quad) -> Attempt:
    """For the one line that was pointed at: unless it reads convincingly, it is also cut out in other ways."""
    [attempt] = read_any_way_up(first, image, [quad], Effort.KEEN)
    tall = height_of(attempt.quad)
    if attempt.merit >= first.convincing or (not attempt.reading and tall < 2 * LEGIBLE):
        return attempt
    cuts = [grown(attempt.quad, along * tall, across * tall) for along, across in RECUTS]
    attempts = [attempt, *map(Attempt, cuts, again.read(image, cuts, Effort.KEEN))]
    best = max(attempts, key=lambda other: other.reading.confidence if other.reading else 0)
    if not best.reading or (best.merit < POOR and tall >= 2 * LEGIBLE):
        [flipped] = again.read(image, [FLIPS[0].reordered(attempt.quad)])
        is_flipped = flipped and flipped.confidence >= first.convincing and tall >= LEGIBLE
        if is_flipped or not best.reading:
            return Attempt(FLIPS[0].reordered(attempt.quad), flipped if is_flipped else None)
    is_agreed = all(numbers_in(a.reading.text) == numbers_in(best.reading.text) for a in attempts if a.reading)
    return _doubted_if_stacked(Attempt(best.quad, replace(best.reading, sure=best.reading.sure and is_agreed)))


def well_read(recogniser: Recogniser, attempts: Sequence[Attempt]) -> float:
    """The length of the level lines that were read convincingly."""
    return sum(width_of(a.quad) for a in attempts if a.is_level and a.merit >= recogniser.convincing)


def is_convincing(recogniser: Recogniser, attempts: Sequence[Attempt]) -> bool:
    """The recogniser reads some upside-down words as they are, so one good line is no proof."""
    doubtful = (a for a in attempts if height_of(a.quad) >= LEGIBLE or not a.is_level)
    rest = sum(width_of(a.quad) for a in doubtful if not a.is_level or a.merit < recogniser.convincing)
    return well_read(recogniser, attempts) > rest


def better_turn(
    recogniser: Recogniser,
    sheet: Image,
    attempts: Sequence[Attempt],
    image: Image,
    regions: Sequence[Region],
    standing: Sequence[Quad],
) -> Turn:
    """A turn under which the longest poorly read lines read well.

    The attempts were made on `sheet`, which may be a flattened copy of `image`. `standing` is what the cascade saw
    sideways.
    """
    read_sideways = [a.quad for a in attempts if not a.is_level and a.merit >= recogniser.convincing]
    if sum(map(width_of, read_sideways)) > 2 * well_read(recogniser, attempts):
        return Turn(1 if sum(width_of(quad) * angle_of(quad) for quad in read_sideways) > 0 else 3)
    level = [attempt for attempt in attempts if attempt.is_level]
    poor = [a for a in level if a.merit < recogniser.convincing and width_of(a.quad) > height_of(a.quad) >= LEGIBLE]
    # The cascade takes flipped text for text too, so clutter that it doubts is not worth three more readings.
    clear = QuadIndex(region.quad for region in regions if region.score > 2 * CLEAR_TEXT)
    probes = [(sheet, a.quad, FLIPS, a.merit) for a in poor if sheet is not image or clear.overlaps(a.quad, 0.5)][
        :PROBES
    ]
    upright = [
        tightest(attempt.quad) for attempt in attempts if not attempt.is_level and height_of(attempt.quad) >= LEGIBLE
    ]
    candidates = [*((sheet, quad) for quad in upright[:PROBES]), *((image, quad) for quad in standing[:PROBES])]
    sideways = [(*candidate, SIDEWAYS + SIDEWAYS_MIRRORED, 0.0) for candidate in candidates]
    is_sideways = max(sum(map(height_of, upright)), sum(map(height_of, standing))) > sum(
        width_of(a.quad) for a in level
    )
    turns = (_best(recogniser, *probe) for probe in [*probes, *(sideways if is_sideways else [])])
    return next(filter(None, turns), UPRIGHT)


def _best(recogniser: Recogniser, image: Image, quad: Quad, turns: Sequence[Turn], to_beat: float) -> Turn | None:
    width, height = width_of(quad), height_of(quad)
    middle = grown(quad, min(0, PROBE_ASPECT * height - width) / 2, min(0, PROBE_ASPECT * width - height) / 2)
    readings = recogniser.read(image, [turn.reordered(middle) for turn in turns], Effort.HASTY)
    merits = np.array([Attempt(middle, reading).merit for reading in readings])
    if merits.max() < max(recogniser.convincing - 2 * BETTER, to_beat + BETTER):
        return None
    # Symmetrical letters read well in a mirror too, so the likelier turn wins a near tie.
    return turns[int(np.argmax(merits > merits.max() - 0.005))]
