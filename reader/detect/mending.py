"""Believes the cascade where it is certain of text that the network passed over, in whole or in part."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from reader.geometry import (
    CERTAIN_TEXT,
    Origin,
    Quad,
    QuadIndex,
    Region,
    TextLine,
    angle_of,
    axes,
    core_of,
    grown,
    height_of,
    part_of,
    share_covered,
    straight_line,
    width_of,
)

# In a region's heights. It runs about one past its text, and seldom two.
RUNS_ON, OVERHANG = 2.0, 0.6


def mended(lines: Sequence[TextLine], regions: Sequence[Region]) -> list[TextLine]:
    found, added = QuadIndex(line.quad for line in lines), QuadIndex()
    longer: dict[int, Quad] = {}  # By the identity of the quad that it replaces.
    for region in (region.quad for region in regions if region.score > CERTAIN_TEXT):
        core, tall = core_of(region), height_of(region)
        near = found.near(core)
        if pieces := [quad for quad in near if _lies_along(quad, region)]:
            for way in -1, 1:
                last = max(pieces, key=partial(_reach, region=region, way=way))
                line = longer.get(id(last), last)
                if (gap := width_of(region) / 2 - _reach(line, region, way)) > RUNS_ON * tall:
                    more = (gap - OVERHANG * tall) / width_of(line)
                    rest = part_of(line, 1, 0, 1 + more, 1) if way > 0 else part_of(line, -more, 0, 0, 1)
                    if not _meets_another(rest, found):
                        longer[id(last)] = part_of(line, min(0, way * more), 0, 1 + max(0, way * more), 1)
        elif not QuadIndex([*map(core_of, near), *added.quads]).covers(core, 0.2):
            added.add(grown(region, -0.3 * tall, 0.1 * tall))
    kept = (straight_line(longer[id(line.quad)]) if id(line.quad) in longer else line for line in lines)
    return [*kept, *(straight_line(quad, Origin.REGION) for quad in added.quads)]


def _in_frame_of(quad: Quad, region: Quad) -> Quad:
    return np.asarray((quad - region.mean(axis=0)) @ axes(angle_of(region)), np.float32)


def _lies_along(quad: Quad, region: Quad) -> bool:
    tall = height_of(region)
    return 0.6 < height_of(quad) / tall < 2.2 and abs(_in_frame_of(quad, region)[:, 1].mean()) < 0.4 * tall


def _meets_another(rest: Quad, lines: QuadIndex) -> bool:
    """As across a gutter. The margin of a heading does not count."""
    others = (line for line in lines.near(rest) if height_of(line) < 1.3 * height_of(rest))
    return any(share_covered(core_of(rest), other) > 0.3 for other in others)


def _reach(quad: Quad, region: Quad, way: int) -> float:
    """How far it goes past the region's middle, forwards or backwards."""
    return float((way * _in_frame_of(quad, region)[:, 0]).max())
