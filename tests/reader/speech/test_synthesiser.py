"""With the real eSpeak NG, in its own process."""

import os
import signal

import numpy as np
import pytest

from reader.speech import synthesiser as module
from reader.speech.renderer import SAMPLE_RATE, Request
from reader.speech.text_language import LatinGuesser, language_runs
from reader.speech.voices import voice_for

FIFTY_WORDS = "the quick brown fox went over the river and home " * 5


@pytest.fixture(scope="module")
def synthesiser():
    running = module.Synthesiser()
    yield running
    running.close()


def rendered(synthesiser, text, **options):
    return synthesiser.render(Request(text, **options)).result(30).samples


def test_each_sentence_gets_its_own_sound_which_starts_at_once(synthesiser):
    short, long, again = (rendered(synthesiser, text) for text in ("Exit", FIFTY_WORDS, "Exit"))
    assert len(long) > 10 * len(short)
    assert len(again) == pytest.approx(len(short), rel=0.1)
    assert np.abs(short[: SAMPLE_RATE // 50]).max() > 0.01


def test_the_fastest_rate_is_over_500_words_a_minute(synthesiser):
    assert 50 / (len(rendered(synthesiser, FIFTY_WORDS, rate=700)) / SAMPLE_RATE / 60) > 500


def test_a_new_rate_never_goes_astray(synthesiser):
    lengths = [len(rendered(synthesiser, "Take one daily", rate=rate)) for rate in [100, 400] * 60]
    assert min(lengths[::2]) > 2 * max(lengths[1::2]) > 2000


def test_pitch_changes_the_voice(synthesiser):
    def fundamental(pitch):
        samples = rendered(synthesiser, "aaaa", pitch=pitch)[1000:3000]
        return SAMPLE_RATE / (80 + np.correlate(samples, samples, "full")[len(samples) + 79 :][:350].argmax())

    assert fundamental(90) > 1.3 * fundamental(20)


def test_chinese_is_spoken_by_a_chinese_voice(synthesiser):
    seconds = len(rendered(synthesiser, "每日三次饭后服用", context="每日三次")) / SAMPLE_RATE
    assert 1 < seconds < 3.5  # An English voice says "Chinese letter" for each, which takes twice as long.
    assert voice_for("zh", "", synthesiser.voices).id.endswith("pinyin")


def test_a_language_without_a_voice_is_reported(synthesiser):
    assert synthesiser.render(Request("ສະບາຍດີ", context="ສະບາຍດີ")).result(30).unvoiced == ("lo",)


@pytest.mark.parametrize("fault", [signal.SIGKILL, signal.SIGSTOP])
def test_a_crashed_or_hung_synthesiser_is_replaced(synthesiser, monkeypatch, fault):
    monkeypatch.setattr(module, "SYSTEM_TIMEOUT", 1.5)
    rendered(synthesiser, "one")
    os.kill(synthesiser.process.pid, fault)
    assert len(rendered(synthesiser, "two")) > 1000


def test_the_voice_follows_the_script_and_numbers_stay_with_their_words():
    assert language_runs("Exit 3 出口 4", "en", "en") == [("Exit 3 ", "en"), ("出口 4", "zh")]
    assert language_runs("出口はこちら", "en", "en") == [("出口はこちら", "ja")]
    assert language_runs("Вихід", "uk", "en") == [("Вихід", "uk")]


def test_a_sentence_tells_its_language_but_a_name_does_not():
    guesser = LatinGuesser()
    guesser.loader.join()
    assert guesser.guess("Prendre un comprimé par jour avec un verre d'eau", "en") == "fr"
    assert guesser.guess("Café de Paris", "en") == "en"
