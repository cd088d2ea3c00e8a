"""The real window, real keys and the real Orca."""

from itertools import chain

import pytest

from tests.rig.desktop import Orca, desktop
from tests.rig.ink import written
from tests.rig.pictures import CHINESE, sign


@pytest.fixture(scope="module")
def environment():
    with desktop(orca=True) as variables:
        yield variables


@pytest.fixture
def orca(environment):
    return Orca(environment)


def presented_once(orca, words, braille=None):
    speech, cells = orca.hear(words)
    assert speech.count(words) == 1, speech
    assert (braille or words) in cells
    return speech


def test_the_first_run_asks_who_speaks_and_teaches_the_keys(orca, start, camera):
    camera.show(sign())
    program = start()
    speech = presented_once(orca, "Welcome to Scene Reader")
    assert speech.count("Who should speak") == 1
    assert speech.count("Scene Reader reads, my screen reader does the rest") == 1
    program.press("shift+Tab")
    presented_once(orca, "My screen reader says everything")
    program.press("Return")
    assert "F1 lists the other keys" in presented_once(orca, "Five keys matter")
    assert '"speech_mode": "screen_reader"' in program.settings_file.read_text()


def test_a_reading_is_spoken_brailled_and_can_be_arrowed_through(orca, start, camera):
    camera.show(sign())
    program = start(settings={"speech_mode": "screen_reader"})
    orca.hear("Camera on")
    camera.show(sign("Cough syrup", "Take 2.5 ml", "Shake well"))
    speech = presented_once(orca, "Shake well")
    assert speech.count("Cough syrup") == speech.count("Take 2 point 5 millilitres") == 1

    program.press("Down")
    presented_once(orca, "Take 2.5 ml")
    program.press("ctrl+Right")
    presented_once(orca, "Take")
    program.press("ctrl+Right")
    presented_once(orca, "2.5")
    program.press("Up")
    presented_once(orca, "Cough syrup")
    program.press("j")
    assert presented_once(orca, "Take 2 point 5").count("Take") == 1
    program.press("j")
    presented_once(orca, "Shake well")
    program.press("s")
    presented_once(orca, "capital S, h, A, k, e")
    program.press("ctrl+Home")
    presented_once(orca, "Cough syrup")


def test_readings_in_the_apps_voice_are_not_said_by_orca_as_well(orca, start, camera):
    camera.show(sign("First floor", "Ticket office"))
    program = start(settings={"speech_mode": "mixed"})
    program.hear("Ticket office")
    program.press("j", "k", "Return", "Escape", "w")
    assert "Ticket office" not in presented_once(orca, "auto engine")


def test_menus_settings_and_an_error(orca, start, camera):
    camera.show(sign())
    program = start(settings={"speech_mode": "mixed"})
    orca.hear("Camera on")
    program.press("alt+r")
    presented_once(orca, "Read now")
    program.press("Down", "Down", "Down")
    assert "checked" in presented_once(orca, "Automatic reading")
    program.press("Escape", "Escape")
    orca.hear("Readings")

    program.press("F2")
    assert "combo box" in presented_once(orca, "Who speaks")
    program.press("Tab", "Tab")
    assert "200" in presented_once(orca, "Words a minute")
    program.press("Up")
    presented_once(orca, "220")
    program.press("Escape")
    presented_once(orca, "Readings", braille="Scene Reader")

    camera.unplug()
    presented_once(orca, "The camera was unplugged")


def test_help_and_the_key_list(orca, start, camera):
    camera.show(sign())
    program = start(settings={"speech_mode": "mixed"})
    orca.hear("Camera on")
    program.press("F1")
    presented_once(orca, "Arrow down to read on")
    program.press("Escape", "shift+F2")
    presented_once(orca, "Open files: Control O")
    program.press("Return")
    presented_once(orca, "Press the new key")
    program.press("r")
    presented_once(orca, "R is already the key for Repeat")
    program.press("Return", "ctrl+F11")
    presented_once(orca, "Changed to Control F11")


def test_a_foreign_menu_is_explored_translated_and_a_character_is_written(orca, start, camera):
    camera.show(sign("酸辣汤 18元", "绿茶 6元", font=CHINESE))
    program = start(settings={"speech_mode": "screen_reader"})
    orca.hear("绿茶")
    program.press("shift+e")
    presented_once(orca, "酸辣汤")
    program.press("Down")
    presented_once(orca, "绿茶")
    program.press("t")
    assert "Word by word" in presented_once(orca, "green tea 6 yuan")

    program.press("shift+w")
    presented_once(orca, "Write a character, then pause", braille="No character yet")
    pad = program.xdotool("search", "--onlyvisible", "--name", "Write by hand").split()[0]
    for stroke in written("木", 30, 18):
        moves = [["mousemove", "--window", pad, str(round(x + 180)), str(round(y + 120))] for x, y in stroke]
        program.xdotool(
            *moves[0], "mousedown", "1", *chain(*(["sleep", ".03", *move] for move in moves)), "mouseup", "1"
        )
    presented_once(orca, "tree")
    program.press("Down")
    presented_once(orca, "2. ")
    program.press("1")
    presented_once(orca, "Written: 木")
