"""The commands that change the voice and the look, each of which says where it has got to."""

from reader.speech.synthesiser import Synthesiser
from reader.speech.voices import voice_for
from reader.speech.wording import interface_language, phrase
from ui.desktop import choices
from ui.desktop.settings import RANGES, SettingsStore
from ui.desktop.speech import Speech
from ui.desktop.window import MainWindow

TEXT_SIZES = (10, 12, 14, 17, 20, 24, 30, 36, 48, 60, 72, 96, 120, 144)


class Adjustments:
    def __init__(self, window: MainWindow, store: SettingsStore, speech: Speech, synthesiser: Synthesiser) -> None:
        self._picture, self._store, self._speech, self._synthesiser = window.picture, store, speech, synthesiser

    def next_voice(self) -> None:
        languages = [interface_language(), self._store.values.text_language]
        self._cycle("voice", choices.voice_choices(self._synthesiser.voices, languages), self._store.values.voice)

    def next_speech_mode(self) -> None:
        options = choices.named("speech_mode")
        mode = choices.after(self._speech.mode, list(options))
        self._speech.stop()
        self._store.change(speech_mode=mode)
        self._speech.tell(options[mode], aloud=True)  # There may be no screen reader to say it.

    def next_theme(self) -> None:
        self._cycle("theme", choices.named("theme"), self._store.values.theme)

    def slower(self) -> None:
        self._step("rate", -1)

    def faster(self) -> None:
        self._step("rate", 1)

    def lower_pitch(self) -> None:
        self._step_pitch(-1)

    def higher_pitch(self) -> None:
        self._step_pitch(1)

    def quieter(self) -> None:
        self._step("volume", -1)

    def louder(self) -> None:
        self._step("volume", 1)

    def larger_text(self) -> None:
        self._step("text_size", 1)

    def smaller_text(self) -> None:
        self._step("text_size", -1)

    def zoom_in(self) -> None:
        self._zoom(1)

    def zoom_out(self) -> None:
        self._zoom(-1)

    def toggle_freeze(self) -> None:
        self._picture.frozen = not self._picture.frozen
        self._speech.tell(phrase("view.frozen" if self._picture.frozen else "view.live"))

    def toggle_contrast(self) -> None:
        self._picture.binarized = not self._picture.binarized
        self._picture.update()
        self._speech.tell(phrase("view.binarized" if self._picture.binarized else "view.colour"))

    def _zoom(self, step: int) -> None:
        self._picture.step_zoom(step)
        self._speech.tell(phrase("view.zoom", percent=round(100 * self._picture.zoom)))

    def _step_pitch(self, step: int) -> None:
        voice = voice_for(interface_language(), self._store.values.voice, self._synthesiser.voices)
        if voice and not voice.has_pitch:
            self._speech.tell(phrase("speech.no_pitch"))
        else:
            self._step("pitch", step)

    def _step(self, name: str, step: int) -> None:
        current, steps = getattr(self._store.values, name), TEXT_SIZES if name == "text_size" else RANGES[name]
        value = next((value for value in steps[::step] if (value - current) * step > 0), current)
        self._store.change(**{name: value})
        # A change of the voice is said in that voice, so that it can be judged.
        self._speech.tell(phrase(f"value.{name}", value=value), aloud=name != "text_size")

    def _cycle(self, name: str, options: choices.Choices, current: str) -> None:
        value = choices.after(current, list(options))
        self._store.change(**{name: value})
        self._speech.tell(options[value], aloud=name == "voice")
