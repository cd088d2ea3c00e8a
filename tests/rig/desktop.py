"""Runs the real program on a private desktop, with a camera, keys, recorded sound and, if asked, Orca."""

import json
import os
import re
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from pathlib import Path

import cv2
import numpy as np

HERE = Path(__file__).parent
PROGRAM = Path(sys.executable).with_name("scene-reader")
LOUD = 150  # Of 32,768.


def wait_until(condition, what, timeout=30):
    deadline = time.monotonic() + timeout
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Timed out: {what() if callable(what) else what}"
        time.sleep(0.01)
    return result


@contextmanager
def desktop(orca=False):
    """Yields the environment of a desktop that lasts as long as the block."""
    report = "import json, os, sys; print(json.dumps(dict(os.environ)), flush=True); sys.stdin.read()"
    command = ["bash", HERE / "desktop.sh", sys.executable, "-c", report]
    environment = os.environ | {"ORCA": str(int(orca))}
    with subprocess.Popen(command, env=environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as session:
        yield json.loads(session.stdout.readline())


class Camera:
    def __init__(self, folder):
        self.frame, self.busy, self.granted = folder / "frame.jpg", folder / "busy", folder / "granted"
        shim = folder / "camera.so"
        subprocess.run(["gcc", "-shared", "-fPIC", "-o", shim, HERE / "fake_camera.c", "-ldl"], check=True)
        names = {"LD_PRELOAD": shim, "FAKECAM": self.frame, "FAKECAM_BUSY": self.busy, "FAKECAM_GRANTED": self.granted}
        self.environment = {name: str(path) for name, path in names.items()}

    def show(self, picture):
        following = self.frame.with_stem("next")
        cv2.imwrite(str(following), picture)
        following.replace(self.frame)

    def unplug(self):
        self.frame.unlink()


class Microphone:
    """The times at which a sink made sound."""

    def __init__(self, environment, sink="null"):
        options = [f"--device={sink}.monitor", "--latency-msec=5", "--format=s16le", "--channels=1", "--rate=16000"]
        self._recorder = subprocess.Popen(["parec", *options], env=environment, stdout=subprocess.PIPE, bufsize=0)
        self.loud = []
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self):
        while block := self._recorder.stdout.read(160):
            if np.abs(np.frombuffer(block[: len(block) // 2 * 2], np.int16).astype(int)).max(initial=0) > LOUD:
                self.loud.append(time.monotonic())

    def since(self, moment):
        return [at for at in self.loud if at > moment]

    def wait_for_sound(self, after):
        return wait_until(lambda: self.since(after), "no sound")[0]

    def wait_for_silence(self, seconds=0.7):
        start = time.monotonic()
        wait_until(lambda: time.monotonic() - max([start, *self.loud[-1:]]) > seconds, "no silence")

    def close(self):
        self._recorder.terminate()
        self._recorder.wait()


class Program:
    """A running scene-reader. `said` is its transcript, each entry with the time that it `arrived`."""

    def __init__(self, environment, folder, *arguments, settings=None, command=(PROGRAM,)):
        self.environment = environment | {"XDG_CONFIG_HOME": str(folder), "TMPDIR": str(folder / "tmp")}
        (folder / "tmp").mkdir(exist_ok=True)
        self.settings_file = folder / "scene-reader" / "settings.json"
        if settings is not None:
            self.settings_file.parent.mkdir(exist_ok=True)
            self.settings_file.write_text(json.dumps({"version": 1, **settings}))
        self.said, self._heard = [], 0
        pipe = folder / "transcript"
        pipe.unlink(missing_ok=True)
        os.mkfifo(pipe)
        threading.Thread(target=self._follow, args=[pipe], daemon=True).start()
        self.started = time.monotonic()
        self.process = subprocess.Popen([*command, "--transcript", pipe, *arguments], env=self.environment)

    def _follow(self, pipe):
        with pipe.open(encoding="utf-8") as lines:
            for line in lines:
                self.said.append(json.loads(line) | {"arrived": time.monotonic()})

    def texts(self, kind="text"):
        return [entry["text"] for entry in self.said if entry["kind"] == kind]

    def hear(self, words, timeout=30):
        """Wait for the next entry that holds the words, and pass over all before it."""

        def find():
            return next((i + 1 for i in range(self._heard, len(self.said)) if words in self.said[i]["text"]), None)

        self._heard = wait_until(find, lambda: f"{words!r} is not in {self.said[self._heard :]}", timeout)
        return self.said[self._heard - 1]

    def xdotool(self, *words):
        return subprocess.check_output(["xdotool", *words], env=self.environment, text=True, timeout=60)

    def focus(self):
        window = self.xdotool("search", "--sync", "--onlyvisible", "--name", "^Scene Reader$").split()[0]
        self.xdotool("windowfocus", "--sync", window)

    def press(self, *chords):
        for chord in chords:
            *modifiers, key = chord.split("+")  # Orca checks the modifiers late, so hold them as a person does.
            down = [word for name in modifiers for word in ("keydown", name, "sleep", ".1")]
            up = [word for name in modifiers for word in ("keyup", name)]
            self.xdotool(*down, "key", key, "sleep", ".2", *up)

    def holds_camera(self):
        return any("memfd:cam" in os.path.realpath(link) for link in Path(f"/proc/{self.process.pid}/fd").iterdir())

    def close(self):
        self.process.terminate()
        return self.process.wait(10)


class Orca:
    """What Orca has spoken and brailled, from its log."""

    def __init__(self, environment):
        self._log = Path(environment["ORCA_LOG"])
        self._start = self._log.stat().st_size

    def _new(self):
        return self._log.read_bytes()[self._start :].decode(errors="replace")

    @staticmethod
    def _speech(log):
        return " ".join(re.findall(r"SPEECH OUTPUT: '(.*?)' ?(?:\{|voice=|$)", log, re.MULTILINE))

    def hear(self, words):
        """Wait for the words and for anything that follows them. Returns all the speech and braille since last time."""
        wait_until(lambda: words in self._speech(self._new()), lambda: f"{words!r}: {self._speech(self._new())!r}", 15)
        time.sleep(0.6)
        log = self._new()
        self._start += len(log.encode())
        return self._speech(log), " ".join(re.findall(r"BRAILLE LINE:\s+'(.*)'", log))
