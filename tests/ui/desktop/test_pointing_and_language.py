import cv2
import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.rig.displays import display
from tests.rig.ink import written
from tests.rig.pictures import CHINESE, HARD_FONT, HARD_LINES, lettered, sign, write_video
from tests.rig.translation_server import translation_server

NOTICE = lettered(
    [
        ("Town library", 100, 150, 50),
        ("Open daily", 100, 215, 50),
        ("Call 020 7946 0958", 700, 215, 44),
        ("Closed Sunday", 100, 600, 50),
    ],
    anchor="lm",
)
MENU = sign("酸辣汤 18元", "绿茶 6元", font=CHINESE)


def hear(user, words):
    user.wait(lambda: words in " ".join(user.heard))


def answer(user, text):
    user.wait(lambda: QApplication.activeModalWidget() and QApplication.activeModalWidget().isActiveWindow())
    QApplication.focusWidget().setText(text)
    user.press("Return")
    user.idle(0.3)


def on_screen(user, x, y):
    view = user.window.picture
    view.repaint()
    scale = min(view.width() / 1280, view.height() / 720)
    return QPoint(round(view.width() / 2 + (x - 640) * scale), round(view.height() / 2 + (y - 360) * scale))


def drag(widget, points):
    QTest.mousePress(widget, Qt.MouseButton.LeftButton, pos=points[0])
    for point in points[1:]:
        QTest.mouseMove(widget, point)
    QTest.mouseRelease(widget, Qt.MouseButton.LeftButton, pos=points[-1])


def write(user, character, degrees=0):
    pad = QApplication.activeModalWidget().pad
    for stroke in written(character, degrees):
        drag(pad, [QPoint(*np.int32(np.add(point, 150)).tolist()) for point in stroke])
    hear(user, f"1. {character}")


def test_keys_explore_the_picture_widen_and_copy_a_phone_number(launch):
    user = launch()
    user.open(NOTICE)
    assert user.press("Shift+E").startswith("Town library")
    assert [user.press(key) for key in ("Up", "Down", "=")] == ["Edge.", "Open daily", "Block. Town library Open daily"]
    assert [user.press(key) for key in ("-", "-", "Right")] == ["Line. Open daily", "Word. Open", "daily"]
    assert [user.press(key) for key in ("=", "Right")] == ["Line. Open daily", "Call 020 7946 0958"]
    assert user.press("Shift+C") == "Copied: 020 7946 0958"
    assert QGuiApplication.clipboard().text() == "020 7946 0958"


def test_a_tap_a_swipe_and_a_resting_pointer(launch):
    user = launch()
    user.open(NOTICE)
    for points, text in ([(200, 600)], "Closed Sunday"), ([(250, 150), (330, 152), (410, 150)], "library"):
        count = len(user.window.pane.paragraphs)
        drag(user.window.picture, [on_screen(user, *point) for point in points])
        user.wait(lambda count=count: len(user.window.pane.paragraphs) > count)
        assert user.heard[-1] == text
    QTest.mouseMove(user.window.picture, on_screen(user, 150, 215))
    user.wait(lambda: user.heard[-1] == "Open")


def test_a_selected_number_keeps_its_warning_and_a_corrected_one_its_correction(launch):
    user = launch()
    user.open(lettered([("Call 020 7946 095", 1278, 300, 60)], anchor="rm"))
    assert user.press("Ctrl+End", *["Shift+Left"] * 12, "Shift+C") == "Copied: Cut off at the right: 020 7946 095"
    user.press("F4")
    answer(user, "Call 020 7946 011")
    assert user.window.pane.text == "Cut off at the right: Call 020 7946 011"
    assert user.press("Shift+E").startswith("Call 020 7946 011")


def test_typed_text_is_translated(launch):
    user = launch()
    user.press("Shift+Y")
    answer(user, "绿茶")
    hear(user, "green tea")


def test_the_web_is_searched_only_at_the_key_and_the_words_stay_words(launch, monkeypatch):
    opened = []
    monkeypatch.setattr(
        "ui.desktop.searching.QDesktopServices.openUrl", lambda url: not opened.append(url.toEncoded().data())
    )
    user = launch()
    user.open(sign("Fish & chips #2"))
    assert not opened
    user.press("Ctrl+Shift+W")
    assert opened == [b"https://duckduckgo.com/?q=Fish+%26+chips+%232"]


