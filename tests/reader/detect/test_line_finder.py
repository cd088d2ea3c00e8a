import numpy as np
import pytest

from reader import Tap
from reader.detect.mending import mended
from reader.detect.sightings import Sighting, distinct
from reader.geometry import Region, box, height_of, straight_line, width_of
from reader.layout.turn import UPRIGHT
from reader.look import Look
from reader.recognize.reading import Reading
from tests.rig.pictures import lettered, sign, tilted

ROWS = [
    ("Bread", "4", "1.20"),
    ("Milk", "3", "0.95"),
    ("Apples", "7", "2.10"),
    ("Cheese", "5", "4.75"),
    ("Butter", "9", "2.05"),
]


def test_a_strip_of_large_print_is_read_whole_though_the_cascade_saw_only_a_part(auto):
    strip = lettered([("Platform", 130, 55, 44), ("Departures", 940, 55, 44)], (1100, 110))
    assert auto.read_text(strip, [Region(box((130, 55), 190, 44), 20.0)]).text.split() == ["Platform", "Departures"]


@pytest.mark.parametrize("pitch", [26, 30, 34])
def test_a_short_list_that_looks_like_one_line_from_afar_is_read_by_rows(auto, pitch):
    placed = [
        (text, x, 200 + pitch * y, 28)
        for y, row in enumerate(ROWS)
        for text, x in zip(row, (400, 620, 800), strict=True)
    ]
    assert auto.read(lettered(placed)).text.splitlines() == [" ".join(row) for row in ROWS]


@pytest.mark.parametrize("pitch", [34, 40])
def test_a_column_of_figures_is_not_one_number(auto, pitch):
    columns = {400: "62718", 520: "43359"}
    table = lettered([(figure, x, 200 + pitch * y, 32) for x in columns for y, figure in enumerate(columns[x])])
    assert auto.read(table).text.splitlines() == ["6 4", "2 3", "7 3", "1 5", "8 9"]
    assert auto.read_at(table, Tap((520, 200 + pitch))).text == "3"


@pytest.mark.parametrize("seed", range(8))
def test_every_figure_of_a_dose_table_is_said_in_its_row(auto, seed):
    random = np.random.default_rng(seed)
    rows = list(zip(("Morning", "Noon", "Evening", "Night"), random.choice(list("00012"), 4), strict=True))
    size, pitch = int(random.uniform(20, 44)), random.uniform(1.2, 1.7)
    placed = [
        (text, x, 200 + pitch * size * y, size)
        for y, row in enumerate(rows)
        for text, x in zip(row, (300, 620), strict=True)
    ]
    assert auto.read(tilted(lettered(placed), random.normal(0, 2))).text.splitlines() == [" ".join(row) for row in rows]


def test_a_dotted_zero_in_a_column_is_a_zero_or_is_said_to_be_unread(auto):
    rows = [("Morning", "2"), ("Noon", "0"), ("Evening", "0"), ("Night", "1")]
    placed = [
        (text, x, 200 + 50 * y, 34) for y, row in enumerate(rows) for text, x in zip(row, (300, 620), strict=True)
    ]
    page = auto.read(lettered(placed, font="DejaVuSansMono.ttf"))
    assert {line.text for line in page.lines if len(line.text) == 1} == {"0", "1", "2"}
    assert len(page.lines) == len(placed) or page.notices


def test_a_line_is_not_lengthened_into_the_next_column():
    lines = [straight_line(box((100, 50), 160, 28)), straight_line(box((300, 62), 160, 28))]
    assert [width_of(line.quad) for line in mended(lines, [Region(box((190, 50), 380, 25), 500)])] == [160, 160]


def test_a_block_is_not_said_early_as_a_word():
    placed = [
        (text, x, 200 + 34 * y, 28) for y, row in enumerate(ROWS) for text, x in zip(row, (400, 620, 800), strict=True)
    ]
    lines = [straight_line(box((x, y), 20 * len(text) + 16, 36)) for text, x, y, _ in placed]

    class Misreader:
        convincing, batch = 0.9, 1

        def read(self, image, quads, effort):
            return [Reading("EIB" if height_of(quad) > 100 else "Bread", 1, True) for quad in quads]

    look = Look(lettered(placed), UPRIGHT, [], [*lines, straight_line(box((600, 251), 560, 300))], Misreader(), False)
    assert {line.text for page in [*look.beginnings(), look.page()] for line in page.lines} == {"Bread"}


def test_a_large_price_is_kept_with_the_small_print_beside_it(auto):
    label = lettered([("£12", 500, 300, 260), ("per kilo", 830, 270, 24), ("each pack", 830, 330, 24)])
    assert "£12" in auto.read(label).text


def test_stacked_letters_and_a_sideways_number_stay_whole(auto):
    assert auto.read(lettered([(letter, 400, 150 + 70 * y, 64) for y, letter in enumerate("HOTEL")])).text == "HOTEL"
    [line] = auto.read(np.rot90(sign("1250")).copy()).lines
    assert (line.text, line.sure) == ("1250", True)


def test_the_foot_of_a_line_at_a_views_edge_is_not_a_line():
    whole, foot = box((490, 270), 215, 93), box((510, 286), 124, 21)
    sightings = [Sighting(quad, straight_line(quad).spine, True, False, quad is foot) for quad in (foot, whole)]
    assert [line.quad is whole for line in distinct(sightings)] == [True]


@pytest.mark.parametrize(
    ("found", "score", "widths"), [(40, 200, [130]), (40, 20, [40]), (130, 200, [130]), (0, 200, [145])]
)
def test_a_line_that_the_network_cut_short_or_missed_is_taken_from_a_certain_region(found, score, widths):
    lines = [straight_line(box((35 + found / 2, 50), found, 28))] if found else []
    result = mended(lines, [Region(box((100, 50), 160, 25), score)])
    assert [width_of(line.quad) for line in result] == pytest.approx(widths, abs=1)
