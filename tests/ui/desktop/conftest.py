"""The whole app in this process, off screen, with real keys, speech rendering and reading."""

import io
import json
import time

import cv2
import pytest
import shiboken6
from PySide6.QtGui import QKeySequence
from PySide6.QtMultimedia import QAudioDevice
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from reader.errors import ReaderError
from reader.speech.synthesiser import Synthesiser
from ui.desktop.app import App
from ui.desktop.player import Player
from ui.desktop.settings import SettingsStore
from ui.transcript import Transcript


@pytest.fixture(scope="session")
def application():
    return QApplication(["test", "-platform", "offscreen"])


@pytest.fixture(scope="session")
def synthesiser():
    running = Synthesiser()
    yield running
    running.close()


class User:
    def __init__(self, app, log, folder):
        self.app, self.window, self._log, self.folder = app, app.window, log, folder

    @property
    def heard(self):
        return [json.loads(line)["text"] for line in self._log.getvalue().splitlines()]

    def wait(self, condition):
        deadline = time.monotonic() + 30
        while not condition():
            assert time.monotonic() < deadline, self.heard
            QApplication.processEvents()
            time.sleep(0.005)

    def idle(self, seconds):
        end = time.monotonic() + seconds
        self.wait(lambda: time.monotonic() > end)

    def press(self, *keys):
        """Returns what was said after the last key."""
        for key in keys:
            count, chord = len(self.heard), QKeySequence(key)[0]
            target = QApplication.activePopupWidget() or QApplication.focusWidget()
            QTest.keyClick(target, chord.key(), chord.keyboardModifiers())
            self.idle(0.03)
        return " ".join(self.heard[count:])

    def open(self, picture):
        count = len(self.window.pane.paragraphs)
        cv2.imwrite(str(self.folder / "picture.png"), picture)
        self.app.reading.read_files([self.folder / "picture.png"])
        self.wait(lambda: len(self.window.pane.paragraphs) > count)


@pytest.fixture
def launch(application, synthesiser, tmp_path, monkeypatch, auto):
    # Clips then run their length in silence, whether or not this machine has a sound card.
    monkeypatch.setattr(Player, "has_device", True)
    monkeypatch.setattr("ui.desktop.player.QMediaDevices.defaultAudioOutput", QAudioDevice)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    failures, apps = [], []

    def on_error(_, error, __):
        """A plain message is told, as the real program's hook tells it."""
        apps[-1].speech.tell(str(error)) if isinstance(error, ReaderError) else failures.append(error)

    monkeypatch.setattr("sys.excepthook", on_error)

    def launch(source=None, **settings):
        store, log = SettingsStore(tmp_path / "settings.json"), io.StringIO()
        store.override(**{"speech_mode": "app", "interface_language": "en", **settings})
        apps.append(app := App(application, store, synthesiser, Transcript(log)))
        app.start(source or "99")  # No machine has this camera.
        user = User(app, log, tmp_path)
        user.wait(lambda: app.window.isActiveWindow() and app.reading.camera.state != "camera.starting")
        return user

    yield launch
    for app in apps:
        app.close()
        while dialog := QApplication.activeModalWidget():
            dialog.close()
        shiboken6.delete(app.window)
    assert not failures
