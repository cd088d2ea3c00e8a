"""Keeps the faster, integer copies of the networks in the user's cache folder."""

import hashlib
import zipfile
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

import numpy as np
import platformdirs
from numpy.typing import NDArray

RECIPE = 2  # Raise it whenever quantise.py would give another result.


def faster_copy(source: Path) -> dict[str, NDArray]:
    """Made at first use, in a fifth of a second, so that the first reading is the same as every later one."""
    identity = source.resolve(), source.stat().st_size, source.stat().st_mtime_ns, RECIPE, version("onnxruntime")
    folder = platformdirs.user_cache_path("scene-reader", appauthor=False)
    path = folder / f"{source.stem}-{hashlib.sha256(repr(identity).encode()).hexdigest()[:12]}.npz"
    # The archive's checksums matter: damaged weights would misread with confidence.
    with suppress(OSError, ValueError, EOFError, zipfile.BadZipFile), path.open("rb") as file:
        return dict(np.load(file))

    from reader.networks.quantise import quantised

    parts = quantised(source)
    with suppress(OSError):  # Without a cache it is only made again next time.
        folder.mkdir(parents=True, exist_ok=True)
        np.savez(path, allow_pickle=False, **parts)
    return parts
