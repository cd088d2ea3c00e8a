"""The one table of commands. The menus, the keys, the help and docs/keys.md are all made from it."""

import re
import sys
from collections.abc import Mapping
from dataclasses import dataclass

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence

from reader.speech.wording import catalogue, interface_language, phrase

Key, Modifier = Qt.Key, Qt.KeyboardModifier


@dataclass(frozen=True)
class Command:
    id: str  # Also its handler's name, and its entries under [command] and [explain] in the catalogue.
    menu: str
    key: str  # The default, in Qt's portable form.
    is_switch: bool = False
    repeats: bool = False  # Holding its key does it again and again.

    @property
    def title(self) -> str:
        return phrase(f"command.{self.id}")

    @property
    def explanation(self) -> str:
        return phrase(f"explain.{self.id}")


COMMANDS = (
    Command("open_files", "file", "Ctrl+O"),
    Command("open_folder", "file", "Ctrl+Shift+O"),
    Command("read_sample", "file", "M"),
    Command("open_settings", "file", "F2"),
    Command("change_keys", "file", "Shift+F2"),
    Command("quit", "file", "Ctrl+Q"),
    Command("read_now", "read", "Space"),
    Command("stop", "read", "Esc"),
    Command("repeat", "read", "R"),
    Command("toggle_automatic", "read", "A", is_switch=True),
    Command("toggle_camera", "read", "C", is_switch=True),
    Command("next_camera", "read", "N"),
    Command("camera_address", "read", "Shift+N"),
    Command("next_engine", "read", "E"),
    Command("next_language", "read", "L"),
    Command("report_view", "point", "Q"),
    Command("text_mode", "point", "I"),
    Command("find_mode", "point", "F"),
    Command("code_mode", "point", "B"),
    Command("name_product", "point", "Shift+B"),
    Command("open_link", "point", "Shift+O"),
    Command("display_mode", "point", "Shift+I"),
    Command("finger_mode", "point", "Shift+P"),
    Command("light_mode", "point", "U"),
    Command("say_colour", "point", "O"),
    Command("read_screen", "point", "X"),
    Command("read_window", "point", "Shift+X"),
    Command("read_clipboard", "point", "Ctrl+V"),
    Command("next_holding", "point", "Shift+Q"),
    Command("read_all", "text", "Return"),
    Command("pause", "text", "P"),
    Command("next_sentence", "text", "J", repeats=True),
    Command("previous_sentence", "text", "K", repeats=True),
    Command("next_paragraph", "text", "Shift+J", repeats=True),
    Command("previous_paragraph", "text", "Shift+K", repeats=True),
    Command("newest_reading", "text", "G"),
    Command("spell", "text", "S"),
    Command("spell_phonetically", "text", "Shift+S"),
    Command("say_digits", "text", "D"),
    Command("show_history", "text", "H"),
    Command("explore", "select", "Shift+E"),
    Command("widen", "select", "="),
    Command("narrow", "select", "-"),
    Command("search_library", "select", "Ctrl+Shift+L"),
    Command("search_web", "select", "Ctrl+Shift+W"),
    Command("copy_contact", "select", "Shift+C"),
    Command("translate", "language", "T"),
    Command("toggle_translation", "language", "Shift+T", is_switch=True),
    Command("say_original", "language", "Shift+R"),
    Command("define", "language", "Shift+D"),
    Command("translate_typed", "language", "Shift+Y"),
    Command("talk", "language", "F11"),
    Command("write", "language", "Shift+W"),
    Command("fetch_model", "language", "Ctrl+Shift+T"),
    Command("set_server", "language", "Ctrl+Shift+S"),
    Command("find_in_text", "go", "Ctrl+F"),
    Command("next_match", "go", "F3"),
    Command("previous_match", "go", "Shift+F3"),
    *(
        Command(f"{way}_{target}", "go", f"{modifier}{digit}")
        for digit, target in enumerate(
            ("heading", "table", "page", "amount", "date", "phone", "address", "bookmark"), 1
        )
        for way, modifier in (("next", ""), ("previous", "Ctrl+"))
    ),
    Command("cell_left", "go", ","),
    Command("cell_right", "go", "."),
    Command("cell_above", "go", "9"),
    Command("cell_below", "go", "0"),
    Command("document_mode", "document", "Y"),
    Command("new_document", "document", "Ctrl+N"),
    Command("open_library", "document", "Ctrl+L"),
    Command("save_reading", "document", "Ctrl+S"),
    Command("export_document", "document", "Ctrl+E"),
    Command("toggle_bookmark", "document", "Ctrl+B"),
    Command("move_page_up", "document", "Ctrl+,"),
    Command("move_page_down", "document", "Ctrl+."),
    Command("delete_page", "document", "Del"),
    Command("undo", "document", "Ctrl+Z"),
    Command("cancel_work", "document", "Shift+Esc"),
    Command("read_for_teaching", "teach", "Shift+F4"),
    Command("correct_text", "teach", "F4"),
    Command("teach", "teach", "Ctrl+T"),
    Command("open_profiles", "teach", "Ctrl+P"),
    Command("next_voice", "voice", "V"),
    Command("slower", "voice", "F5", repeats=True),
    Command("faster", "voice", "F6", repeats=True),
    Command("lower_pitch", "voice", "Shift+F5", repeats=True),
    Command("higher_pitch", "voice", "Shift+F6", repeats=True),
    Command("quieter", "voice", "F7", repeats=True),
    Command("louder", "voice", "F8", repeats=True),
    Command("next_speech_mode", "voice", "F9"),
    Command("larger_text", "view", "Ctrl+=", repeats=True),
    Command("smaller_text", "view", "Ctrl+-", repeats=True),
    Command("next_theme", "view", "F12"),
    Command("zoom_in", "view", "Z"),
    Command("zoom_out", "view", "Shift+Z"),
    Command("toggle_freeze", "view", "Shift+F", is_switch=True),
    Command("toggle_contrast", "view", "Shift+F12", is_switch=True),
    Command("show_help", "help", "F1"),
    Command("open_manual", "help", "Shift+H"),
    Command("run_doctor", "help", "Ctrl+D"),
    Command("toggle_learning", "help", "Shift+F1", is_switch=True),
    Command("where_am_i", "help", "W"),
    Command("teach_keys", "help", "Ctrl+F1"),
)
BY_ID = {command.id: command for command in COMMANDS}
MENUS = tuple(dict.fromkeys(command.menu for command in COMMANDS))

