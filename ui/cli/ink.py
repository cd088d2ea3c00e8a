"""`scene-reader ink`."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterator
from functools import partial
from importlib.util import find_spec
from pathlib import Path

from reader.errors import InkError, UnreadableFileError
from reader.speech.wording import phrase

LONGEST_LINE = 8_000_000  # Characters: more than the most points could take.


def run(arguments: Namespace) -> int:
    if not find_spec("reader.ink"):
        raise InkError(phrase("ink.left_out"))
    from reader.ink.recogniser import InkRecogniser

    recogniser, status = InkRecogniser(arguments.alphabet), 0
    for number, line in _lines(arguments.file):
        candidates, notices = [], []
        try:
            candidates = recogniser.recognise(_strokes(line))
        except InkError as error:
            notices, status = [str(error)], 1
            print(phrase("ink.line", name=arguments.file, number=number, cause=error), file=sys.stderr)
        # A bad line has its answer too, so that the answers stay in step with the lines.
        print(
            json.dumps({"candidates": candidates, "notices": notices}, ensure_ascii=False)
            if arguments.json
            else " ".join(candidates)
        )
    return status


def _lines(path: Path) -> Iterator[tuple[int, str]]:
    try:
        with path.open("rb") as file:
            encoding = json.detect_encoding(file.read(4))
        with path.open(encoding=encoding, errors="replace") as text:
            for number, line in enumerate(iter(partial(text.readline, LONGEST_LINE), ""), 1):
                if len(line) == LONGEST_LINE:
                    raise UnreadableFileError(
                        phrase("ink.line", name=path, number=number, cause=phrase("ink.long_line"))
                    )
                if line.strip():
                    yield number, line
    except OSError as error:
        raise UnreadableFileError(phrase("file.not_read", name=path, cause=error.strerror)) from error


def _strokes(line: str) -> object:
    try:
        return json.loads(line)["strokes"]
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        raise InkError(phrase("ink.malformed")) from error
