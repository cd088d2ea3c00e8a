"""What the commands that take many files share."""

import json
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

from tqdm import tqdm

from reader.cores import ahead
from reader.documents.files import FilePage, pages_in
from reader.errors import UnreadableFileError
from reader.geometry import Quad

Result = TypeVar("Result")


def for_each_page(
    files: Sequence[str | Path],
    work: Callable[[FilePage], Result],
    take: Callable[[Result, FilePage, str], None],
) -> int:
    """Pages are worked on two at a time, and taken in order, each with its file's name. Returns the exit status.

    A bad file is named on standard error.
    """
    errors = []

    def report(error: UnreadableFileError) -> None:
        errors.append(error)
        tqdm.write(str(error), sys.stderr)

    pages = [
        (page, str(file if page.path == Path(file) else page.path))
        for file in files
        for page in pages_in([Path(file)], report)
    ]
    # Only on a terminal, and only for work long enough that a screen reader should mention it.
    progress = tqdm(pages, unit="page", disable=None, delay=2, mininterval=2, leave=False)
    for (page, name), result in zip(progress, ahead(work, [page for page, _ in pages]), strict=True):
        try:
            take(result.result(), page, name)
        except UnreadableFileError as error:
            report(error)
    return 1 if errors else 0


def print_json(record: dict[str, object]) -> None:
    tqdm.write(json.dumps(record, ensure_ascii=False))


def corners(quad: Quad) -> list[list[float]]:
    return [[round(x, 1), round(y, 1)] for x, y in quad.tolist()]
