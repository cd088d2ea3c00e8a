"""`scene-reader translate`."""

import os
import sys
from argparse import Namespace

from tqdm import tqdm

from reader.language.sentences import DEFAULT, install_model
from reader.language.translator import MOST_CHARACTERS, Translator
from reader.languages import find_language
from reader.speech.wording import phrase
from ui.cli.batch import print_json


def run(arguments: Namespace) -> int:
    if arguments.install is not None:
        return _install(arguments)
    # Not an option, which anyone on the machine could see.
    translator = Translator(arguments.server, os.environ.get("LIBRETRANSLATE_API_KEY", ""))
    if (text := arguments.text) == "-":
        text = (
            sys.stdin.buffer.read(4 * MOST_CHARACTERS + 4).decode("utf-8-sig", "replace").replace("\r\n", "\n").strip()
        )
    if arguments.define:
        definitions = "\n".join(translator.define(text, arguments.source, arguments.target))
        print_json({"text": definitions}) if arguments.json else print(definitions)
        return 0
    result = translator.translate(text, arguments.source, arguments.target)
    notices = [
        *result.notices,
        *filter(None, [result.doubt]),
        *[phrase("translation.word_by_word")] * result.is_word_by_word,
    ]
    if arguments.json:
        print_json(
            {
                "text": result.text,
                "word_by_word": result.is_word_by_word,
                "pinyin": result.pinyin,
                "sure": not result.doubt,
                "notices": notices,
            }
        )
    else:
        print(*notices, sep="\n", end="\n" * bool(notices), file=sys.stderr)
        print(*filter(None, [result.text, result.pinyin]), sep="\n")
    return 0


def _install(arguments: Namespace) -> int:
    source, target = find_language(arguments.source), find_language(arguments.target)
    name = arguments.install or DEFAULT.format(source=source.code, target=target.code)
    with tqdm(desc=name, unit="B", unit_scale=True, disable=None, mininterval=2, leave=False) as bar:

        def show(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        install_model(name, source.code, target.code, show)
    done = phrase("translation.installed", source=source.name, target=target.name)
    print_json({"text": done}) if arguments.json else print(done)
    return 0
