"""Bai and Huo's features of ink, at any angle."""

import numpy as np
from numpy import float32

from reader.ink.strokes import Ends, Ink, Points
from reader.kernel import kernel
from reader.prototypes.classifier import Floats
from reader.prototypes.directions import FEATURES, pool_directions

STEP = 1 / 18  # Of the character's size: fine enough for 8 places, and coarse enough to smooth a tremor away.
MOST_MOVES = 4000
PEN_UP = 0.3  # The weight of a move through the air, which a quick hand would have drawn.
SPAN = 4.0  # Standard deviations of the ink that fill the grid.
BINS = 16
EVENNESS = 0.5  # How far crowded parts are spread out.
STAGES = 20
COURSE_WEIGHT = 2.0
WITH_COURSE = FEATURES + 5 * STAGES
USUAL_HEADING = 1.0  # Radians clockwise from level: from the mean start of a hanzi's strokes to their mean end.

Moves = Floats  # (5, count): the x and y of each short move's middle, its dx and dy, and its weight.


def features_at(ink: Ink, angles: Floats, count: int) -> Floats:
    """(angles, count), with the ink turned clockwise by each. The count is FEATURES or WITH_COURSE."""
    features = np.empty((len(angles), count), float32)
    fill_features(resample(ink.points, ink.ends), angles, features)
    return features


def normalising_angle(ink: Ink) -> float:
    """The paper's rule: the turn that gives the line from the mean start to the mean end a fixed direction."""
    dx, dy = (ink.points[ink.ends - 1] - ink.points[np.r_[0, ink.ends[:-1]]]).sum(axis=0)
    return float(USUAL_HEADING - np.arctan2(dy, dx))


@kernel
def resample(points: Points, ends: Ends) -> Moves:
    """Moves of equal length along each stroke, and from each stroke to the next."""
    moves, count, first = np.empty((5, MOST_MOVES), float32), 0, 0
    step = STEP * 4 * _spread(points)
    for end in ends:
        if first:
            count = _walk(points[first - 1 : first + 1], step, PEN_UP, moves, count)
        count, first = _walk(points[first:end], step, 1.0, moves, count), end
    return moves[:, :count].copy()


@kernel
def _spread(points: Points) -> float:
    """The deviation along each axis of the pen's whole path, which turning it does not change."""
    length = x = y = power = 1e-9
    for i in range(1, len(points)):
        dx, dy = points[i, 0] - points[i - 1, 0], points[i, 1] - points[i - 1, 1]
        piece, mx, my = np.sqrt(dx * dx + dy * dy), points[i, 0] - dx / 2, points[i, 1] - dy / 2
        length, x, y = length + piece, x + piece * mx, y + piece * my
        power += piece * (mx * mx + my * my + piece * piece / 12)
    return max(np.sqrt(max(power / length - (x * x + y * y) / length**2, 0) / 2), 0.02)


@kernel
def _walk(points: Points, step: float, weight: float, moves: Moves, count: int) -> int:
    reached = np.zeros(len(points), float32)
    for i in range(1, len(points)):
        dx, dy = points[i, 0] - points[i - 1, 0], points[i, 1] - points[i - 1, 1]
        reached[i] = reached[i - 1] + np.sqrt(dx * dx + dy * dy)
    pieces, at, x, y = int(np.ceil(reached[-1] / step)), 1, points[0, 0], points[0, 1]
    for piece in range(1, min(pieces, moves.shape[1] - count) + 1):
        wanted = reached[-1] * piece / pieces
        while at < len(points) - 1 and reached[at] < wanted:
            at += 1
        part = (reached[at] - wanted) / max(reached[at] - reached[at - 1], 1e-9)
        next_x = points[at, 0] + part * (points[at - 1, 0] - points[at, 0])
        next_y = points[at, 1] + part * (points[at - 1, 1] - points[at, 1])
        moves[0, count], moves[1, count] = (x + next_x) / 2, (y + next_y) / 2
        moves[2, count], moves[3, count], moves[4, count] = next_x - x, next_y - y, weight
        x, y, count = next_x, next_y, count + 1
    return count


