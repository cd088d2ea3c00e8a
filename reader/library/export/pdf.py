"""A searchable PDF: each page's picture, with its text laid invisibly over the print."""

import io
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pikepdf
import PIL.Image
from pikepdf import Dictionary, Name

from reader.documents.blocks import Block
from reader.library.export.manuscript import Leaf, Manuscript

WIDTH = 595  # Points: A4.

# Each two-byte code is its own UTF-16 unit, so that any script can be searched without a font to draw it.
_RANGES = "".join(f"1 beginbfrange <{high:02X}00> <{high:02X}FF> <{high:02X}00> endbfrange\n" for high in range(256))
_TO_UNICODE = f"""/CIDInit /ProcSet findresource begin 12 dict begin begincmap /CMapName /Same def /CMapType 2 def
1 begincodespacerange <0000> <FFFF> endcodespacerange
{_RANGES}endcmap CMapName currentdict /CMap defineresource pop end end"""


def write(manuscript: Manuscript, path: Path) -> None:
    with pikepdf.new() as pdf:
        pdf.docinfo[Name.Title], pdf.Root.Lang = manuscript.title, manuscript.language
        font = _font(pdf)
        for leaf in manuscript.leaves():
            _add_page(pdf, font, leaf, manuscript.library.picture(leaf.page))
        pdf.save(path)


def _add_page(pdf: pikepdf.Pdf, font: pikepdf.Object, leaf: Leaf, jpeg: bytes) -> None:
    columns, rows = PIL.Image.open(io.BytesIO(jpeg)).size
    size = np.array([WIDTH, np.clip(WIDTH * rows / columns, 3, 14400)])
    page = pdf.add_blank_page(page_size=size.tolist())
    page.Resources, page.Rotate = Dictionary(Font=Dictionary(F=font)), -90 * leaf.content.quarter_turns % 360
    kind = {"/Subtype": Name.Image, "/Filter": Name.DCTDecode, "/ColorSpace": Name.DeviceRGB, "/BitsPerComponent": 8}
    page.Resources.XObject = Dictionary(P=pdf.make_stream(jpeg, kind | {"/Width": columns, "/Height": rows}))
    drawing = [f"q {size[0]} 0 0 {size[1]} 0 0 cm /P Do Q"]
    for number, block in enumerate(leaf.content.blocks):
        for text, corners in _lines(block, number / len(leaf.content.blocks)):
            top_left, _, bottom_right, origin = (corners * (1, -1) + (0, 1)) * size
            units = text.encode("utf-16-be")
            along, up = (bottom_right - origin) / (len(units) / 2) * 2, (top_left - origin) * 0.7
            matrix = " ".join(f"{value:.3f}" for value in (*along, *up, *(origin + up / 3)))
            drawing.append(f"BT 3 Tr /F 1 Tf {matrix} Tm <{units.hex()}> Tj ET")
    page.Contents = pdf.make_stream("\n".join(drawing).encode())


def _lines(block: Block, depth: float) -> Iterator[tuple[str, np.ndarray]]:
    """The block's text, corrections included, shared out among the places of its printed lines."""
    places = np.array(block.lines or [(0, depth, 1, depth, 1, depth + 0.01, 0, depth + 0.01, 1)])
    text, start = " ".join(filter(None, block.cells)), 0
    ends = np.cumsum(places[:, 8] + 1) / (places[:, 8] + 1).sum() * (len(text) + 1)
    for corners, end in zip(places[:, :8], ends.round().astype(int), strict=True):
        space = text.find(" ", max(start, end - 2), end + 20)
        end = len(text) if end >= len(text) else space + 1 if space >= 0 else max(start, end)
        if text[start:end].strip():
            yield text[start:end], corners.reshape(4, 2)
        start = end


def _font(pdf: pikepdf.Pdf) -> pikepdf.Object:
    """Every character is half an em wide."""
    name, system = Name("/Invisible"), Dictionary(Registry="Adobe", Ordering="Identity", Supplement=0)
    metrics = {
        "/Flags": 5,
        "/FontBBox": [0, 0, 500, 1000],
        "/ItalicAngle": 0,
        "/Ascent": 900,
        "/Descent": -100,
        "/StemV": 80,
    }
    descriptor = Dictionary({"/Type": Name.FontDescriptor, "/FontName": name, "/CapHeight": 900, **metrics})
    glyphs = Dictionary(
        Type=Name.Font,
        Subtype=Name.CIDFontType2,
        BaseFont=name,
        CIDSystemInfo=system,
        FontDescriptor=descriptor,
        DW=500,
    )
    font = Dictionary(
        Type=Name.Font, Subtype=Name.Type0, BaseFont=name, Encoding=Name("/Identity-H"), DescendantFonts=[glyphs]
    )
    font.ToUnicode = pdf.make_stream(_TO_UNICODE.encode())
    return pdf.make_indirect(font)
