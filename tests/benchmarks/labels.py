"""Short lists and labels, as on a shelf, a box or a door: how many are read with no word lost or added.

python -m tests.benchmarks.labels [--count 300] [--seed 0]
"""

import argparse
import json
from collections import Counter

import cv2
import numpy as np
from PIL import ImageFont

from reader import Reader
from reader.geometry import box
from tests.benchmarks.peer import rapidocr
from tests.benchmarks.pointing import WORDS
from tests.benchmarks.score import numbers_in, words
from tests.rig.pictures import lettered, noisy, texture, tilted

FONTS = "DejaVuSans.ttf", "DejaVuSerif.ttf", "DejaVuSans-Bold.ttf", "DejaVuSansMono.ttf"
SHORT_WORDS = [word for word in WORDS if 3 < len(word) < 9]


def price_list(random):
    """Names, quantities and prices, in three to eight rows."""
    size, left = int(random.uniform(16, 44)), random.uniform(100, 400)
    pitch, placed = size * random.uniform(1.05, 1.6), []
    for row in range(random.integers(3, 9)):
        cells = random.choice(SHORT_WORDS), str(random.integers(1, 10)), f"{random.uniform(0, 30):.2f}"
        placed += [
            (text, left + x * size, 120 + row * pitch, size) for text, x in zip(cells, (0, 8.5, 13), strict=True)
        ]
    picture = tilted(lettered(placed, anchor="lm", font=random.choice(FONTS)), random.uniform(-4, 4))
    return picture, [text for text, *_ in placed]


def dose_table(random):
    """Lone figures, far from their names."""
    size, pitch = int(random.uniform(20, 44)), random.uniform(1.15, 1.7)
    rows = zip(("Morning", "Noon", "Evening", "Night"), random.choice(list("00012"), 4), strict=True)
    placed = [
        (text, x, 200 + pitch * size * y, size)
        for y, row in enumerate(rows)
        for text, x in zip(row, (300, 620), strict=True)
    ]
    return tilted(lettered(placed, font=random.choice(FONTS)), random.normal(0, 3)), [text for text, *_ in placed]


def label(random):
    """One to six lines of mixed sizes, on a card that is held at a slant."""
    font, usual, top, placed = random.choice(FONTS), random.uniform(17, 40), 30, []
    for row in range(random.integers(1, 7)):
        size = int(usual * (random.uniform(1.3, 2.5) if row < 2 and random.random() < 0.4 else 1))
        names, number = " ".join(random.choice(SHORT_WORDS, random.integers(1, 4))), random.integers(10, 999)
        placed.append((random.choice([names, names.upper(), f"{number} mg", f"{number / 100:.2f}"]), 30, top, size))
        top += size * random.uniform(1.1, 1.6)
    size = int(max(ImageFont.truetype(font, size).getlength(text) for text, *_, size in placed)) + 60, int(top) + 20
    card, scale = lettered(placed, size, font=font, anchor="la"), min(1, 1000 / size[0], 560 / size[1])
    place = box((640, 360), *np.multiply(size, scale), random.normal(0, 0.1))
    place += random.normal(0, 0.025, (4, 2)) * min(size) * scale
    matrix, picture = cv2.getPerspectiveTransform(box(np.divide(size, 2), *size), place), texture(random.integers(99))
    cv2.warpPerspective(card, matrix, (1280, 720), picture, borderMode=cv2.BORDER_TRANSPARENT)
    return picture, [text for text, *_ in placed]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=300)
    parser.add_argument("--seed", type=int, default=0)
    arguments, reader, peer = parser.parse_args(), Reader(), rapidocr(960)
    for make in price_list, dose_table, label:
        counts = {"ours": Counter(), "rapidocr-960": Counter()}
        for random in np.random.default_rng(arguments.seed).spawn(arguments.count // 3):
            picture, texts = make(random)
            picture = noisy(picture, random)
            ours = [(line.text, line.sure) for line in reader.read(picture).lines]
            theirs = [(line["text"], True) for line in peer(picture)]
            for tally, lines in zip(counts.values(), (ours, theirs), strict=True):
                wrong = numbers_in(words(text for text, sure in lines if sure) - words(texts))
                tally.update(all=1, exact=words(text for text, _ in lines) == words(texts), wrong_number=bool(wrong))
        print(json.dumps({"what": make.__name__, **counts}), flush=True)


if __name__ == "__main__":
    main()
