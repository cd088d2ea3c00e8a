"""Checks that a translation has kept its numbers and their units."""

import re
import unicodedata
from collections import Counter

from reader.language.numerals import with_figures

# Each unit, by its symbol and by the beginnings of its names in the commonest languages.
UNITS = {
    "mg": "mg|milligra|miligra|毫克|миллиграм|мг",
    "µg": "μg|mcg|microgra|mikrogra|微克",
    "kg": "kg|kilogra|kilos?\\b|公斤|千克|кг",
    "g": "g\\b|gram|克|г\\b|грам",
    "ml": "ml|millilit|mililit|毫升|мл",
    "l": "l\\b|lit[er]|升",
    "mm": "mm|millim|milím|毫米",
    "cm": "cm|[cz]ent[ií]m|厘米",
    "km": "km|kil[oó]m|公里|千米",
    "oz": "oz|ounce|once|unze|onza|盎司",
    "lb": "lbs?\\b|磅",
    "min": "min|分钟",
    "h": "h\\b|hours?|heure|stunde|hora|个?小时",
    "days": "days?|jour|tag|d[ií]a|天",
    "weeks": "week|semaine|woche|semana|周|个?星期",
    "months": "month|mois|monat|mes(?:es)?\\b|个月",
    "times": "times|fois|mal\\b|veces|次",
    "tablets": "tablet|comprim|pill|片|粒",
    "%": "%|per ?cent|pour ?cent|prozent|por ciento",
    "°C": "° ?c|\\w+ celsius|摄氏",
    "°F": "° ?f|\\w+ fahrenheit|华氏",
    "$": "\\$|dollar|dólar|美元|usd",
    "€": "€|euro|欧元|eur\\b",
    "£": "£|英镑|gbp",
    "¥": "¥|yuan|yen|元|rmb",
}
NUMBER_WORDS = {
    "en": "two three four five six seven eight nine ten",
    "fr": "deux trois quatre cinq six sept huit neuf dix",
    "de": "zwei drei vier fünf sechs sieben acht neun zehn",
    "es": "dos tres cuatro cinco seis siete ocho nueve diez",
}
_QUANTITY = re.compile(r"(?P<before>[$€£¥] ?)?(?P<sign>(?<![\w.])[-−] ?)?(?P<number>\d+(?:[.,:/]\d+| \d{3}\b)*) ?")
_PER = re.compile(r"\S* ?(?:/|per |par |pro |por )(?=kg|kilo|m?l\b)", re.IGNORECASE)

Quantity = tuple[str, str]  # Its figures, and its unit if that is known.


def lost_quantities(original: str, source: str, translation: str, target: str) -> list[str] | None:
    """The original's numbers with their units, if the translation's differ."""
    ours, theirs = _quantities(original, source), _quantities(translation, target)
    # Languages order them differently. Without units to go by, the order is all that ties each to its meaning.
    bare = [[number for number, unit in each if not unit] for each in (ours, theirs)]
    is_kept = Counter(ours) == Counter(theirs) and bare[0] == bare[1]
    return None if is_kept else [f"{number} {unit}".strip() for number, unit in ours]


def _quantities(text: str, language: str) -> list[Quantity]:
    text = with_figures(unicodedata.normalize("NFKC", text))
    for value, word in enumerate(NUMBER_WORDS.get(language, "").split(), 2):
        text = re.sub(rf"(?i)(?<!-)\b{word}\b(?!-)", str(value), text)
    found = []
    for match in _QUANTITY.finditer(text):
        place = match["before"] or text[match.end() : match.end() + 30]
        unit = _unit_at(place)
        if per := unit and _PER.match(place):
            unit += "/" + _unit_at(place[per.end() :])
        # Languages differ in their marks. Three figures after a mark are left exactly as written: 1,500 may be 1.5.
        found.append(("-" * bool(match["sign"]) + re.sub(r",(?=\d\d?$|\d{4,}$)", ".", match["number"]), unit))
    return found


def _unit_at(text: str) -> str:
    return next((unit for unit, names in UNITS.items() if re.match(names, text, re.IGNORECASE)), "")
