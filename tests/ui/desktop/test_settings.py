import json
from pathlib import Path

import pytest

from ui.desktop.commands import COMMANDS, bindings, key_reference, refusal
from ui.desktop.settings import Settings, SettingsStore


@pytest.fixture
def path(tmp_path):
    return tmp_path / "settings.json"


def test_a_change_is_saved_at_once_but_a_command_line_option_is_not(path):
    store = SettingsStore(path)
    store.override(engine="classic")
    store.change(rate=400, camera="摄像头", keys={"repeat": "F11"})
    assert SettingsStore(path).values == Settings(rate=400, camera="摄像头", keys={"repeat": "F11"})


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_by_notepad_is_read(path, encoding):
    path.write_bytes('{\r\n"version": 1, "rate": 310, "keys": {"repeat": "ctrl+y"}\r\n}\r\n'.encode(encoding))
    assert SettingsStore(path).values == Settings(rate=310, keys={"repeat": "Ctrl+Y"})


@pytest.mark.parametrize(
    "content",
    [
        "",
        "[]",
        '{"version": 1, "rate": 3',
        *(
            json.dumps({"version": 1, **part})
            for part in [{"version": 2}, {"volume": 0}, {"rate": "9"}, {"theme": "x"}, {"keys": {"stop": "Ins"}}]
        ),
    ],
)
def test_a_damaged_file_is_kept_aside_whole(path, content):
    path.write_text(content)
    store = SettingsStore(path)
    store.change(rate=300)
    assert store.values == Settings(rate=300)
    assert store.set_aside.read_text() == content


def test_a_change_that_cannot_be_saved_is_reported_and_still_applies(tmp_path):
    (tmp_path / "file").touch()
    store, reports = SettingsStore(tmp_path / "file" / "settings.json"), []
    store.not_saved.connect(lambda: reports.append(True))
    store.change(rate=300)
    assert (reports, store.values.rate) == ([True], 300)


def test_no_default_key_clashes_with_another_or_with_a_screen_reader():
    assert [refusal(command.id, command.key, bindings({})) for command in COMMANDS] == [None] * len(COMMANDS)


@pytest.mark.parametrize(
    "key", ["Ins", "CapsLock", "Num+5", "Ctrl+Alt+N", "Meta+Alt+A", "Down", "Tab", "Alt+F", "Space"]
)
def test_keys_that_others_need_are_refused(key):
    assert refusal("repeat", key, bindings({}))


def test_the_key_reference_in_the_docs_is_the_table_of_commands():
    menus = key_reference(bindings({})).items()
    expected = "\n".join(f"## {menu}\n\n" + "".join(f"- {line}\n" for line in lines) for menu, lines in menus)
    assert expected in (Path(__file__).parents[3] / "docs" / "keys.md").read_text("utf-8"), expected
