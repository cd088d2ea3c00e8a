"""Pictures with their text marked, and the real ones among them."""

import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

from reader.capture.pictures import load_picture
from reader.detect.line_network import LineNetwork
from reader.errors import TrainingError
from reader.geometry import Image, grey, grown, height_of, resized
from reader.recognize.neural import NeuralRecogniser

Quads = NDArray[np.float32]  # (count, 4, 2)

FINDER_MARGIN = 0.16  # Of a found line's height, on each side: what it has beyond the ink.
RECEIPT_MARGIN = 0.12  # The same for the receipts' labels.


@dataclass(frozen=True, eq=False)
class Scene:
    image: Image  # Grey.
    text: Quads
    unknown: Quads  # Illegible or doubtful: neither text nor background.
    complete: bool = True  # All the rest is background.
    text_weight: float = 1  # How often its text is drawn, against a real photo's.


def quads(corners: list[NDArray[np.float32]]) -> Quads:
    return np.array(corners, np.float32).reshape(-1, 4, 2)


def labelled_scenes(folder: Path, margin: float = 0) -> list[Scene]:
    scenes = []
    for row in tqdm(_rows(folder), desc=f"Loading {folder.name}", disable=None):
        marked = [(np.array(region["quad"], np.float32), region["text"]) for region in row["regions"]]
        text = quads([_trimmed(quad, margin) for quad, words in marked if words])
        unknown = quads([quad for quad, words in marked if not words])
        scenes.append(Scene(grey(load_picture(folder / row["image"])), text, unknown))
    return scenes


def model_labelled_scenes(folder: Path, complete: bool) -> list[Scene]:
    """Lines that the neural models read surely are text; the others that they find are unknown."""
    finder, recogniser = LineNetwork(), NeuralRecogniser()
    scenes = []
    for row in tqdm(_rows(folder), desc=f"Labelling {folder.name}", disable=None):
        small = load_picture(folder / row["image"])
        image = resized(small, small.shape[1] * 3 // 2, small.shape[0] * 3 // 2)  # Their print is tiny.
        lines = [line.quad for line in finder.find(image)]
        sure = np.array([bool(r and r.sure and len(r.text) > 2) for r in recogniser.read(image, lines)], bool)
        text = quads([_trimmed(quad, FINDER_MARGIN) for quad in quads(lines)[sure]])
        scenes.append(Scene(grey(image), text, quads(lines)[~sure], complete))
    return scenes


def varied(scene: Scene, scale: float, mirrored: bool) -> Scene:
    """The scene at a size between two levels, which gives new windows of the same real text."""
    height, width = (round(side * scale) for side in scene.image.shape)
    image = resized(scene.image, width, height)
    text, unknown = scene.text * np.float32(scale), scene.unknown * np.float32(scale)
    if mirrored:
        image = np.ascontiguousarray(image[:, ::-1])
        text, unknown = (quads(list(marks[:, [1, 0, 3, 2]] * (-1, 1) + (width, 0))) for marks in (text, unknown))
    return Scene(image, text, unknown, scene.complete)


def _trimmed(quad: NDArray[np.float32], margin: float) -> NDArray[np.float32]:
    return grown(quad, -margin * height_of(quad), -margin * height_of(quad)) if margin else quad


def _rows(folder: Path) -> list[dict]:
    try:
        return [json.loads(line) for line in (folder / "truth.jsonl").read_text("utf-8").splitlines()]
    except OSError as error:
        raise TrainingError(f"{folder} has no truth.jsonl. See docs/training.md for the data's layout.") from error
