import pytest

from reader import Reader
from tests.rig.pictures import CHINESE, sign, texture


@pytest.fixture(scope="module")
def prototype():
    return Reader("prototype")


@pytest.mark.parametrize("style", [{}, {"ink": 230, "paper": 30, "font": "LiberationSerif-Regular.ttf"}])
def test_latin_and_digits(prototype, style):
    assert prototype.read(sign("Platform 14 ahead", "Price $27.50", **style)).text == "Platform 14 ahead\nPrice $27.50"


def test_hanzi_whose_halves_are_characters_too(prototype):
    assert prototype.read(sign("明天休息好", font=CHINESE)).text == "明天休息好"


def test_it_invents_nothing(prototype):
    assert not prototype.read(texture(1)).lines
