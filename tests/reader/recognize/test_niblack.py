import cv2
import numpy as np
import pytest

from reader.geometry import grey
from reader.recognize.niblack import K, both_polarities, letter_like, niblack
from tests.rig.pictures import sign


@pytest.mark.parametrize("seed", range(3))
def test_each_pixel_is_judged_by_the_smallest_window_with_enough_deviation(seed):
    random = np.random.default_rng(seed)
    image = (100 + random.normal(size=(14, 40)) * np.linspace(0, 30, 40)).astype(np.uint8)
    radii, least = np.array([1, 3, 6]), 11.3
    expected = np.zeros(image.shape, int)
    for (y, x), pixel in np.ndenumerate(image):
        windows = (image[max(y - r, 0) : y + r + 1, max(x - r, 0) : x + r + 1] for r in radii)
        window = next((window for window in windows if window.std() > least), None)
        if window is not None and abs(pixel - window.mean()) > K * window.std():
            expected[y, x] = np.sign(pixel - window.mean())
    assert np.array_equal(niblack(image, *cv2.integral2(image, sdepth=cv2.CV_64F), radii, least), expected)


def test_every_letter_survives_a_shadow_that_defeats_one_threshold():
    line = (grey(sign("SHADOW", height=40, size=(240, 60), ink=90)) * np.linspace(0.3, 1, 240)).astype(np.uint8)
    assert line[:, :20].max() < line[:, -70:].min() + 15
    dark, _ = both_polarities(line, 30, 18)
    assert letter_like(dark, 30).sum() == 6
