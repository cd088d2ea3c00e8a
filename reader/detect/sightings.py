"""Chooses among the several views in which the network has seen each line."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from reader.geometry import BLOCK, Quad, QuadIndex, TextLine, core_of, height_of, share_covered, thickness_of, width_of

# Shares of a line's core that make it the same as another, a sliver of another, and parts of two others.
SAME_LINE, SLIVER, STRADDLING = 0.5, 0.125, 0.7


@dataclass(frozen=True, eq=False)
class Sighting:
    quad: Quad
    spine: NDArray[np.float32]
    resolved: bool
    clipped: bool  # By the edge of its view, not of the picture.
    grazed: bool  # So near that edge that it may be only the top or the foot of a line.


def distinct(sightings: Sequence[Sighting]) -> list[TextLine]:
    """The best sighting of each line. Clipped ones are dropped: half a number is a wrong number.

    A block does not hide the lines within it, since only reading them shows which is real.
    """
    whole = [seen for seen in sightings if not seen.clipped]
    clear = QuadIndex(core_of(seen.quad) for seen in whole if not seen.grazed)
    cores, outlines, lines = QuadIndex(), QuadIndex(), []
    for seen in sorted(whole, key=_rank):
        core = core_of(seen.quad)  # A heading's margin can hold a whole small line.
        rivals = QuadIndex(
            other
            for other in cores.near(core)
            if not _dwarfs(other, core) or (seen.grazed and not _is_block(other, clear))
        )
        thinner = QuadIndex(q for q in outlines.near(core) if 1 < thickness_of(seen.quad) / thickness_of(q) < BLOCK)
        if not rivals.overlaps(core, SLIVER if seen.grazed else SAME_LINE) and not thinner.covers(core, STRADDLING):
            cores.add(core)
            outlines.add(seen.quad)
            lines.append(TextLine(seen.quad, seen.spine))
    return lines


def _rank(seen: Sighting) -> tuple[bool, bool, float]:
    return not seen.resolved, seen.grazed, -width_of(seen.quad) / height_of(seen.quad) ** 0.5


def _dwarfs(quad: Quad, other: Quad) -> bool:
    return thickness_of(quad) > BLOCK * thickness_of(other)


def _is_block(core: Quad, lines: QuadIndex) -> bool:
    return sum(_dwarfs(core, line) and share_covered(line, core) > SAME_LINE for line in lines.near(core)) > 1
