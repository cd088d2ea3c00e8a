import random

from PySide6.QtWidgets import QApplication

from reader.engine import Reader
from reader.speech.wording import phrase
from tests.rig.pictures import sign
from ui.desktop.commands import COMMANDS

OUTWARD = (
    "quit",
    "search_web",
    "fetch_model",
    "set_server",
    "camera_address",
    "run_doctor",
    "read_screen",
    "read_window",
)


def test_mashed_keys_break_nothing(launch):
    user, chance = launch(), random.Random(0)
    user.open(sign("Dose 15 mg", "Call 020 7946 0958"))
    keys = [command.key for command in COMMANDS if command.id not in OUTWARD and command.menu not in ("voice", "file")]
    for key in chance.choices([*keys, *["Esc", "Tab", "Down", "Left"] * 6], k=200):
        if QApplication.focusWidget():
            user.press(key)
    while dialog := QApplication.activeModalWidget():
        dialog.close()
    user.idle(0.4)
    assert phrase("error.unforeseen") not in user.heard
    user.app.run("text_mode")
    user.open(sign("Still working"))


def test_a_worker_that_raises_is_reported_without_what_was_read_and_goes_on(launch, monkeypatch, caplog):
    user = launch()
    user.open(sign("First"))

    def fail(*_):
        raise ValueError("Private" + " words")

    with monkeypatch.context() as patch:
        patch.setattr(Reader, "read", fail)
        user.press("Space")
        user.wait(lambda: phrase("error.unforeseen") in user.heard)
    assert ("ValueError" in caplog.text, "Private words" in caplog.text) == (True, False)
    user.open(sign("Second"))
