"""`scene-reader read`."""

import sys
from argparse import Namespace

import numpy as np
from tqdm import tqdm

from reader.documents.files import FilePage
from reader.engine import Reader
from reader.errors import OutsideError, UnreadableFileError
from reader.page import Line, Page
from reader.pointing.fingertip import find_fingertip
from reader.pointing.gestures import Circle, Gesture, Swipe, Tap
from reader.speech.narration import narrate_page
from reader.speech.wording import phrase
from ui.cli.batch import corners, for_each_page, print_json


def run(arguments: Namespace) -> int:
    reader = Reader(arguments.engine, arguments.lang, arguments.models, arguments.profile)

    def read(source: FilePage) -> Page:
        if arguments.at or arguments.swipe or arguments.circle or arguments.finger:
            return _pointed_at(reader, source, arguments)
        _, page, reduction = source.read(reader)
        return page.enlarged(reduction)

    def show(page: Page, source: FilePage, file: str) -> None:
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

    return for_each_page(arguments.files, read, show)


def _pointed_at(reader: Reader, source: FilePage, arguments: Namespace) -> Page:
    picture = source.path if source.count == 1 and not source.is_pdf and not arguments.finger else source.picture()
    gesture: Gesture
    if isinstance(picture, np.ndarray) and arguments.finger:
        if not (tip := find_fingertip(picture)):
            return Page(notices=(phrase("point.no_finger"),))
        gesture = Tap(tip, is_below=True)
    elif arguments.swipe:
        gesture = Swipe(arguments.swipe[:2], arguments.swipe[2:])
    else:
        gesture = Tap(arguments.at) if arguments.at else Circle.around(*arguments.circle)
    try:
        return reader.read_at(picture, gesture)
    except OutsideError as error:
        raise UnreadableFileError(f"{source.path}: {error}") from error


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
