import numpy as np
import pytest

from reader import geometry


@pytest.mark.parametrize("seed", range(20))
def test_a_box_gives_back_its_size_and_angle(seed):
    random = np.random.default_rng(seed)
    width, height, angle = random.uniform(50, 300), random.uniform(5, 40), random.uniform(-0.7, 0.7)
    quad = geometry.box(random.uniform(0, 500, 2), width, height, angle)
    measured = geometry.width_of(quad), geometry.height_of(quad), geometry.angle_of(quad)
    assert measured == pytest.approx((width, height, angle), abs=1e-3)
    assert geometry.tightest(random.permutation(quad)) == pytest.approx(quad, abs=0.05)
    assert geometry.enclosing(quad, angle) == pytest.approx(quad, abs=0.01)


def test_the_share_covered_is_of_the_first_quad():
    small, large = geometry.box((10, 0), 20, 10), geometry.box((60, 0), 100, 40)
    assert geometry.share_covered(small, large) == pytest.approx(0.5)
    assert geometry.share_covered(large, small) == pytest.approx(0.025)


def test_the_index_finds_what_a_full_search_finds():
    random = np.random.default_rng(0)
    quads = [geometry.box(random.uniform(0, 300, 2), 60, 15, random.uniform(-1, 1)) for _ in range(60)]
    index = geometry.QuadIndex(quads[:30])
    expected = [sum(geometry.share_covered(quad, other) for other in quads[:30]) > 0.2 for quad in quads[30:]]
    assert [index.covers(quad, 0.2) for quad in quads[30:]] == expected
    assert 0 < sum(expected) < 30


def test_rectifying_an_upright_quad_crops_it_exactly():
    image = np.random.default_rng(0).integers(0, 256, (40, 60), np.uint8)
    assert np.array_equal(geometry.rectify(image, geometry.box((25, 20), 30, 10), 30, 10), image[15:25, 10:40])


def test_shrinking_averages_fine_stripes_away():
    stripes = np.tile(np.uint8([0, 255]), (400, 200))
    assert geometry.resized(stripes, 70, 70).std() < 2
