import cv2
import numpy as np
import pytest
from PySide6.QtWidgets import QApplication, QWidget

from tests.rig.pictures import noisy, shifted, sign, with_code, write_video
from ui.desktop import text_pane
from ui.desktop.commands import COMMANDS


@pytest.fixture
def user(launch):
    user = launch(text_size=12)
    user.open(sign("Take one tablet. Then rest.", "Call 0123 456"))
    user.open(sign("Dose 2.5 mg"))
    user.press("Esc")
    return user


def test_new_text_moves_neither_the_focus_nor_the_caret(user):
    user.press("Ctrl+End", "Tab")
    focus, caret = QApplication.focusWidget(), user.window.pane.caret
    user.open(sign("More text"))
    assert (QApplication.focusWidget(), user.window.pane.caret) == (focus, caret)


def test_the_text_is_moved_through_by_every_unit(user):
    keys = ["Right", "Ctrl+Right", "J", "Down", "Shift+J", "Shift+J", "Shift+K", "K", "G"]
    assert [user.press(key) for key in keys] == [
        "A",
        "Take",
        "Then rest.",
        "Call 0123 456",
        "Dose 2.5 mg",
        "End of text.",
        "Take one tablet. Then rest.\nCall 0123 456",
        "Start of text.",
        "Dose 2.5 mg",
    ]


def test_spelling_and_digits_are_of_the_reading_just_heard_until_the_caret_is_moved(user):
    assert user.press("D") == "2, dot, 5"
    assert user.press("Shift+S") == "capital delta, oscar, sierra, echo"
    assert user.press("Ctrl+Home", "D") == "0, 1, 2, 3, space, 4, 5, 6"


def test_read_all_leads_the_caret_and_the_highlight_and_can_be_paused(user):
    def highlighted():
        return [marked.cursor.selectedText() for marked in user.window.pane.extraSelections()]

    user.press("Return")
    user.wait(lambda: highlighted() == ["Then rest."])
    user.press("P")
    user.idle(1.2)
    assert (highlighted(), user.window.pane.caret) == ([], len("Take one tablet. "))
    user.press("P")
    user.wait(lambda: highlighted() == ["Call 0123 456"])


def test_the_line_being_spoken_is_marked_on_the_picture(user):
    def yellow():
        shot = user.window.picture.grab().toImage()
        pixels = np.frombuffer(shot.constBits(), np.uint8).reshape(-1, 4)
        return (pixels[:, :3] == (0, 0xD4, 0xFF)).all(axis=1).sum()

    assert yellow() == 0
    user.press("R")
    user.wait(lambda: yellow() > 200)


def test_every_command_answers_with_words_or_a_sound(user):
    for command in COMMANDS:
        if command.id != "quit":
            before = user.app.speech.responses
            user.app.run(command.id)
            user.idle(0.02)
            assert user.app.speech.responses > before, command.id
            if dialog := QApplication.activeModalWidget():
                dialog.close()


def test_learning_mode_explains_keys_without_doing_them(launch):
    user = launch()
    assert user.press("Shift+F1", "A").startswith("A: Automatic reading. Turns")
    assert user.press("Ctrl+J").startswith("Control J does nothing")
    assert user.app.store.values.automatic
    assert user.press("Shift+F1", "A") == "Automatic reading off."


def test_where_am_i_gives_the_mode_camera_language_and_position(user):
    answer = user.press("Down", "W")
    for part in "Automatic reading on", "No camera", "English, auto engine", "Reading 1 of 2, line 2 of 2":
        assert part in answer


def test_a_key_is_rebound_and_a_clash_is_refused_with_its_reason(launch):
    user = launch()
    assert "already the key for Repeat" in user.press("Shift+F2", "Down", "Down", "Return", "R")
    assert "screen readers need it" in user.press("Return", "Ctrl+Alt+R")
    assert "Changed to Control F11" in user.press("Return", "Ctrl+F11")
    user.press("Esc")
    user.wait(user.window.isActiveWindow)
    assert (user.press("M"), user.press("Ctrl+F11")) == ("", "Sample picture.")
    assert "F11: Read the sample" in user.press("F1") + QApplication.focusWidget().toPlainText()


def test_the_app_speaks_its_own_menus_dialogs_and_typing(launch):
    user = launch()
    assert user.press("Alt+R") == "Read menu. Read now, Space"
    assert user.press("Down") == "Stop, Escape"
    user.press("Esc", "Esc")
    assert user.press("F2") == "Settings. Who speaks, choice. Scene Reader says everything"
    assert user.press("Tab", "Tab") == "Words a minute, number. 200"
    assert user.press("Tab", "Tab", "Tab", "Space") == "off"
    user.press("Esc")
    user.wait(user.window.isActiveWindow)
    assert user.press("Ctrl+O", "X") == "x"
    assert user.press("Backspace") == "x deleted"


def test_the_interface_is_left_to_the_screen_reader_in_its_modes(launch):
    assert launch(speech_mode="mixed").press("Tab") == ""


def test_the_interface_changes_language_at_once(launch):
    user = launch()
    user.app.store.change(interface_language="zh")
    assert user.press("Tab", "A") == "自动朗读已关闭。"
    assert user.window.buttons["stop"].text() == "停止"


