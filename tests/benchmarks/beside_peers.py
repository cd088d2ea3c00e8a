"""Scores Scene Reader and its peers in one run, and prints a JSON object for each.

    python -m tests.benchmarks.beside_peers DATA [--cores N] [PART...]

DATA holds the evaluation sets. The default is every part: photos, alone, classic, detect, cascade, codes, pages,
displays, ink and live.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path
from timeit import timeit

import cv2
import numpy as np
from threadpoolctl import threadpool_limits

from reader import Reader
from tests.benchmarks.cascade import cascade
from tests.benchmarks.peer import rapidocr
from tests.benchmarks.plots import DOCS, figure
from tests.rig.desktop import PROGRAM

HERE = Path(__file__).parent
PEER = sys.executable, HERE / "peer.py"
PHOTO_SETS = "signs", "street", "shopfronts", "receipts", "no-text"


def score(job, data, cores, *command, options=()):
    options = [*options, "--cores", str(cores), *(["--rows"] if data.name == "receipts" and PROGRAM in command else [])]
    scorer = [sys.executable, HERE / "score.py", job, data, *options]
    figures = json.loads(subprocess.check_output([*scorer, "--", *command]))
    words = (word for word in command if not isinstance(word, Path) and word not in (sys.executable, "--json"))
    print(json.dumps({"set": data.name, "by": " ".join([*words, *options]), **figures}), flush=True)
    return figures


def photos(data, cores):
    """With one core, it also draws docs/accuracy-and-time.png."""
    with figure(DOCS / "accuracy-and-time.png" if cores == 1 else None) as axes:
        for name in PHOTO_SETS:
            pair = [
                score("read", data / name, cores, *c) for c in ((PROGRAM, "read", "--json"), (*PEER, "rapidocr-960"))
            ]
            points = [(run["ms"], run.get("f1", run.get("recall", 1 - run.get("invented", 0)))) for run in pair]
            [line] = axes.plot(*zip(*points, strict=True), "x-", label=name)
            axes.plot(*points[0], "o", color=line.get_color())
        axes.set(
            xscale="log", xlabel="Milliseconds a photo. Dots are Scene Reader, crosses rapidocr-960.", ylabel="Accuracy"
        )


def alone(data, _):
    """One photo at a time, on every core: what a user waits for."""
    readers = {"ours": Reader().read, "rapidocr-960": rapidocr(960)}
    threadpool_limits(1, "blas")  # As the program does for itself.
    for name in PHOTO_SETS:
        images, times = [cv2.imread(str(path)) for path in sorted((data / name).glob("*.jpg"))[::4]], {}
        for by, read in readers.items():
            read(images[0])
            times[by] = round(
                1e3 * timeit(lambda read=read, images=images: [*map(read, images)], number=1) / len(images)
            )
        print(json.dumps({"set": name, "ms_alone": times}), flush=True)


def displays(data, cores):
    for command in (
        (PROGRAM, "read", "--json", "--profile", "seven-segment"),
        (PROGRAM, "read", "--json"),
        (*PEER, "rapidocr-960"),
    ):
        score("read", data / "displays", cores, *command)


def ink(data, _):
    for name, alphabet in ("pen-tomoe", "hanzi"), ("pen-hanzi", "hanzi"), ("pen-latin", "latin"):
        for options in [], ["--rotate"]:
            score(
                "ink", data / f"{name}.jsonl.gz", 1, PROGRAM, "ink", "--json", "--alphabet", alphabet, options=options
            )
    score("ink", data / "pen-tomoe.jsonl.gz", 1, *PEER, "zinnia")


def classic(data, cores):
    score("read", data / "signs", cores, PROGRAM, "read", "--json", "--engine", "classic")
    score("read", data / "signs", cores, *PEER, "tesseract")
    score("read", data / "signs", cores, PROGRAM, "read", "--json", "--engine", "prototype")


def detect(data, cores):
    for name in "signs", "street":
        score("detect", data / name, cores, PROGRAM, "detect", "--json")


def codes(data, cores):
    score("read", data / "barcodes", cores, PROGRAM, "read", "--json")


def pages(data, cores):
    score("read", data / "pages", cores, PROGRAM, "read", "--json")
    rows = [json.loads(line) for line in (data / "pages" / "truth.jsonl").read_text("utf-8").splitlines()]
    with tempfile.TemporaryDirectory() as name:
        (turned := Path(name, "pages-turned")).mkdir()
        truth = [row | {"image": f"{turns}-{row['image']}"} for row in rows for turns in (1, 2, 3)]
        for row in truth:
            turns, original = row["image"].split("-", 1)
            cv2.imwrite(str(turned / row["image"]), np.rot90(cv2.imread(str(data / "pages" / original)), int(turns)))
        (turned / "truth.jsonl").write_text("".join(json.dumps(row) + "\n" for row in truth))
        score("read", turned, cores, PROGRAM, "read", "--json")


def live(data, _):
    """Always on two cores, with three seeds."""
    with tempfile.TemporaryDirectory() as name:
        clips = [Path(name, f"clip-{seed}.mp4") for seed in range(3)]
        for seed, clip in enumerate(clips):
            sets = [*[data / "signs"] * 4, data / "no-text"]
            subprocess.run([sys.executable, HERE / "make_clip.py", clip, *sets, "--seed", str(seed)], check=True)
        runs = [score("watch", clip, 2, PROGRAM, "watch", "--json") for clip in clips]
        print(
            json.dumps(
                {"set": "mean of clips", **{key: round(np.mean([run[key] for run in runs]), 3) for key in runs[0]}}
            )
        )
        score("watch", clips[0], 2, *PEER, "rapidocr")


def main():
    parts = {
        part.__name__: part for part in (photos, alone, classic, detect, cascade, codes, pages, displays, ink, live)
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="*", metavar="PART")
    parser.add_argument("--cores", type=int, default=1)
    arguments = parser.parse_intermixed_args()
    for name in arguments.parts or parts:
        parts[name](arguments.data, arguments.cores)


if __name__ == "__main__":
    main()
