"""Lines as they are told to a person: the printed words, with any doubt named."""

import re
from collections.abc import Callable, Iterable

from reader.codes.links import host_of, web_address
from reader.page import Code, Line, Page
from reader.speech.units import sentences
from reader.speech.wording import catalogue, interface_languages, phrase


def narrate_page(page: Page, name_of: Callable[[Code], str | None] = lambda _: None) -> list[str]:
    """Its rows, then its codes."""
    return [narrate_row(row) for row in page.rows] + [narrate_code(code, name_of(code)) for code in page.codes]


def narrate_code(code: Code, name: str | None = None) -> str:
    if name:
        return phrase("code.named", name=name)
    if address := web_address(code.text):
        return phrase("code.link", host=host_of(address), address=address)
    if code.text.isdecimal():  # Or a voice would say it in trillions.
        return phrase("code.number", digits=" ".join(code.text))
    return phrase("code.text", format=code.format, text=" ".join(code.text.split()))


def narrate_row(lines: Iterable[Line]) -> str:
    return " ".join(map(narrate_line, lines))


def narrate_line(line: Line) -> str:
    """The warning comes first, so that speech that is stopped midway can't leave a bare number."""
    if line.sure and not line.cut_off:
        return line.text
    # The keys can start at any sentence, so each has its own.
    return " ".join(_with_warning(line, line.text[start:end]) for start, end in sentences(line.text))


def warnings_in(sentence: str) -> str:
    """The warnings that narration put into a sentence, to be repeated before any part of it."""
    return "".join(match[0] for pattern in _warning_patterns() if (match := re.search(pattern, sentence)))


def with_warnings(text: str, warnings: str) -> str:
    """Before each of its sentences, since the keys can start at any."""
    return " ".join(warnings + text[start:end] for start, end in sentences(text)) if warnings else text


def warnings_before(text: str, position: int) -> str:
    """Those between the start of a sentence and that place in it."""
    start = max((start for start, _ in sentences(text) if start <= position), default=0)
    return warnings_in(text[start:position])


def without_warnings(text: str) -> str:
    return re.sub("|".join(_warning_patterns()), "", text)


def _warning_patterns() -> list[str]:
    forms = (catalogue(language)["line"][key] for language in interface_languages() for key in ("cut_off", "doubtful"))
    return [re.escape(form.format(text="", sides="\0")).replace("\0", r"[^\W\d][^\d:：]{0,40}") for form in forms]


def _with_warning(line: Line, sentence: str) -> str:
    text = sentence if line.sure else phrase("line.doubtful", text=sentence)
    if not line.cut_sides:
        return text
    return phrase("line.cut_off", sides=phrase("line.and").join(phrase(f"side.{s}") for s in line.cut_sides), text=text)


def warn_of_numbers(line: Line) -> str:
    """For running text, where a warning at the start of a printed line would fall in the middle of nowhere."""
    if line.sure and not line.cut_off:
        return line.text
    return re.sub(r"[^\s\u3000-\u9fff]*[\d¼-¾⅐-⅞]\S*", lambda number: _with_warning(line, number[0]), line.text)
