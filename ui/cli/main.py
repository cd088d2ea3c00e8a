"""The `scene-reader` command. Each job imports what it needs when it runs, so that the window opens quickly."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from reader.errors import ReaderError

ENGINES = ("auto", "classic")
HOLDINGS = ("webcam", "desk", "camera")
COMMANDS = {
    "read": "print the text of pictures, PDFs and folders",
    "detect": "print where the cascade finds text",
    "watch": "print what would be said for a camera or a video",
    "library": "list, search or add to the saved documents",
    "export": "write files or a saved document as text, HTML, DOCX, PDF, audio or braille",
    "train": "rebuild a shipped model",
}


def main(argv: Sequence[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    arguments = (_command_parser() if argv and argv[0] in COMMANDS else _window_parser()).parse_args(argv)
    # Our arrays are small, and these libraries' idle threads spin, which doubles the cost of live reading.
    for variable in "OPENCV_FOR_THREADS_NUM", "OPENBLAS_NUM_THREADS":
        os.environ.setdefault(variable, "1")
    for stream in sys.stdout, sys.stderr:
        if hasattr(stream, "reconfigure"):  # A windowed program on Windows has no streams.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", line_buffering=True)
    try:
        return int(import_module(arguments.module).run(arguments))
    except ReaderError as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # The reader of our output, such as `head`, has had enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1


def _window_parser() -> argparse.ArgumentParser:
    commands = "\n".join(f"  {name:8}{summary}" for name, summary in COMMANDS.items())
    parser = argparse.ArgumentParser(
        prog="scene-reader",
        description="Point a camera at anything printed and hear it. With no command, opens the window.",
        epilog=f"commands, each with its own --help:\n{commands}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument(
        "files", nargs="*", type=Path, metavar="FILE", help="pictures, PDFs or folders to read, or a video"
    )
    parser.add_argument("--source", help="a camera's number, device or address, a video or a picture")
    parser.add_argument("--transcript", type=Path, metavar="FILE", help="write all that is said, as JSON lines")
    parser.add_argument(
        "--capture", choices=["screen", "window", "clipboard"], help="read that, in the running app if there is one"
    )
    _add_reading_options(parser)
    parser.set_defaults(module="ui.desktop.launch", engine=None, lang=None)
    return parser


def _command_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="scene-reader")
    commands = parser.add_subparsers(required=True)
    read, detect, watch, library, export, train = (
        commands.add_parser(name, description=text) for name, text in COMMANDS.items()
    )
    for name, command in commands.choices.items():
        command.set_defaults(module=f"ui.cli.{name}")
    for command in read, detect, watch, library:
        command.add_argument("--json", action="store_true", help="print one JSON object a line")
    for command in read, detect:
        command.add_argument("files", nargs="+", metavar="FILE")
    for command in read, watch, library, export:
        _add_reading_options(command)
    watch.add_argument("source", help="a camera's number, device or address, a video or a picture")
    watch.add_argument("--holding", choices=HOLDINGS, default="webcam", help="what the hints assume is being moved")
    watch.add_argument("--find", metavar="WORD", help="say only the rows that hold this word")
    watch.add_argument("--codes", action="store_true", help="read barcodes and QR codes, not text")
    library.add_argument("--search", metavar="WORDS", help="list only the documents that hold these words")
    library.add_argument("--add", nargs="+", type=Path, metavar="FILE", help="save these as one new document")
    export.add_argument("files", nargs="*", type=Path, metavar="FILE")
    export.add_argument("--document", type=int, metavar="NUMBER", help="a saved document, as `library` numbers it")
    export.add_argument("--output", "-o", type=Path, required=True, metavar="FILE", help="its ending sets the format")
    train.add_argument("model", choices=["detector"])
    train.add_argument("data", type=Path, help="the folder of training sets")
    train.add_argument("--output", type=Path, metavar="FILE", help="where to write it (default: over the shipped one)")
    train.add_argument("--seed", type=int, default=0)
    return parser


def _add_reading_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--engine", choices=ENGINES, default="auto", help="auto is the more accurate")
    parser.add_argument("--lang", default="en", metavar="L", help="the text's language, such as en, zh, ru or ar")
    parser.add_argument("--models", type=Path, metavar="FOLDER", help="take the neural models from this folder")
