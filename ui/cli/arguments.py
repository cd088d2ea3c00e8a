"""Every command's arguments."""

import argparse
from collections.abc import Callable, Sequence
from pathlib import Path

Parser = argparse.ArgumentParser

ENGINES = ("auto", "classic", "prototype")
HOLDINGS = ("webcam", "desk", "camera")
SOURCE = "a camera's number, device or address, a video or a picture"
COMMANDS = {
    "read": "print the text of pictures, PDFs and folders",
    "detect": "print where the cascade finds text",
    "watch": "print what would be said for a camera or a video",
    "library": "list, search or add to the saved documents",
    "export": "write files or a saved document as text, HTML, DOCX, PDF, audio or braille",
    "translate": "translate text, or set up a model that does",
    "ink": "recognise handwritten characters",
    "teach": "learn a hard font from pictures, as a profile",
    "profile": "list, delete, export or import profiles",
    "doctor": "check the camera, sound, voices, screen reader, languages and models",
    "train": "rebuild a shipped model",
}


def parse(argv: Sequence[str]) -> argparse.Namespace:
    return (_command_parser() if argv and argv[0] in COMMANDS else _window_parser()).parse_args(argv)


def _window_parser() -> argparse.ArgumentParser:
    commands = "\n".join(f"  {name:11}{summary}" for name, summary in COMMANDS.items())
    parser = argparse.ArgumentParser(
        prog="scene-reader",
        description="Point a camera at anything printed and hear it. With no command, opens the window.",
        epilog=f"commands, each with its own --help:\n{commands}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument(
        "files", nargs="*", type=Path, metavar="FILE", help="pictures, PDFs or folders to read, or a video"
    )
    parser.add_argument("--source", help=SOURCE)
    parser.add_argument("--transcript", type=Path, metavar="FILE", help="write all that is said, as JSON lines")
    parser.add_argument(
        "--capture", choices=["screen", "window", "clipboard"], help="read that, in the running app if there is one"
    )
    _add_reading_options(parser)
    parser.set_defaults(module="ui.desktop.launch", engine=None, lang=None)
    return parser


def _command_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="scene-reader")
    subparsers = parser.add_subparsers(required=True)
    commands = {name: subparsers.add_parser(name, description=text) for name, text in COMMANDS.items()}
    for name, command in commands.items():
        command.set_defaults(module=f"ui.cli.{name}")
        if name not in ("export", "train"):
            command.add_argument("--json", action="store_true", help="print one JSON object a line")
        if name in ("read", "watch", "library", "export", "teach"):
            _add_reading_options(command)
    _add_picture_arguments(commands["read"], commands["detect"], commands["watch"])
    _add_document_arguments(commands["library"], commands["export"])
    _add_language_arguments(commands["translate"], commands["ink"])
    _add_learning_arguments(commands["teach"], commands["profile"], commands["train"])
    commands["doctor"].add_argument("--lang", default="en", metavar="L", help="the language that you want to read")
    return parser


def _add_reading_options(parser: Parser) -> None:
    parser.add_argument("--engine", choices=ENGINES, default="auto", help="auto is the most accurate")
    parser.add_argument("--lang", default="en", metavar="L", help="the text's language, such as en, zh, ru or ar")
    parser.add_argument("--profile", metavar="P", help="seven-segment, or one that you have taught")
    parser.add_argument("--models", type=Path, metavar="FOLDER", help="take the neural models from this folder")


def _add_picture_arguments(read: Parser, detect: Parser, watch: Parser) -> None:
    for command in read, detect:
        command.add_argument("files", nargs="+", metavar="FILE")
    pointing = read.add_mutually_exclusive_group()
    pointing.add_argument("--at", type=_numbers(2), metavar="X,Y", help="only the line at this pixel")
    pointing.add_argument("--swipe", type=_numbers(4), metavar="X,Y,X,Y", help="only the words from here to there")
    pointing.add_argument("--circle", type=_numbers(3), metavar="X,Y,RADIUS", help="only the words in this circle")
    pointing.add_argument("--finger", action="store_true", help="only the line above a fingertip")
    watch.add_argument("source", help=SOURCE)
    watch.add_argument("--holding", choices=HOLDINGS, default="webcam", help="what the hints assume is being moved")
    mode = watch.add_mutually_exclusive_group()
    mode.add_argument("--find", metavar="WORD", help="say only the rows that hold this word")
    mode.add_argument("--codes", action="store_true", help="read barcodes and QR codes, not text")
    mode.add_argument("--finger", action="store_true", help="say only the line above a fingertip")


def _add_document_arguments(library: Parser, export: Parser) -> None:
    library.add_argument("--search", metavar="WORDS", help="list only the documents that hold these words")
    library.add_argument("--add", nargs="+", type=Path, metavar="FILE", help="save these as one new document")
    export.add_argument("files", nargs="*", type=Path, metavar="FILE")
    export.add_argument("--document", type=int, metavar="NUMBER", help="a saved document, as `library` numbers it")
    export.add_argument("--output", "-o", type=Path, required=True, metavar="FILE", help="its ending sets the format")


def _add_language_arguments(translate: Parser, ink: Parser) -> None:
    translate.add_argument("--from", dest="source", required=True, metavar="L")
    translate.add_argument("--to", dest="target", required=True, metavar="L")
    job = translate.add_mutually_exclusive_group(required=True)
    job.add_argument("text", nargs="?", metavar="TEXT", help="or - for standard input")
    job.add_argument(
        "--install",
        nargs="?",
        const="",
        metavar="MODEL",
        help="fetch this from Hugging Face, or take it from a folder (default: OPUS-MT)",
    )
    translate.add_argument("--define", action="store_true", help="print each word's dictionary entry")
    translate.add_argument("--server", default="", metavar="URL", help="send the text to this LibreTranslate server")
    ink.add_argument("file", type=Path, metavar="FILE", help='a JSON object with "strokes" on each line')
    ink.add_argument("--alphabet", choices=["hanzi", "latin"], default="hanzi")


def _add_learning_arguments(teach: Parser, profile: Parser, train: Parser) -> None:
    teach.add_argument("name", metavar="NAME")
    teach.add_argument("files", nargs="+", metavar="FILE", help="each with its right text beside it, as a .txt file")
    profile.add_argument("action", nargs="?", choices=["list", "delete", "export", "import"], default="list")
    profile.add_argument("words", nargs="*", metavar="NAME or FILE", help="export takes both")
    train.add_argument("model", choices=["detector", "displays", "print", "ink"])
    train.add_argument("data", type=Path, nargs="?", default=Path(), help="the folder of training sets")
    train.add_argument(
        "--output", type=Path, metavar="FOLDER", help="where to write (default: over the shipped models)"
    )
    train.add_argument("--seed", type=int, default=0)


def _numbers(count: int) -> Callable[[str], tuple[float, ...]]:
    def pixels(text: str) -> tuple[float, ...]:
        numbers = tuple(map(float, text.split(",")))
        if len(numbers) != count or not all(0 <= number < 1e6 for number in numbers):
            raise argparse.ArgumentTypeError(f"give {count} numbers of pixels, parted by commas")
        return numbers

    return pixels
