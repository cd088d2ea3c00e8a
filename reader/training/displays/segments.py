"""Rows of seven- and fourteen-segment characters, as polygons, in random styles. A character is 1 high."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

Polygons = NDArray[np.float64]  # (count, 6, 2)

# Each segment's ends, on a grid of three columns and three rows. The ring runs clockwise.
ENDS = {
    "a": "0020", "b": "2021", "c": "2122", "d": "2202", "e": "0201", "f": "0100", "g": "0121",
    "l": "0111", "r": "1121", "u": "1011", "v": "1112", "w": "0011", "x": "2011", "y": "0211", "z": "2211",
}  # fmt: skip
RING = "abcdef"
SEVEN = {
    "0": "abcdef", "1": "bc", "2": "abged", "3": "abgcd", "4": "fgbc", "5": "afgcd", "6": "afgedc fgedc",
    "7": "abc abc fabc", "8": "abcdefg", "9": "abcdfg abcfg", "-": "g", " ": "", "°": "abfg", "A": "abcefg",
    "C": "adef ged", "D": "bcdeg", "E": "adefg", "F": "aefg", "H": "bcefg fegc", "L": "def", "N": "ceg abcef",
    "O": "cdeg", "P": "abefg", "R": "eg", "T": "defg", "U": "bcdef cde", "Y": "bcdfg",
}  # fmt: skip
FOURTEEN = SEVEN | {
    "0": "abcdef abcdefxy", "1": "bc bcx uv", "3": "abrcd abgcd", "5": "afgcd afgcd awrcd", "7": "abc fabc axv",
    "B": "abcdruv", "C": "adef", "D": "abcduv", "E": "adefg adefl", "F": "aefg aefl", "G": "acdefr", "H": "bcefg",
    "I": "aduv", "J": "bcde", "K": "eflxz", "M": "bcefwx", "N": "bcefwz", "Q": "abcdefz", "R": "abefgz", "T": "auv",
    "U": "bcdef", "V": "efxy", "W": "bcefyz", "X": "wxyz", "Y": "wxv bfgv", "Z": "adxy",
}  # fmt: skip
del FOURTEEN["O"]  # It is drawn as a 0.
WORDS = "ERR", "END", "L0", "LO", "H1", "0FF", "0N", "ON", "DOOR", "HOT", "FULL", "0PEN", "5ET", "PRE", "C00L", "HEAT"


@dataclass(frozen=True, eq=False)
class Row:
    text: str
    lit: list[Polygons]  # For each character.
    unlit: Polygons
    start: float  # Where its ink starts and ends.
    end: float


def random_row(random: Generator) -> Row:
    glyphs = FOURTEEN if random.random() < 0.2 else SEVEN
    text = _random_text(random, glyphs)
    width = random.uniform(0.36, 0.66) + (0.08 if glyphs is FOURTEEN else 0)
    thickness = min(random.uniform(0.045, 0.19), width / (5 if glyphs is FOURTEEN else 2.9))
    shapes = _segments(random, width, thickness, glyphs is FOURTEEN)
    spacing, dot_size = random.uniform(0.09, 0.45), thickness * random.uniform(0.85, 1.4)
    dot_room = max(0, dot_size + random.uniform(0.03, 0.12) - spacing)
    spacing += dot_room * (random.random() < 0.6)  # Most displays have room for a point after every digit.
    dot_gap, dot_drop, dot = max(spacing, dot_size + 0.06), random.uniform(-0.02, 0.07), _dot(random, dot_size)
    colon_room, colon_spread = dot_gap + random.uniform(0, 0.3), random.uniform(0.15, 0.27)
    small = random.uniform(0.5, 0.8) if random.random() < 0.12 else 1  # The decimals of a thermostat or a scale.
    forms = {character: random.choice(glyphs[character].split() or [""]) for character in sorted(set(text) - {*".:"})}

    lit: list[Polygons] = []
    unlit: list[Polygons] = []
    x, size = 0.0, 1.0
    for i, character in enumerate(text):
        if character == ".":
            x += dot_gap - spacing
            lit.append(dot + np.array([x - dot_gap * random.uniform(0.42, 0.58), 1 - dot_size / 2 + dot_drop]))
            size = small
        elif character == ":":
            x += colon_room - spacing
            lit.append(np.vstack([dot + np.array([x - colon_room / 2, 0.5 + side * colon_spread]) for side in (-1, 1)]))
        else:
            on = forms[character].replace("g", "lr") if glyphs is FOURTEEN else forms[character]
            placed = {name: shape * size + (x, 1 - size) for name, shape in shapes.items()}
            if i == 0 and character == "-" and random.random() < 0.4:  # A sign of its own, shorter than a segment.
                placed = {name: (placed[name] - (width, 0)) * (0.65, 1) + (width, 0) for name in on}
            lit.append(np.reshape([placed[name] for name in on], (-1, 6, 2)))
            unlit += placed.values()
            x += (width + spacing) * size
    unlit += [shape - (n * (width + spacing), 0) for n in range(1, random.integers(1, 3)) for shape in shapes.values()]
    slant = np.array([[1, 0], [-random.choice([0, random.uniform(0, 0.22), random.uniform(0.05, 0.15)]), 1]])
    lit = [(polygons - (0, 0.5)) @ slant for polygons in lit]
    ink = np.vstack(lit)[..., 0]
    return Row(text, lit, (np.array(unlit) - (0, 0.5)) @ slant, ink.min(), ink.max())


def _random_text(random: Generator, glyphs: dict[str, str]) -> str:
    def digits(count: int | np.integer) -> str:
        return "".join(random.choice(list("00112345678901234567889"), count))

    kind = random.random()
    if kind < (0.4 if glyphs is FOURTEEN else 0.06):
        letters = [character for character in glyphs if character.isalpha()]
        word = random.choice(WORDS) if random.random() < 0.5 else "".join(random.choice(letters, random.integers(1, 5)))
        return str(word if set(word) <= set(glyphs) else word.replace("O", "0")) + digits(random.choice([0, 0, 1, 2]))
    if kind > 0.86:
        return ":".join([digits(random.integers(1, 3)), *(digits(2) for _ in range(random.choice([1, 1, 1, 2])))])
    number = digits(random.choice([1, 2, 2, 3, 3, 4])) + ("." + digits(random.integers(1, 4))) * (random.random() < 0.6)
    sign = random.choice(["", "-", "- "], p=[0.83, 0.15, 0.02])
    return f"{sign}{number}{random.choice(['', '°C', '°F', '°', 'C', ' ' + digits(2)], p=[0.9] + [0.02] * 5)}"


def _segments(random: Generator, width: float, thickness: float, is_fourteen: bool) -> dict[str, Polygons]:
    half, gap = thickness / 2, random.uniform(0, 0.034) * (random.random() < 0.9)
    columns, rows = (half, width / 2, width - half), (half, random.uniform(0.47, 0.51), 1 - half)
    # How far short of the joint the outer edge, the middle and the inner edge of a segment stop, in half thicknesses.
    pointed, mitred, square = (1, 0, 1), (-1, 0, 1), (1, 1, 1)
    corner = [pointed, mitred, (random.uniform(-0.8, 1.2), random.uniform(-0.6, 0), 1), square][random.integers(4)]
    waist = (0, 0, 0) if corner is square else (random.choice([0, 0.5, 1]), 0, 1)
    level_weight = random.uniform(0.8, 1.15)
    # Many displays give two opposite corners wholly to one segment, and cut the other two on the slant.
    is_lopsided, owner, wedge = random.random() < 0.3, random.choice(["ad", "bcef"]), random.choice(["00 22", "20 02"])
    shapes = {}
    for name, ends in ENDS.items():
        if name in "lruvwxyz" and not is_fourteen or name == "g" and is_fourteen:  # noqa: RUF021
            continue
        first, last = (complex(columns[int(x)], rows[int(y)]) for x, y in zip(ends[::2], ends[1::2], strict=True))
        along = (last - first) / abs(last - first)
        stops: list[tuple[float, ...]] = (
            [corner if y != "1" else waist for y in ends[1::2]] if name in RING else [pointed] * 2
        )
        if corner is square and name in "bcef":
            stops = [(-1, -1, -1) if y != "1" else waist for y in ends[1::2]]
        if is_lopsided and name in RING:
            butt = (-1, -1, -1) if name in owner else (1, 1, 1)
            stops = [
                butt if end in wedge.split() else stop for end, stop in zip((ends[:2], ends[2:]), stops, strict=True)
            ]
        if name in "wxyz":
            stops = [(2.2, 1.6, 2.2)] * 2
        inward = 1j * along * half * (0.7 if name in "wxyz" else level_weight if name in "adglr" else 1)
        points = [first + along * (gap + half * stop) + inward * side for side, stop in enumerate(stops[0], -1)]
        points += [last - along * (gap + half * stop) + inward * side for side, stop in enumerate(stops[1], -1)][::-1]
        shapes[name] = np.array(points).view(float).reshape(6, 2)
    return shapes


def _dot(random: Generator, size: float) -> Polygons:
    if random.random() < 0.5:
        return np.array([[[-1, -1], [0, -1], [1, -1], [1, 1], [0, 1], [-1, 1]]]) * size / 2
    return (np.exp(1j * np.pi / 3 * np.arange(6)) * size * 0.56).view(float).reshape(1, 6, 2)
