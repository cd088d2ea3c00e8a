"""Large, odd and broken input, and faults while reading."""

import random
import re
import stat

import cv2
import numpy as np
import pytesseract
import pytest

from reader.documents.entities import first_contact
from reader.documents.files import pages_in
from reader.errors import EngineError, UnreadableFileError
from reader.page import numbers_in
from reader.pointing.fingertip import find_fingertip
from reader.pointing.gestures import Circle, Swipe, Tap
from reader.speech.units import sentences
from reader.speech.verbalise import verbalise
from tests.rig.documents import typeset_pdf
from tests.rig.pictures import lettered, sign


def test_a_fifty_megapixel_photo_reads_as_a_small_one_does(auto, tmp_path):
    cv2.imwrite(str(tmp_path / "huge.jpg"), cv2.resize(sign("Gate 42"), (9440, 5310)))
    [line] = auto.read(tmp_path / "huge.jpg").lines
    assert (line.text, line.quad.mean(axis=0)) == ("Gate 42", pytest.approx((4720, 2655), abs=80))


def test_a_long_screenshot_is_read_from_top_to_bottom(auto):
    texts = [f"Message number {100 + number} has arrived" for number in range(30)]
    picture = lettered([(text, 40, 100 + 500 * i, 30) for i, text in enumerate(texts)], (720, 15_000), anchor="lm")
    assert auto.read(picture).text.splitlines() == texts


@pytest.mark.parametrize("shape", [(1, 1), (1, 3000), (3000, 2), (17, 17)])
def test_a_sliver_has_no_text_however_it_is_read(auto, shape):
    picture = np.full((*shape, 3), 200, np.uint8)
    pointed = [auto.read_at(picture, g) for g in (Tap((0, 0)), Swipe((0, 0), (9000, 5)), Circle.around(1, 1, 0))]
    assert not any(
        page.lines for page in [auto.read(picture), auto.read_displays(picture), auto.guess(picture), *pointed]
    )
    assert find_fingertip(picture) is None


@pytest.mark.parametrize("suffix", [".jpg", ".png", ".tif", ".webp", ".bmp", ".pdf"])
def test_a_fuzzed_file_gives_a_picture_or_a_plain_message(tmp_path, suffix):
    path, chance, errors = tmp_path / f"file{suffix}", random.Random(0), []
    typeset_pdf(path, [("Hello", 70, 40, 15)]) if suffix == ".pdf" else cv2.imwrite(
        str(path), sign("Hi", size=(90, 60))
    )
    whole = path.read_bytes()
    for _ in range(25):
        damaged = bytearray(whole[: chance.choice([len(whole), chance.randrange(1, len(whole))])])
        damaged[chance.randrange(min(200, len(damaged)))] = chance.randrange(256)
        path.write_bytes(damaged)
        for page in pages_in([path], errors.append):
            try:
                assert page.picture().ndim == 3
            except UnreadableFileError as error:
                errors.append(error)
    assert errors
    assert all(str(error).startswith(f"{path}: ") for error in errors)


def test_fuzzed_text_keeps_its_digits_and_carries_no_command_to_a_voice():
    chance = random.Random(0)
    pieces = [
        *"0123456789",
        *" .,:-/%$€°<>[]\n\1\\&=",
        "[[",
        "mg",
        " kg",
        "Dr. ",
        "www.",
        "@",
        "。",
        "药",
        "😀",
        "<break/>",
    ]
    for _ in range(1500):
        text = "".join(chance.choices(pieces, k=chance.randrange(14)))
        spoken = verbalise(text, "en")
        assert re.findall(r"\d", spoken) == re.findall(r"\d", text), text
        assert not re.search(r"[<>\1]|\[\[", spoken), text
        assert numbers_in("\n".join(text[start:end] for start, end in sentences(text))) == numbers_in(text)
        assert first_contact(text) in text


@pytest.mark.parametrize("fault", ["kill -9 $$", "exec sleep 60"])
def test_a_killed_or_hung_tesseract_is_reported_and_the_next_reading_works(classic, tmp_path, monkeypatch, fault):
    (broken := tmp_path / "tesseract").write_text(f"#!/bin/sh\n{fault}\n")
    broken.chmod(stat.S_IRWXU)
    assert classic.read(sign("Exit")).text == "Exit"
    with monkeypatch.context() as patch:
        patch.setattr(pytesseract.pytesseract, "tesseract_cmd", str(broken))
        patch.setattr("reader.recognize.tesseract.TIMEOUT_SECONDS", 1)
        with pytest.raises(EngineError, match="failed or did not answer"):
            classic.read(sign("Exit"))
    assert classic.read(sign("Exit")).text == "Exit"
