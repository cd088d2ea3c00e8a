"""What the commands that take many files share."""

import json
import sys
from collections.abc import Callable, Sequence

from reader.errors import UnreadableFileError
from reader.geometry import Quad


def for_each_file(files: Sequence[str], job: Callable[[str], None]) -> int:
    """A bad file is named on standard error and the rest go on. Returns the exit status."""
    status = 0
    for file in files:
        try:
            job(file)
        except UnreadableFileError as error:
            print(error, file=sys.stderr)
            status = 1
    return status


def print_json(record: dict[str, object]) -> None:
    print(json.dumps(record, ensure_ascii=False), flush=True)


def corners(quad: Quad) -> list[list[float]]:
    return [[round(x, 1), round(y, 1)] for x, y in quad.tolist()]
