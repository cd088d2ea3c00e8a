"""Which language each stretch of a sentence is in, so that the voice can follow it."""

import threading
import unicodedata
from typing import Any

# The languages written in each script. The user's own choice wins; otherwise the first is taken.
SCRIPTS = {
    "CJK": "zh zh-Hant ja", "HIRAGANA": "ja", "KATAKANA": "ja", "HANGUL": "ko", "CYRILLIC": "ru uk bg be kk mk mn sr",
    "GREEK": "el", "ARABIC": "ar fa ur", "HEBREW": "he", "DEVANAGARI": "hi mr ne", "BENGALI": "bn", "GUJARATI": "gu",
    "GURMUKHI": "pa", "KANNADA": "kn", "MALAYALAM": "ml", "SINHALA": "si", "TAMIL": "ta", "TELUGU": "te", "THAI": "th",
    "LAO": "lo", "KHMER": "km", "MYANMAR": "my", "ETHIOPIC": "am", "ARMENIAN": "hy", "GEORGIAN": "ka",
}  # fmt: skip
NOT_LATIN = {language for languages in SCRIPTS.values() for language in languages.split()}

# Names and short signs are often mistaken, and a wrong voice is harder to follow than an accent.
FEWEST_WORDS = 5
LEAST_PROBABILITY = 0.95


def language_runs(text: str, chosen: str, latin: str) -> list[tuple[str, str]]:
    """(text, language) for each stretch in one script. Digits and marks stay with the letters before them."""
    scripts = [unicodedata.name(c, "").split(" ")[0] if c.isalpha() and c not in "µμΩ" else None for c in text]
    if {"HIRAGANA", "KATAKANA"} & set(scripts):
        chosen = "ja"
    runs: list[tuple[str, str]] = []
    start, current = 0, None
    for at, script in enumerate(scripts):
        if script is None or script.startswith("KATAKANA-"):
            continue
        options = SCRIPTS.get(script, latin).split()
        language = chosen if chosen in options else options[0]
        if current and language != current:
            runs.append((text[start:at], current))
            start = at
        current = language
    return [*runs, (text[start:], current or (chosen if chosen in NOT_LATIN else latin))]


class LatinGuesser:
    """Tells apart the languages that share the Latin script. Its model loads in the background."""

    def __init__(self, delay: float = 0) -> None:
        self._identifier: Any = None
        self.loader = threading.Timer(delay, self._load)
        self.loader.daemon = True
        self.loader.start()

    def guess(self, context: str, chosen: str) -> str:
        if self._identifier and sum(word.isalpha() for word in context.split()) >= FEWEST_WORDS:
            language, probability = self._identifier.classify(context[:2000].lower())
            if probability >= LEAST_PROBABILITY and language not in NOT_LATIN:
                return str(language)
        return "en" if chosen in NOT_LATIN else chosen

    def _load(self) -> None:
        from py3langid import langid

        self._identifier = langid.LanguageIdentifier.from_model_file(langid.MODEL_FILE, norm_probs=True)
