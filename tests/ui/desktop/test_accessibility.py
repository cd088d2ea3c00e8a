"""Walks the accessibility tree of every window and dialog."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible, QColor
from PySide6.QtWidgets import QApplication, QLabel, QPushButton

from tests.rig.pictures import sign
from ui.desktop.themes import THEMES

Role = QAccessible.Role
CONTROLS = {Role.Button, Role.CheckBox, Role.ComboBox, Role.EditableText, Role.Graphic, Role.List, Role.SpinBox}
OPENING_KEYS = ["F1", "F2", "Shift+F2", "H", "Ctrl+O", "F", "Shift+N", "Ctrl+L", "Ctrl+F"]


def controls(node):
    if node.state().invisible:
        return
    if node.role() in CONTROLS:
        yield node
    else:
        for index in range(node.childCount()):
            yield from controls(node.child(index))


def faults(user):
    window = QApplication.activeWindow()
    first, reached = window.focusWidget(), []
    for _ in range(60):
        user.press("Tab")
        reached.append(window.focusWidget())
        if reached[-1] is first:
            break
    found = list(controls(QAccessible.queryAccessibleInterface(window)))
    assert len(found) >= 2
    return [
        *([] if reached[-1] is first else ["trap"]),
        *([] if window.windowTitle() else ["untitled"]),
        *(f"unnamed {node.role().name}" for node in found if not node.text(QAccessible.Text.Name)),
        *(f"unreachable {n.role().name}" for n in found if n.object() not in reached and not n.state().disabled),
    ]


@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_control_of_the_first_run_is_named_and_reachable(launch, language):
    assert faults(launch(speech_mode="", interface_language=language)) == []


@pytest.mark.parametrize("key", OPENING_KEYS)
def test_every_dialog_is_named_and_reachable_and_gives_the_focus_back(launch, key):
    user = launch()
    user.press("Tab")
    before = QApplication.focusWidget()
    assert user.press(key)
    assert QApplication.activeWindow() is not user.window
    assert faults(user) == []
    user.press("Esc")
    user.wait(lambda: QApplication.focusWidget() is before)


def test_the_walk_does_catch_faults(launch):
    user = launch()
    button = QPushButton(user.window.centralWidget())
    button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    button.show()
    assert faults(user) == ["unnamed Button", "unreachable Button"]


def test_text_that_looks_like_markup_stays_text(launch):
    user = launch()
    user.window.pane.add(["<b>5</b> &amp;"])
    user.app.speech.tell("<img src=x>.jpg")
    assert user.window.pane.toPlainText() == "<b>5</b> &amp;"
    showing = [label for label in user.window.findChildren(QLabel) if "<img" in label.text()]
    assert {label.textFormat() for label in showing} == {Qt.TextFormat.PlainText}


@pytest.mark.parametrize("name", [name for name in THEMES if THEMES[name]])
def test_high_contrast_themes_reach_seven_to_one(name):
    def luminance(colour):
        linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in QColor(colour).getRgbF()[:3]]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    for colour in THEMES[name].ink, THEMES[name].accent:
        darker, lighter = sorted([luminance(colour), luminance(THEMES[name].paper)])
        assert lighter / darker >= 7


def test_large_text_reflows_in_a_window_the_size_of_a_small_laptop_at_double_scale(launch):
    user = launch(text_size=96, speech_mode="")
    user.window.resize(683, 360)
    user.open(sign("Pharmaceutical information", height=40))
    assert (user.window.width(), user.window.height()) == (683, 360)
    assert user.window.pane.font().pointSize() == 96
    assert user.window.pane.horizontalScrollBar().maximum() == 0
