"""Combines several readings of one line into what can be said of it."""

from collections.abc import Sequence
from dataclasses import replace

from reader.live.novelty import gist
from reader.page import Line, has_digits

MOST_READINGS = 4  # After these, more of the same view won't help.
LEAST_AGREED = 0.88
LEAST_DISPUTED = 0.95


def verdict(readings: Sequence[Line]) -> Line | None:
    """The line to say, or None while the readings don't settle it. The newest reading is last."""
    whole = [line for line in readings if line.cut_off == readings[-1].cut_off]
    camps: dict[object, list[Line]] = {}
    for line in whole:
        camps.setdefault(gist(line.text), []).append(line)
    camp = max(camps.values(), key=lambda lines: sum(line.confidence for line in lines))
    best = max(camp, key=lambda line: (line.sure, line.confidence))
    if len(camp) > 1:
        settled = best.confidence >= LEAST_AGREED
    else:
        settled = len(whole) >= MOST_READINGS and best.confidence >= LEAST_DISPUTED
    if not settled:
        return None
    rivals = [line for line in whole if line.sure and gist(line.text)[1] != gist(best.text)[1]]
    sure = best.sure and len(camp) > 1 and not rivals and not (best.cut_off and has_digits(best.text))
    return replace(best, sure=sure, cut_sides=readings[-1].cut_sides, row=readings[-1].row)
