import os
import re
import subprocess
import sys

import cv2
import numpy as np
import pytest

import resources
from reader import Reader, ReaderError, Region
from tests.rig.pictures import CHINESE, lettered, shifted, sign, texture, tilted


@pytest.fixture(params=["auto", "classic"])
def reader(request):
    return request.getfixturevalue(request.param)


def test_the_sample_is_read(reader):
    assert reader.read(resources.SAMPLE).text == "Town Library\nOpen every day\nfrom 9:30 to 18:00"


@pytest.mark.parametrize("height", [20, 45, 150])
@pytest.mark.parametrize(("ink", "paper"), [(20, 230), (240, 50)])
def test_any_size_and_either_polarity_is_read(reader, height, ink, paper):
    assert (
        reader.read(sign("Platform 12", "Way out", height=height, ink=ink, paper=paper)).text == "Platform 12\nWay out"
    )


@pytest.mark.parametrize("degrees", [-18, 12])
def test_tilted_lines_are_read_in_order(reader, degrees):
    assert reader.read(tilted(sign("Please keep", "this door closed"), degrees)).text == "Please keep\nthis door closed"


def test_a_line_in_perspective_is_read(reader):
    corners = np.float32([[0, 0], [1280, 0], [1280, 720], [0, 720]])
    matrix = cv2.getPerspectiveTransform(corners, np.float32([[100, 0], [1100, 160], [1100, 600], [100, 720]]))
    seen = cv2.warpPerspective(sign("Waiting room"), matrix, (1280, 720), borderMode=cv2.BORDER_REPLICATE)
    assert reader.read(seen).text == "Waiting room"


@pytest.mark.parametrize("seed", range(3))
def test_nothing_is_invented(reader, seed):
    assert reader.read(texture(seed)).lines == ()


@pytest.mark.parametrize("shape", [(1, 1), (3, 900), (900, 3), (12, 12)])
def test_a_tiny_picture_has_no_text(reader, shape):
    assert reader.read(np.zeros(shape, np.uint8)).lines == ()


def test_a_price_stays_with_its_item(auto):
    menu = [("Soup", 200, 200, 40), ("4.50", 900, 200, 40), ("Bread", 200, 280, 40), ("1.20", 900, 280, 40)]
    assert auto.read(lettered(menu)).text == "Soup 4.50\nBread 1.20"


def test_a_line_that_leaves_the_picture_is_marked_with_its_side(auto):
    picture = sign("Take 15 mg")
    assert [line.cut_sides for line in auto.read(picture).lines] == [()]
    assert [line.cut_sides for line in auto.read(shifted(picture, -662)).lines] == [("left",)]


def test_a_long_line_is_whole_even_if_the_cascade_saw_only_a_piece(auto):
    picture = sign("Total to pay before the end of March 1234567.89", height=17)
    [line] = auto.read(picture).lines
    piece = line.quad.copy()
    piece[[0, 3], 0] = line.quad[1, 0] - 40
    assert (
        auto.read_text(picture, [Region(piece, 20)]).text
        == line.text
        == "Total to pay before the end of March 1234567.89"
    )


def test_chinese_needs_no_setting(auto):
    assert auto.read(sign("每日三次", "饭后服用", font=CHINESE)).text == "每日三次\n饭后服用"


@pytest.mark.parametrize("engine", ["auto", "classic"])
@pytest.mark.parametrize(
    ("language", "text"),
    [("ru", "Аптека работает ежедневно"), ("rus", "Выход в город"), ("ar", "مكتبة المدينة العامة")],
)
def test_other_scripts_are_read_in_logical_order(engine, language, text):
    assert Reader(engine, language).read(sign(text)).text == text


def test_pieces_of_an_arabic_row_go_from_right_to_left():
    assert (
        Reader(lang="ar").read(lettered([("المدينة", 300, 300, 64), ("مكتبة", 950, 300, 64)])).text == "مكتبة المدينة"
    )


def test_a_language_that_is_not_installed_says_how_to_install_it():
    with pytest.raises(ReaderError, match=r"Lao is not installed.*tesseract-ocr-lao"):
        Reader(lang="lo")


def test_an_unknown_language_and_a_missing_model_are_named(tmp_path):
    with pytest.raises(ReaderError, match="klingon is not a language"):
        Reader(lang="klingon")
    with pytest.raises(ReaderError, match=f"{tmp_path}.*missing or damaged"):
        Reader(models=tmp_path)


def test_an_array_of_the_wrong_kind_is_refused(auto):
    with pytest.raises(ValueError, match="uint8"):
        auto.read(np.zeros((50, 50, 3)))


def test_the_neural_runtime_keeps_no_telemetry(tmp_path):
    environment = {name: value for name, value in os.environ.items() if name != "ORT_DISABLE_TELEMETRY"}
    environment |= dict.fromkeys(["HOME", "TMPDIR", "XDG_CACHE_HOME"], str(tmp_path))
    program = "from reader.detect.line_network import LineNetwork; LineNetwork()"
    subprocess.run([sys.executable, "-c", program], env=environment, check=True)
    assert [path for path in tmp_path.rglob("*") if "scene-reader" not in str(path.relative_to(tmp_path))] == []


@pytest.mark.parametrize(("text", "hidden"), [("1 500 mg", 1), ("Do not take 2", 6)])
def test_a_number_that_may_have_lost_a_whole_word_at_the_edge_is_marked(auto, text, hidden):
    picture = lettered([(text, -29 * hidden, 200, 48)], (640, 400), font="DejaVuSansMono.ttf", anchor="lm")
    assert [line.cut_sides for line in auto.read(picture).lines] == [("left",)]


def test_raised_cents_are_not_hundreds(auto):
    tag = np.minimum(lettered([("$4", 640, 300, 120)], anchor="rt"), lettered([("99", 645, 308, 64)], anchor="lt"))
    assert [(line.text, line.sure) for line in auto.read(tag).lines] == [("$4.99", False)]
    assert [(line.text, line.sure) for line in auto.read(sign("$499")).lines] == [("$499", True)]


def test_a_lone_number_that_is_another_upside_down_is_unsure(auto):
    assert [[line.sure for line in auto.read(sign(text)).lines] for text in ("66", "Room 66", "67")] == [
        [False],
        [True],
        [True],
    ]


def test_dots_that_lead_to_a_price_are_not_its_decimal_point(auto):
    menu = lettered(
        [
            (f"{dish}{'.' * 40}"[:34] + price, 100, y, 34)
            for dish, price, y in [("Soup", "12", 200), ("Pie", "15", 260)]
        ],
        anchor="lm",
    )
    assert [re.findall(r"\.?\d+", row) for row in auto.read(menu).text.splitlines()] == [["12"], ["15"]]
    assert auto.read(lettered([("Dose", 200, 200, 40), (".25", 700, 200, 40)])).text == "Dose .25"


@pytest.mark.parametrize(
    ("shape", "other", "is_read"),
    [("田", "Hotel", False), ("田", "农业银行", True), ("女", "Hotel", True), ("三", "楼", True)],
)
def test_a_lone_character_that_looks_like_a_window_needs_other_chinese_beside_it(auto, shape, other, is_read):
    picture = lettered([(shape, 300, 200, 70), (other, 800, 450, 70)], font=CHINESE)
    assert (shape in auto.read(picture).text) == is_read
