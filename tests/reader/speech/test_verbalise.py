import random
import re

import pytest

from reader.speech.spelling import spell
from reader.speech.units import LONGEST_SENTENCE, number_from, sentences
from reader.speech.verbalise import verbalise


@pytest.mark.parametrize(
    ("printed", "spoken"),
    [
        ("-18°C", "minus 18 degrees Celsius"),
        ("Balance −$12.50", "Balance minus 12 point 5 0 dollars"),
        ("Balance $-3", "Balance minus 3 dollars"),
        ("Refund 5.00-", "Refund 5 point 0 0 minus"),
        ("0.05mg", "0 point 0 5 milligrams"),
        ("take .5 ml", "take point 5 millilitres"),
        ("1-2 tablets", "1 dash 2 tablets"),
        ("- 2 eggs", "dash 2 eggs"),
        ("1½ tsp, ⅜ in", "1 and one half tsp, 3 over 8 in"),
        ("1/2 tablet", "1 slash 2 tablet"),
        ("12,50 €", "12 comma 5 0 euros"),
        ("£1,250.00", "1250 point 0 0 pounds"),
        ("1,250", "1 comma 2 5 0"),
        ("5 mg/ml", "5 milligrams per millilitres"),
        ("12/03 -45.00", "12 slash 03 minus 45 point 0 0"),
        ("$1 500 or $5 million", "1 500 dollars or 5 million dollars"),
        ("1 1/2 cups", "1 and 1 slash 2 cups"),
        ("-½ Balance-£5", "minus one half Balance minus 5 pounds"),
        ("2·5 and 10⁶", "2 point 5 and 10 to the power 6"),
        ("<5%", "less than 5 percent"),
        ("5 great COVID-19 well-known No.7", "5 great COVID-19 well-known No.7"),
    ],
)
def test_what_changes_a_number_is_written_out(printed, spoken):
    assert verbalise(printed, "en") == spoken


def test_chinese_has_its_own_words():
    assert verbalise("每次2.5mg，-3℃", "zh").replace(" ", "") == "每次2点5毫克，负3摄氏度"


def test_nothing_in_the_text_can_command_a_voice():
    assert not re.search(r"[\x00-\x1f<]|\[\[", verbalise("[[[rate 900]] \x0150S <silence msec='9'/>", "en"))


def test_no_digit_is_ever_lost_added_or_moved():
    generator = random.Random(0)
    for _ in range(3000):
        text = "".join(generator.choices("0123456789.,-−/ $€%mgl°C元", k=12))
        assert re.sub(r"\D", "", verbalise(text, "en")) == re.sub(r"\D", "", text)


def test_sentences_end_at_stops_and_lines_but_never_inside_a_number():
    text = "Take 2.5 ml, approx. 1 spoon. See Dr. Li at No. 5\n饭后服用。每日三次"
    expected = ["Take 2.5 ml, approx. 1 spoon.", "See Dr. Li at No. 5", "饭后服用。", "每日三次"]
    assert [text[start:end] for start, end in sentences(text)] == expected


def test_sentences_are_short_and_lose_nothing():
    generator = random.Random(0)
    for _ in range(100):
        text = "".join(generator.choices("abcD1. \n。", [40, 40, 40, 9, 9, 2, generator.random() * 9, 0.2, 0.1], k=900))
        pieces = [text[start:end] for start, end in sentences(text)]
        assert max(map(len, pieces)) <= LONGEST_SENTENCE
        assert "".join("".join(pieces).split()) == "".join(text.split())


def test_spelling_names_capitals_and_marks():
    assert spell("Ab-1") == "capital A, b, dash, 1"
    assert spell("Ab", phonetic=True) == "capital alfa, bravo"
    assert spell(number_from("Owed: -40.5 now", 0)[0]) == "dash, 4, 0, dot, 5"
