"""The real window on a virtual desktop, with a V4L2 camera and recorded sound."""

import os
import signal
import subprocess
import time
from pathlib import Path

import cv2
import pytest

from tests.rig.desktop import Microphone, desktop, wait_until
from tests.rig.pictures import sign

SELF_VOICING = {"speech_mode": "app"}
READINGS_ONLY = {"speech_mode": "mixed", "sounds": False}  # With no screen reader, any sound is a reading.
LONG = sign("Keep this medicine out of the reach", "of children and away from the heat", height=48)


@pytest.fixture(scope="module")
def environment():
    with desktop() as variables:
        yield variables


def renderers(program):
    found = subprocess.run(["pgrep", "-P", str(program.process.pid), "-f", "spawn_main"], capture_output=True)
    return [int(pid) for pid in found.stdout.split()]


def test_a_sign_held_to_the_camera_is_heard_once(start, camera, microphone):
    camera.show(sign())
    program = start(settings=READINGS_ONLY)
    program.hear("Camera on")
    assert camera.granted.read_text() == "1280x720"
    assert not microphone.loud

    camera.show(sign("Fire exit", "Room 214"))
    program.hear("Room 214")
    microphone.wait_for_sound(program.started)
    microphone.wait_for_silence(1.5)
    assert microphone.loud[-1] - microphone.loud[0] > 1
    assert program.texts() == ["Fire exit", "Room 214"]


def test_keys_stop_repeat_read_now_and_change_engine(start, camera, microphone):
    camera.show(LONG)
    program = start(settings=READINGS_ONLY | {"rate": 80})
    program.hear("of children")
    microphone.wait_for_sound(program.started)
    program.press("Escape")
    stopped = time.monotonic()
    microphone.wait_for_silence()
    assert not microphone.since(stopped + 0.5)

    program.press("r")
    program.hear("of children")
    microphone.wait_for_sound(stopped + 0.5)
    program.press("e")
    program.hear("classic engine")
    program.press("space")
    program.hear("of children")


def test_nothing_is_read_aloud_while_automatic_reading_is_off_even_after_a_restart(start, camera):
    camera.show(sign())
    first = start(settings=SELF_VOICING)
    first.press("a")
    first.hear("Automatic reading off")
    first.close()

    camera.show(sign("Private letter"))
    program = start()
    program.hear("Camera on")
    program.press("space")
    program.hear("Private letter")
    camera.show(sign("Test results"))
    time.sleep(3)
    assert program.texts() == ["Private letter"]
    program.press("a")
    program.hear("Test results")


def test_the_camera_key_releases_the_camera(start, camera):
    camera.show(sign("Welcome"))
    program = start(settings=SELF_VOICING)
    program.hear("Camera on")
    assert program.holds_camera()
    program.press("c")
    wait_until(lambda: not program.holds_camera(), "the camera is still open")
    program.press("space")
    program.hear("Camera off. Press C")
    program.press("c")
    program.hear("Welcome")


def test_each_camera_fault_is_named_once_and_the_camera_is_picked_up_again(start, camera):
    program = start()
    program.hear("No camera was found")
    program.press("m")
    program.hear("Town Library")

    camera.busy.touch()
    camera.show(sign("Platform four"))
    program.hear("The camera is busy")
    camera.busy.unlink()
    program.press("Escape")
    program.hear("Platform four")
    camera.unplug()
    program.hear("unplugged")
    time.sleep(2.5)
    camera.show(sign("Way out"))
    program.hear("Way out")
    assert sum("unplugged" in text for text in program.texts("status")) == 1


def test_files_are_read_and_a_bad_one_is_named(start, tmp_path):
    (tmp_path / "bad.jpg").write_text("not a picture")
    cv2.imwrite(str(tmp_path / "good.png"), sign("Mind the step"))
    program = start(tmp_path / "bad.jpg", tmp_path / "good.png", settings=SELF_VOICING)
    program.hear("bad.jpg: this is not a picture")
    program.hear("Mind the step")


def test_a_missing_voice_is_reported_and_the_text_still_arrives(start, camera, microphone, tmp_path):
    (tmp_path / "espeak-ng-data").mkdir()
    camera.show(sign("Lift"))
    program = start(settings=SELF_VOICING, variables={"ESPEAK_DATA_PATH": str(tmp_path)})
    program.hear("No voice is working")
    microphone.wait_for_sound(program.started)
    wait_until(lambda: program.texts() == ["Lift"], "no text")


def test_speech_outlives_a_killed_synthesiser_and_follows_a_new_device(start, camera, microphone, environment):
    camera.show(sign())
    program = start(settings=READINGS_ONLY)
    os.kill(wait_until(lambda: renderers(program), "no synthesiser")[0], signal.SIGKILL)
    camera.show(sign("Reception"))
    microphone.wait_for_sound(program.started)

    def pactl(*words):
        return subprocess.check_output(["pactl", *words], env=environment, text=True).strip()

    module = pactl("load-module", "module-null-sink", "sink_name=headphones", "norewinds=1")
    pactl("set-default-sink", "headphones")
    headphones = Microphone(environment, "headphones")
    headphones.wait_for_silence()
    changed = time.monotonic()
    program.press("r")
    headphones.wait_for_sound(changed)
    headphones.close()

    pactl("unload-module", module)
    microphone.wait_for_silence()
    unplugged = time.monotonic()
    program.press("r")
    microphone.wait_for_sound(unplugged)


def test_quitting_leaves_no_process_and_no_file(start, camera, tmp_path):
    camera.show(LONG)
    program = start(settings=SELF_VOICING)
    program.hear("of children")
    children = renderers(program)
    program.press("ctrl+q")
    assert program.process.wait(10) == 0
    assert children
    assert not [pid for pid in children if Path(f"/proc/{pid}").exists()]
    assert not list((tmp_path / "tmp").iterdir())
