"""Runs an installed program's main jobs: python smoke.py COMMAND..."""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

SAMPLE = Path(__file__).resolve().parents[2] / "resources" / "samples" / "sign.jpg"
PROGRAM = sys.argv[1:]


def output(*arguments: str | Path) -> list[dict]:
    done = subprocess.run([*PROGRAM, *arguments, "--json"], stdout=subprocess.PIPE, timeout=600, check=False)
    return [json.loads(line) for line in done.stdout.splitlines()]


def check(name: str, is_right: bool) -> None:
    print(name, "works" if is_right else "FAILS", flush=True)
    if not is_right:
        sys.exit(1)


def window_reads(transcript: Path) -> bool:
    environment = {"QT_QPA_PLATFORM": "offscreen", **os.environ}
    with subprocess.Popen([*PROGRAM, "--transcript", transcript, SAMPLE], env=environment) as window:
        deadline, is_read = time.monotonic() + 180, False
        while not is_read and window.poll() is None and time.monotonic() < deadline:
            time.sleep(0.5)
            is_read = transcript.exists() and "Town Library" in transcript.read_text("utf-8")
        window.terminate()
    return is_read


def main(folder: Path) -> None:
    for engine in "auto", "classic", "prototype":
        check(engine, "Library" in output("read", "--engine", engine, SAMPLE)[0]["text"])
    check("translate", output("translate", "--from", "zh", "--to", "en", "绿茶")[0]["text"] == "green tea")
    (folder / "ink").write_text('{"strokes": [[[0, 5], [10, 5]], [[5, 0], [5, 10]]]}')
    check("ink", "十" in output("ink", folder / "ink")[0]["candidates"])
    for name in "a.pdf", "a.docx", "a.wav":
        check(name, subprocess.call([*PROGRAM, "export", SAMPLE, "-o", folder / name]) == 0)
    check("PDF", "Library" in output("read", folder / "a.pdf")[0]["text"])
    faults = {finding["subject"] for finding in output("doctor") if finding["is_fault"]}
    check("doctor", faults <= {"camera", "sound"})
    check("window", window_reads(folder / "transcript"))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        main(Path(scratch))
