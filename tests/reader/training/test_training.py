import numpy as np
import pytest

from reader.detect import cascade
from reader.detect.channels import BASIC_CHANNELS, CHANNELS
from reader.detect.detector import Detector
from reader.geometry import QuadIndex, box, grey
from reader.training import boosting, detector
from reader.training.labels import BACKGROUND, NEITHER, TEXT, label_windows
from reader.training.scenes import Scene, quads
from reader.training.synthetic import synthetic_scene
from tests.rig.pictures import sign, texture


def test_only_a_window_on_a_line_of_its_own_size_is_text():
    text = quads([box((100, 50), 120, 13), box((100, 200), 300, 60)])
    centres = np.array([[100, 51], [100, 54], [100, 62], [165, 50], [100, 200], [400, 50], [400, 300]], float)
    labels = label_windows(centres, text, quads([box((400, 50), 40, 20)]))
    assert labels.tolist() == [TEXT, NEITHER, BACKGROUND, NEITHER, BACKGROUND, NEITHER, BACKGROUND]


def test_boosting_learns_what_only_a_pair_of_features_shows_within_its_budget():
    random = np.random.default_rng(0)
    bins = random.integers(0, cascade.BINS, (6, 4000), np.uint8)
    is_text, scores = (bins[1] < 4) != (bins[4] < 4), np.zeros(4000, np.float32)
    tables = list(boosting.boost(random, bins, is_text, scores, rounds=12, feature_budget=6))
    assert {1, 4} in [set(table.pair) for table in tables]
    assert np.mean((scores > 0) == is_text) > 0.99


def test_where_features_tell_nothing_boosting_leans_towards_text():
    random = np.random.default_rng(0)
    scores = np.zeros(4000, np.float32)
    list(boosting.boost(random, np.zeros((3, 4000), np.uint8), np.arange(4000) < 2000, scores, 30, 3))
    assert scores == pytest.approx(np.log(boosting.MISS_COST) / 2, abs=0.03)


def test_a_small_training_run_is_repeatable_and_finds_text(monkeypatch, tmp_path):
    monkeypatch.setattr(detector, "CANDIDATES", 200)
    monkeypatch.setattr(detector, "EXAMPLES_PER_CLASS", 6000)
    plan = [detector.LayerPlan(BASIC_CHANNELS, 10, 10, 0.97), detector.LayerPlan(CHANNELS, 40, 60, 0.8)]

    def trained():
        photos = [Scene(grey(texture(0)), quads([]), quads([]))]
        scenes = [synthetic_scene(random, photos) for random in np.random.default_rng(1).spawn(60)]
        return list(detector.train(scenes, 1, plan))[-1]

    layers = trained()
    assert np.array_equal(layers[-1].tables, trained()[-1].tables)
    cascade.save(layers, tmp_path / "model.npz")
    regions = Detector(tmp_path / "model.npz").detect(sign("Information desk", height=40))
    assert QuadIndex([regions[0].quad]).covers(box((640, 360), 250, 20), 0.9)
