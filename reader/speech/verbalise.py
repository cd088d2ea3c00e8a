"""Writes out the marks that change a number's meaning, so that no voice or punctuation setting can drop them."""

import re
import unicodedata

from reader.speech.wording import catalogue

MINUS = "-−–‐‑－"
NUMBER = r"(?:\d+(?:[.,]\d+)*|[.,]\d+)"
SUM = rf"{NUMBER}(?: \d{{3}}(?:[.,]\d+)?(?!\d))*(?: (?:thousand|[mb]illion))?"
# Python counts hanzi as word characters, but they stand next to numbers without a space.
LETTER = r"[^\W\d_\u3040-\u9fff]"
VULGAR_FRACTION = "[¼-¾⅐-⅞]"


def verbalise(text: str, language: str) -> str:
    """The text with signs, points, fractions, currencies and units in the words of a catalogue's language."""
    words = catalogue(language)
    marks, units, currencies = words["mark"], words["unit"], words["currency"]
    currency = f"[{re.escape(''.join(currencies))}]"
    unit = "|".join(map(re.escape, sorted(units, key=len, reverse=True)))

    def spoken(name: str) -> str:
        return f" {marks[name]} "

    def fraction(match: re.Match[str]) -> str:
        top, bottom = unicodedata.normalize("NFKC", match[2]).split("⁄")
        name = marks.get(f"{top}/{bottom}") or marks["fraction"].format(top=top, bottom=bottom)
        return f"{match[1]}{spoken('and') if match[1] else ' '}{name} "

    def measure(match: re.Match[str]) -> str:
        return f" {spoken('per').join(units[name] for name in match.groups() if name)} "

    text = plain(text)
    text = re.sub(r"(?<=\d)[·٫](?=\d)", ".", text)
    text = re.sub(r"(?<=\d)⁻?[⁰¹²³⁴-⁹]+", lambda m: spoken("power") + unicodedata.normalize("NFKC", m[0]), text)
    text = re.sub(
        rf"(?<!\S)[{MINUS}](?=\d|{VULGAR_FRACTION})|(?<={LETTER})[{MINUS}](?={currency}\d)", spoken("minus"), text
    )
    text = re.sub(r"(?<![\d/.])(\d{1,3}) (?=(\d)/(\d)(?![\d/]))", rf"\1{spoken('and')}", text)
    text = re.sub(rf"(\d?) ?({VULGAR_FRACTION})", fraction, text)
    text = re.sub(rf"(?<=[\d%]) ?[{MINUS}~] ?(?=\d)", spoken("dash"), text)
    text = re.sub(rf"(?<!{LETTER})(?<![{MINUS}])[{MINUS}](?={currency}? ?{NUMBER})(?! )", spoken("minus"), text)
    text = re.sub(rf"(?<![^\s:=(])[{MINUS}] (?={currency}?{NUMBER})", spoken("dash"), text)
    text = re.sub(rf"(?<=\d)[{MINUS}](?!\S)", spoken("minus"), text)  # As tills print a refund.
    text = re.sub(rf"({currency}){spoken('minus')}", rf"{spoken('minus')}\1", text)
    text = re.sub(rf"({currency}) ?({SUM})(?![\d.,]*{LETTER})", r" \2\1", text)
    text = re.sub(currency, lambda m: f" {currencies[m[0]]} ", text)
    text = re.sub(rf"(?<=\d) ?({unit})(?:/({unit}))?(?!{LETTER})", measure, text)
    text = re.sub(rf"\d+(?:[.,]\d+)+|(?<!{LETTER})[.,]\d+", lambda m: _number(m[0], marks), text)
    text = re.sub(r"/(?= ?\d)|(?<=\d)/", spoken("/"), text)
    text = re.sub("[<>≤≥±%°×+=]", lambda m: spoken(m[0]), text)
    return " ".join(text.split())


def printable(text: str) -> str:
    return "".join(" " if unicodedata.category(character) in ("Cc", "Cs", "Cn") else character for character in text)


def plain(text: str) -> str:
    """Without what voices take for commands: control characters, and the "[[" of eSpeak and macOS."""
    narrow = re.sub("[０-９．％＄＋／]", lambda m: unicodedata.normalize("NFKC", m[0]), printable(text))
    return re.sub(r"\[(?=\[)", "[ ", narrow)


def _number(number: str, marks: dict[str, str]) -> str:
    """Digits after a point go one by one, so that 0.05 can't sound like 0.5."""
    # A lone comma before three digits is named: 1,250 is over a thousand in London and under two in Paris.
    if grouped := re.fullmatch(r"(\d{1,3}(?:,\d{3}){2,}|\d{1,3},\d{3}(?=\.))(\.\d+)?", number):
        number = grouped[0].replace(",", "")
    whole, *rest = re.split(r"([.,])", number)
    for mark, digits in zip(rest[::2], rest[1::2], strict=True):
        whole += f" {marks[mark]} {' '.join(digits)}"
    return whole
