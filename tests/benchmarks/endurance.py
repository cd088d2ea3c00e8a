"""What live reading costs when little happens, and whether its memory grows.

    python -m tests.benchmarks.endurance [--idle MINUTES] [--busy MINUTES] [PHOTO]

The idle view is the photo, or a pattern, at 720p with fresh sensor noise in every frame.
"""

import argparse
import itertools
import json
import os
import subprocess
import tempfile
import threading
import time
from pathlib import Path

import cv2
import numpy as np

from reader import Reader
from reader.live.attention import Attention
from reader.live.text_channel import TextChannel
from tests.rig.desktop import PROGRAM, Camera
from tests.rig.pictures import noisy, shifted, sign, texture


def watched(frames, minutes):
    """Shows the JPEGs in a loop to `watch`, through the camera shim."""
    with tempfile.TemporaryDirectory() as name:
        camera, done, said, samples = Camera(Path(name)), threading.Event(), [], []

        def show():
            for jpeg in itertools.takewhile(lambda _: not done.wait(1 / 30), frames):
                (following := camera.frame.with_stem("next")).write_bytes(jpeg)
                following.replace(camera.frame)

        (shower := threading.Thread(target=show)).start()
        time.sleep(0.5)
        command, environment = [PROGRAM, "watch", "--json", "0"], os.environ | camera.environment
        with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE) as process:
            threading.Thread(target=lambda: said.extend(map(json.loads, process.stdout)), daemon=True).start()
            for _ in range(10):
                time.sleep(minutes * 6)
                fields = Path(f"/proc/{process.pid}/stat").read_text().split()
                seconds = (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")
                samples.append((time.monotonic(), seconds, int(fields[23]) * os.sysconf("SC_PAGE_SIZE") >> 20))
            process.terminate()
        done.set()
        shower.join()
    wall, cpu, _ = np.subtract(samples[-1], samples[0])
    return {"cores_busy": round(cpu / wall, 2), "said": len(said) - 1, "mb_each_tenth": [mb for *_, mb in samples]}


def encoded(picture):
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 80])[1].tobytes()


def changing_signs(random):
    """A new sign every three seconds."""
    for number in itertools.count():
        picture = sign(
            f"Platform {number}", "Trains to the coast"[: random.integers(6, 20)], height=int(random.integers(30, 90))
        )
        yield from [encoded(noisy(shifted(picture, *random.normal(0, 2, 2)), random)) for _ in range(3)] * 30


def frame_rate(picture, random):
    """Of the detector thread's whole work on 1080p frames that all differ."""
    reader, large = Reader(), cv2.resize(picture, (1920, 1080))
    attention, frames = (
        Attention(reader.detect_level, TextChannel()),
        [noisy(shifted(large, 7 * n), random) for n in range(10)],
    )
    attention.see(large, 0)
    start = time.perf_counter()
    for number, frame in enumerate(frames * 10, 1):
        attention.see(frame, number / 30)
    return round(100 / (time.perf_counter() - start))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photo", nargs="?")
    parser.add_argument("--idle", type=float, default=5)
    parser.add_argument("--busy", type=float, default=30)
    arguments, random = parser.parse_args(), np.random.default_rng(0)
    view = cv2.resize(cv2.imread(arguments.photo), (1280, 720)) if arguments.photo else texture(0)
    print(json.dumps({"frames_a_second_at_1080p": frame_rate(view, random)}), flush=True)
    if arguments.idle:
        still = itertools.cycle([encoded(noisy(view, random)) for _ in range(31)])
        print(json.dumps({"idle": watched(still, arguments.idle)}), flush=True)
    if arguments.busy:
        print(json.dumps({"busy": watched(changing_signs(random), arguments.busy)}), flush=True)


if __name__ == "__main__":
    main()
