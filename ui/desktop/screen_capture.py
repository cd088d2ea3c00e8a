"""Pictures of the screen, the active window and the clipboard."""

import os
import subprocess
import sys
from contextlib import suppress

import PIL.Image
from PySide6.QtGui import QGuiApplication, QImage

from reader.capture.pictures import from_pillow
from reader.geometry import Image


def is_wayland() -> bool:
    """Even under XWayland, where Qt's own capture would give a black picture."""
    return sys.platform == "linux" and "WAYLAND_DISPLAY" in os.environ


def screens() -> list[Image]:
    return _pictures([screen.grabWindow(0).toImage() for screen in QGuiApplication.screens()])


def active_window() -> list[Image]:
    """Empty where the system doesn't say which window that is."""
    window = _active_window_id()
    return _pictures([QGuiApplication.primaryScreen().grabWindow(window).toImage()]) if window else []


def clipboard() -> list[Image]:
    return _pictures([QGuiApplication.clipboard().image()])


def _active_window_id() -> int:
    if sys.platform == "win32":
        import ctypes

        return int(ctypes.windll.user32.GetForegroundWindow())
    with suppress(OSError, ValueError, subprocess.SubprocessError):
        return int(subprocess.check_output(["xdotool", "getwindowfocus"], stderr=subprocess.DEVNULL, timeout=1))
    return 0


def _pictures(images: list[QImage]) -> list[Image]:
    layered = [image.convertToFormat(QImage.Format.Format_RGBA8888) for image in images if not image.isNull()]
    return [from_pillow(PIL.Image.frombytes("RGBA", (i.width(), i.height()), bytes(i.constBits()))) for i in layered]
