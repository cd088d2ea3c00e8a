"""Lines as they are told to a person: the printed words, with any doubt named."""

from collections.abc import Callable, Iterable

from reader.codes.links import host_of, web_address
from reader.page import Code, Line, Page
from reader.speech.wording import phrase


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
    text = line.text if line.sure else phrase("line.doubtful", text=line.text)
    if not line.cut_sides:
        return text
    return phrase("line.cut_off", sides=phrase("line.and").join(phrase(f"side.{s}") for s in line.cut_sides), text=text)
