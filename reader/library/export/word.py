"""A Word document, with Word's own heading styles and header rows."""

from pathlib import Path

import docx
from docx.document import Document
from docx.oxml import OxmlElement

from reader.documents.blocks import TABLE, Block, Kind
from reader.library.export.manuscript import Manuscript
from reader.speech.verbalise import printable

STYLES = {Kind.HEADING: "Heading 1", Kind.ITEM: "List", Kind.CAPTION: "Caption", Kind.RUNNING_HEAD: "Header"}


def write(manuscript: Manuscript, path: Path) -> None:
    document = docx.Document()
    about = document.core_properties
    about.title, about.language = printable(manuscript.title)[:255], manuscript.language
    about.author = about.comments = ""
    for number, leaf in enumerate(manuscript.leaves()):
        document.add_paragraph(printable(leaf.label), "Footer").paragraph_format.page_break_before = number > 0
        for group in leaf.groups:
            if group[0].kind in TABLE:
                _add_table(document, group)
            else:
                for block in group:
                    document.add_paragraph(printable(block.text), STYLES.get(block.kind))
    document.save(str(path))


def _add_table(document: Document, rows: list[Block]) -> None:
    table = document.add_table(0, len(rows[0].cells), "Table Grid")
    for block in rows:
        for cell, text in zip(table.add_row().cells, block.cells, strict=True):
            cell.text = printable(text)
    if rows[0].is_headed:
        table.rows[0]._tr.get_or_add_trPr().append(OxmlElement("w:tblHeader"))
    document.add_paragraph()  # Word would merge two tables that touch.
