import random

import numpy as np
import pytest

from reader.errors import InkError
from reader.ink.features import WITH_COURSE, features_at
from reader.ink.model import shipped_model
from reader.ink.recogniser import InkRecogniser
from reader.ink.strokes import as_ink
from reader.ink.writer import Writer
from tests.rig.ink import written


@pytest.fixture(scope="module")
def hanzi():
    return InkRecogniser()


def test_every_character_of_the_standard_is_in_a_small_model(hanzi):
    assert len(set(hanzi.model.characters)) == 27_533
    assert sum(shipped_model(name).stat().st_size for name in ("hanzi", "latin")) < 4e6


@pytest.mark.parametrize("degrees", [0, 37, 90, 180, 262])
@pytest.mark.parametrize("character", "木中由")
def test_the_angle_does_not_matter(hanzi, character, degrees):
    candidates = hanzi.recognise(written(character, degrees))
    assert (candidates[0], len(set(candidates))) == (character, 10)


def test_where_turning_makes_two_alike_both_are_offered_upright_first():
    candidates = InkRecogniser("latin").recognise(written("6"))
    assert (candidates[0], "9" in candidates) == ("6", True)


@pytest.mark.parametrize("seed", range(4))
def test_features_ignore_place_size_and_speed_and_turn_with_the_ink(seed):
    chance, angle = np.random.default_rng(seed), np.float32([0])
    degrees, plain = chance.uniform(0, 360), features_at(as_ink(written("木")), angle, WITH_COURSE)
    slow = [np.repeat(stroke, chance.integers(1, 4, len(stroke)), 0) + 500 for stroke in written("木", degrees, 33)]
    turned_back = features_at(as_ink(slow), angle - np.float32(np.radians(degrees)), WITH_COURSE)
    assert np.abs(turned_back - plain).mean() < 0.03


@pytest.mark.parametrize(
    ("strokes", "cause"),
    [
        ([], "Nothing"),
        ([[]], "Nothing"),
        ([[[3, 4], [3, 4]]], "only a dot"),
        ([[1, 2]], "not ink"),
        ([[[1, float("nan")], [2, 2]]], "not ink"),
        ([[[0, 0], [1, 1]]] * 201, "limit is 200"),
    ],
)
def test_what_is_not_a_character_gets_its_reason(hanzi, strokes, cause):
    with pytest.raises(InkError, match=cause):
        hanzi.recognise(strokes)


def test_fuzzed_ink_gives_ten_candidates_or_a_reason(hanzi):
    chance, answers = random.Random(0), []

    def junk(depth):
        if depth == 0 or chance.random() < 0.03:
            return (
                chance.choice([0, 1, 1, 7, -3.5, 1e-30, 1e20])
                if chance.random() < 0.97
                else chance.choice([None, "x", {}, 10**400])
            )
        return [junk(depth - 1) for _ in range(2 if depth == 1 else chance.randrange(4))]

    for _ in range(600):
        try:
            answers.append(len(hanzi.recognise(junk(3))))
        except InkError:
            answers.append(0)
    assert set(answers) == {0, 10}


def test_it_learns_a_writers_habit_keeps_it_and_stores_no_ink(home):
    recogniser, habit = InkRecogniser(), written("木")
    wanted, writer = recogniser.recognise(habit)[1], Writer(recogniser)
    for degrees in range(-6, 7, 2):
        writer.learn(written("木", degrees), wanted)
    Writer(later := InkRecogniser())
    assert [each.recognise(strokes)[0] for each in (recogniser, later) for strokes in (habit, written("中"))] == [
        wanted,
        "中",
    ] * 2
    [stored] = home.iterdir()
    assert wanted not in stored.read_text()
    stored.write_text("{broken")
    Writer(fresh := InkRecogniser())
    assert fresh.recognise(habit)[0] == "木"
