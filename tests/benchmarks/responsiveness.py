"""How quickly the window answers, on recorded audio, while the camera and the OCR are busy.

    python -m tests.benchmarks.responsiveness [PHOTO...]

The camera shows the photos in turn, or rendered signs if none are given.
"""

import argparse
import ctypes
import itertools
import json
import sys
import tempfile
import threading
import time
from pathlib import Path

import cv2
import numpy as np

from tests.rig.desktop import Camera, Microphone, Program, desktop, wait_until
from tests.rig.pictures import sign

TRIALS, LAUNCHES = 20, 5
WORDS = [
    "north",
    "south",
    "garden",
    "office",
    "station",
    "library",
    "museum",
    "market",
    "bridge",
    "harbour",
    "castle",
    "river",
    "theatre",
]

# Runs the program with a 2 ms heartbeat on its GUI thread, and notes each gap that is much longer.
WITH_HEARTBEAT = """
import os, time
if __name__ == "__main__":
    from PySide6.QtCore import Qt, QTimer
    from ui.cli.main import main
    from ui.desktop.app import App

    def start(app, *arguments, start=App.start):
        log, last = open(os.environ["STALLS"], "w", buffering=1), []
        def beat():
            now = time.monotonic()
            if last and now - last[0] > 0.01:
                print(now, now - last[0], file=log)
            last[:] = [now]
        app.heart = QTimer(app, interval=2, timerType=Qt.TimerType.PreciseTimer, timeout=beat)
        app.heart.start()
        start(app, *arguments)

    App.start = start
    main()
"""


class Keys:
    """Presses keys through the X server directly: starting xdotool would take a third of the time measured."""

    def __init__(self, display):
        self._x, self._test = ctypes.CDLL("libX11.so.6"), ctypes.CDLL("libXtst.so.6")
        self._x.XOpenDisplay.restype = ctypes.c_void_p
        self._display = ctypes.c_void_p(self._x.XOpenDisplay(display.encode()))

    def press(self, name):
        code = self._x.XKeysymToKeycode(self._display, self._x.XStringToKeysym(name.encode()))
        moment = time.monotonic()
        for is_down in True, False:
            self._test.XTestFakeKeyEvent(self._display, code, is_down, 0)
        self._x.XFlush(self._display)
        return moment


def summary(seconds):
    return {"median_ms": round(float(np.median(seconds)) * 1e3), "worst_ms": round(max(seconds) * 1e3)}


def launches(environment, folder, microphone):
    for _ in range(LAUNCHES):
        microphone.wait_for_silence()
        program = Program(environment, folder, settings={"speech_mode": "app", "sounds": False})
        yield microphone.wait_for_sound(program.started) - program.started
        program.close()


def results(environment, folder, microphone, camera, pictures):
    """From a reading's arrival in the window to its first sound."""
    keys = Keys(environment["DISPLAY"])
    program = Program(environment, folder, settings={"speech_mode": "mixed", "sounds": False})
    for picture in itertools.islice(itertools.cycle(pictures), TRIALS):
        keys.press("Escape")
        microphone.wait_for_silence(0.3)
        count, shown = len(program.said), time.monotonic()
        camera.show(picture)
        time.sleep(1.5)
        texts = [entry for entry in program.said[count:] if entry["kind"] == "text"]
        if texts and microphone.since(shown) and microphone.since(shown)[0] > texts[0]["arrived"]:
            yield microphone.since(shown)[0] - texts[0]["arrived"]
    program.close()


def under_load(environment, folder, microphone, camera, pictures):
    """The camera's text is read all the while, but goes to the absent screen reader; the voice answers the keys."""
    script, stalls = folder / "with_heartbeat.py", folder / "stalls"
    script.write_text(WITH_HEARTBEAT)
    settings = {"speech_mode": "screen_reader", "sounds": False, "rate": 160}
    program = Program(
        environment | {"STALLS": str(stalls)}, folder, settings=settings, command=(sys.executable, script)
    )
    done = threading.Event()

    def change_pictures():
        for picture in itertools.takewhile(lambda _: not done.wait(0.15), itertools.cycle(pictures)):
            camera.show(picture)

    threading.Thread(target=change_pictures, daemon=True).start()
    loaded = wait_until(lambda: [entry for entry in program.said if entry["kind"] == "text"], "no text")[0]["arrived"]
    keys, to_sound, to_silence = Keys(environment["DISPLAY"]), [], []
    for trial in range(TRIALS):
        pressed = keys.press("F6" if trial % 2 else "F5")
        to_sound.append(microphone.wait_for_sound(pressed) - pressed)
        time.sleep(0.25)
        wait_until(lambda: time.monotonic() - microphone.loud[-1] < 0.01, "no speech to stop")
        pressed = keys.press("Escape")
        microphone.wait_for_silence(0.4)
        to_silence.append(max(0, microphone.loud[-1] - pressed))
    done.set()
    program.close()
    gaps = np.loadtxt(stalls, ndmin=2).reshape(-1, 2)
    return {
        "key_to_sound": summary(to_sound),
        "key_to_silence": summary(to_silence),
        "longest_stall_while_loading_ms": round(gaps[gaps[:, 0] <= loaded, 1].max(initial=0.01) * 1e3),
        "longest_stall_while_reading_ms": round(gaps[gaps[:, 0] > loaded, 1].max(initial=0.01) * 1e3),
        "lines_read_meanwhile": len(program.texts()),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photos", nargs="*")
    photos = [cv2.resize(cv2.imread(photo), (1280, 720)) for photo in parser.parse_args().photos]
    pictures = photos or [sign(f"{a.title()} {b}", f"Gate {7 * len(a + b)}") for a, b in itertools.pairwise(WORDS)]
    with desktop() as environment, tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        camera, microphone = Camera(folder), Microphone(environment)
        camera.show(sign())
        rig = environment | camera.environment, folder, microphone
        figures = {"launch_to_first_word": summary(list(launches(*rig)))}
        figures["result_to_sound"] = summary(list(results(*rig, camera, pictures)))
        figures |= under_load(*rig, camera, pictures)
        microphone.close()
        print(json.dumps(figures, indent=2), flush=True)


if __name__ == "__main__":
    main()
