"""Teaches 20 lines of each hard font, and measures the default engine on 30 others, before and after.

    python -m tests.benchmarks.teaching [--survey PICTURE] [--engine E]

It needs the Debian package fonts-aenigma. `--survey` draws the first installed Latin fonts by name, with their errors,
so that the list below can be checked.
"""

import argparse
import json
import os
import subprocess
import tempfile
import time
from collections import Counter
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont
from rapidfuzz.distance import Levenshtein

from reader import Reader, ReaderError
from reader.page import numbers_in
from reader.teaching.lessons import corrected_lessons

# The first ten by name that are over 10% and, by a model's judgement of the survey, legible.
FONTS = [
    f"{name} BRK"
    for name in (
        "10.15 Saturday Night", "10.15 Saturday Night R", "18 Holes", "Acid Reflux", "Amalgamate O",
        "Bleak Segments", "Brass Knuckle", "Brass Knuckle Star", "Dastardly", "DB Layer 1",
    )
]  # fmt: skip
WORDS = [word for word in Path("/usr/share/dict/words").read_text().split() if word.isalpha() and word.isascii()]


def installed():
    listing = subprocess.check_output(
        ["fc-list", "--format", "%{fullname[0]}\t%{file}\n", ":charset=41-5a 61-7a"], text=True
    )
    return dict(sorted((row.split("\t") for row in listing.splitlines()), key=lambda row: row[0].casefold()))


def photographed_line(file, random):
    words = [WORDS[random.integers(len(WORDS))] for _ in range(3)]
    words[random.integers(3)] += f" {random.integers(1, 2000)}" * (random.random() < 0.5)
    text = " ".join(words).capitalize()
    font = ImageFont.truetype(file, 60)
    left, top, right, bottom = font.getbbox(text)
    canvas = Image.new("L", (right - left + 200, bottom - top + 160), int(random.integers(190, 250)))
    ImageDraw.Draw(canvas).text((100 - left, 80 - top), text, int(random.integers(10, 70)), font)
    turned = np.asarray(canvas.rotate(random.normal(0, 1), Image.Resampling.BICUBIC, fillcolor=canvas.getpixel((0, 0))))
    scale = random.uniform(28, 44) / (bottom - top)
    soft = cv2.GaussianBlur(cv2.resize(turned, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA), (0, 0), 0.6)
    return cv2.cvtColor(np.uint8(np.clip(soft + random.normal(0, 3, soft.shape), 0, 255)), cv2.COLOR_GRAY2BGR), text


def measured(reader, lines, numbers=None):
    """Capitals don't count: they are not heard, and many of these fonts have nothing else."""
    wrong = 0
    for image, text in lines:
        page = reader.read_text(image)
        wrong += Levenshtein.distance(" ".join(page.text.casefold().split()), text.casefold())
        if numbers is not None:
            numbers.update(
                number in numbers_in(text) for line in page.lines if line.sure for number in numbers_in(line.text)
            )
    return wrong / sum(len(text) for _, text in lines)


def survey(path, reader):
    rows = []
    for name, file in list(installed().items())[:220]:
        random = np.random.default_rng(0)
        lines = [photographed_line(file, random) for _ in range(6)]
        if (error := measured(reader, lines)) > 0.1:
            print(json.dumps({"font": name, "error": round(error, 3)}), flush=True)
            rows.append(cv2.putText(cv2.resize(lines[0][0], (640, 110)), name, (4, 16), 0, 0.5, (0, 0, 200)))
    cv2.imwrite(path, np.vstack([np.hstack(pair) for pair in zip(rows[::2], [*rows[1::2], rows[0]], strict=False)]))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--survey")
    parser.add_argument("--engine", default="auto")
    arguments = parser.parse_args()
    reader, files, falls = Reader(arguments.engine), installed(), []
    if arguments.survey:
        return survey(arguments.survey, reader)
    numbers = Counter(), Counter()
    for name in FONTS:
        random = np.random.default_rng(1)
        lines = [photographed_line(files[name], random) for _ in range(50)]
        lessons = [
            lesson for image, text in lines[:20] for lesson in corrected_lessons(image, reader.guess(image), [text])
        ]
        before, start = measured(reader, lines[20:], numbers[0]), time.perf_counter()
        try:
            profile = reader.teach(name, lessons).name
        except ReaderError:
            profile = None
        seconds = time.perf_counter() - start
        after = measured(Reader(arguments.engine, profile=profile), lines[20:], numbers[1])
        falls.append(1 - after / before)
        figures = {"lessons": len(lessons), "before": before, "after": after, "seconds": seconds, "kept": bool(profile)}
        print(json.dumps({"font": name, **{key: round(value, 3) for key, value in figures.items()}}), flush=True)
    sure = [{"right": counts[True], "wrong": counts[False]} for counts in numbers]
    return print(json.dumps({"mean_fall": round(np.mean(falls), 3), "sure_numbers_before": sure[0], "after": sure[1]}))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_DATA_HOME"] = folder
        main()
