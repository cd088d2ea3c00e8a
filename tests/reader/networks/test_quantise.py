import numpy as np
import onnx
import onnxruntime
import pytest

from reader.networks.cache import faster_copy
from reader.networks.network import LINE_FINDER, RECOGNISER, Network, colour_planes, pretrained
from tests.rig.pictures import sign


@pytest.mark.parametrize(("name", "size"), [(RECOGNISER, (200, 48)), (LINE_FINDER, (256, 96))])
def test_the_integer_copies_give_nearly_the_originals_output(name, size):
    planes, copy = colour_planes(sign("Total 12.50", height=30, size=size)), Network(pretrained(name))
    expected = onnxruntime.InferenceSession(pretrained(name)).run(None, {"x": planes[None]})[0][0] > 0.5
    output = copy.run(planes)
    if copy.last_layer:
        scores = output @ copy.last_layer["weights"].T + copy.last_layer["biases"]
        output = scores == scores.max(axis=1, keepdims=True)
    assert ((output > 0.5) & expected).sum() > 0.85 * ((output > 0.5) | expected).sum()


@pytest.mark.parametrize("name", [RECOGNISER, LINE_FINDER])
def test_no_two_neighbouring_products_can_overflow_sixteen_bits(name):
    """That is how processors without VNNI add them."""
    tensors = onnx.load_from_string(faster_copy(pretrained(name))["model"].tobytes()).graph.initializer
    weights = [onnx.numpy_helper.to_array(t).astype(int) for t in tensors if t.data_type == onnx.TensorProto.INT8]
    assert len(weights) > 20
    assert max(np.abs(w[::2] + w[1::2]).max() for w in weights) * 255 < 2**15


def test_a_damaged_or_unwritable_cache_changes_nothing(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    good = faster_copy(pretrained(LINE_FINDER))["model"]
    [stored] = tmp_path.rglob("*.npz")
    whole = stored.read_bytes()
    for damaged in whole[:500_000] + bytes(1000) + whole[501_000:], whole[:900], b"":
        stored.write_bytes(damaged)
        assert np.array_equal(faster_copy(pretrained(LINE_FINDER))["model"], good)
    monkeypatch.setenv("XDG_CACHE_HOME", str(stored))
    assert np.array_equal(faster_copy(pretrained(LINE_FINDER))["model"], good)
