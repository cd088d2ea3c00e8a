"""Du and Huo's two experiments, on the common hanzi that 25 of Debian's Chinese and Japanese fonts share.

    python -m tests.benchmarks.adaptation fonts|quality [PLOT]

The fonts' packages are in packaging/debian/benchmark.txt.
"""

import argparse
import json
import subprocess
from dataclasses import replace
from functools import cache, partial

import cv2
import numpy as np

from reader.prototypes import adaptation
from reader.prototypes.lda import mapped
from reader.recognize.glyphs import band_of
from reader.recognize.prototype import PrototypeRecogniser
from reader.training.fonts import load_font
from reader.training.lettering import HANZI
from reader.training.print import SIZE, drawn, photographed, sample, trained
from tests.benchmarks.plots import figure

# Five folds. A family, or one maker's near copies, is never in two.
FOLDS = (
    ("NotoSansCJK-Regular.ttc", "NotoSerifCJK-Regular.ttc", "setofont.ttf", "kouzan-mouhitsu.ttf", "Stick-Regular.ttf"),
    ("ukai.ttc", "uming.ttc", "SmileySans-Oblique.ttf", "DotGothic16-Regular.ttf", "kiloji.ttf"),
    ("ipag.ttf", "ipam.ttf", "YOzRS_.ttf", "ReggaeOne-Regular.ttf", "Konatu.ttf"),
    ("wqy-microhei.ttc", "wqy-zenhei.ttc", "LXGWWenKai-Regular.ttf", "KleeOne-Regular.ttf", "RocknRollOne-Regular.ttf"),
    ("HanaMinA.ttf", "MTLmr3m.ttf", "BIZUDMincho-Regular.ttf", "YuseiMagic-Regular.ttf", "RampartOne-Regular.ttf"),
)  # fmt: skip
FONTS = [font for fold in FOLDS for font in fold]
METHODS = "none", "least squares, features", "least squares, model", "MCE, features", "MCE, model"
SCHEDULE = PrototypeRecogniser.schedule
SMEAR = 2.25  # Pixels, set so that the error before adapting is near the paper's 47%.


@cache
def font_file(name):
    files = subprocess.check_output(["fc-list", "--format", "%{file}\n"], text=True).splitlines()
    return next(file for file in files if file.endswith(f"/{name}"))


@cache
def shared_characters():
    shared = set(HANZI)
    for name in FONTS:
        ranges = subprocess.check_output(["fc-query", "-i", "0", "--format", "%{charset}", font_file(name)], text=True)
        ends = ([int(end, 16) for end in part.split("-")] for part in ranges.split())
        shared &= {chr(code) for pair in ends for code in range(pair[0], pair[-1] + 1)}
    return sorted(character for character in shared if all(glyph(name, character).any() for name in FONTS))


@cache
def glyph(name, character):
    return drawn(character, load_font(font_file(name), SIZE))


def samples(name, labels, random, spoil=photographed):
    band, characters = band_of(np.float32(drawn("国新", load_font(font_file(name), SIZE)))), shared_characters()
    return np.array([sample(glyph(name, characters[label]), band, random, spoil) for label in labels])


@cache
def clean_samples(name):
    """(characters, 2, features)"""
    count, random = len(shared_characters()), np.random.default_rng(FONTS.index(name))
    return samples(name, np.repeat(np.arange(count), 2), random).reshape(count, 2, -1)


def trained_on(names, random):
    features = np.concatenate([clean_samples(name) for name in names], axis=1)
    labels = np.repeat(np.arange(len(features), dtype=np.int32), features.shape[1])
    return trained(features.reshape(len(labels), -1), labels, np.full(len(features), 2), random)


def errors(classifier, taught, tested, random):
    """For each method."""
    groups = adaptation.regression_classes(classifier, len(taught[1]), random)
    features, labels = tested
    baseline = partial(adaptation.least_squares, classifier, *taught, SCHEDULE.least_squares)
    guesses = [
        classifier.classify(features),
        classifier.classify(mapped(features, baseline(moves_features=True))),
        replace(classifier, prototypes=mapped(classifier.prototypes, baseline())).classify(features),
        classifier.classify(mapped(features, adaptation.adapt_features(classifier, *taught, SCHEDULE))),
        adaptation.adapt_model(classifier, *taught, SCHEDULE, groups).classify(features),
    ]
    return [float(np.mean(guess != labels)) for guess in guesses]


def report(name, row):
    print(json.dumps({"case": name, **{m: round(e, 4) for m, e in zip(METHODS, row, strict=True)}}), flush=True)


def fonts(axes, random):
    """Adapt on half of the characters, and test on the others."""
    halves = np.array_split(np.int32(random.permutation(len(shared_characters()))), 2)
    table = {}
    for fold in FOLDS:
        projection, classifier = trained_on([name for name in FONTS if name not in fold], random)
        for name in fold:
            features = mapped(clean_samples(name), projection)
            taught, tested = ((np.vstack(features[half]), np.repeat(half, 2)) for half in halves)
            table[name] = errors(classifier, taught, tested, random)
            report(name, table[name])
    report(f"mean, on {len(shared_characters())} characters", np.mean(list(table.values()), axis=0))
    order = sorted(table, key=lambda name: table[name][0])
    for column, (method, marker) in enumerate(zip(METHODS, "oxs^D", strict=True)):
        axes.plot([100 * table[name][column] for name in order], [n.split(".")[0] for n in order], marker, label=method)
    axes.set(xlabel="Characters wrong, %", xscale="symlog", xlim=(-0.05, 100))


def poor_print(ink, random):
    """Ink that has bled, struck twice by a loose print head, and seen by a poor camera."""
    struck = np.maximum(ink, 0.9 * np.roll(ink, (2, 3), (0, 1)))
    small = cv2.resize(cv2.GaussianBlur(struck, (0, 0), sigmaX=SMEAR, sigmaY=0.7), None, fx=0.6, fy=0.6)
    return photographed(cv2.resize(small + 0.02 * random.standard_normal(small.shape, np.float32), ink.shape), random)


def quality(axes, random):
    """Train on clean print, and adapt to poor print in the same fonts, again on half of the characters."""
    projection, classifier = trained_on(FONTS, random)

    def poor(half, each):
        labels = np.int32(random.choice(half, (len(FONTS), each)))
        features = np.vstack([samples(*pair, random, poor_print) for pair in zip(FONTS, labels, strict=True)])
        order = random.permutation(labels.size)
        return mapped(features, projection)[order], labels.ravel()[order]

    halves = np.array_split(random.permutation(len(shared_characters())), 2)
    (features, labels), tested = poor(halves[0], 800), poor(halves[1], 200)
    counts, table = (10, 30, 100, 300, 1000, 3000, 10_000, 20_000), []
    for count in counts:
        table.append(errors(classifier, (features[:count], labels[:count]), tested, random))
        report(count, table[-1])
    for method, column, marker in zip(METHODS, np.transpose(table), "oxs^D", strict=True):
        axes.plot(counts, 100 * column, f"{marker}-", label=method)
    axes.set(xlabel="Samples", ylabel="Characters wrong, %", xscale="log", ylim=0)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("experiment", choices=["fonts", "quality"])
    parser.add_argument("plot", nargs="?")
    arguments = parser.parse_args()
    with figure(arguments.plot, 6.5 if arguments.experiment == "fonts" else 4) as axes:
        {"fonts": fonts, "quality": quality}[arguments.experiment](axes, np.random.default_rng(0))


if __name__ == "__main__":
    main()
