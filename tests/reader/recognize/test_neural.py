import numpy as np
import pytest

from reader.geometry import box
from reader.recognize.neural import decode, is_text
from reader.recognize.numbers import looks_misread, with_plain_units
from tests.rig.pictures import CHINESE, sign

ALPHABET = ["", "1", "7", "5", ".", "l", "a", " "]


def decoded(*steps, words=()):
    """Each step is a character, or a mapping from characters to their probabilities."""
    table = [[({step: 1} if isinstance(step, str) else step).get(c, 0) for c in ALPHABET] for step in steps]
    return decode(np.float32(table), ALPHABET, np.zeros((48, 8 * len(steps), 3), np.uint8), words)


def test_repeats_merge_unless_a_blank_parts_them():
    assert decoded("a", "a", "l", "", "l").text == "all"


def test_doubt_about_when_a_digit_starts_is_no_doubt_about_the_number():
    assert decoded({"": 0.55, "1": 0.45}, "1", {"1": 0.6, "": 0.4}, "5").sure


def test_one_doubtful_digit_makes_a_confident_line_unsure():
    reading = decoded(*"alalalalal ", {"1": 0.7, "7": 0.3}, "5")
    assert reading.confidence > 0.95
    assert not reading.sure


def test_a_point_that_may_have_been_lost_makes_the_number_unsure():
    reading = decoded("1", {"": 0.6, ".": 0.4}, "5")
    assert (reading.text, reading.sure) == ("15", False)


def test_marks_alone_and_guesses_are_not_text():
    assert not is_text(decoded(".", "", "."))
    assert not is_text(decoded({"a": 0.5, "l": 0.4}, "", {"l": 0.5, "1": 0.4}))


def test_a_doubtful_letter_is_settled_by_the_word_list_but_a_clear_one_is_not():
    assert decoded("l", "a", "l", {"l": 0.1, "": 0.9}, {"l": 0.9, "a": 0.1}, words={"lala"}).text == "lala"
    assert decoded("l", "a", "l", "", "l", words={"lala"}).text == "lall"


def test_the_word_list_never_changes_a_digit_or_the_word_after_one():
    assert decoded("l", "a", {"1": 0.6, "l": 0.4}, "a", words={"lala"}).text == "la1a"
    assert decoded("5", " ", "l", "a", "l", "", {"l": 0.9, "a": 0.1}, words={"lala"}).text == "5 lall"


@pytest.mark.parametrize("text", ["6 00", "Total 14 50", "024", "4.-10", "Te1: 77", "GST 00038!1399"])
def test_a_number_that_has_the_shape_of_a_misreading_is_unsure(text):
    assert looks_misread(text)


@pytest.mark.parametrize(
    "text", ["6.00", "01 23 45 67 89", "020 7946 0958", "2 12.50", "Take 2 10 mg tablets", "A1 road", "10ml"]
)
def test_ordinary_numbers_have_no_such_shape(text):
    assert not looks_misread(text)


def test_a_unit_has_no_accent_but_a_word_keeps_its_own():
    assert with_plain_units("5 mğ, 2kġ, 3 dağ") == "5 mg, 2kg, 3 dağ"


@pytest.mark.parametrize("seed", range(3))
def test_the_shortcut_past_rare_characters_never_changes_a_reading(auto, monkeypatch, seed):
    random = np.random.default_rng(seed)
    texts = ["每日三次", "紧急电话", "十二月三十一日", *(f"{random.integers(99)}{unit} Tea" for unit in "元片日次克楼")]
    lines = [sign(text, font=CHINESE, height=40, size=(480, 70)) for text in texts]
    quad = box((240, 35), random.uniform(330, 400), random.uniform(54, 66))
    quick = [auto.read_lines(line, [quad]) for line in lines]
    monkeypatch.setattr("reader.recognize.last_layer.CLEAR_LEAD", np.inf)
    assert quick == [auto.read_lines(line, [quad]) for line in lines]
    assert quick[0] == ["每日三次"]
