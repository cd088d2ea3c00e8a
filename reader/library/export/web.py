"""HTML, with page breaks marked as publishers mark them for screen readers."""

from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from reader.documents.blocks import FURNITURE, TABLE, Block, Kind
from reader.library.export.manuscript import Manuscript


def write(manuscript: Manuscript, path: Path) -> None:
    html = Element("html", lang=manuscript.language)
    head, body = SubElement(html, "head"), SubElement(html, "body", dir="auto")
    SubElement(head, "meta", charset="utf-8")
    SubElement(head, "title").text = manuscript.title
    for number, leaf in enumerate(manuscript.leaves(), 1):
        SubElement(
            body, "p", {"role": "doc-pagebreak", "aria-label": leaf.label}, id=f"page-{number}"
        ).text = leaf.label
        for group in leaf.groups:
            _add(body, group)
    indent(html)
    path.write_text(f"<!DOCTYPE html>\n{tostring(html, 'unicode', 'html')}\n", "utf-8")


def _add(body: Element, group: list[Block]) -> None:
    kind = group[0].kind
    if kind in TABLE:
        table = SubElement(body, "table")
        for block in group:
            row, is_header = SubElement(table, "tr"), block is group[0] and block.is_headed
            for cell in block.cells:
                (SubElement(row, "th", scope="col") if is_header else SubElement(row, "td")).text = cell
    elif kind is Kind.ITEM:
        items = SubElement(body, "ul", role="list", style="list-style: none")  # Each has its printed bullet or number.
        for block in group:
            SubElement(items, "li").text = block.text
    else:
        role = {"role": "doc-pageheader"} if kind in FURNITURE else {}
        SubElement(body, "h1" if kind is Kind.HEADING else "p", role).text = group[0].text
