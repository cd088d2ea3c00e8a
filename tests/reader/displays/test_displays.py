import cv2
import numpy as np
import pytest

from reader import Reader
from reader.live.display_channel import DisplayChannel
from reader.live.events import Withdrawn
from tests.rig.displays import display
from tests.rig.live import Playback
from tests.rig.pictures import noisy, shifted, sign, texture

LED = {"ink": (40, 40, 255), "glass": (20, 20, 25)}


@pytest.fixture(scope="module")
def segments():
    return Reader(profile="seven-segment")


@pytest.mark.parametrize(
    ("text", "style"),
    [("36.8", {}), ("-18.5", LED), ("12:47", LED), ("1017", {}), ("205", {"style": "DSEG14Classic-Regular.ttf"})],
)
def test_points_signs_and_colons_are_read_with_and_without_the_profile(auto, segments, text, style):
    for reader in auto, segments:
        assert [(line.text, line.sure) for line in reader.read(display(text, **style)).lines] == [(text, True)]


def test_a_word_is_not_read_as_a_number(segments):
    assert segments.read(display("0FF")).text == "OFF"


@pytest.mark.parametrize(("text", "unit"), [("72.4", "kg"), ("112", "lb"), ("96.4", "lb"), ("259", "")])
def test_the_unit_is_read_with_it_and_none_is_invented(auto, segments, text, unit):
    assert {reader.read(display(text, unit=unit)).text for reader in (auto, segments)} == {f"{text} {unit}".strip()}


def test_a_display_that_is_small_in_the_picture(auto):
    assert auto.read(display("58.3", height=26)).text == "58.3"


@pytest.mark.parametrize("flip", [-1, 1])
def test_upside_down_or_mirrored_it_is_never_another_number(segments, flip):
    assert segments.read(cv2.flip(display("47.2"), flip)).text in ("47.2", "")


def test_under_glare_it_says_how_to_tilt_and_no_number(auto):
    glare = np.zeros((720, 1280, 3), np.uint8)
    cv2.ellipse(glare, (690, 335), (62, 48), 0, 0, 360, (255, 255, 255), -1)
    page = auto.read(cv2.add(display("1386", ink=(20, 20, 20), glass=(70, 85, 80)), cv2.blur(glare, (15, 15))))
    assert not page.lines
    assert "tilt" in page.notices[0].lower()


def test_with_its_top_outside_the_picture_a_seven_is_not_a_one(segments):
    assert not segments.read(shifted(display("777"), 0, -330)).lines


@pytest.mark.parametrize("picture", [sign("1234.50", height=130), texture(3)])
def test_print_and_clutter_are_not_displays(segments, picture):
    page = segments.read(picture)
    assert (page.text, page.notices[0].split(".")[0]) == ("", "No display was found")


def test_display_mode_says_each_value_once_through_flicker(auto):
    playback, random = Playback(auto, DisplayChannel()), np.random.default_rng(0)
    for text in "128", "129":
        lit = cv2.resize(display(text, ghost=0, **LED), (640, 360))
        partly = [lit.copy() for _ in range(3)]
        for frame, left in zip(partly, (255, 298, 342), strict=True):  # Each frame misses one digit.
            frame[150:210, left : left + 44] = LED["glass"]
        for frame in range(36):
            playback.show(noisy(partly[frame % 3], random))
    assert playback.texts == ["128", "129"]
    assert [line.text for event in playback.of_kind(Withdrawn) for line in event.lines] == ["128"]


def test_display_mode_says_once_that_there_is_none(auto):
    playback = Playback(auto, DisplayChannel())
    playback.hold(sign(size=(320, 180)), 12)
    assert playback.hints == ["display.none"]
