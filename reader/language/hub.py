"""Installs a model for CTranslate2, from Hugging Face or from a folder. It needs the `translate` extra."""

import os
import shutil
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from tqdm import tqdm

from reader.errors import TranslationError
from reader.speech.wording import phrase

WEIGHTS = "model.safetensors", "pytorch_model.bin"
COMPANIONS = ".json", ".spm", ".model", "merges.txt"  # Settings and vocabularies. No code is ever fetched or run.

Progress = Callable[[int, int], None]  # Bytes so far, and in all. It may raise, to cancel.


def install(name: str, folder: Path, try_out: Callable[[Path], object], on_progress: Progress) -> None:
    """A model that is in the folder already stays until the new one works."""
    source, work = Path(os.path.expanduser(name)), folder.with_name(".unfinished")  # noqa: PTH111 - "~x" must not raise.
    shutil.rmtree(work, ignore_errors=True)  # Left by a kill.
    try:
        work.mkdir(parents=True)
        if (source / "model.bin").exists():
            shutil.copytree(source, work / "model")
        else:
            require("ctranslate2", "transformers", "torch")
            _convert(
                source if source.is_dir() else _download(name, work / "download", on_progress), work / "model", name
            )
        try_out(work / "model")
        shutil.rmtree(folder, ignore_errors=True)
        (work / "model").rename(folder)
    except OSError as error:
        raise TranslationError(phrase("file.not_written", name=folder, cause=error.strerror)) from error
    finally:
        shutil.rmtree(work, ignore_errors=True)


def require(*libraries: str) -> None:
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    os.environ.setdefault("TRANSFORMERS_VERBOSITY", "error")
    if not all(map(find_spec, libraries)):
        raise TranslationError(phrase("translation.no_extra"))


def _download(name: str, folder: Path, on_progress: Progress) -> Path:
    import huggingface_hub.utils

    class Reporter(tqdm):
        def __init__(self, *_: Any, total: int | None = None, **__: Any) -> None:  # noqa: ANN401
            super().__init__(total=total, disable=True)

        def update(self, n: float | None = 1) -> None:
            self.n += n or 0
            on_progress(int(self.n), int(self.total or 0))

    huggingface_hub.utils.disable_progress_bars()
    try:
        files = [file for file in huggingface_hub.list_repo_files(name) if "/" not in file]
        for file in (file for file in files if file.endswith(COMPANIONS)):
            huggingface_hub.hf_hub_download(name, file, local_dir=folder)
        weights = next(file for file in WEIGHTS if file in files)
        huggingface_hub.hf_hub_download(name, weights, local_dir=folder, tqdm_class=Reporter)
    except TranslationError:
        raise
    except Exception as error:
        raise TranslationError(phrase("translation.not_fetched", name=name)) from error
    return folder


def _convert(original: Path, folder: Path, name: str) -> None:
    from ctranslate2.converters import TransformersConverter
    from transformers import AutoProcessor, logging

    logging.disable_progress_bar()
    try:
        TransformersConverter(str(original)).convert(str(folder), quantization="int8")
        AutoProcessor.from_pretrained(original, local_files_only=True).save_pretrained(folder)
    except Exception as error:
        raise TranslationError(phrase("translation.bad_model", name=name)) from error