@kernel
def fill_features(moves: Moves, angles: Floats, features: Floats) -> None:
    xs, ys, dxs, dys, masses = np.empty((5, moves.shape[1]), float32)
    for i in range(len(masses)):
        masses[i] = moves[4, i] * np.sqrt(moves[2, i] ** 2 + moves[3, i] ** 2) + float32(1e-9)
    for turn in range(len(angles)):
        cos, sin = np.cos(angles[turn]), np.sin(angles[turn])
        for i in range(len(xs)):
            xs[i], ys[i] = cos * moves[0, i] - sin * moves[1, i], sin * moves[0, i] + cos * moves[1, i]
        wide, tall = _centred(xs, masses), _centred(ys, masses)
        # A thin character is widened, but never to a square: 一 must stay a line, and 日 must not become 曰.
        thinness = np.sqrt(np.sin(np.pi / 2 * min(wide, tall) / max(wide, tall)))
        wide, tall = (wide / thinness, tall) if wide < tall else (wide, tall / thinness)
        _equalise(xs, masses, float32(1 / (SPAN * wide)))
        _equalise(ys, masses, float32(1 / (SPAN * tall)))
        stretch = float32(np.sqrt(wide / tall))
        for i in range(len(xs)):
            dxs[i] = (cos * moves[2, i] - sin * moves[3, i]) * moves[4, i]
            dys[i] = (sin * moves[2, i] + cos * moves[3, i]) * moves[4, i] * stretch
        pool_directions(xs, ys, dxs, dys, features[turn])
        if features.shape[1] == WITH_COURSE:
            _fill_course(moves, complex(cos, sin), features[turn, FEATURES:])


@kernel
def _centred(places: Floats, masses: Floats) -> float:
    """Moves the places' mean to 0, and returns their deviation."""
    total = mean = power = float32(1e-12)
    for i in range(len(places)):
        total, mean, power = total + masses[i], mean + masses[i] * places[i], power + masses[i] * places[i] ** 2
    places -= mean / total
    return float(np.sqrt(np.maximum(power / total - (mean / total) ** 2, 1e-5)))


@kernel
def _equalise(places: Floats, masses: Floats, scale: float32) -> None:
    """To between 0 and 1, with more room where there is more ink."""
    density = np.zeros(BINS + 2, float32)
    for i in range(len(places)):
        places[i] = min(max(places[i] * scale + float32(0.5), float32(0)), float32(0.9999)) * float32(BINS)
        density[np.uint32(places[i]) + 1] += masses[i]
    before, share = np.zeros(BINS + 1, float32), EVENNESS / (3 * density.sum() + 1e-12)
    for at in range(BINS):
        before[at + 1] = before[at] + (1 - EVENNESS) / BINS + share * (density[at] + density[at + 1] + density[at + 2])
    for i in range(len(places)):
        step = np.uint32(places[i])
        places[i] = (before[step] + (places[i] - float32(step)) * (before[step + 1] - before[step])) / before[BINS]


@kernel
def _fill_course(moves: Moves, spin: complex, course: Floats) -> None:
    """Where the pen is, and which way it is going, at even stages of its path. Letters differ more in this."""
    count, middle, power = moves.shape[1], complex(moves[0].mean(), moves[1].mean()), 1e-9
    for i in range(count):
        power += abs(complex(moves[0, i], moves[1, i]) - middle) ** 2 / count
    course[:] = 0
    for i in range(count):
        place = (complex(moves[0, i], moves[1, i]) - middle) * spin / np.sqrt(power)
        heading = complex(moves[2, i], moves[3, i]) * spin / (np.hypot(moves[2, i], moves[3, i]) + 1e-9)
        position = (i + 0.5) / count * (STAGES - 1)
        for stage in int(position), int(position) + 1:
            share = COURSE_WEIGHT * (1 - abs(position - stage)) * STAGES / count
            for at, value in enumerate((place.real, place.imag, heading.real, heading.imag, np.float64(moves[4, i]))):
                course[5 * stage + at] += share * value
