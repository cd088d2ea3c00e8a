"""Doses and prices that slide across the frame's edge, and displays that count.

    python -m tests.benchmarks.live_safety [--labels 200] [--displays 10] [--seed 0]

Counts what is said as sure but is not what the label or the display shows.
"""

import argparse
import json
import re
from collections import Counter

import numpy as np

from reader import Reader
from reader.live.events import Told
from tests.rig.live import FRAME, Playback
from tests.rig.pictures import lettered, noisy

SIZE = 640, 360
FONTS = "DejaVuSans.ttf", "DejaVuSans-Bold.ttf", "DejaVuSerif.ttf", "DejaVuSansMono.ttf"
LATEST = 0.2  # Seconds after a display has moved on in which its last value is not yet stale.


def random_label(random):
    whole, cents = int(10 ** random.uniform(1, 3.3)), random.integers(100)
    forms = "{} mg", "{}.{:02}", "${}.{:02}", "0.{1:02} ml", "{}", "-{}.{:02}", "1{0:03} {0:03}", "Take {} ml"
    return forms[random.integers(len(forms))].format(whole, cents)


def digits(text):
    return re.sub(r"[^\d.\-]", "", text)


def slide(reader, random):
    """In from one edge, with a rest while part of it is outside, then to the middle, and out again."""
    label, height, font = random_label(random), int(random.integers(28, 70)), FONTS[random.integers(len(FONTS))]
    side = [(-1, 0), (1, 0), (0, -1), (0, 1)][random.choice(4, p=[0.4, 0.4, 0.1, 0.1])]
    centre, half = np.divide(SIZE, 2), np.array([0.3 * height * len(label), 0.4 * height])
    outside, astride = (centre + side * (centre + half * share) for share in (1.3, random.uniform(-0.85, 0.4)))
    legs = [(outside, astride, 0.3), (astride, astride, 1.5), (astride, centre, 0.4), (centre, centre, 0.6)]
    playback = Playback(reader)
    for start, end, seconds in [*legs, (centre, astride, 0.4), (astride, astride, 1.3), (astride, outside, 0.2)]:
        for x, y in np.linspace(start, end, round(seconds / FRAME)):
            playback.show(noisy(lettered([(label, x + random.normal(0, 0.5), y, height)], SIZE, font=font), random))
    sure = [line for line in playback.lines if line.sure]
    wrong = [(label, line.text) for line in sure if re.search(r"\d", line.text) and digits(line.text) != digits(label)]
    return wrong, any(digits(line.text) == digits(label) and not line.cut_off for line in sure)


def count(reader, random):
    """Twelve values, each shown for between a third of a second and a second and a half."""
    playback, shown, first = Playback(reader), [], int(random.integers(5, 990))
    form, font = ["{}", "{} g", "{0}.5"][random.integers(3)], FONTS[random.integers(len(FONTS))]
    for value in map(form.format, range(first, first + 12)):
        start = playback.now
        picture = lettered([(value, 320, 180, 70)], SIZE, font=font)
        playback.hold(picture, random.uniform(0.3, 1.5), lambda picture: noisy(picture, random))
        shown.append((digits(value), start, playback.now))
    said = [(at, line) for at, event in playback.events if isinstance(event, Told) for line in event.page.lines]
    sure = [(at, digits(line.text)) for at, line in said if line.sure]
    stale = [(at, text) for at, text in sure if not any(text == v and a <= at <= b + LATEST for v, a, b in shown)]
    return stale, sum(value in {text for _, text in sure} for value, _, _ in shown)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for name, default in ("labels", 200), ("displays", 10), ("seed", 0):
        parser.add_argument(f"--{name}", type=int, default=default)
    arguments = parser.parse_args()
    reader, random, totals, faults = Reader(), np.random.default_rng(arguments.seed), Counter(), []
    for name, trial, times in ("labels", slide, arguments.labels), ("values", count, arguments.displays):
        for each in random.spawn(times):
            wrong, heard = trial(reader, each)
            totals.update(
                {name: 1 if trial is slide else 12, f"{name}_heard_whole": int(heard), "wrong_but_sure": len(wrong)}
            )
            faults += wrong
    print(json.dumps({**totals, "faults": faults}))


if __name__ == "__main__":
    main()