SCREEN_READER_KEYS = {Key.Key_Insert, Key.Key_CapsLock, Key.Key_NumLock, Key.Key_ScrollLock}
MOVING_KEYS = {
    *(Key.Key_Left, Key.Key_Right, Key.Key_Up, Key.Key_Down, Key.Key_Home, Key.Key_End),
    *(Key.Key_PageUp, Key.Key_PageDown, Key.Key_Tab, Key.Key_Backtab),
}
MODIFIER_KEYS = {Key.Key_Shift, Key.Key_Control, Key.Key_Alt, Key.Key_AltGr, Key.Key_Meta, Key.Key_unknown}
SYSTEM_KEYS = {"Ctrl+A", "Ctrl+C", "F10", "Shift+F10"}


def bindings(changed: Mapping[str, str]) -> dict[str, str]:
    """The key of each command. A default that the user has given to another command is dropped."""
    taken = set(changed.values())
    return {c.id: changed.get(c.id, "" if c.key in taken else c.key) for c in COMMANDS}


def refusal(command: str, key: str, current: Mapping[str, str]) -> str | None:
    """Why the command can't have that key, if it can't."""
    sequence = QKeySequence(key)
    chord = sequence[0]  # type: ignore[index]
    if sequence.count() != 1 or chord.key() in MODIFIER_KEYS:
        return phrase("keys.not_a_key", key=key)
    base, held = chord.key(), chord.keyboardModifiers()
    with_alt = bool(held & Modifier.AltModifier)
    # On macOS, Qt calls the Control key Meta: Control+Option is VoiceOver's.
    is_reader_chord = with_alt and bool(held & (Modifier.ControlModifier | Modifier.MetaModifier))
    if base in SCREEN_READER_KEYS or held & Modifier.KeypadModifier or is_reader_chord:
        return phrase("keys.screen_reader", key=key_name(key))
    if base in MOVING_KEYS or with_alt or held & Modifier.MetaModifier or key in SYSTEM_KEYS:
        return phrase("keys.system", key=key_name(key))
    owner = next((other for other, its_key in current.items() if its_key == key and other != command), None)
    return phrase("keys.taken", key=key_name(key), command=BY_ID[owner].title) if owner else None


def key_name(key: str) -> str:
    """A key as it is spoken."""
    if not key:
        return phrase("keys.none")
    names = catalogue(interface_language())["key"]
    parts = re.split(r"(?<!^)(?<!\+)\+", key)
    mac = {"Ctrl": "Command", "Meta": "Ctrl", "Alt": "Option"} if sys.platform == "darwin" else {}
    return " ".join(names.get(mac.get(part, part), mac.get(part, part)) for part in parts)


def key_reference(keys: Mapping[str, str]) -> dict[str, list[str]]:
    """For each menu's title, a line about each of its commands."""
    return {
        phrase(f"menu.{menu}").replace("&", ""): [
            phrase("help.line", key=key_name(keys[c.id]), title=c.title, explanation=c.explanation)
            for c in COMMANDS
            if c.menu == menu
        ]
        for menu in MENUS
    }
