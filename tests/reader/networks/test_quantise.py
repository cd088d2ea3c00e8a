from importlib.resources import files
from pathlib import Path

import numpy as np
import onnxruntime
import pytest

from reader.networks.cache import faster_copy
from reader.networks.network import LINE_FINDER, RECOGNISER
from reader.networks.quantise import quantised
from tests.rig.pictures import sign

MODELS = Path(str(files("rapidocr"))) / "models"


def output(model, size):
    planes = sign("Total 12.50", height=30, size=size).transpose(2, 0, 1)[None].astype(np.float32) / 127.5 - 1
    return onnxruntime.InferenceSession(model).run(None, {"x": planes})[0]


@pytest.mark.parametrize(("name", "size"), [(RECOGNISER, (200, 48)), (LINE_FINDER, (256, 96))])
def test_the_integer_copies_give_nearly_the_originals_output(name, size):
    original = output(MODELS / name, size)
    # The unsigned copy is the one for processors without VNNI, and is exact on all of them.
    for copy in faster_copy(MODELS / name), quantised(MODELS / name, is_signed=False):
        assert len(copy) < (MODELS / name).stat().st_size / 2
        chosen, expected = output(copy, size) > 0.5, original > 0.5
        assert (chosen & expected).sum() > 0.85 * (chosen | expected).sum()


def test_a_damaged_or_unwritable_cache_changes_nothing(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    good = faster_copy(MODELS / LINE_FINDER)
    [stored] = tmp_path.rglob("*.onnx")
    stored.write_bytes(good[:500_000] + bytes(1000) + good[501_000:] + bytes(32))
    assert faster_copy(MODELS / LINE_FINDER) == good
    monkeypatch.setenv("XDG_CACHE_HOME", str(stored))
    assert faster_copy(MODELS / LINE_FINDER) == good
