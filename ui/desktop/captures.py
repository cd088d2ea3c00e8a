"""The commands that read the screen, the active window and the clipboard."""

from collections.abc import Sequence

from PySide6.QtGui import QGuiApplication

from reader.capture.portal import portal_screenshot
from reader.live.session import Picture
from reader.speech.queue import Priority
from reader.speech.sounds import Sound
from reader.speech.wording import phrase
from ui.desktop import screen_capture
from ui.desktop.reading import Reading
from ui.desktop.speech import Speech
from ui.desktop.window import local_files


class Captures:
    def __init__(self, speech: Speech, reading: Reading) -> None:
        self._speech, self._reading = speech, reading

    def read_screen(self) -> None:
        self._read([portal_screenshot] if screen_capture.is_wayland() else screen_capture.screens(), "capture.refused")

    def read_window(self) -> None:
        if pictures := [] if screen_capture.is_wayland() else screen_capture.active_window():
            self._read(pictures, "capture.refused")
        else:
            self.read_screen()
            self._speech.tell(phrase("capture.whole_screen"), Priority.STATUS)

    def read_clipboard(self) -> None:
        if files := local_files(QGuiApplication.clipboard().mimeData()):
            self._reading.read_files(files)
        else:
            self._read(screen_capture.clipboard(), "capture.no_picture")

    def _read(self, pictures: Sequence[Picture], otherwise: str) -> None:
        if not pictures:
            self._speech.tell(phrase(otherwise), Priority.ERROR)
            return
        self._reading.stop()
        self._speech.sound(Sound.CAPTURE)
        for picture in pictures:
            self._reading.ask(picture)
