"""What MCE, split VQ, the tree and each way of handling rotation gain or cost. It trains its own models.

python -m tests.benchmarks.ink_parts TRAINING_DATA EVALUATION_DATA
"""

import gzip
import json
import sys
import time
from functools import partial
from pathlib import Path

import numpy as np

from reader.ink.features import normalising_angle
from reader.ink.recogniser import RARITY_COSTS, InkRecogniser
from reader.ink.strokes import Ink
from reader.prototypes.classifier import Classifier
from reader.training.ink import recipe
from reader.training.ink.templates import hanzi_templates
from tests.benchmarks.score import ink_figures, turned


def measure(name, recognise, data):
    figures = {}
    for kind, step in ("pen-tomoe", 40), ("pen-hanzi", 1):
        with gzip.open(data / f"{kind}.jsonl.gz", "rt", encoding="utf-8") as file:
            samples = [json.loads(line) for line in file][::step]
        angles = np.random.default_rng(0).uniform(0, 2 * np.pi, len(samples))
        inks, start = [turned(s["strokes"], a) for s, a in zip(samples, angles, strict=True)], time.process_time()
        figures[kind] = round(ink_figures([s["char"] for s in samples], list(map(recognise, inks)))["top1"], 3)
    print(
        json.dumps({"model": name, **figures, "ms": round(1e3 * (time.process_time() - start) / len(inks), 1)}),
        flush=True,
    )


def exhaustive(recogniser, classifier, strokes):
    queries, handicaps = recogniser.observe(strokes)
    return recogniser.model.characters[
        classifier.owners[(classifier.distances(queries) + handicaps[:, None]).min(axis=0).argmin()]
    ]


def normalised(ink):
    return Ink(np.float32(turned([1000 * ink.points], normalising_angle(ink))[0]) / 1000, ink.ends)


def main(training, data):
    templates, random, hanzi = hanzi_templates(training / "strokes"), np.random.default_rng(0), recipe.RECIPES["hanzi"]
    (_, start), (projection, trained) = recipe.stages(templates, hanzi, random)
    model = recipe.packed(templates, hanzi, projection, trained, random)
    whole, penalties = InkRecogniser(model=model), RARITY_COSTS[model.rarities[model.owners]]
    whole.recognise([[(0, 0), (1, 1)]])
    for name, prototypes in (
        ("clustered start", start.prototypes),
        ("MCE", trained.prototypes),
        ("split VQ", model.prototypes.expanded()),
    ):
        measure(name, partial(exhaustive, whole, Classifier(prototypes, model.owners, penalties)), data)
    print(
        json.dumps(
            {"megabytes": {"plain": trained.prototypes.nbytes / 1e6, "split VQ": model.prototypes.codes.nbytes / 1e6}}
        )
    )
    measure("tree", whole.recognise, data)
    measure(
        "rotation rule",
        InkRecogniser(rotation="normalise", model=trained_normalised(templates, hanzi, random)).recognise,
        data,
    )


def trained_normalised(templates, hanzi, random):
    """The rule turns each character its own way, so its model must be trained on characters turned so."""
    turned_templates = {character: list(map(normalised, inks)) for character, inks in templates.items()}
    *_, (projection, classifier) = recipe.stages(turned_templates, hanzi, random)
    return recipe.packed(turned_templates, hanzi, projection, classifier, random)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
