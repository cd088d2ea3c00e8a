"""Reads 500 synthetic displays in styles that training never saw. It needs the Debian package fonts-dseg.

python -m tests.benchmarks.displays
"""

import json
from collections import Counter

import numpy as np

from reader import Reader
from tests.rig.displays import random_display

COUNT = 500


def main():
    reader, random, counts = Reader(profile="seven-segment"), np.random.default_rng(0), Counter()
    for _ in range(COUNT):
        picture, text = random_display(random)
        said = reader.read(picture).text
        counts["right" if said == text else "wrong" if said else "unread"] += 1
    print(json.dumps({name: counts[name] / COUNT for name in ("right", "wrong", "unread")}))


if __name__ == "__main__":
    main()
