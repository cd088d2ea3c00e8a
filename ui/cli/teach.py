"""`scene-reader teach`."""

from argparse import Namespace
from dataclasses import asdict
from pathlib import Path

import charset_normalizer

from reader.documents.files import FilePage
from reader.engine import Reader
from reader.errors import UnreadableFileError
from reader.speech.wording import phrase
from reader.teaching.lessons import Lesson, corrected_lessons, unaided_lessons
from reader.teaching.profiles import checked_name
from ui.cli.batch import for_each_page, print_json


def run(arguments: Namespace) -> int:
    name, lessons = checked_name(arguments.name), list[Lesson]()
    reader = Reader(arguments.engine, arguments.lang, arguments.models, arguments.profile)

    def lessons_in(page: FilePage) -> list[Lesson]:
        image, typed = page.picture(), page.path.with_suffix(".txt")
        if not typed.is_file():
            return unaided_lessons(image, reader.read(image))
        if not (found := corrected_lessons(image, reader.guess(image), _lines(typed))):
            raise UnreadableFileError(phrase("profile.unmatched", name=typed))
        return found

    status = for_each_page(arguments.files, lessons_in, lambda found, *_: lessons.extend(found))
    report = reader.teach(name, lessons)
    print_json(asdict(report)) if arguments.json else print(report.text)
    return status


def _lines(path: Path) -> list[str]:
    try:
        return str(
            charset_normalizer.from_path(path, cp_isolation=["utf_8", "utf_16", "cp1252", "gb18030"]).best() or ""
        ).splitlines()
    except OSError as error:
        raise UnreadableFileError(phrase("file.not_read", name=path, cause=error.strerror)) from error
