import ast
import re
from pathlib import Path

import pytest

from reader.speech.wording import catalogue, interface_languages

SOURCES = [path for folder in ("reader", "ui") for path in (Path(__file__).parents[3] / folder).rglob("*.py")]


def entries(language):
    sections = catalogue(language).items()
    return {f"{name}.{key}": set(re.findall(r"\{(\w+)", text)) for name, part in sections for key, text in part.items()}


@pytest.mark.parametrize("language", sorted(set(interface_languages()) - {"en"}))
def test_a_translation_has_every_entry_with_the_same_blanks(language):
    assert entries(language) == entries("en")


def test_every_key_in_the_source_is_in_the_catalogue():
    nodes = (node for path in SOURCES for node in ast.walk(ast.parse(path.read_text("utf-8"))))
    strings = {node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)}
    keys = {text for text in strings if re.fullmatch(rf"({'|'.join(catalogue('en'))})\.\w*[^\W_]", text)}
    assert len(keys) > 60
    assert keys - entries("en").keys() == {"library.sqlite", "ink.recogniser"}  # A file and a module.
