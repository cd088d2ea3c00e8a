"""The models, samples and translations that ship with the program."""

from pathlib import Path

FOLDER = Path(__file__).parent
# The wheel carries the docs here. In a checkout they are where they are written.
MANUAL = FOLDER / "manual" if (FOLDER / "manual").is_dir() else FOLDER.parent / "docs"
SAMPLE = FOLDER / "samples" / "sign.jpg"
