"""Makes photos of printed pages, with their text in reading order.

    python -m tests.benchmarks.make_pages FOLDER [--count 100] [--seed 0]

Each has 300 words or more at 10 to 12 points. Half have two or three columns, a third have a table and a third are
curled. All are tilted by up to 25 degrees, in perspective and in shadow, at 1080p or more.
"""

import argparse
import json
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

DPI = 200
WIDTH, HEIGHT, MARGIN, GUTTER = 1654, 2339, 150, 56
FONTS = "LiberationSerif-Regular.ttf", "LiberationSans-Regular.ttf", "DejaVuSerif.ttf"
SIZES = (1080, 1920), (1440, 1920), (1944, 2592), (2448, 3264)
COMMON = [
    "the",
    "of",
    "and",
    "to",
    "in",
    "is",
    "that",
    "for",
    "it",
    "with",
    "as",
    "was",
    "on",
    "by",
    "at",
    "from",
    "this",
    "be",
    "are",
    "not",
]


@cache
def vocabulary():
    words = Path("/usr/share/dict/words").read_text("utf-8").split()
    return [word for word in words if word.isascii() and word.isalpha() and word.islower() and 3 < len(word) < 11]


class Typesetter:
    def __init__(self, random):
        self.random, self.lines, self.table_rows = random, [], []
        self.size = round(random.uniform(10, 12) * DPI / 72)
        self.font = ImageFont.truetype(FONTS[random.integers(len(FONTS))], self.size)
        self.leading = self.size * random.uniform(1.2, 1.4)
        self.page = Image.new("L", (WIDTH, HEIGHT), 255)
        self.pen = ImageDraw.Draw(self.page)

    def word(self):
        source = COMMON if self.random.random() < 0.4 else vocabulary()
        return source[self.random.integers(len(source))]

    def sentence(self):
        words = [self.word() for _ in range(self.random.integers(6, 16))]
        if self.random.random() < 0.2:
            words.insert(3, str(self.random.integers(2, 2000)))
        return f"{' '.join(words).capitalize()}.".split()

    def put(self, text, x, y, font=None, anchor="la"):
        self.pen.text((x, y), text, 20, font or self.font, anchor=anchor)
        return text

    def prose(self, columns, top, depth):
        width, words = (WIDTH - 2 * MARGIN - (columns - 1) * GUTTER) / columns, []
        for column in range(columns):
            y = top
            while y < top + depth:
                words = words or [word for _ in range(self.random.integers(2, 6)) for word in self.sentence()]
                count = max(
                    n for n in range(1, min(len(words), 30) + 1) if self.font.getlength(" ".join(words[:n])) <= width
                )
                self.lines.append(self.put(" ".join(words[:count]), MARGIN + column * (width + GUTTER), y))
                words = words[count:]
                y += self.leading * (1 if words else 1.6)
        return top + depth + 2.2 * self.leading

    def table(self, top):
        stops = np.linspace(MARGIN + 750, WIDTH - MARGIN, self.random.integers(2, 4))
        rows = [["Item", *["Count", "Price", "Total"][: len(stops)]]]
        for _ in range(self.random.integers(4, 8)):
            amounts = [f"{self.random.uniform(1, 500):.2f}" for _ in stops[1:]]
            rows.append([f"{self.word().title()} {self.word()}", str(self.random.integers(10, 99)), *amounts])
        is_ruled = self.random.random() < 0.5
        for number, (name, *figures) in enumerate(rows):
            y = top + number * self.size * 1.7
            cells = [
                self.put(name, MARGIN, y),
                *(self.put(f, x, y, anchor="ra") for f, x in zip(figures, stops, strict=True)),
            ]
            self.table_rows.append(" ".join(cells))
            if is_ruled:
                self.pen.line([MARGIN, y + self.size * 1.42, WIDTH - MARGIN, y + self.size * 1.42], 90, 2)
        self.lines += self.table_rows
        return top + len(rows) * self.size * 1.7 + 1.2 * self.leading

    def set(self, columns, has_table):
        title = " ".join(self.word() for _ in range(4)).title()
        self.lines.append(self.put(title, WIDTH / 2, MARGIN, self.font.font_variant(size=self.size * 1.7), "ma"))
        y = self.prose(columns, MARGIN + 3.5 * self.size, 620 if has_table else 1700)
        if has_table:
            y = self.table(y)
            self.prose(columns, y, HEIGHT - MARGIN - y - 60)
        return np.asarray(self.page)


def curled(page, random):
    """As a book's page rises and falls towards its spine."""
    y, x = np.indices(page.shape, np.float32)
    from_spine = x / WIDTH if random.random() < 0.5 else 1 - x / WIDTH
    lift = random.uniform(40, 110) * (np.exp(-from_spine * random.uniform(3, 6)) + 0.3 * (from_spine - 0.5) ** 2)
    bent = cv2.remap(
        page, x, np.float32(y + lift * ((y / HEIGHT - 0.5) * 1.6 + 0.3)), cv2.INTER_LINEAR, borderValue=255
    )
    return (bent * (1 - 0.35 * np.exp(-from_spine * 9))).astype(np.uint8)


def photographed(page, random):
    size = np.array(SIZES[random.integers(len(SIZES))])
    corners = np.float32([[0, 0], [WIDTH, 0], [WIDTH, HEIGHT], [0, HEIGHT]])
    centred = corners - corners.mean(axis=0)
    angle = np.radians(random.uniform(-25, 25))
    seen = centred / (1 + centred @ (random.uniform(-0.22, 0.22, 2) / (WIDTH, HEIGHT)))[:, None]
    seen = seen @ np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    scale = (size / np.ptp(seen, axis=0)).min()
    matrix = cv2.getPerspectiveTransform(
        corners, np.float32((seen - (seen.min(0) + seen.max(0)) / 2) * scale + size / 2)
    )
    smooth = cv2.GaussianBlur(page, (0, 0), 0.45 / scale)
    photo = cv2.warpPerspective(smooth, matrix, size.tolist(), borderValue=random.uniform(40, 200)).astype(np.float32)
    shadow = cv2.resize(np.float32(random.uniform(0, 1, (4, 3)) > 0.3), size.tolist(), interpolation=cv2.INTER_CUBIC)
    lit = cv2.GaussianBlur(photo, (0, 0), 0.5) * (0.5 + 0.4 * shadow) + 3 * random.standard_normal(
        photo.shape, np.float32
    )
    return cv2.cvtColor(np.clip(lit, 0, 255).astype(np.uint8), cv2.COLOR_GRAY2BGR)


def page_photo(random, columns=1, has_table=False, is_curled=False):
    setter = Typesetter(random)
    page = setter.set(columns, has_table)
    truth = {"text": "\n".join(setter.lines), "table_rows": setter.table_rows}
    return photographed(curled(page, random) if is_curled else page, random), truth


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    arguments.folder.mkdir(parents=True, exist_ok=True)
    rows = []
    for number, random in enumerate(np.random.default_rng(arguments.seed).spawn(arguments.count)):
        photo, truth = page_photo(random, [1, 2, 1, 3][number % 4], number % 3 == 0, number // 3 % 3 == number % 3)
        cv2.imwrite(str(arguments.folder / f"{number:03}.jpg"), photo, [cv2.IMWRITE_JPEG_QUALITY, 85])
        rows.append(json.dumps({"image": f"{number:03}.jpg", **truth}))
    (arguments.folder / "truth.jsonl").write_text("\n".join(rows) + "\n")


if __name__ == "__main__":
    main()
