import json
import random as plain_random

import numpy as np
import pytest
from rapidfuzz.distance import Levenshtein

from reader import Reader
from reader.errors import ProfileError
from reader.teaching import profiles
from reader.teaching.lessons import Lesson, corrected_lessons, lesson_of
from tests.rig.pictures import HARD_FONT, HARD_LINES, sign

OTHERS = "Welcome back to the hall", "Please shut the kitchen door", "Soup is served at noon"


def page_of(lines):
    return sign(*lines, font=HARD_FONT, height=40)


def wrong(reader):
    return Levenshtein.distance(reader.read(page_of(OTHERS)).text.lower(), "\n".join(OTHERS).lower())


@pytest.fixture(scope="module")
def lessons(auto):
    return corrected_lessons(page_of(HARD_LINES), auto.guess(page_of(HARD_LINES)), HARD_LINES)


@pytest.fixture
def stored(home, lessons):
    profiles.save_profile(
        profiles.Profile("parish: 新闻/letter", tuple(lessons[:3]), {"a": np.eye(3, 2, dtype=np.float32)})
    )
    [path] = home.rglob("*.json")
    return path


def test_a_few_lines_mend_a_hard_font_for_the_default_engine_and_for_the_other(auto, home, lessons):
    report = auto.teach("Newsletter", lessons)
    assert (report.lessons, report.error_after < report.error_before) == (len(lessons), True)
    taught = Reader(profile="newsletter")
    assert wrong(taught) < 0.4 * wrong(auto)
    assert taught.read(sign("Gate 42 closed")).text == "Gate 42 closed"
    assert Reader("prototype", profile="newsletter").profile.name == "Newsletter"


def test_corrections_that_contradict_the_print_are_refused_with_the_reason(auto, home):
    image = sign(*HARD_LINES, height=40)
    lines = auto.read(image).lines
    muddled = [
        lesson_of(image, line, line.text if i % 4 == 0 else line.text.replace("e", "x")) for i, line in enumerate(lines)
    ]
    with pytest.raises(ProfileError, match="did worse on lines held back"):
        auto.teach("muddle", muddled)
    assert profiles.profile_names() == ["seven-segment"]


def test_typed_lines_are_matched_even_if_some_are_missing_or_out_of_order(auto):
    image = sign("Opening hours", "Monday to Friday", "Closed on Sunday")
    found = corrected_lessons(image, auto.guess(image), ["Closed on Sundays", "", "Opening hours"])
    assert {auto.read_lines(lesson.image, [lesson.quad])[0]: lesson.text for lesson in found} == {
        "Opening hours": "Opening hours",
        "Closed on Sunday": "Closed on Sundays",
    }


@pytest.mark.parametrize(
    ("name", "count", "cause"), [("x", 2, "at least 3"), ("Seven-Segment", 3, "comes with"), (" ", 3, "needs a name")]
)
def test_what_cannot_be_taught(auto, home, lessons, name, count, cause):
    with pytest.raises(ProfileError, match=cause):
        auto.teach(name, lessons[:count])


def test_a_profile_is_private_and_survives_export_and_import_under_any_name(stored, lessons, tmp_path):
    name = "parish: 新闻/letter"
    assert stored.stat().st_mode & 0o077 == 0
    profiles.export_profile(name, tmp_path / "shared.json")
    assert profiles.import_profile(tmp_path / "shared.json") == f"{name} 2"
    profiles.delete_profile(name.upper())
    assert profiles.profile_names() == ["seven-segment", f"{name} 2"]
    copy = profiles.load_profile(f"{name} 2")
    assert ([lesson.text for lesson in copy.lessons], copy.adaptations["a"].tolist()) == (
        [lesson.text for lesson in lessons[:3]],
        np.eye(3, 2).tolist(),
    )


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_profile_that_an_editor_has_saved_again_still_opens(stored, tmp_path, encoding):
    (tmp_path / "saved.json").write_text(
        json.dumps(json.loads(stored.read_bytes()), indent=2), encoding, newline="\r\n"
    )
    assert len(profiles.load_profile(profiles.import_profile(tmp_path / "saved.json")).lessons) == 3


def test_a_newer_profile_is_told_from_a_damaged_one(stored):
    stored.write_text(json.dumps(json.loads(stored.read_bytes()) | {"version": 2}))
    with pytest.raises(ProfileError, match="newer version"):
        profiles.import_profile(stored)


def test_fuzzed_profiles_open_or_get_a_plain_message(stored):
    random, content, refused = plain_random.Random(0), json.loads(stored.read_bytes()), 0
    junk = [
        None,
        -1,
        1e999,
        "",
        "../x",
        "AAAA",
        [],
        [[]],
        [[1, "a"]],
        {},
        {"a": 1},
        [{"text": 5, "jpeg": "/9j/"}],
        10**400,
    ]
    for _ in range(150):
        changed = json.loads(json.dumps(content))
        part = random.choice([changed, changed["lessons"][0], changed["adaptations"]])
        part[random.choice(list(part))] = random.choice(junk)
        text = json.dumps(changed)
        stored.write_text(text[: random.choice([len(text), len(text), random.randrange(len(text))])])
        try:
            assert all(isinstance(lesson, Lesson) for lesson in profiles.load_profile("parish: 新闻/letter").lessons)
        except ProfileError:
            refused += 1
    assert refused > 100
