"""The pure logic, with a fake clock and no pictures."""

import numpy as np
import pytest

from reader.geometry import box
from reader.live.coach import Coach, Holding, Target
from reader.live.colour import colour_at_centre
from reader.live.conditions import Condition, Namer
from reader.live.events import Hint, Tone
from reader.live.novelty import is_within, mentions
from reader.live.votes import verdict
from reader.page import Line

CUT_AT_LEFT = Target(0, 0.1, 0.3, 0.3, 0.1)


def coached(target, seconds, speed=0.05, holding=Holding.CAMERA):
    coach = Coach(holding)
    return [(now, event) for now in np.arange(0, seconds, 0.05) for event in coach.update(target, speed, now)]


def test_tones_come_first_and_words_only_when_stuck():
    events = coached(CUT_AT_LEFT, 6)
    assert events[0][1] == Tone(pytest.approx(-0.7), pytest.approx(0.8))
    assert [round(now, 1) for now, event in events if isinstance(event, Hint)] == [2.5, 5.0]


def test_a_camera_that_is_left_alone_falls_silent():
    assert max(now for now, _ in coached(CUT_AT_LEFT, 300, speed=0)) < 8


@pytest.mark.parametrize(
    ("target", "speed", "holding", "words"),
    [
        (CUT_AT_LEFT, 0.05, Holding.CAMERA, "Camera left."),
        (CUT_AT_LEFT, 0.05, Holding.DESK, "Move it right."),
        (CUT_AT_LEFT, 0.8, Holding.DESK, "Hold still."),
        (Target(0, 0.4, 1, 0.6, 0.2), 0.05, Holding.WEBCAM, "Further away."),
        (Target(0.45, 0.49, 0.55, 0.51, 0.02), 0.05, Holding.WEBCAM, "Closer."),
    ],
)
def test_the_hint_suits_the_fault_and_what_is_being_moved(target, speed, holding, words):
    assert {event.text for _, event in coached(target, 3, speed, holding) if isinstance(event, Hint)} == {words}


def test_a_condition_is_named_when_it_has_lasted_and_again_only_after_it_has_gone():
    namer = Namer()
    is_dark = [True] * 2 + [False] * 2 + [True] * 20 + [False] * 2 + [True] * 10 + [False] * 20 + [True] * 10
    named = [
        step / 2 for step, dark in enumerate(is_dark) if namer.update({Condition.DARK} if dark else set(), step / 2)
    ]
    assert named == [3.5, 29.5]


def readings(*texts):
    return [Line(text, box((0, 0), 9, 3), 0.99, True) for text in texts]


def test_a_line_takes_two_readings_that_agree():
    assert verdict(readings("15 mg")) is None
    assert verdict(readings("15 mg", "75 mg")) is None
    assert verdict(readings("15 mg", "15mg")).sure


def test_a_number_that_was_surely_read_two_ways_is_doubtful():
    line = verdict(readings("15 mg", "75 mg", "15 mg"))
    assert (line.text, line.sure) == ("15 mg", False)


def test_a_misread_letter_is_no_news_but_a_digit_always_is():
    assert is_within("Paracetamoi 500 mg", "Paracetamol 500 mg", tolerant=True)
    assert not is_within("Paracetamol 50 mg", "Paracetamol 500 mg", tolerant=True)


def test_find_ignores_case_and_accents_and_forgives_letters_but_not_digits():
    assert mentions("À CONSOMMER AVANT", "a consommer")
    assert mentions("EXPIRV 06/27", "expiry")
    assert not mentions("Order 123457", "123456")


@pytest.mark.parametrize(
    ("name", "code"),
    {
        "red": "c81e1e", "dark blue": "102060", "light blue": "9cc8f0", "green": "28a03c", "yellow": "f0dc28",
        "orange": "f08c1e", "brown": "784820", "pink": "f5aab4", "purple": "8232b4", "beige": "dcc8a0",
        "white": "f0f0eb", "grey": "828282", "black": "141414",
    }.items(),
)  # fmt: skip
def test_colours_get_their_everyday_names(name, code):
    picture = np.full((100, 100, 3), (0, 200, 0), np.uint8)
    picture[40:60, 40:60] = list(bytes.fromhex(code))[::-1]
    assert colour_at_centre(picture) == name
