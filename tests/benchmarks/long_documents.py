"""How soon a page starts to be spoken, and how time and memory grow with a scanned PDF's length.

python -m tests.benchmarks.long_documents [--pages 30 300]
"""

import argparse
import json
import os
import subprocess
import tempfile
import time
from pathlib import Path

import cv2
import numpy as np
import pikepdf

from reader import Reader
from reader.documents.blocks import Kind, opening_of
from tests.benchmarks.make_pages import Typesetter, page_photo
from tests.benchmarks.peer import rapidocr
from tests.rig.desktop import PROGRAM
from tests.rig.documents import scanned_pdf


def first_speech():
    """Medians over photos of pages of about 400 words: to the title, and to the whole of the first paragraph."""
    reader, peer, times = Reader(), rapidocr(960), []
    photos = [page_photo(random)[0] for random in np.random.default_rng(0).spawn(7)]
    for photo in photos[:1] + photos:
        start, moments = time.perf_counter(), {}

        def note(rows, start=start, moments=moments):
            for block in opening_of(rows):
                moments.setdefault("first_speech", time.perf_counter() - start)
                if block.kind is Kind.PARAGRAPH:
                    moments.setdefault("first_paragraph", time.perf_counter() - start)

        reader.read(photo, note)
        moments["whole_page"], start = time.perf_counter() - start, time.perf_counter()
        peer(photo)
        times.append(moments | {"peer_whole_page": time.perf_counter() - start})
    return {f"{key}_ms": round(np.median([each[key] for each in times[1:]]) * 1e3) for key in times[0]}


def scanned_book(folder, count):
    """Each page has a picture of its own, of about 100 words, so that nothing is shared or cached."""
    with pikepdf.new() as book:
        for number, random in enumerate(np.random.default_rng(0).spawn(count)):
            setter = Typesetter(random)
            setter.prose(1, 200, 330)
            with pikepdf.open(
                scanned_pdf(folder / f"{number}.pdf", [cv2.cvtColor(np.asarray(setter.page), cv2.COLOR_GRAY2BGR)], 200)
            ) as page:
                book.pages.extend(page.pages)
        book.save(folder / "book.pdf")
    return folder / "book.pdf"


def added_to_library(count):
    with tempfile.TemporaryDirectory() as name:
        command = [PROGRAM, "library", "--json", "--add", scanned_book(Path(name), count)]
        start, peak = time.perf_counter(), 0
        with subprocess.Popen(command, env=os.environ | {"XDG_DATA_HOME": name}, stdout=subprocess.PIPE) as process:
            while process.poll() is None:
                status = Path(f"/proc/{process.pid}/status").read_text()
                peak = max(
                    [peak, *(int(line.split()[1]) >> 10 for line in status.splitlines() if line.startswith("VmHWM"))]
                )
                time.sleep(0.1)
            added = json.loads(process.stdout.read())["pages"]
    return {"pages": added, "seconds_a_page": round((time.perf_counter() - start) / count, 2), "peak_mb": peak}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pages", type=int, nargs="*", default=[30, 300])
    counts = parser.parse_args().pages
    print(json.dumps(first_speech()), flush=True)
    for count in counts:
        print(json.dumps(added_to_library(count)), flush=True)


if __name__ == "__main__":
    main()
