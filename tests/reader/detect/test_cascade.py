import numpy as np
import pytest

from reader.detect import cascade, features
from reader.detect.channels import CHANNELS
from reader.detect.detector import SHIPPED_MODEL, Detector
from reader.detect.pyramid import WINDOW_COLUMNS, WINDOW_ROWS, levels
from reader.geometry import QuadIndex, angle_of, box, grey, height_of
from tests.rig.pictures import CHINESE, sign, texture, tilted


def plain_score(layer, level, window):
    cells = np.diff(np.diff(level.integrals, axis=1), axis=2).astype(float)
    row, column = divmod(int(window), level.stride)
    inside = cells[:, row : row + WINDOW_ROWS, column : column + WINDOW_COLUMNS]

    def sums(blocks):
        return np.array([inside[c, top:bottom, left:right].sum() for c, top, left, bottom, right in blocks])

    contrast = sums(features.CONTRAST_BLOCKS).sum() + features.CONTRAST_FLOOR
    values = (sums(layer.blocks) * layer.weights).reshape(-1, 2).sum(axis=1) / contrast
    bins = np.clip(values - layer.origins, 0, cascade.BINS - 1).astype(int)
    return sum(table[bins[a] * cascade.BINS + bins[b]] for (a, b), table in zip(layer.pairs, layer.tables, strict=True))


def test_the_scan_passes_the_windows_that_a_plain_statement_passes():
    layers = cascade.load(SHIPPED_MODEL)[:3]
    level = next(levels(grey(sign("Exit here", height=17, size=(140, 50)))))
    expected = {}
    for window in range(level.window_count):
        if window % level.stride + WINDOW_COLUMNS < level.stride:
            running = np.cumsum([plain_score(layer, level, window) for layer in layers])
            if all(running >= [layer.threshold[0] for layer in layers]):
                expected[window] = running[-1]
    windows, scores = cascade.scan(layers, level)
    assert 10 < len(expected) < level.window_count / 2
    assert dict(zip(windows.tolist(), scores.tolist(), strict=True)) == pytest.approx(expected, abs=1e-3)


def test_the_costly_channels_are_left_to_the_later_layers():
    used = [set(layer.blocks[:, 0].tolist()) for layer in cascade.load(SHIPPED_MODEL)]
    assert max(used[0] | used[1]) < 6
    assert used[-1] == set(range(CHANNELS))


@pytest.mark.parametrize("height", [16, 23, 40, 90, 200])
@pytest.mark.parametrize("style", [{}, {"ink": 235, "paper": 40}])
def test_a_word_is_found_at_its_own_size(height, style):
    strongest = Detector().detect(sign("HOSPITAL", height=height, **style))[0].quad
    assert QuadIndex([strongest]).covers(box((640, 360), 4.6 * height, 0.7 * height), 0.9)
    assert 0.7 * height < height_of(strongest) < 1.8 * height


def test_lines_are_kept_apart_and_follow_the_tilt():
    lines = ["请勿在此处停放车辆", "消防通道保持畅通", "违者将被依法处理"]
    regions = Detector().detect(tilted(sign(*lines, height=40, font=CHINESE), 10))[:3]
    assert [np.degrees(angle_of(region.quad)) for region in regions] == pytest.approx([-10] * 3, abs=2)
    assert sorted(region.quad[:, 1].mean() for region in regions) == pytest.approx([297, 360, 423], abs=12)


def test_plain_and_blotchy_pictures_have_no_clear_text():
    assert Detector().detect(sign()) == []
    assert all(region.score < 15 for seed in range(3) for region in Detector().detect(texture(seed)))
