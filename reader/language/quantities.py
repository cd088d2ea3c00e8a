"""Checks that a translation has kept its numbers and their units."""

import re
import unicodedata
from collections import Counter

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
    "%": "%|per ?cent|pour ?cent|prozent|por ciento",
    "°C": "° ?c|\\w+ celsius|摄氏",
    "°F": "° ?f|\\w+ fahrenheit|华氏",
    "$": "\\$|dollar|dólar|美元|usd",
    "€": "€|euro|欧元|eur\\b",
    "£": "£|英镑|gbp",
    "¥": "¥|yuan|yen|元|rmb",
}
_QUANTITY = re.compile(r"(?P<before>[$€£¥] ?)?(?P<sign>(?<![\w.])[-−] ?)?(?P<number>\d+(?:[.,:/]\d+| \d{3}\b)*) ?")

Quantity = tuple[str, str]


def lost_quantities(original: str, translation: str) -> list[str]:
    """The original's numbers with their units, if the translation's differ. Only "" if the original has none."""
    ours, theirs = _quantities(original), _quantities(translation)
    if Counter(value for value, _ in ours) == Counter(value for value, _ in theirs):
        return []
    return [written for _, written in ours] or [""]


def _quantities(text: str) -> list[tuple[Quantity, str]]:
    text = unicodedata.normalize("NFKC", text)
    found = []
    for match in _QUANTITY.finditer(text):
        place = match["before"] or text[match.end() : match.end() + 30]
        unit = next((unit for unit, names in UNITS.items() if re.match(names, place, re.IGNORECASE)), "")
        # Languages differ in their marks. Three figures after a mark are left exactly as written: 1,500 may be 1.5.
        number = re.sub(r",(?=\d\d?$|\d{4,}$)", ".", match["number"])
        sign = "-" if match["sign"] else ""
        found.append(((sign + number, unit), f"{sign}{match['number']} {unit}".strip()))
    return found
