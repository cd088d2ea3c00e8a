import numpy as np

from reader.recognize.neural import decode

ALPHABET = ["", "1", "7", "5", ".", "l", "a", " "]


def decoded(*steps):
    """Each step is a character, or a mapping from characters to their probabilities."""
    table = [[({step: 1} if isinstance(step, str) else step).get(c, 0) for c in ALPHABET] for step in steps]
    return decode(np.float32(table), ALPHABET, np.zeros((48, 8 * len(steps), 3), np.uint8))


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
    assert decoded(".", "", ".") is None
    assert decoded({"a": 0.5, "l": 0.4}, "", {"l": 0.5, "1": 0.4}) is None