def test_one_key_translates_a_chinese_menu_and_another_says_the_original(launch):
    user = launch()
    user.open(MENU)
    user.press("T")
    hear(user, "green tea 6 yuan")
    assert user.heard[-3:] == ["Word by word.", "hot and sour soup 18 yuan", "green tea 6 yuan"]
    assert {passage.language for passage in user.app.speech.unfinished} == {"en"}
    assert user.press("T").endswith("green tea 6 yuan")
    assert "suān là tāng" in user.press("Shift+R")


def test_the_mode_translates_all_that_is_read_and_draws_it_over_the_picture(launch):
    user = launch()
    user.press("Shift+T")
    user.open(MENU)
    assert user.window.pane.text == "hot and sour soup 18 yuan\ngreen tea 6 yuan"
    with_captions = user.window.picture.grab().toImage()
    user.press("Shift+T")
    assert user.window.picture.grab().toImage() != with_captions


def test_a_servers_changed_dose_is_told_before_it_and_markup_stays_text(launch):
    with translation_server(lambda _: (200, {"translatedText": "<b>Take 50 mg</b>"})) as server:
        user = launch(text_language="fr")
        user.open(sign("Prendre 15 mg"))
        user.press("Ctrl+Shift+S")
        answer(user, server.address)
        answer(user, "")
        assert not server.requests
        user.press("T")
        hear(user, "Take 50")
    assert user.window.pane.toPlainText().endswith("The original has: 15 mg.\nUnsure: <b>Take 50 mg</b>")


def test_a_model_that_cannot_be_had_leaves_the_app_usable(launch, tmp_path):
    user = launch(text_language="zh")
    if "translate extra" not in user.press("Ctrl+Shift+T"):
        answer(user, str(tmp_path))
    user.wait(lambda: any("translate extra" in text or "not a model" in text for text in user.heard))
    user.open(MENU)
    user.press("Shift+D")
    hear(user, "酸辣汤, suān là tāng: hot and sour soup")


def test_characters_are_written_at_any_angle_chosen_undone_and_translated(launch):
    user = launch()
    user.press("Shift+W")
    write(user, "木", 140)
    assert user.press("Down").startswith("2. ")
    assert user.press("1") == "Written: 木"
    write(user, "中")
    assert [user.press(key) for key in ("Backspace", "Del", "F11")] == [
        "Strokes left: 3.",
        "Cleared.",
        "The whole screen is the pad.",
    ]
    dialog = QApplication.activeModalWidget()
    assert dialog.pad.size() == dialog.screen().size()
    assert dialog.childAt(dialog.width() - 30, dialog.height() // 2) is dialog.pad
    user.press("T")
    user.wait(lambda: user.window.pane.text == "tree")


def test_display_mode(launch, tmp_path):
    frames = [cv2.resize(display(text), (640, 360)) for text in ("36.8", "37.2") for _ in range(45)]
    user = launch(str(write_video(tmp_path / "clip.mp4", frames)), profile="seven-segment")
    hear(user, "37.2")
    assert user.window.pane.text == "36.8\n37.2"


def test_corrections_in_the_pane_teach_a_profile_that_can_be_switched_and_deleted(launch):
    user = launch()
    user.open(sign("Notices"))
    for text in HARD_LINES[:4]:
        cv2.imwrite(str(user.folder / "line.png"), sign(text, font=HARD_FONT, height=40))
        user.app.reading.read_files([user.folder / "line.png"])
        user.wait(lambda: not user.app.reading._awaited)
        count = len(user.window.pane.paragraphs)
        user.press("Shift+F4")
        user.wait(lambda count=count: len(user.window.pane.paragraphs) > count)
        user.press("F4")
        answer(user, text)
        assert user.window.pane.toPlainText().endswith(text)
        assert user.press("R") == text
    user.press("Ctrl+T")
    answer(user, "parish")
    hear(user, "Learnt parish from 4 lines")
    user.wait(lambda: user.app.reading.session.reader.profile)
    assert "Profile parish." in user.press("W")
    user.press("Ctrl+P", "Del")
    answer(user, "yes")
    hear(user, "Deleted parish.")
    assert user.app.store.values.profile == ""


def test_a_profile_that_has_gone_is_named_and_reading_goes_on(launch):
    user = launch(profile="gone")
    hear(user, "There is no profile named gone")
    user.wait(lambda: user.app.store.values.profile == "")
    user.open(sign("Still reading"))


@pytest.mark.parametrize(
    ("keys", "words"), [(["Shift+H", "Return"], "Getting started"), (["Ctrl+D"], "Things to mend")]
)
def test_the_manual_and_the_doctor_open_in_the_app(launch, keys, words):
    user = launch()
    user.press(*keys)
    user.wait(lambda: words in getattr(QApplication.focusWidget(), "toPlainText", str)())
