"""A simulated user who starts with a page badly framed and does only what document mode says.

    python -m tests.benchmarks.framing [--trials 100] [--seed 0]

Half of the pages lie on a table as white as they are. A trial succeeds if the first capture has all of the print.
"""

import argparse
import json

import cv2
import numpy as np

from reader.live.attention import Attention
from reader.live.coach import Holding
from reader.live.document_channel import DocumentChannel
from reader.live.events import Captured, Hint
from reader.speech.wording import phrase
from tests.benchmarks.aiming import EFFECTS, ZOOMS, clumsy_move, summary
from tests.benchmarks.make_pages import Typesetter
from tests.rig.live import FRAME
from tests.rig.pictures import noisy

SIZE = np.array([960, 720])
LIMIT = 40  # Seconds.


def typeset(random):
    page = Typesetter(random).set(int(random.integers(1, 3)), has_table=random.random() < 0.3)
    return cv2.resize(page, None, fx=0.4, fy=0.4, interpolation=cv2.INTER_AREA) // 10 * 9


def view(page, offset, zoom, degrees, table):
    matrix = cv2.getRotationMatrix2D(np.divide(page.shape[::-1], 2).tolist(), degrees, zoom * SIZE[1] / len(page))
    matrix[:, 2] += (SIZE - page.shape[::-1]) / 2 + offset
    return cv2.cvtColor(cv2.warpAffine(page, matrix, SIZE, borderValue=table), cv2.COLOR_GRAY2BGR), matrix


def trial(random, holding):
    """The seconds that it took, or None."""
    page, table = typeset(random), 225 if random.random() < 0.5 else int(random.integers(40, 150))
    offset, zoom, degrees = random.uniform(-0.35, 0.35, 2) * SIZE, random.uniform(0.6, 1.5), random.uniform(-10, 10)
    attention, moves = Attention(None, DocumentChannel(holding)), []
    for now in np.arange(0, LIMIT, FRAME):
        shift, growth = moves.pop() if moves else (0, 1)
        offset, zoom = (offset + shift) * growth, zoom * growth
        frame, matrix = view(page, offset + random.normal(0, 0.3, 2), zoom, degrees, table)
        for event in attention.see(noisy(frame, random), now):
            if isinstance(event, Hint):
                words = phrase(event.key).replace("Raise the camera.", "Further away.")
                moves = clumsy_move(random, np.multiply(EFFECTS[holding].get(words, (0, 0)), SIZE), ZOOMS.get(words, 1))
            elif isinstance(event, Captured):
                ink = np.argwhere(page < 120)[:, ::-1] @ matrix[:, :2].T + matrix[:, 2]
                return now if (ink.min(axis=0) > 0).all() and (ink.max(axis=0) < SIZE).all() else None
    return None


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    randoms = np.random.default_rng(arguments.seed).spawn(arguments.trials)
    print(json.dumps(summary([trial(random, list(Holding)[number % 3]) for number, random in enumerate(randoms)])))


if __name__ == "__main__":
    main()
