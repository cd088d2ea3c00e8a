"""Scores Scene Reader and its peers in one run, and prints a JSON object for each.

    python -m tests.benchmarks.beside_peers DATA [--cores N] [PART...]

DATA holds the evaluation sets. The parts are photos, classic, detect, codes, pages and live; the default is all.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path

import cv2
import numpy as np

from tests.rig.desktop import PROGRAM

HERE = Path(__file__).parent
PEER = sys.executable, HERE / "peer.py"
PHOTO_SETS = "signs", "street", "shopfronts", "receipts", "no-text"


def score(job, data, cores, *command):
    options = ["--cores", str(cores), *(["--rows"] if data.name == "receipts" and PROGRAM in command else [])]
    figures = json.loads(
        subprocess.check_output([sys.executable, HERE / "score.py", job, data, *options, "--", *command])
    )
    name = " ".join(
        str(word) for word in command if not isinstance(word, Path) and word not in (sys.executable, "--json")
    )
    print(json.dumps({"set": data.name, "by": name, **figures}), flush=True)
    return figures


def photos(data, cores):
    for name in PHOTO_SETS:
        score("read", data / name, cores, PROGRAM, "read", "--json")
        score("read", data / name, cores, *PEER, "rapidocr-960")


def classic(data, cores):
    score("read", data / "signs", cores, PROGRAM, "read", "--json", "--engine", "classic")
    score("read", data / "signs", cores, *PEER, "tesseract")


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
    parts = {part.__name__: part for part in (photos, classic, detect, codes, pages, live)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="*", metavar="PART")
    parser.add_argument("--cores", type=int, default=1)
    arguments = parser.parse_intermixed_args()
    for name in arguments.parts or parts:
        parts[name](arguments.data, arguments.cores)


if __name__ == "__main__":
    main()
