"""A simulated user who starts badly aimed and does only what the hints say.

    python -m tests.benchmarks.aiming [--trials 100] [--seed 0]

Each start has some of the text in view, but cut off, too large or too small. The user makes clumsy moves of uneven
length, and succeeds when every line has been heard whole.
"""

import argparse
import json

import cv2
import numpy as np

from reader import Reader
from reader.live.coach import Holding
from reader.live.events import Hint
from reader.live.text_channel import TextChannel
from tests.rig.live import FRAME, Playback
from tests.rig.pictures import noisy, sign

SIZE = np.array([640, 360])
SIGNS = [("Main entrance", "Opening hours"), ("Keep frozen",), ("Cough syrup", "Shake well", "Take 15 ml")]
LIMIT = 40  # Seconds.

# How each spoken sentence moves the text in the picture, worked out from where the camera is.
# A camera that faces the user sees the user's left on its right.
EFFECTS = {
    Holding.CAMERA: {"Camera left.": (1, 0), "Camera right.": (-1, 0), "Camera up.": (0, 1), "Camera down.": (0, -1)},
    Holding.WEBCAM: {
        "Move it left.": (1, 0),
        "Move it right.": (-1, 0),
        "Move it up.": (0, -1),
        "Move it down.": (0, 1),
    },
    Holding.DESK: {
        "Move it left.": (-1, 0),
        "Move it right.": (1, 0),
        "Move it away from you.": (0, -1),
        "Move it towards you.": (0, 1),
    },
}
ZOOMS = {"Closer.": 1.5, "Further away.": 1 / 1.4}


def bad_start(random):
    kind = random.choice(["cut", "large", "small"], p=[0.6, 0.25, 0.15])
    if kind == "cut":
        side = np.array([(-1, 0), (1, 0), (0, -1), (0, 1), (1, 1), (-1, -1), (1, -1), (-1, 1)][random.integers(8)])
        return side * SIZE * random.uniform(0.4, 0.5, 2), random.uniform(0.6, 1.1)
    return random.uniform(-0.2, 0.2, 2) * SIZE, random.uniform(1.9, 3) if kind == "large" else random.uniform(
        0.17, 0.25
    )


def clumsy_move(random, direction, growth):
    """Each frame's shift and growth, last first: half a second to react, then about a fifth of the frame."""
    steps, effort = round(0.7 / FRAME), random.uniform(0.5, 1.5)
    return [(0.2 * direction * effort / steps, growth ** (effort / steps))] * steps + [(0, 1)] * round(0.5 / FRAME)


def summary(times):
    succeeded = [seconds for seconds in times if seconds]
    failed = [number for number, seconds in enumerate(times) if not seconds]
    return {
        "succeeded": len(succeeded) / len(times),
        "median_s": round(float(np.median(succeeded)), 1),
        "failed": failed,
    }


def trial(reader, random, holding):
    """The seconds that it took, or None."""
    lines = SIGNS[random.integers(len(SIGNS))]
    card, (offset, zoom) = sign(*lines, height=52, size=(640, 400)), bad_start(random)
    playback, moves = Playback(reader, TextChannel(holding)), []
    while playback.now < LIMIT:
        shift, growth = moves.pop() if moves else (0, 1)
        offset, zoom = (offset + shift) * growth, zoom * growth
        matrix = cv2.getRotationMatrix2D((320, 200), 0, zoom)
        matrix[:, 2] += SIZE / 2 - (320, 200) + offset + random.normal(0, 0.4, 2)
        smooth = cv2.GaussianBlur(card, (0, 0), 0.4 / zoom)
        for event in playback.show(noisy(cv2.warpAffine(smooth, matrix, SIZE, borderValue=(225,) * 3), random)):
            if isinstance(event, Hint):
                moves = clumsy_move(
                    random, np.multiply(EFFECTS[holding].get(event.text, (0, 0)), SIZE), ZOOMS.get(event.text, 1)
                )
        if set(lines) <= {line.text for line in playback.lines if not line.cut_off}:
            return playback.now
    return None


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    reader, randoms = Reader(), np.random.default_rng(arguments.seed).spawn(arguments.trials)
    times = [trial(reader, random, list(Holding)[number % 3]) for number, random in enumerate(randoms)]
    print(json.dumps(summary(times)))


if __name__ == "__main__":
    main()
