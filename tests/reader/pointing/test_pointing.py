import numpy as np
import pytest

from reader.errors import OutsideError
from reader.geometry import box
from reader.live.finger_channel import FingerChannel
from reader.page import Line
from reader.pointing.fingertip import find_fingertip
from reader.pointing.gestures import Circle, Swipe, Tap, gesture_of
from reader.pointing.selection import Scope, Selection
from reader.pointing.words import narrowed, words_of
from tests.rig.live import Playback
from tests.rig.pictures import lettered, noisy, sign, with_finger

MENU = lettered(
    [
        ("Tomato soup with fresh basil", 100, 200, 40),
        ("Grilled fish and chips", 100, 270, 40),
        ("Apple pie 4.50", 100, 340, 40),
        ("EXIT", 800, 600, 130),
    ],
    anchor="lm",
)


def line_at(text, x, y, width=200):
    return Line(text, box((x, y), width, 30), 1, True)


@pytest.mark.parametrize("engine", ["auto", "classic"])
@pytest.mark.parametrize(
    ("at", "text"),
    [((640, 215), "Tomato soup with fresh basil"), ((110, 262), "Grilled fish and chips"), ((930, 600), "EXIT")],
)
def test_a_tap_grows_to_its_whole_line_and_no_other(request, engine, at, text):
    assert request.getfixturevalue(engine).read_at(MENU, Tap(at)).text == text


def test_a_tap_on_nothing_or_outside_says_so(auto):
    assert auto.read_at(MENU, Tap((1100, 100))).notices == ("No text there.",)
    with pytest.raises(OutsideError, match="1280 by 720"):
        auto.read_at(MENU, Tap((1300, 100)))


def test_a_tap_finds_faint_text_that_a_full_reading_passes_over(auto):
    faint = sign("Best before May", height=22, ink=214)
    assert (auto.read(faint).text, auto.read_at(faint, Tap((640, 360))).text) == ("", "Best before May")


@pytest.mark.parametrize(
    ("gesture", "text"),
    [
        (Swipe((470, 200), (260, 204)), "soup with"),
        (Swipe((200, 340), (210, 260)), "Grilled fish and chips\nApple pie 4.50"),
        (Circle.around(270, 235, 70), "soup\nfish"),
    ],
)
def test_swipes_and_circles(auto, gesture, text):
    assert auto.read_at(MENU, gesture).text == text


def test_a_tapped_number_is_never_another_because_it_is_mirrored_or_upside_down(auto):
    assert auto.read_at(np.fliplr(sign("Room 205")).copy(), Tap((540, 360))).text == "Room 205"
    assert not any(line.sure for line in auto.read_at(np.rot90(sign("99"), 2).copy(), Tap((640, 360))).lines)


def test_a_small_circle_gives_a_whole_number(auto):
    [line] = auto.read_at(sign("Call 020 7946 0958 today"), Circle.around(610, 360, 70)).lines
    assert (line.text, line.cut_off) == ("020 7946 0958", False)


def test_a_path_is_a_tap_a_swipe_or_a_circle():
    turns = np.linspace(0, 5.5, 30)
    paths = (
        np.array([[5, 5], [8, 6]]),
        np.column_stack([turns * 50, np.sin(turns) * 6]),
        80 * np.column_stack([np.cos(turns), np.sin(turns)]),
    )
    assert [type(gesture_of(path, 1000)) for path in paths] == [Tap, Swipe, Circle]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Take 1 500 mg daily", ["Take", "1 500 mg", "daily"]),
        ("from - 5 °C", ["from", "- 5 °C"]),
        ("add 1 1/2 spoons", ["add", "1 1/2", "spoons"]),
        ("Take 2 - 3 tablets", ["Take", "2 - 3", "tablets"]),
        ("under < 5 mg", ["under", "< 5 mg"]),
        ("1.5 million people", ["1.5 million", "people"]),
        ("牛肉面 18元", ["牛肉面", "18元"]),
    ],
)
def test_a_number_is_never_parted_from_its_sign_groups_or_unit(text, words):
    assert [word.text for word in words_of(line_at(text, 0, 0))] == words


def test_chinese_can_be_narrowed_to_any_characters():
    assert narrowed(line_at("红烧牛肉面", 0, 0, 160), lambda quad: -15 < quad[:, 0].mean() < 45).text == "牛肉"


def test_arrows_move_by_position_and_the_selection_widens():
    lines = [
        line_at("one two", 100, 50),
        line_at("three four", 100, 85),
        line_at("price", 500, 85),
        line_at("foot", 100, 400),
    ]

    def texts(selection):
        return [line.text for line in selection.chosen]

    start = Selection(lines, (40, 50))
    assert [texts(Selection(lines, (40, 50), scope)) for scope in Scope] == [
        ["one"],
        ["one two"],
        ["one two", "three four"],
        [line.text for line in lines],
    ]
    assert (texts(start.moved(0, 1)), texts(start.moved(0, 1).moved(1, 0)), start.moved(0, -1)) == (
        ["three four"],
        ["price"],
        None,
    )
    assert texts(Selection(lines, (40, 50), Scope.WORD).moved(1, 0)) == ["two"]
    assert texts(Selection(lines, (40, 50), Scope.BLOCK).moved(0, 1)) == ["foot"]


@pytest.mark.parametrize("tone", [(185, 205, 240), (110, 145, 195), (30, 42, 65)])
@pytest.mark.parametrize("light", [(1, 1, 1), (0.55, 0.8, 1), (0.5, 0.45, 0.4)])
def test_a_fingertip_is_found_whatever_the_skin_and_the_light(tone, light):
    assert find_fingertip(np.uint8(with_finger(MENU, (300, 295), tone) * light)) == pytest.approx((300, 295), abs=18)


def test_a_page_with_red_print_on_a_wooden_desk_has_no_finger():
    desk = np.full((720, 1280, 3), (60, 110, 160), np.uint8)
    desk[60:660, 150:1100] = MENU[60:660, 150:1100]
    desk[100:140, 300:700] = 30, 30, 220
    assert find_fingertip(desk) is None
    assert find_fingertip(with_finger(desk, (600, 300))) == pytest.approx((600, 300), abs=18)


def test_finger_mode_says_each_line_that_the_finger_rests_under_once(auto):
    playback, random = Playback(auto, FingerChannel()), np.random.default_rng(0)
    for tip in (300, 225), (420, 226), (250, 365):
        playback.hold(with_finger(MENU, tip), 0.7, lambda picture: noisy(picture, random))
    assert playback.texts == ["Tomato soup with fresh basil", "Apple pie 4.50"]


def test_a_tap_between_two_lines_takes_the_nearer_even_if_the_other_reads_better(auto):
    notice = lettered([("Opening hours and holidays", 640, 300, 40), ("Lift", 640, 352, 40)])
    assert {auto.read_at(notice, Tap((640, y))).text for y in (330, 332, 334)} == {"Lift"}
