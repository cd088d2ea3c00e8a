"""A PDF's pages as pictures, with the file's own text where that is sound."""

import re
import threading
import unicodedata
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import pypdfium2
from rapidfuzz import fuzz

from reader.capture.pictures import unreadable
from reader.errors import UnreadableFileError
from reader.geometry import (
    CERTAIN_TEXT,
    Image,
    Quad,
    QuadIndex,
    core_of,
    enclosing,
    grown,
    height_of,
    rectify,
    straight_line,
    width_of,
)
from reader.layout.flatten import flatten
from reader.layout.order import rows_in_order
from reader.page import Line, Page
from reader.speech.wording import phrase

if TYPE_CHECKING:
    from reader.engine import Reader

DPI = 200
MOST_PIXELS = 16e6  # A poster is drawn smaller.
CHECKED_LINES = 3
AGREEMENT = 75  # Per cent of letters, between the file's text and what its picture says.
PIECE_GAP = 0.9  # Letter heights. A wider gap parts two columns or cells.

_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")

_ONE_AT_A_TIME = threading.Lock()  # PDFium must not be entered by two threads, even for two files.

Piece = tuple[str, Quad]


def count_pdf_pages(path: Path) -> int:
    with _opened(path) as document:
        return len(document)


def pdf_page(path: Path, number: int) -> tuple[Image, list[Piece]]:
    """The file is opened for each page, because PDFium keeps every picture that it has decoded."""
    with _opened(path) as document:
        page = document[number]
        if document.formenv or pypdfium2.raw.FPDFPage_GetAnnotCount(page):
            # What was typed into a form joins the page's own text, once the page is loaded again.
            pypdfium2.raw.FPDFPage_Flatten(page, pypdfium2.raw.FLAT_NORMALDISPLAY)
            page.close()
            page = document[number]
        scale = min(DPI / 72, (MOST_PIXELS / np.prod(page.get_size())) ** 0.5)
        with closing(page.render(scale)) as bitmap:  # Or it would be freed later, outside the lock.
            pieces = [] if _is_scan(page) else list(_pieces(page, bitmap.get_posconv(page)))
            return np.array(bitmap.to_numpy()[..., :3]), pieces


def own_text(reader: "Reader", image: Image, pieces: list[Piece]) -> Page | None:
    """None unless the text says what the picture shows, and leaves none of it out."""
    # Text that is white, or whited out, is in the file but not on the page.
    pieces = [
        (text, quad)
        for text, quad in pieces
        if np.ptp(rectify(image, grown(quad, 0, -0.15 * height_of(quad)), 64, 16)) > 8
    ]
    if not pieces or any(reason in text for text, _ in pieces for reason in "\ufffd\0"):
        return None
    longest = sorted(pieces, key=lambda piece: -len(piece[0]))[:CHECKED_LINES]
    seen = reader.read_lines(image, [quad for _, quad in longest])
    if (
        min(fuzz.ratio(text.replace(" ", ""), s.replace(" ", "")) for (text, _), s in zip(longest, seen, strict=True))
        < AGREEMENT
    ):
        return None
    known = QuadIndex()
    for _, quad in pieces:
        if known.overlaps(core_of(quad), 0.5):  # Typed over: only the picture shows which is on top.
            return None
        known.add(quad)
    if any(
        region.score > CERTAIN_TEXT and not known.covers(core_of(region.quad), 0.3)
        for region in reader.detect_level(image)
    ):
        return None
    places = flatten(image, [straight_line(quad) for _, quad in pieces]).places
    rows = rows_in_order(places, [text for text, _ in pieces])
    return Page(
        tuple(Line(*pieces[i], 1, True, (), row, tuple(places[i])) for row, members in enumerate(rows) for i in members)
    )


def _is_scan(page: pypdfium2.PdfPage) -> bool:
    """Invisible text is another OCR's guess, which doesn't say which of its numbers were doubtful."""
    raw = pypdfium2.raw
    texts = page.get_objects([raw.FPDF_PAGEOBJ_TEXT])
    return any(raw.FPDFTextObj_GetTextRenderMode(text) == raw.FPDF_TEXTRENDERMODE_INVISIBLE for text in texts)


def _pieces(page: pypdfium2.PdfPage, converter: pypdfium2.PdfPosConv) -> Iterator[Piece]:
    """Runs of characters along one line."""
    with closing(page.get_textpage()) as layer:
        corners: list[tuple[int, int]] = []
        text = ""
        last: tuple[float, float, float] | None = None  # Its end, its middle and its height.
        for index in range(layer.count_chars()):
            code = pypdfium2.raw.FPDFText_GetUnicode(layer, index)
            character = "-" if code in (2, 0xFFFE) else chr(code)  # PDFium's marks for a hyphen that ends a line.
            if character.isspace():
                text += " "
                continue
            left, bottom, right, top = layer.get_charbox(index, loose=True)
            (x0, y0), (x1, y1) = sorted((converter.to_bitmap(left, top), converter.to_bitmap(right, bottom)))
            tall, middle = abs(y1 - y0), (y0 + y1) / 2
            is_raised = (
                last and character.isdigit() and text[-1].isdigit() and tall < 0.85 * last[2] and middle < last[1] - 1
            )
            if last and is_raised:
                character, middle, tall = character.translate(_RAISED), last[1], last[2]
            if last and not (abs(middle - last[1]) < tall / 2 and -tall < x0 - last[0] < PIECE_GAP * tall):
                yield from _piece(text, corners)
                text, corners = "", []
            text, last = text + character, (x1, middle, tall)
            corners += [(x0, y0), (x1, y1)]
        yield from _piece(text, corners)


def _piece(text: str, corners: list[tuple[int, int]]) -> Iterator[Piece]:
    if corners and min(height_of(quad := enclosing(corners, 0)), width_of(quad)) > 1:
        # Surrogate halves come one at a time where the system's wide characters are 16 bits.
        whole = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        whole = re.sub(
            r"([$€£] ?\d+)([⁰¹²³⁴-⁹]{2})\b", lambda m: f"{m[1]}.{unicodedata.normalize('NFKC', m[2])}", whole
        )
        yield " ".join(whole.split()), grown(quad, 0.25 * height_of(quad), 0.1 * height_of(quad))


@contextmanager
def _opened(path: Path) -> Iterator[pypdfium2.PdfDocument]:
    try:
        with _ONE_AT_A_TIME, closing(pypdfium2.PdfDocument(path)) as document:
            document.init_forms()  # Or what was typed into a form is not drawn.
            yield document
    except pypdfium2.PdfiumError as error:
        if error.err_code == pypdfium2.raw.FPDF_ERR_PASSWORD:
            raise UnreadableFileError(phrase("file.password", name=path)) from error
        raise unreadable(path, error) from error
