"""Keeps the faster, integer copies of the networks in the user's cache folder."""

import hashlib
import platform
from contextlib import suppress
from functools import cache
from pathlib import Path

import platformdirs

RECIPE = 1  # Raise it whenever quantise.py would give another result.


def faster_copy(source: Path) -> bytes:
    """Made at first use, in a fifth of a second, so that the first reading is the same as every later one."""
    is_signed = _signed_weights_are_exact()
    identity = source.resolve(), source.stat().st_size, source.stat().st_mtime_ns, RECIPE, is_signed, _runtime_version()
    folder = platformdirs.user_cache_path("scene-reader", appauthor=False)
    path = folder / f"{source.stem}-{hashlib.sha256(repr(identity).encode()).hexdigest()[:12]}.onnx"
    with suppress(OSError):
        stored = path.read_bytes()
        if hashlib.sha256(stored[:-32]).digest() == stored[-32:]:  # Damaged weights would misread with confidence.
            return stored[:-32]

    from reader.networks.quantise import quantised

    model = quantised(source, is_signed)
    with suppress(OSError):  # Without a cache it is only made again next time.
        folder.mkdir(parents=True, exist_ok=True)
        path.write_bytes(model + hashlib.sha256(model).digest())
    return model


def _runtime_version() -> str:
    import onnxruntime

    return str(onnxruntime.__version__)


@cache
def _signed_weights_are_exact() -> bool:
    """Signed weights are the fastest, but x86 without VNNI adds their products in 16 bits, which can overflow.

    Unsigned ones give the same sums everywhere.
    """
    if platform.machine().lower() not in ("x86_64", "amd64"):
        return True
    from llvmlite import binding

    features = binding.get_host_cpu_features()
    return bool(features.get("avx512vnni") or features.get("avxvnni"))
