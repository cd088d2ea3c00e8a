"""`scene-reader read`."""

import sys
from argparse import Namespace

from tqdm import tqdm

from reader.documents.files import FilePage
from reader.engine import Reader
from reader.page import Line
from reader.speech.narration import narrate_page
from reader.speech.wording import phrase
from ui.cli.batch import corners, for_each_page, print_json


def run(arguments: Namespace) -> int:
    reader = Reader(arguments.engine, arguments.lang, arguments.models)

    def read(source: FilePage, file: str) -> None:
        _, page, reduction = source.read(reader)
        page = page.enlarged(reduction)
        if arguments.json:
            lines = [_record(line) for line in page.lines]
            codes = [{"format": code.format, "text": code.text, "quad": corners(code.quad)} for code in page.codes]
            print_json(
                {
                    "source": file,
                    "page": source.number + 1,
                    "text": page.text,
                    "lines": lines,
                    "codes": codes,
                    "notices": page.notices,
                }
            )
            return
        if source.count > 1:
            file = f"{file}, {phrase('page.label', number=source.number + 1)}"
        if len(arguments.files) > 1 or file != arguments.files[0]:
            tqdm.write(f"{file}:")
        for row in narrate_page(page):
            tqdm.write(row)
        for notice in page.notices or ([] if page.lines or page.codes else [phrase("status.no_text")]):
            tqdm.write(f"{file}: {notice}", sys.stderr)

    return for_each_page(arguments.files, read)


def _record(line: Line) -> dict[str, object]:
    return {
        "text": line.text,
        "quad": corners(line.quad),
        "confidence": round(line.confidence, 3),
        "sure": line.sure,
        "cut_off": line.cut_off,
        "cut_sides": line.cut_sides,
        "row": line.row,
    }
