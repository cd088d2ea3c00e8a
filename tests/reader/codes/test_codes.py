import cv2
import numpy as np
import pytest
import zxingcpp

from reader import ReaderError
from reader.codes.products import Products
from reader.geometry import box
from reader.live.channel import LightChannel
from reader.live.code_channel import CodeChannel
from reader.live.events import Told, Tone
from reader.page import Code
from reader.speech.narration import narrate_code
from tests.rig.live import Playback
from tests.rig.pictures import noisy, sign, tilted, with_code

EAN = "5012345678900"


def code(text):
    return Code("QR Code", text, box((0, 0), 1, 1))


@pytest.mark.parametrize("degrees", [0, 40, 90])
@pytest.mark.parametrize(
    ("text", "kind"), [(EAN, "EAN13"), ("PARCEL-42", "Code128"), ("https://example.org/", "QRCode")]
)
def test_read_gives_codes_at_any_angle(auto, text, kind, degrees):
    assert [found.text for found in auto.read(tilted(with_code(text, kind, 3, (700, 700)), degrees)).codes] == [text]


def test_a_barcode_too_blurred_for_zxing_alone_is_read(auto):
    blurred = cv2.GaussianBlur(with_code(EAN, "EAN13", 3), (0, 0), 1.9)
    assert zxingcpp.read_barcodes(blurred) == []
    assert [found.text for found in auto.read(blurred).codes] == [EAN]


def test_the_beep_quickens_as_a_code_nears_and_then_it_is_said_once(auto):
    playback, random, beeps = Playback(auto, CodeChannel()), np.random.default_rng(0), []
    for scale in 1, 3:
        torn = with_code(EAN, "EAN13", scale)
        torn[:, 325 : 325 + 9 * scale] = torn[:, 325 - 20 * scale : 325 - 11 * scale]
        before = len(playback.of_kind(Tone))
        playback.hold(torn, 3, lambda picture: noisy(picture, random))
        beeps.append(len(playback.of_kind(Tone)) - before)
    playback.hold(with_code(EAN, "EAN13", 3), 3, lambda picture: noisy(picture, random))
    assert 0 < 2 * beeps[0] < beeps[1]
    assert [found.text for told in playback.of_kind(Told) for found in told.page.codes] == [EAN]


def test_the_light_tone_rises_with_the_light(auto):
    playback = Playback(auto, LightChannel())
    for level in 5, 120, 240:
        playback.hold(sign(paper=level, size=(64, 36)), 2)
    assert sorted({round(tone.height, 1) for tone in playback.of_kind(Tone)}) == [0, 0.5, 0.9]
    assert playback.hints == []


@pytest.mark.parametrize(
    ("link", "host"),
    [
        ("https://example.org/pay", "example.org"),
        ("WWW.Example.org", "www.example.org"),
        ("https://bank.example@other.example/", "other.example"),
        ("https://other.example\\@bank.example/", "other.example"),
        ("https://bаnk.example/", "xn--bnk-6cd.example"),
    ],
)
def test_a_link_is_told_by_the_host_that_it_really_leads_to(link, host):
    assert narrate_code(code(link)).startswith(f"Link to {host}. ")


def test_other_schemes_are_only_text_and_a_number_is_said_by_digits():
    assert narrate_code(code("file:///etc/hosts")) == "QR Code: file:///etc/hosts"
    assert narrate_code(code("0123")) == "Barcode 0 1 2 3"


def test_a_product_keeps_its_name_privately_in_either_form_of_its_number(tmp_path):
    path = tmp_path / "products.sqlite"
    Products(path).set_name(code("036000291452"), "Mum's pills'); --")
    assert Products(path).name_of(code("0036000291452")) == "Mum's pills'); --"
    assert path.stat().st_mode & 0o077 == 0


def test_a_damaged_file_of_names_is_reported_and_left_as_it_is(tmp_path):
    (path := tmp_path / "products.sqlite").write_text("something else entirely")
    with pytest.raises(ReaderError, match="damaged"):
        Products(path).set_name(code("1"), "Tea")
    assert path.read_text() == "something else entirely"