def test_a_missing_language_is_explained_and_reading_goes_on(launch):
    user = launch(text_language="lo")
    user.wait(lambda: "Reading English with the auto engine instead." in user.heard)
    assert any("tesseract-ocr-lao" in text for text in user.heard)
    user.open(sign("Still working"))


def test_a_damaged_settings_file_is_announced(launch, tmp_path):
    (tmp_path / "settings.json").write_text("{")
    assert any("settings file was damaged" in text for text in launch().heard)


@pytest.mark.parametrize("distraction", ["dialog", "review", "other app"])
def test_live_reading_waits_while_the_user_is_busy(launch, tmp_path, distraction):
    random, blank, text = np.random.default_rng(0), sign(size=(640, 360)), sign("Bus stop", size=(640, 360))
    clip = write_video(tmp_path / "clip.mp4", (noisy(blank if n < 5 else text, random) for n in range(100)), rate=5)
    user, other = launch(str(clip)), QWidget()
    user.idle(0.15)
    if distraction == "other app":
        other.show()
        other.activateWindow()
        user.wait(other.isActiveWindow)
    else:
        user.press("F1" if distraction == "dialog" else "Down")
    user.idle(2.5)
    assert "Bus stop" not in user.heard
    if distraction == "other app":
        other.close()
        user.window.activateWindow()
    else:
        user.press("Esc")
    user.wait(lambda: "Bus stop" in user.heard)


def test_the_pane_keeps_its_places_when_old_readings_go(application, monkeypatch):
    monkeypatch.setattr(text_pane, "MOST_CHARACTERS", 30)
    pane = text_pane.TextPane()
    places = [pane.add([f"𠀀 reading {number}"])[0] for number in range(9)]
    assert pane.toPlainText() == pane.text == "𠀀 reading 7\n𠀀 reading 8"
    pane.move_caret(places[-1] + 2)
    pane.highlight((pane.caret, pane.caret + 7))
    assert pane.extraSelections()[0].cursor.selectedText() == "reading"


def test_a_product_is_named_once_and_known_afterwards(launch):
    user = launch()
    user.open(with_code("5012345678900", "EAN13"))
    assert user.heard[-1] == "Barcode 5 0 1 2 3 4 5 6 7 8 9 0 0"
    user.press("Shift+B", *"TEA", "Return")
    user.wait(lambda: "Saved as tea." in user.heard)
    user.open(with_code("5012345678900", "EAN13"))
    assert user.heard[-1] == "Product: tea"


def test_a_link_is_opened_only_when_asked(launch, monkeypatch):
    opened = []
    monkeypatch.setattr("ui.desktop.modes.QDesktopServices.openUrl", lambda url: opened.append(url.toString()) or True)
    user = launch()
    user.open(with_code("https://example.org/menu"))
    assert (user.heard[-1].split(". ")[0], opened) == ("Link to example.org", [])
    assert (user.press("Shift+O"), opened) == ("Opening example.org.", ["https://example.org/menu"])


def test_find_the_report_and_the_colour_work_on_a_live_source(launch, tmp_path):
    random, label = np.random.default_rng(0), sign("Batch 1182", "Expiry May 2029", height=40, size=(640, 360))
    user = launch(str(write_video(tmp_path / "clip.mp4", (noisy(label, random) for _ in range(100)), rate=5)))
    user.wait(lambda: "Expiry May 2029" in user.heard)
    user.press("F", *"EXPIRY", "Return")
    user.wait(lambda: user.heard.count("Expiry May 2029") == 2)
    without_focus = [text for text in user.heard if not text.startswith("Scene Reader.")]
    assert without_focus[-3:] == ["Finding expiry.", "Found, centre.", "Expiry May 2029"]
    user.press("Q")
    user.wait(lambda: "Lines of text: 2, centre." in user.heard)
    assert user.press("O") == "white"


def test_an_address_that_is_not_one_is_refused(launch):
    user = launch()
    user.press("Shift+N", *"PHONE", "Return")
    user.wait(lambda: any("not an address" in text for text in user.heard))


def test_a_warning_stays_with_its_number_under_the_review_keys(launch):
    user = launch()
    user.open(shifted(sign("Adults only. Take 75 mg"), 250))
    assert user.press("D") == "Cut off at the right: 7, 5"
    assert user.press("J") == "Cut off at the right: Take 75 mg"


def test_a_bad_video_does_not_cost_a_good_picture_its_reading(launch, tmp_path):
    user = launch()
    cv2.imwrite(str(tmp_path / "good.png"), sign("Good picture"))
    user.app.reading.read_files([tmp_path / "good.png", tmp_path / "missing.mp4"])
    user.wait(lambda: "Good picture" in user.heard and any("no such file" in text for text in user.heard))


@pytest.mark.parametrize(("ink", "paper"), [(90, 200), (220, 70)])
def test_the_high_contrast_picture_shows_print_of_either_polarity_in_the_themes_ink(launch, ink, paper):
    user = launch(theme="yellow_on_black")
    user.open(sign("Way out", ink=ink, paper=paper))
    user.press("Esc", "Shift+F12")
    shot = user.window.picture.grab().toImage()
    pixels = np.frombuffer(shot.constBits(), np.uint8).reshape(shot.height(), -1, 4)[8:-8, 8:-8, :3]
    assert 0.0005 < (pixels == (0, 0xE6, 0xFF)).all(axis=2).mean() < 0.008
