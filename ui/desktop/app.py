"""Wires the parts of the desktop app together, and runs the commands."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QLocale, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from reader.errors import ReaderError
from reader.languages import LANGUAGES
from reader.live.display_channel import DisplayChannel
from reader.speech.queue import Priority
from reader.speech.sounds import Sound
from reader.speech.synthesiser import Synthesiser
from reader.speech.wording import phrase, use_language
from reader.teaching.profiles import SEVEN_SEGMENT
from ui.desktop.adjustments import Adjustments
from ui.desktop.camera import OFF
from ui.desktop.captures import Captures
from ui.desktop.commands import BY_ID, COMMANDS, MOVING_KEYS, bindings
from ui.desktop.dialogs import present
from ui.desktop.documents.commands import Documents
from ui.desktop.engines import Engines
from ui.desktop.fetching import Fetching
from ui.desktop.help import Help
from ui.desktop.hush import Hush
from ui.desktop.keyboard import Keyboard
from ui.desktop.keys_dialog import KeysDialog
from ui.desktop.modes import Modes
from ui.desktop.pointing import Pointing
from ui.desktop.reading import Reading
from ui.desktop.review import Review
from ui.desktop.screen_reader import ScreenReader
from ui.desktop.searching import Searching
from ui.desktop.self_voicing import SelfVoicing
from ui.desktop.settings import Settings, SettingsStore
from ui.desktop.settings_dialog import SettingsDialog
from ui.desktop.speech import Speech
from ui.desktop.talking import Talking
from ui.desktop.teaching import Teaching
from ui.desktop.themes import apply_theme
from ui.desktop.translating import Translating
from ui.desktop.translation_means import TranslationMeans
from ui.desktop.window import MainWindow
from ui.desktop.writing.command import Writing
from ui.transcript import Transcript


class App(QObject):
    def __init__(
        self,
        application: QApplication,
        store: SettingsStore,
        synthesiser: Synthesiser,
        transcript: Transcript | None = None,
        models: Path | None = None,
    ) -> None:
        super().__init__()
        self._application, self.store, self._synthesiser = application, store, synthesiser
        self._applied: Settings | None = None
        self.window = window = MainWindow()
        self._apply_settings()
        self.speech = speech = Speech(store, synthesiser, ScreenReader(window), transcript)
        self._keyboard = Keyboard(application, window, lambda: self._keys)
        self._voicing = SelfVoicing(application, speech)
        self._hush = Hush(window, store, speech, lambda: self._keyboard.learning)
        self.reading = Reading(window, store, speech, self._hush)
        self._engines = Engines(self.reading.session, store, speech, models)
        self._review = Review(window, store, speech)
        adjustments = Adjustments(window, store, speech, synthesiser)
        self._modes, self._captures = Modes(window, store, speech, self.reading), Captures(speech, self.reading)
        self.documents = documents = Documents(window, store, speech, self.reading, self._review, self._modes)
        self._fetching = Fetching(window, speech)
        owners = [self, self.reading, self.reading.camera, self.reading.presenter, self._engines, self._review]
        owners += [adjustments, self._modes, self._captures, documents, documents.shelf, documents.exporting]
        owners += [Teaching(window, store, speech, self.reading, self._engines, self._modes, documents.shelf)]
        owners += [Help(window, store, speech, synthesiser, self.reading.camera), *self._language_commands()]
        self._handlers = {
            command.id: documents.jumps.handlers.get(command.id)
            or next(getattr(owner, command.id) for owner in owners if hasattr(owner, command.id))
            for command in COMMANDS
        }

        for part in self, speech, self._keyboard, self._voicing, self._hush, self.reading, self._engines:
            part.setParent(window)  # So that their timers go with it.
        window.commanded.connect(self.run)
        window.dropped.connect(self.reading.read_files)
        window.welcome.answered.connect(self._answer_welcome)
        speech.message.connect(self._show_message)
        store.changed.connect(self._apply_settings)
        store.not_saved.connect(lambda: speech.tell(phrase("status.not_saved"), Priority.ERROR))
        self._keyboard.pressed.connect(self._key_pressed)
        self._keyboard.released.connect(self._voicing.notice)
        self._keyboard.commanded.connect(self.run)
        self._keyboard.explained.connect(speech.tell)

    def _language_commands(self) -> list[object]:
        """The ways to choose or enter text, and what can then be done with it."""
        window, store, speech = self.window, self.store, self.speech
        pointing = Pointing(window, speech, self.reading)
        translating = Translating(window, store, speech, self.reading.presenter, pointing, self._review)
        talking = Talking(window, store, speech, self._fetching, translating.translate_own)
        searching = Searching(speech, pointing, self.documents.open_library)
        uses = {"find": self._modes.find, "translate": translating.translate_text}
        uses |= {"define": translating.define_text, "copy": searching.copy}
        self._translating, self._hush.is_listening = translating, lambda: talking.is_listening
        self._keyboard.talk_released.connect(talking.key_released)
        self._keyboard.talk_repeated.connect(talking.key_repeated)
        for cancel in pointing.jobs.cancel, translating.jobs.cancel, talking.cancel:
            self.reading.stopped.connect(cancel)
        means = TranslationMeans(window, store, speech, self._fetching)
        return [pointing, translating, means, talking, searching, Writing(window, store, speech, self._voicing, uses)]

    @property
    def _keys(self) -> dict[str, str]:
        return bindings(self.store.values.keys)

    def start(self, source: str | None = None, files: Sequence[Path] = (), capture: str | None = None) -> None:
        if self.store.values.profile == SEVEN_SEGMENT:
            self.store.override(profile="")
            self._modes.switch("display", DisplayChannel, is_told=False)
        if capture:  # Before our own window covers it.
            self._engines.load()
            self.run(f"read_{capture}")
        if not self.store.values.speech_mode:
            self.window.welcome.show()
            self.window.welcome.buttons[self.speech.mode].setFocus()
        self.window.show()
        self.window.activateWindow()
        self._voicing.take_as_said(self.window)
        self.speech.tell(self._greeting(), Priority.STATUS)
        if self.store.set_aside:
            self.speech.tell(phrase("status.settings_damaged", name=self.store.set_aside.name), Priority.STATUS)
        if not self.store.values.automatic:
            self.speech.tell(phrase("status.automatic_off"), Priority.STATUS)
        self._engines.load()
        self.reading.camera.source = source
        if files:
            self.reading.read_files(files)
        elif not capture:
            self.reading.camera.turn_on()
        self._show_switches()

    def take_over(self, files: Sequence[Path], capture: str | None) -> None:
        """Do what a second launch was asked to."""
        if capture:
            self.run(f"read_{capture}")
            return
        self.window.showNormal()
        self.window.activateWindow()
        if files:
            self.reading.read_files(files)
        else:
            self.speech.tell(phrase("status.running"), Priority.STATUS)

    def close(self) -> None:
        self.speech.stop()
        self.documents.close()
        self._application.removeEventFilter(self._keyboard)
        self.reading.session.close()

    def run(self, command: str) -> None:
        responses = self.speech.responses
        if BY_ID[command].menu in ("text", "go", "select", "language", "teach") and not BY_ID[command].is_switch:
            self._hush.user_is_reviewing()
        button = self.window.buttons.get(command)
        self.speech.is_answered_by_control = bool(button and button.isCheckable() and button.hasFocus())
        try:
            self._handlers[command]()
        except ReaderError as error:
            self.speech.tell(str(error))
        finally:
            self.speech.is_answered_by_control = False
        self._show_switches()
        self._hush.check()
        if self.speech.responses == responses:
            self.speech.sound(Sound.KEY)

    def open_settings(self) -> None:
        dialog = SettingsDialog(self.window, self.store, self._synthesiser.voices, self.speech.mode)
        dialog.finished.connect(self._engines.remember_language)
        present(dialog)

    def change_keys(self) -> None:
        present(KeysDialog(self.window, self.store, self.speech))

    def quit(self) -> None:
        self.window.close()

    def cancel_work(self) -> None:
        was_busy = self.documents.cancel_work() | self._fetching.cancel()
        self.speech.tell(phrase("document.cancelled" if was_busy else "document.nothing_to_cancel"))

    def toggle_learning(self) -> None:
        self._keyboard.learning = not self._keyboard.learning
        key = self.store.values.spoken_keys["toggle_learning"]
        self.speech.tell(phrase("help.learning_on" if self._keyboard.learning else "help.learning_off", key=key))

    def where_am_i(self) -> None:
        values, camera = self.store.values, self.reading.camera
        parts = [
            self._modes.name,
            phrase("status.automatic_on" if values.automatic else "status.automatic_off"),
            phrase(f"held.{self._hush.reason}") if values.automatic and self._hush.reason else "",
            phrase("status.camera", name=camera.name, state=phrase(camera.state)),
            phrase(
                "status.reader", engine=phrase(f"engine.{values.engine}"), language=LANGUAGES[values.text_language].name
            ),
            phrase("profile.in_use", name=values.profile) if values.profile else "",
            self.window.pane.describe_position(),
            self.documents.adding.progress,
        ]
        self.speech.tell(" ".join(filter(None, parts)))

    def teach_keys(self) -> None:
        self.speech.tell(phrase("welcome.lesson", **self.store.values.spoken_keys))

    def _greeting(self) -> str:
        if self.store.values.speech_mode:
            return phrase("welcome.again", key=self.store.values.spoken_keys["show_help"])
        return phrase(f"welcome.first_{self.speech.mode}")

    def _answer_welcome(self, mode: str) -> None:
        self.speech.stop()
        self.store.change(speech_mode=mode or str(self.speech.mode))
        if mode:
            self.teach_keys()

    def _key_pressed(self, event: QKeyEvent) -> None:
        self._voicing.key_pressed(event)
        is_tab = event.key() in (Qt.Key.Key_Tab, Qt.Key.Key_Backtab)
        if event.key() in MOVING_KEYS and not is_tab and self.window.pane.hasFocus():
            self.speech.stop_reading()
            self._hush.user_is_reviewing()

    def _show_message(self, text: str) -> None:
        self.window.status.setText(text)
        self._show_switches()

    def _show_switches(self) -> None:
        for name, is_on in {
            "toggle_automatic": self.store.values.automatic,
            "toggle_camera": self.reading.camera.state != OFF,
            "toggle_freeze": self.window.picture.frozen,
            "toggle_contrast": self.window.picture.binarized,
            "toggle_translation": self._translating.is_on,
            "toggle_learning": self._keyboard.learning,
        }.items():
            self.window.show_switch(name, is_on)

    def _apply_settings(self) -> None:
        old, new = self._applied, self.store.values
        self._applied = new
        if not old or (old.interface_language, old.keys) != (new.interface_language, new.keys):
            use_language(new.interface_language or QLocale.system().name().partition("_")[0])
            self.window.label(self._keys)
        if not old or old.theme != new.theme:
            apply_theme(self._application, new.theme)
        for pane in self.window.readings, self.window.document:
            pane.set_text_size(new.text_size)
        if new.speech_mode and self.window.welcome.isVisible():
            self.window.pane.setFocus()
            self.window.welcome.hide()
