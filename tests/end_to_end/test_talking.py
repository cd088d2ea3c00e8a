"""Synthesised speech, through a real sound server's microphone, into Whisper."""

import subprocess
from importlib.util import find_spec

import pytest

from tests.rig.desktop import desktop
from tests.rig.pictures import sign

pytestmark = pytest.mark.skipif(
    not (find_spec("ctranslate2") and find_spec("torch")), reason="needs the translate extra"
)


@pytest.fixture(scope="module")
def environment():
    with desktop() as variables:
        # Qt does not list a sink's monitor as a microphone.
        for words in "load-module module-remap-source master=null.monitor source_name=mic", "set-default-source mic":
            subprocess.run(["pactl", *words.split()], env=variables, check=True, stdout=subprocess.DEVNULL)
        yield variables


def talk(program, words):
    program.xdotool("keydown", "F11", "sleep", "0.6")
    sound = subprocess.check_output(["espeak-ng", "-v", "en-us", "-s", "130", "--stdout", words])
    subprocess.run(["paplay"], input=sound, env=program.environment, check=True)
    program.xdotool("sleep", "0.4", "keyup", "F11")


def test_speech_is_fetched_with_consent_translated_and_fills_the_find_box(start, camera, tmp_path):
    camera.show(sign())
    settings = {"speech_mode": "app", "text_language": "fi"}
    program = start(settings=settings, variables={"XDG_DATA_HOME": str(tmp_path)})
    program.hear("Camera on")
    program.press("F11")
    program.hear("Talking needs a speech model")
    assert not (tmp_path / "scene-reader" / "dictation").exists()
    program.press("Return")
    program.hear("The speech model is ready", 150)
    program.focus()
    talk(program, "Where is the station")
    assert "station" in program.hear("Heard:", 25)["text"]
    program.hear("English into Finnish")  # The other way, for which nothing is installed.
    program.press("f")
    program.hear("Word to find")
    talk(program, "total price")
    program.hear("Heard:")
    program.press("Return")
    assert program.hear("Finding")["text"].lower() == "finding total price."
