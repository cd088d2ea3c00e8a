"""Lines as they are told to a person: the printed words, with any doubt named."""

from collections.abc import Iterable

from reader.page import Line, Page
from reader.speech.wording import phrase


def narrate_page(page: Page) -> list[str]:
    return [narrate_row(row) for row in page.rows]


def narrate_row(lines: Iterable[Line]) -> str:
    return " ".join(map(narrate_line, lines))


def narrate_line(line: Line) -> str:
    """The warning comes first, so that speech that is stopped midway can't leave a bare number."""
    text = line.text if line.sure else phrase("line.doubtful", text=line.text)
    if not line.cut_sides:
        return text
    return phrase("line.cut_off", sides=phrase("line.and").join(phrase(f"side.{s}") for s in line.cut_sides), text=text)
