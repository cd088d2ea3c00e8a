import numpy as np
import pytest

from reader.geometry import axes, box, straight_line
from reader.layout.flatten import flatten
from reader.layout.order import rows_in_order


def line(left, top, width, height=20):
    return box((left + width / 2, top + height / 2), width, height)


def in_order(rows, seed, **options):
    """Whether the rows come back as given, after shuffling and tilting."""
    random = np.random.default_rng(seed)
    quads = [quad @ axes(np.random.default_rng(seed).uniform(-0.4, 0.4)) for row in rows for quad in row]
    shuffle = random.permutation(len(quads))
    found = [
        [int(shuffle[i]) for i in row]
        for row in rows_in_order(flatten(None, [straight_line(quads[i]) for i in shuffle]).places, **options)
    ]
    numbers = iter(range(len(quads)))
    return found == [[next(numbers) for _ in row] for row in rows]


@pytest.mark.parametrize("seed", range(8))
def test_columns_of_prose_are_read_one_after_another_between_a_heading_and_a_footer(seed):
    columns = [[line(left, 60 + 26 * row, 280)] for left in (0, 320, 640) for row in range(8)]
    assert in_order([[line(100, 0, 700, 36)], *columns, [line(0, 300, 920)]], seed)


@pytest.mark.parametrize("seed", range(8))
def test_a_table_is_read_by_rows(seed):
    assert in_order(
        [[line(0, 26 * row, 260), line(400, 26 * row + 2, 30), line(500, 26 * row, 70)] for row in range(9)], seed
    )


@pytest.mark.parametrize("seed", range(8))
def test_a_sidebar_is_read_after_the_text_that_it_stands_beside(seed):
    text = [[line(0, 26 * row, 560)] for row in range(14)]
    assert in_order([*text, *([line(620, 90 + 24 * row, 220)] for row in range(6))], seed)


def test_right_to_left_starts_on_the_right():
    assert in_order([[line(500, 0, 100), line(0, 0, 100)]], 0, right_to_left=True)
