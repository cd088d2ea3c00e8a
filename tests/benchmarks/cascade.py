"""The cascade by itself: its speed, what each layer rejects, its misses and false alarms, and what it saves."""

import json
import time
from timeit import repeat

import cv2
import numpy as np

from reader import Reader
from reader.capture.pictures import as_picture
from reader.detect import cascade as layers
from reader.detect.detector import SHIPPED_MODEL, Detector
from reader.detect.line_network import LineNetwork
from reader.detect.pyramid import levels
from reader.geometry import TextLine, grey, resized
from tests.benchmarks.plots import DOCS, figure
from tests.benchmarks.score import detect_figures, word_figures

THRESHOLDS = 0.3, 1, 3, 10, 30


class WholePicture:
    """The line finder on all of a picture, at the peer's size."""

    def __init__(self):
        self._network = LineNetwork()

    def find(self, image, _):
        scale = min(1, 960 / max(image.shape))
        small = resized(image, round(image.shape[1] * scale), round(len(image) * scale))
        return [TextLine(line.quad / np.float32(scale), line.spine / scale) for line in self._network.find(small)]


def show(**figures):
    print(json.dumps(figures), flush=True)


def cascade(data, _):
    detector, sets = Detector(), {}
    for name in "signs", "street":
        truth = [json.loads(line) for line in (data / name / "truth.jsonl").read_text("utf-8").splitlines()]
        sets[name] = [(row, as_picture(data / name / row["image"])) for row in truth]
    large = [cv2.resize(grey(image), (2048, 1536)) for _, image in sets["signs"][::12]]
    show(
        ms_for_3_megapixels=round(
            1e3 * np.mean([min(repeat(lambda p=p: detector.detect(p), number=1, repeat=3)) for p in large]), 1
        )
    )
    rejections([image for _, image in sets["street"][::8]])
    with figure(DOCS / "cascade-curve.png") as axes:
        for name, photos in sets.items():
            found = [(row, detector.detect(image, THRESHOLDS[0])) for row, image in photos]
            curve = [
                detect_figures(data / name, [(row, kept(regions, least)) for row, regions in found])
                for least in THRESHOLDS
            ]
            points = [(round(100 * point["background_covered"], 1), round(100 * point["missed"], 1)) for point in curve]
            show(set=name, background_and_missed=dict(zip(THRESHOLDS, points, strict=True)))
            axes.plot(*zip(*points, strict=True), "o-", label=name)
        axes.set(xlabel="Background covered, %", ylabel="Words missed, %")
    for name, photos in sets.items():
        without_cascade(name, photos)


def kept(regions, least):
    return {"regions": [{"quad": region.quad} for region in regions if region.score >= least]}


def rejections(images):
    model = layers.load(SHIPPED_MODEL)
    pyramid = [level for image in images for level in levels(grey(image))]
    left = [sum(len(layers.scan(model[:depth], level)[0]) for level in pyramid) for depth in range(len(model) + 1)]
    for layer, before, after in zip(model, left, left[1:], strict=False):
        show(
            features=len(layer.origins),
            tables=len(layer.tables),
            rejects=round(1 - after / before, 3),
            left=round(after / left[0], 4),
        )


def without_cascade(name, photos):
    reader = Reader()
    reader.warm_up()
    reader._finder, start = WholePicture(), time.perf_counter()
    pages = [reader.read_text(image, []) for _, image in photos]
    milliseconds = 1e3 * (time.perf_counter() - start) / len(photos)
    results = ({"lines": [{"text": line.text, "quad": line.quad} for line in page.lines]} for page in pages)
    f1 = word_figures([(row, result) for (row, _), result in zip(photos, results, strict=True)])["f1"]
    show(set=name, without_cascade={"f1": round(f1, 3), "ms": round(milliseconds)})
