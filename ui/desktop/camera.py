"""Chooses, opens and releases the source of live frames."""

from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtMultimedia import QMediaDevices

from reader.capture.sources import Video, is_address, open_source
from reader.live.session import Session
from reader.speech.queue import Priority
from reader.speech.wording import phrase
from ui.desktop import choices
from ui.desktop.dialogs import ask
from ui.desktop.settings import SettingsStore
from ui.desktop.speech import Speech
from ui.desktop.window import MainWindow

OFF, STARTING = "camera.off", "camera.starting"
DELIVERING = ("camera.on", "camera.playing", "camera.ended")


class CameraControl(QObject):
    def __init__(self, window: MainWindow, session: Session, store: SettingsStore, speech: Speech) -> None:
        super().__init__()
        self._window, self._picture = window, window.picture
        self._session, self._store, self._speech = session, store, speech
        self.source: str | None = None  # Named at launch, in place of the chosen camera.
        self.state = OFF  # In the catalogue.
        self._camera = store.values.camera
        self._devices = QMediaDevices(self)
        self._devices.videoInputsChanged.connect(self._look_again)
        store.changed.connect(self._follow_setting)

    @property
    def name(self) -> str:
        source = self.source and (choices.stream_name(self.source) if is_address(self.source) else self.source)
        return source or self._camera or phrase("camera.default")

    def turn_on(self, video: Path | None = None) -> None:
        self.state = STARTING
        if video:
            self._session.open(Video(video))
            return
        device = self._camera and choices.cameras(self._store.values).get(self._camera)
        if self._camera and not device and not self.source:
            self._speech.tell(phrase("camera.gone", name=self._camera), Priority.STATUS)
        self._session.open(open_source(self.source or device or None))

    def turn_off(self) -> None:
        self.state = OFF
        self._session.open(None)
        self._picture.frozen = False
        self._picture.show_sight(None)
        self._speech.withdraw(lambda passage: passage.is_live)

    def toggle_camera(self) -> None:
        if self.state in (OFF, "camera.ended"):
            self.turn_on()
        else:
            self.turn_off()
        self._speech.tell(phrase(self.state))

    def next_camera(self) -> None:
        names = list(choices.cameras(self._store.values))
        if not names or (len(names) == 1 and not self.source and self._camera in ("", names[0])):
            self._speech.tell(phrase("camera.no_other"))
            return
        self._switch_to(choices.after(self._camera or names[0], names))

    def camera_address(self) -> None:
        ask(self._window, phrase("camera.address"), self._store.values.camera_address, self._use_address)

    def _use_address(self, address: str) -> None:
        if is_address(address):
            self._store.change(camera_address=address)
            self._switch_to(choices.stream_name(address))
        elif address:
            self._speech.tell(phrase("camera.not_address"), Priority.ERROR)
        else:
            was_in_use = self._camera == choices.stream_name(self._store.values.camera_address)
            self._store.change(camera_address="", camera="" if was_in_use else self._camera)

    def _switch_to(self, name: str) -> None:
        self.source, self._camera = None, name
        self._store.change(camera=name)
        self._speech.tell(name)
        self.turn_on()

    def report(self, state: str) -> None:
        if self.state == OFF:
            return
        self.state = state
        if state in DELIVERING:
            self._speech.tell(phrase(state), Priority.STATUS)
        else:
            self._picture.show_sight(None)
            self._speech.tell(self.explanation(), Priority.ERROR)

    def explanation(self) -> str:
        """The state, and what can be done without a camera."""
        keys = self._store.values.spoken_keys
        advice = {
            OFF: phrase("camera.turn_on", key=keys["toggle_camera"]),
            "camera.none": phrase("camera.offer", key=keys["read_sample"]),
        }
        return f"{phrase(self.state)} {advice.get(self.state, '')}".strip()

    def _follow_setting(self) -> None:
        if self._store.values.camera != self._camera:
            self.source, self._camera = None, self._store.values.camera
            if self.state != OFF:
                self.turn_on()

    def _look_again(self) -> None:
        """The chosen camera may have come back, and under another number."""
        if self.state != OFF and not self.source and self._camera in choices.cameras(self._store.values):
            self.turn_on()
