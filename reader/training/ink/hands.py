"""Turns a character's template into what real hands make of it."""

import numpy as np
from numpy.random import Generator

from reader.ink.features import fill_features, resample
from reader.ink.strokes import Ends, Points
from reader.kernel import kernel
from reader.prototypes.classifier import Floats

TILT = 0.1  # Radians. It covers the half step between the angles that are searched, and the writer's own lean.
DENSE = 20  # More points than a template's stroke has.
SERIF = 0.085  # Of the character's size. A brush starts and ends a stroke with a flick this long, and a pen does not.


@kernel
def fill_samples(points: Points, ends: Ends, random: Generator, samples: Floats) -> None:
    """The features of that many ways of writing it."""
    for sample in range(len(samples)):
        written, written_ends = rewritten(points, ends, random)
        tilt = np.full(1, random.normal(0, TILT), np.float32)
        fill_features(resample(written, written_ends), tilt, samples[sample : sample + 1])


@kernel
def rewritten(points: Points, ends: Ends, random: Generator) -> tuple[Points, Ends]:
    care = random.uniform(0.5, 1.4)
    is_plain, joining = random.random() < 0.75, max(0, random.uniform(-1.3, 0.8))
    wander = 0.022 * care * (random.random() < 0.15)  # Written unseen, each stroke starts a little further astray.
    written, written_ends = np.empty_like(points), np.empty_like(ends)
    count = strokes = 0
    part = astray = 0j
    for stroke in _order(len(ends), random):
        source = points[ends[stroke - 1] if stroke else 0 : ends[stroke]]
        source = _without_serifs(source, random) if is_plain else source
        if len(source) > DENSE:  # Real ink starts and ends with tails, which come and go.
            before, after = 0.2 * random.random() ** 3, 0.2 * random.random() ** 3
            source = source[int(before * len(source)) : len(source) - int(after * len(source))]
        if random.random() < 0.012:
            source = source[::-1]
        if count == 0 or random.random() < 0.25:  # Several strokes in a row make a part, which moves as one.
            part = _scatter(random, 0.02 * care)
        astray += _scatter(random, wander)
        _place(source, part + astray, care, random, written[count:])
        count += len(source)
        strokes -= strokes > 0 and random.random() < joining
        written_ends[strokes], strokes = count, strokes + 1
    _warp(written[:count], care, random)
    return written[:count], written_ends[:strokes]


@kernel
def _order(count: int, random: Generator) -> Ends:
    order = np.arange(count).astype(np.int32)
    for _ in range(random.poisson(0.07 * count)):
        first = int(random.random() * count)
        for at in range(first, min(first + 1 + int(3 * random.random() ** 2), count - 1)):
            order[at], order[at + 1] = order[at + 1], order[at]
    return order


@kernel
def _without_serifs(stroke: Points, random: Generator) -> Points:
    for _ in range(2):
        if len(stroke) > 2 and np.hypot(stroke[1, 0] - stroke[0, 0], stroke[1, 1] - stroke[0, 1]) < SERIF:
            stroke = stroke[1:]
    is_hooked = len(stroke) > 2 and np.hypot(stroke[-1, 0] - stroke[-2, 0], stroke[-1, 1] - stroke[-2, 1]) < 1.5 * SERIF
    return stroke[:-1] if is_hooked and random.random() < 0.3 else stroke


@kernel
def _place(stroke: Points, shift: complex, care: float, random: Generator, written: Points) -> None:
    """One stroke: shifted, turned, longer or shorter, and with a tremor."""
    first, last = complex(stroke[0, 0], stroke[0, 1]), complex(stroke[-1, 0], stroke[-1, 1])
    middle, looseness = (first + last) / 2, care * (1 + 0.15 / (abs(last - first) + 0.08))  # Dots vary the most.
    change = np.exp(complex(random.normal(-0.02, 0.08), random.normal(0, 0.055)) * looseness)
    shift += _scatter(random, 0.014 * care)
    for i in range(len(stroke)):
        point = middle + (complex(stroke[i, 0], stroke[i, 1]) - middle) * change + shift
        point += _scatter(random, 0.009 * care * min(1, 6 / len(stroke)))
        written[i, 0], written[i, 1] = point.real, point.imag


@kernel
def _warp(points: Points, care: float, random: Generator) -> None:
    """The whole character: slanted, stretched, and with some parts larger than others."""
    care = 0.5 + care / 2
    slant, rise, stretch = random.normal(0, 0.08 * care), random.normal(0.03, 0.06 * care), random.normal(0, 0.13)
    bends = random.normal(0, 0.12 * care, 6)
    wave, phase, swell = _scatter(random, 4.0), random.uniform(0, 2 * np.pi), _scatter(random, 0.025 * care)
    for i in range(len(points)):
        ripple = swell * np.sin(wave.real * points[i, 0] + wave.imag * points[i, 1] + phase)
        x, y = points[i, 0] + ripple.real, points[i, 1] + ripple.imag
        points[i, 0] = x * (1 + stretch) + slant * y + bends[0] * x * x + bends[1] * x * y + bends[2] * y * y / 2
        points[i, 1] = y + rise * x + bends[3] * y * y + bends[4] * x * y + bends[5] * x * x / 2


@kernel
def _scatter(random: Generator, size: float) -> complex:
    return complex(random.normal(0, size), random.normal(0, size))
