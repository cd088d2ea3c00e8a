import itertools

import numpy as np
import pytest

from reader.geometry import box, rectify
from reader.layout.turn import Turn

TURNS = [Turn(quarters, mirrored) for quarters in range(4) for mirrored in (False, True)]
IMAGE = np.random.default_rng(0).integers(0, 256, (30, 50), np.uint8)


def test_two_turns_make_one():
    for first, second in itertools.product(TURNS, TURNS):
        assert np.array_equal(first.then(second).applied(IMAGE), second.applied(first.applied(IMAGE)))


@pytest.mark.parametrize("turn", TURNS)
def test_quads_follow_the_pixels(turn):
    turned = turn.applied(IMAGE)
    assert np.array_equal(rectify(IMAGE, turn.reordered(box((25, 15), 50, 30)), *turned.shape[::-1]), turned)
    back = rectify(IMAGE, turn.undone(box((10, 8), 12, 6), *turned.shape[::-1]), 12, 6)
    assert np.array_equal(back[:, ::-1] if turn.mirrored else back, turned[5:11, 4:16])
