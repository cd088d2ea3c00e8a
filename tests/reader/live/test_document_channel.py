import cv2
import numpy as np
import pytest

from reader.live.attention import Attention
from reader.live.coach import Holding
from reader.live.document_channel import DocumentChannel
from reader.live.events import Captured, Hint
from tests.benchmarks.framing import trial, typeset, view
from tests.rig.pictures import noisy

FIRST, SECOND = (typeset(np.random.default_rng(seed)) for seed in (1, 6))


def events(*scenes):
    """Each scene is a picture and how many frames it lasts."""
    attention, random = Attention(None, DocumentChannel(Holding.DESK)), np.random.default_rng(0)
    frames = (picture for picture, count in scenes for _ in range(count))
    return [event for n, picture in enumerate(frames) for event in attention.see(noisy(picture, random), n / 30)]


def lying(page, offset=(0, 0), zoom=0.85, table=90):
    return view(page, np.array(offset), zoom, 2, table)[0]


def captures(*scenes):
    return [event.image for event in events(*scenes) if isinstance(event, Captured)]


@pytest.mark.parametrize("table", [90, 225])
def test_each_page_is_captured_once_even_if_it_is_nudged(table):
    nudged = [(lying(FIRST, (x, 0), table=table), 1) for x in range(0, 20, 4)]
    assert (
        len(captures((lying(FIRST, table=table), 40), *nudged, (nudged[-1][0], 40), (lying(SECOND, table=table), 40)))
        == 2
    )


def test_the_sharpest_frame_is_the_one_captured():
    sharp = lying(FIRST)
    soft = cv2.GaussianBlur(sharp, (0, 0), 0.9)
    [image] = captures((soft, 6), (sharp, 4), (soft, 20))
    assert cv2.norm(image, sharp) < cv2.norm(image, soft)


@pytest.mark.parametrize("table", [90, 225])
@pytest.mark.parametrize(
    ("offset", "zoom", "words"),
    [((0, -170), 0.8, "Top edge missing. Move it towards you."), ((0, 0), 1.4, "Raise the camera.")],
)
def test_a_page_that_is_not_whole_gets_a_hint_and_no_capture(table, offset, zoom, words):
    told = [event for event in events((lying(FIRST, offset, zoom, table), 45)) if isinstance(event, Hint | Captured)]
    assert [event.text for event in told] == [words]


@pytest.mark.parametrize("seed", range(3))
def test_a_user_who_follows_the_hints_captures_the_whole_page(seed):
    assert trial(np.random.default_rng(seed), list(Holding)[seed])
