"""Translates whole sentences on this machine, with a model under CTranslate2. It needs the `translate` extra."""

from pathlib import Path

import babel

from reader.cores import usable_cores
from reader.errors import TranslationError
from reader.language.hub import Progress, install, require
from reader.speech.units import sentences
from reader.speech.wording import phrase
from reader.storage import data_folder

# OPUS-MT has a model of about 80 MB, once converted, for each of a thousand pairs, under open licences.
DEFAULT = "Helsinki-NLP/opus-mt-{source}-{target}"
MOST_TOKENS = 400


class SentenceModel:
    def __init__(self, folder: Path) -> None:
        require("ctranslate2", "transformers")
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
    """From a folder, or else from Hugging Face."""
    install(
        name, model_folder(source, target), lambda new: SentenceModel(new).translate("1", source, target), on_progress
    )
