import numpy as np
import pytest

from reader.detect.views import crop, merge_views, view_of
from reader.geometry import box


@pytest.mark.parametrize("seed", range(10))
def test_merged_views_still_show_every_region_large_enough_and_cost_no_more(seed):
    random = np.random.default_rng(seed)
    quads = [box(random.uniform(50, 650, 2), random.uniform(60, 200), random.uniform(15, 50)) for _ in range(30)]
    views = [view_of(quad, 1, 700, 700) for quad in quads]
    merged = merge_views(views)
    assert len(merged) < len(views)
    assert sum(view.cost for view in merged) <= sum(view.cost for view in views)
    assert all(any(whole.joined(view).cost == whole.cost for whole in merged) for view in views)


@pytest.mark.parametrize("seed", range(10))
def test_a_point_of_a_crop_maps_back_to_the_picture(seed):
    random = np.random.default_rng(seed)
    x, y = random.integers(10, 590, 2)
    image = np.zeros((600, 600), np.uint8)
    image[y - 4 : y + 4, x - 4 : x + 4] = 255
    shown = crop(image, view_of(box((x, y), 90, random.uniform(15, 70)), 1, 600, 600))
    centre = np.average(np.indices(shown.image.shape).reshape(2, -1), axis=1, weights=shown.image.ravel())[::-1]
    assert shown.to_picture(centre + 0.5) == pytest.approx([x, y], abs=1)
