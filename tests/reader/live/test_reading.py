"""Real frames and real readings, with a fake clock."""

import cv2
import numpy as np
import pytest

from reader.layout.turn import Turn
from reader.live.coach import Holding
from reader.live.events import Tone, Withdrawn
from reader.live.text_channel import FindChannel
from tests.benchmarks import aiming, live_safety
from tests.rig import pictures
from tests.rig.live import Playback
from tests.rig.pictures import lettered, noisy, shifted, texture

SIZE = 640, 360


def sign(*lines, **style):
    return pictures.sign(*lines, **{"height": 40, "size": SIZE, **style})


@pytest.fixture
def playback(auto):
    return Playback(auto)


@pytest.fixture
def held():
    """As a trembling hand holds a picture."""
    random = np.random.default_rng(0)
    return lambda picture: noisy(shifted(picture, *random.normal(0, 1.2, 2)), random)


def test_a_shaking_sign_is_said_once_in_order_and_seldom_read(playback, held):
    playback.hold(sign("Ward 7", "Visiting hours", "Please knock"), 4, held)
    assert playback.texts == ["Ward 7", "Visiting hours", "Please knock"]
    assert playback.readings <= 8
    assert playback.hints == []


@pytest.mark.parametrize(
    "texts",
    [("10 mg", "40 mg", "10 mg"), ("10 mg", "10 ml"), ("Gate A", "Gate B"), ("Dose 1.5", "Dose 15"), ("5.0", "-5.0")],
)
def test_a_small_change_of_print_is_news(playback, held, texts):
    for text in texts:
        playback.hold(sign(text), 1.5, held)
    assert playback.texts == list(texts)


def test_a_changed_number_takes_back_the_old_one(playback, held):
    for text in "Oven 180", "Oven 190":
        playback.hold(sign(text), 0.6, held)
    assert [line.text for event in playback.of_kind(Withdrawn) for line in event.lines] == ["Oven 180"]


@pytest.mark.parametrize(("seconds_away", "times_said"), [(1.5, 1), (7, 2)])
def test_text_is_taken_back_when_left_and_said_again_only_after_a_while(playback, held, seconds_away, times_said):
    for picture, seconds in (sign("Car park"), 0.5), (sign(), seconds_away), (sign("Car park"), 1):
        playback.hold(picture, seconds, held)
    assert playback.of_kind(Withdrawn)
    assert playback.texts == ["Car park"] * times_said


def test_text_that_was_not_heard_out_is_said_when_it_comes_back(playback, held):
    playback.hold(sign("Car park"), 0.5, held)
    playback.hold(sign(), 1, held)
    playback.channel.unhear(playback.lines)
    playback.hold(sign("Car park"), 1, held)
    assert playback.texts == ["Car park"] * 2


def test_a_cut_number_is_told_as_cut_and_then_again_whole(playback, held):
    for x in [*[-283] * 50, *range(-283, 0, 12), *[0] * 15]:
        playback.show(held(shifted(sign("15 mg"), x)))
    heard = [(line.text, line.cut_sides, line.sure) for line in playback.lines]
    assert heard == [("5 mg", ("left",), False), ("15 mg", (), True)]


def test_a_line_that_the_frames_edge_slices_gets_a_hint(playback, held):
    playback.hold(lettered([("Keep frozen", 620, 6, 50)], SIZE), 4, held)
    assert playback.hints


def test_the_same_price_in_two_rows_is_said_twice(playback, held):
    playback.hold(
        lettered([("Tea", 150, 120, 36), ("2.50", 480, 120, 36), ("Milk", 150, 200, 36), ("2.50", 480, 200, 36)], SIZE),
        1,
        held,
    )
    assert playback.texts == ["Tea", "2.50", "Milk", "2.50"]


@pytest.mark.parametrize("turn", [Turn(1), Turn(2), Turn(3), Turn(0, True), Turn(2, True)])
def test_text_is_read_whichever_way_round_it_is(playback, held, turn):
    playback.hold(turn.applied(sign("Keep refrigerated", "Use by 25 June")), 1.5, held)
    assert playback.texts == ["Keep refrigerated", "Use by 25 June"]


def test_a_steady_view_without_text_is_silent_and_not_read_again(playback):
    random, wall = np.random.default_rng(0), texture(1, SIZE)
    playback.hold(wall, 8, lambda picture: noisy(picture, random))
    assert (playback.events, playback.readings) == ([], 1)


def glared(picture):
    spot = cv2.GaussianBlur(cv2.circle(np.zeros_like(picture), (330, 180), 55, (255,) * 3, -1), (0, 0), 8)
    return cv2.add(picture, spot)


