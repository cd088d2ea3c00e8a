"""Translates whole sentences on this machine, with a model under CTranslate2. It needs the `translate` extra."""

import os
import shutil
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import babel
from tqdm import tqdm

from reader.cores import usable_cores
from reader.errors import TranslationError
from reader.speech.units import sentences
from reader.speech.wording import phrase
from reader.storage import data_folder

# OPUS-MT has a model of about 80 MB, once converted, for each of a thousand pairs, under open licences.
DEFAULT = "Helsinki-NLP/opus-mt-{source}-{target}"
WEIGHTS = "model.safetensors", "pytorch_model.bin"
COMPANIONS = ".json", ".spm", ".model"  # Settings and vocabularies. No code is ever fetched or run.
MOST_TOKENS = 400

Progress = Callable[[int, int], None]  # Bytes so far, and in all. It may raise, to cancel.


class SentenceModel:
    def __init__(self, folder: Path) -> None:
        _require("ctranslate2", "transformers")
        import ctranslate2
        from transformers import AutoTokenizer

        try:
            self._model = ctranslate2.Translator(str(folder), intra_threads=usable_cores())
            self._tokenizer = AutoTokenizer.from_pretrained(folder, local_files_only=True)
        except Exception as error:  # Neither library's errors share a narrower base.
            raise TranslationError(phrase("translation.bad_model", name=folder)) from error

    def translate(self, text: str, source: str, target: str) -> str:
        names = babel.Locale("en").languages
        # T5 does many things, and has to be told which.
        task = f"translate {names[source]} to {names[target]}: " if "T5" in type(self._tokenizer).__name__ else ""
        batch = [self._tokenizer.encode(task + text[start:end]) for start, end in sentences(text)]
        if max(map(len, batch), default=0) > MOST_TOKENS:
            raise TranslationError(phrase("translation.long_sentence"))
        tokens = [self._tokenizer.convert_ids_to_tokens(numbers) for numbers in batch]
        results = self._model.translate_batch(tokens, max_batch_size=8, max_decoding_length=2 * MOST_TOKENS)
        numbers = (self._tokenizer.convert_tokens_to_ids(result.hypotheses[0]) for result in results)
        return " ".join(self._tokenizer.decode(some, skip_special_tokens=True) for some in numbers)


def model_folder(source: str, target: str) -> Path:
    return data_folder() / "translation" / f"{source}-{target}"


def installed_pairs() -> list[str]:
    return sorted(weights.parent.name for weights in (data_folder() / "translation").glob("*/model.bin"))


def install_model(name: str, source: str, target: str, on_progress: Progress) -> None:
    """From a folder, or else from Hugging Face. A model that is installed already stays until the new one works."""
    folder = model_folder(source, target)
    work = folder.with_name(".unfinished")  # Always the same, so that a kill leaves only one behind.
    shutil.rmtree(work, ignore_errors=True)
    try:
        work.mkdir(parents=True)
        if (Path(name) / "model.bin").exists():
            shutil.copytree(name, work / "model")
        else:
            _require("ctranslate2", "transformers", "torch")
            _convert(
                Path(name) if Path(name).is_dir() else _download(name, work / "download", on_progress), work / "model"
            )
        SentenceModel(work / "model").translate("1", source, target)
        shutil.rmtree(folder, ignore_errors=True)
        (work / "model").rename(folder)
    except OSError as error:
        raise TranslationError(phrase("file.not_written", name=folder, cause=error.strerror)) from error
    finally:
        shutil.rmtree(work, ignore_errors=True)


def _download(name: str, folder: Path, on_progress: Progress) -> Path:
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    import huggingface_hub

    huggingface_hub.utils.disable_progress_bars()

    class Reporter(tqdm):
        def __init__(self, *_: Any, total: int | None = None, **__: Any) -> None:  # noqa: ANN401
            super().__init__(total=total, disable=True)

        def update(self, n: float | None = 1) -> None:
            self.n += n or 0
            on_progress(int(self.n), int(self.total or 0))

    try:
        files = [file for file in huggingface_hub.list_repo_files(name) if "/" not in file]
        for file in (file for file in files if file.endswith(COMPANIONS)):
            huggingface_hub.hf_hub_download(name, file, local_dir=folder)
        huggingface_hub.hf_hub_download(
            name, next(w for w in WEIGHTS if w in files), local_dir=folder, tqdm_class=Reporter
        )
    except TranslationError:
        raise
    except Exception as error:
        raise TranslationError(phrase("translation.not_fetched", name=name)) from error
    return folder


def _convert(original: Path, folder: Path) -> None:
    from ctranslate2.converters import TransformersConverter
    from transformers import AutoTokenizer, logging

    logging.disable_progress_bar()
    try:
        TransformersConverter(str(original)).convert(str(folder), quantization="int8")
        AutoTokenizer.from_pretrained(original, local_files_only=True).save_pretrained(folder)
    except Exception as error:
        raise TranslationError(phrase("translation.bad_model", name=original.name)) from error


def _require(*libraries: str) -> None:
    if not all(map(find_spec, libraries)):
        raise TranslationError(phrase("translation.no_extra"))
