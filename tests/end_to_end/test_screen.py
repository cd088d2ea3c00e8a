"""Reading the screen from a desktop shortcut, which is a second launch."""

import subprocess
import sys
import threading
from contextlib import contextmanager

import cv2
import pytest
from jeepney import DBusAddress, HeaderFields, MessageType, message_bus, new_method_return, new_signal
from jeepney.io.blocking import Proxy, open_dbus_connection

from tests.rig.desktop import PROGRAM, desktop
from tests.rig.pictures import sign

OTHER_APP = """
import sys
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QApplication, QLabel
application = QApplication([])
label = QLabel(pixmap=QPixmap(sys.argv[1]), windowTitle="Other app")
label.show()
application.clipboard().setPixmap(QPixmap(sys.argv[2]))
application.exec()
"""


@pytest.fixture(scope="module")
def environment():
    with desktop() as variables:
        yield variables


@contextmanager
def other_app(program, folder, shown):
    cv2.imwrite(str(folder / "shown.png"), shown)
    cv2.imwrite(str(folder / "copied.png"), sign("Copied picture"))
    command = [sys.executable, "-c", OTHER_APP, folder / "shown.png", folder / "copied.png"]
    with subprocess.Popen(command, env=program.environment) as process:
        program.xdotool("search", "--sync", "--onlyvisible", "--name", "Other app", "windowfocus", "--sync")
        try:
            yield
        finally:
            process.terminate()


def shortcut(program, *arguments):
    subprocess.run([PROGRAM, *arguments], env=program.environment, check=True, timeout=30)


def test_the_window_the_screen_and_the_clipboard_are_read_while_another_app_has_the_focus(start, tmp_path):
    program = start(settings={"speech_mode": "app"})
    with other_app(program, tmp_path, sign("Update installed", height=28, size=(400, 200))):
        shortcut(program, "--capture", "window")
        program.hear("Update installed")
        assert program.texts() == ["Update installed"]
        shortcut(program, "--capture", "screen")
        program.hear("Read now")
        shortcut(program, "--capture", "clipboard")
        program.hear("Copied picture")
    shortcut(program)
    program.hear("already running")


def test_a_black_capture_is_reported(start, tmp_path):
    program = start(settings={"speech_mode": "app"})
    with other_app(program, tmp_path, sign(paper=0, size=(400, 200))):
        shortcut(program, "--capture", "window")
        program.hear("completely black")


def stand_in_portal(bus, answers):
    """Answers each Screenshot call as the portal's documentation describes."""
    while answers:
        call = bus.receive(timeout=60)
        if call.header.message_type is MessageType.method_call:
            sender, token = call.header.fields[HeaderFields.sender], call.body[1]["handle_token"][1]
            path = f"/org/freedesktop/portal/desktop/request/{sender[1:].replace('.', '_')}/{token}"
            bus.send(new_method_return(call, "o", (path,)))
            request = DBusAddress(path, interface="org.freedesktop.portal.Request")
            bus.send(new_signal(request, "Response", "ua{sv}", answers.pop(0)))


def test_on_wayland_the_portal_takes_the_picture_and_its_file_is_removed(start, environment, tmp_path):
    program = start(settings={"speech_mode": "app"}, variables={"WAYLAND_DISPLAY": "stand-in"})
    cv2.imwrite(str(shot := tmp_path / "Screen shot.png"), sign("From the portal"))
    with open_dbus_connection(environment["DBUS_SESSION_BUS_ADDRESS"]) as bus:
        Proxy(message_bus, bus).RequestName("org.freedesktop.portal.Desktop")
        answers = [(0, {"uri": ("s", shot.as_uri())}), (1, {})]
        threading.Thread(target=stand_in_portal, args=(bus, answers), daemon=True).start()
        shortcut(program, "--capture", "screen")
        program.hear("From the portal")
        assert not shot.exists()
        shortcut(program, "--capture", "screen")
        program.hear("Allow screenshots")