@pytest.mark.parametrize(
    ("condition", "picture"),
    [
        ("covered", sign(paper=4)),
        ("covered", np.full((360, 640, 3), (10, 15, 120), np.uint8)),
        ("dark", texture(0, SIZE) // 6),
        ("blurred", cv2.GaussianBlur(sign("Opening hours", "Monday to Friday", height=60), (0, 0), 11)),
        ("glare", glared(sign("Best before the end of May", paper=150))),
    ],
)
def test_each_fault_of_the_picture_is_named_once(playback, condition, picture):
    random = np.random.default_rng(0)
    playback.hold(picture, 4.5, lambda picture: noisy(picture, random, 1))
    assert [hint for hint in playback.hints if hint.startswith("condition")] == [f"condition.{condition}"]


def test_a_frozen_feed_is_named_once_and_still_read(auto):
    playback = Playback(auto, is_live=True)
    playback.hold(sign("Boot menu"), 12)
    assert (playback.texts, playback.hints) == (["Boot menu"], ["condition.frozen"])


def test_a_frame_that_comes_twice_is_not_a_frozen_feed(auto, held):
    playback = Playback(auto, is_live=True)
    for _ in range(10):
        playback.hold(held(sign("Boot menu")), 0.1)
    assert playback.attention.report() == "Lines of text: 1, centre."


def test_find_says_only_the_row_with_the_word_and_steers_to_it(auto, held):
    playback = Playback(auto, FindChannel("total", Holding.CAMERA))
    rows = [("Bread", "1.20"), ("Cheese", "4.75"), ("TOTAL", "5.95")]
    bill = lettered(
        [(text, x, 160 + 70 * y, 32) for y, row in enumerate(rows) for text, x in zip(row, (150, 480), strict=True)],
        SIZE,
    )
    playback.hold(bill, 3, held)
    assert playback.texts == ["TOTAL", "5.95"]
    assert playback.hints == ["hint.found", "hint_camera.bottom"]
    assert all(tone.pan < -0.3 and tone.height < 0.3 for tone in playback.of_kind(Tone))


def test_the_report_says_what_is_in_view_and_where(playback, held):
    playback.hold(lettered([("Fire door", 500, 60, 30)], SIZE), 0.5, held)
    assert playback.attention.report() == "Lines of text: 1, top left. Move it down."


@pytest.mark.parametrize("seed", range(3))
def test_a_user_who_follows_the_hints_gets_the_whole_text(auto, seed):
    assert aiming.trial(auto, np.random.default_rng(seed), list(Holding)[seed])


@pytest.mark.parametrize("seed", range(2))
def test_no_cut_or_stale_number_is_said_as_sure(auto, seed):
    assert live_safety.slide(auto, np.random.default_rng(seed)) == ([], True)
    assert live_safety.count(auto, np.random.default_rng(seed)) == ([], 12)


@pytest.mark.parametrize("texts", [("UNLOCKED", "LOCKED"), ("NO ENTRY", "ENTRY"), ("$10", "€10"), ("INR <2", "INR >2")])
def test_a_change_that_reverses_the_meaning_is_news(playback, held, texts):
    for text in texts:
        playback.hold(sign(text), 1.5, held)
    assert [text.replace(" ", "") for text in playback.texts] == [text.replace(" ", "") for text in texts]


def test_a_dose_with_a_thumb_over_its_first_digit_is_never_sure(playback, held):
    playback.hold(sign("15 mg"), 0.5, held)
    playback.hold(cv2.ellipse(sign("15 mg"), (245, 190), (36, 60), 0, 0, 360, (130, 160, 210), -1), 2.5, held)
    assert [line.text for line in playback.lines if line.sure] == ["15 mg"]


def test_a_second_box_with_the_same_dose_is_read_whole(playback, held):
    for picture in sign("Warfarin", "5 mg"), sign(), sign("Diazepam", "5 mg"):
        playback.hold(picture, 1, held)
    assert playback.texts == ["Warfarin", "5 mg", "Diazepam", "5 mg"]


def test_an_upside_down_sign_does_not_turn_the_next_number_over(playback, held):
    for picture in Turn(2).applied(sign("Keep refrigerated")), sign("900"):
        playback.hold(picture, 1, held)
    assert playback.texts == ["Keep refrigerated", "900"]


def test_lines_that_were_interrupted_are_said_again_while_still_in_view(playback, held):
    playback.hold(sign("Warning", "Not with alcohol"), 0.5, held)
    playback.channel.unhear(playback.lines[1:])
    playback.hold(sign("Warning", "Not with alcohol"), 0.5, held)
    assert playback.texts == ["Warning", "Not with alcohol", "Not with alcohol"]


def test_text_that_cannot_be_read_is_explained_once(playback, held):
    playback.hold(sign("Режим ежедневный", "Выход для жильцов"), 6, held)
    assert playback.hints == ["line.all_unread"]


@pytest.mark.parametrize(
    ("heading", "small", "said"),
    [("HARVEST", "Harvest", ["HARVEST"]), ("BASEMENT", "Men", ["BASEMENT", "Men"]), ("COLD", "Old", ["COLD", "Old"])],
)
@pytest.mark.parametrize("comes_later", [False, True])
def test_small_print_is_left_out_only_if_it_repeats_a_heading(playback, held, heading, small, said, comes_later):
    placed = [(heading, 320, 110, 70), (small, 320, 260, 26)]
    playback.hold(lettered(placed[:1], SIZE), 0.5 * comes_later, held)
    playback.hold(lettered(placed, SIZE), 1.5, held)
    assert playback.texts == said


def test_small_print_that_appears_straight_after_another_change_is_read(playback):
    playback.hold(pictures.sign(), 0.5)
    playback.show(pictures.sign(paper=190))
    playback.hold(pictures.sign("Press any key to continue", height=16, paper=190), 1)
    assert playback.texts == ["Press any key to continue"]
