"""The commands that choose what the camera is used for, and that act on what it found."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices

from reader.codes.links import host_of, web_address
from reader.live.channel import Channel, LightChannel
from reader.live.coach import Holding
from reader.live.code_channel import CodeChannel
from reader.live.colour import colour_at_centre
from reader.live.display_channel import DisplayChannel
from reader.live.finger_channel import FingerChannel
from reader.live.text_channel import FindChannel, TextChannel
from reader.page import Code
from reader.speech.queue import Priority
from reader.speech.wording import phrase
from ui.desktop import choices
from ui.desktop.camera import DELIVERING, OFF
from ui.desktop.dialogs import ask
from ui.desktop.reading import Reading
from ui.desktop.settings import SettingsStore
from ui.desktop.speech import Speech
from ui.desktop.window import MainWindow


class Modes:
    def __init__(self, window: MainWindow, store: SettingsStore, speech: Speech, reading: Reading) -> None:
        self._window, self._store, self._speech, self._reading = window, store, speech, reading
        self._mode, self._word = "text", ""
        self._make_channel: Callable[[Holding], Channel] = TextChannel
        self._holding = ""
        self._follow_holding()
        store.changed.connect(self._follow_holding)

    @property
    def name(self) -> str:
        return phrase(f"mode.{self._mode}", word=self._word)

    def text_mode(self) -> None:
        self.switch("text", TextChannel)

    def find_mode(self) -> None:
        ask(self._window, phrase("mode.find_what"), self._word, self.find)

    def code_mode(self) -> None:
        self.switch("codes", CodeChannel)

    def display_mode(self) -> None:
        self.switch("display", DisplayChannel)

    def finger_mode(self) -> None:
        self.switch("finger", FingerChannel)

    def light_mode(self) -> None:
        self.switch("light", lambda _: LightChannel())

    def next_holding(self) -> None:
        options = choices.named("holding")
        self._store.change(holding=choices.after(self._holding, list(options)))
        self._speech.tell(options[self._holding])

    def report_view(self) -> None:
        if self._reading.camera.state in DELIVERING:
            self._reading.session.report()
        else:
            self._speech.tell(self._reading.camera.explanation())

    def say_colour(self) -> None:
        sight = self._window.picture.sight
        self._speech.tell(colour_at_centre(sight.image) if sight else self._reading.camera.explanation())

    def name_product(self) -> None:
        if code := self._reading.presenter.last_code:
            ask(
                self._window,
                phrase("code.name"),
                self._reading.presenter.products.name_of(code) or "",
                partial(self._name, code),
            )
        else:
            self._speech.tell(phrase("code.none"))

    def open_link(self) -> None:
        code = self._reading.presenter.last_code
        address = code and web_address(code.text)
        if not address:
            self._speech.tell(phrase("code.no_link" if code else "code.none"))
        elif QDesktopServices.openUrl(QUrl(address)):
            self._speech.tell(phrase("code.opening", host=host_of(address)))
        else:
            self._speech.tell(phrase("code.not_opened"), Priority.ERROR)

    def _name(self, code: Code, name: str) -> None:
        self._reading.presenter.products.set_name(code, name)
        self._speech.tell(phrase("code.saved", name=name) if name else phrase("code.forgotten"))

    def find(self, word: str) -> None:
        self._word = word
        if any(map(str.isalnum, word)):
            self.switch("find", partial(FindChannel, word))
        else:
            self.text_mode()

    def switch(self, mode: str, make_channel: Callable[[Holding], Channel], is_told: bool = True) -> None:
        self._mode, self._make_channel = mode, make_channel
        self._reading.is_capturing = mode == "document"
        self._window.show_pane(self._window.document if mode in ("document", "library") else self._window.readings)
        self._reading.stop()
        self._reading.session.set_channel(partial(make_channel, Holding(self._holding)))
        if not is_told:
            return
        values, camera = self._store.values, self._reading.camera
        # A mode that can say nothing must say why.
        silent = phrase("mode.silent", key=values.spoken_keys["toggle_automatic"]) * (not values.automatic)
        self._speech.tell(" ".join(filter(None, [self.name, silent, camera.explanation() * (camera.state == OFF)])))

    def _follow_holding(self) -> None:
        if self._holding != self._store.values.holding:
            self._holding = self._store.values.holding
            self._reading.session.set_channel(partial(self._make_channel, Holding(self._holding)))
