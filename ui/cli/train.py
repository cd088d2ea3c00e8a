"""`scene-reader train`. Each trainer imports what it needs, since only one needs PyTorch."""

from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from importlib.util import find_spec
from pathlib import Path

import numpy as np

import resources
from reader.errors import TrainingError

Checkpoints = Iterable[Callable[[Path], object]]  # Each writes the model as it is so far.
Models = Iterator[tuple[str, Checkpoints]]


def run(arguments: Namespace) -> int:
    trainers = {"detector": _detector, "displays": _displays, "print": _print, "ink": _ink}
    folder = arguments.output or resources.FOLDER / "models"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name, checkpoints in trainers[arguments.model](arguments.data, arguments.seed):
            # Checkpoints are kept beside the model, which is replaced only by a whole one.
            (draft := (folder / name).with_suffix(".partial")).touch()
            for save in checkpoints:
                save(draft)
            print(f"Wrote {draft.replace(folder / name)}")
    except OSError as error:
        raise TrainingError(f"{error.filename}: {error.strerror}.") from error
    return 0


def _detector(data: Path, seed: int) -> Models:
    from reader.detect.cascade import save
    from reader.training.detector import gather_scenes, train

    yield "cascade.npz", (partial(save, layers) for layers in train(gather_scenes(data, seed), seed))


def _displays(data: Path, seed: int) -> Models:
    if not find_spec("torch"):
        raise TrainingError("Training the display networks needs the train extra. See docs/training.md.")
    from reader.training.displays.examples import gather_props
    from reader.training.displays.networks import train_finder, train_recogniser

    props = gather_props(data, np.random.default_rng(seed))
    for number, (name, train) in enumerate({"finder": train_finder, "recogniser": train_recogniser}.items(), 1):
        networks = train(props, np.random.default_rng([seed, number]))
        yield f"display-{name}.onnx", (partial(Path.write_bytes, data=network) for network in networks)


def _print(_: Path, seed: int) -> Models:
    from reader.recognize.prototype import save
    from reader.training.print import train_print

    yield "print.npz", [partial(save, *train_print(np.random.default_rng(seed)))]


def _ink(data: Path, seed: int) -> Models:
    from reader.training.ink.recipe import RECIPES, packed, stages
    from reader.training.ink.templates import hanzi_templates, latin_templates

    for name, read in {"hanzi": hanzi_templates, "latin": latin_templates}.items():
        templates, random = read(data / "strokes"), np.random.default_rng(seed)
        *_, (projection, classifier) = stages(templates, RECIPES[name], random)
        yield f"ink-{name}.npz", [packed(templates, RECIPES[name], projection, classifier, random).save]
