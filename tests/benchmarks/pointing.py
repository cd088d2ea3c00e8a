"""Taps, fingertips, Chinese signs and the dictionary's speed.

    python -m tests.benchmarks.pointing DATA [taps] [fingers] [chinese] [dictionary]

The fingers and the Chinese signs are composed pictures. The signs' fonts are in packaging/debian/benchmark.txt.
"""

import argparse
import json
import time
from pathlib import Path

import cv2
import numpy as np
from rapidfuzz.distance import Levenshtein

from reader import Reader
from reader.capture.pictures import as_picture
from reader.geometry import core_of, distance_to, grown, height_of, part_of, share_covered
from reader.pointing.fingertip import find_fingertip
from reader.pointing.gestures import Tap
from tests.benchmarks.score import words
from tests.rig.pictures import lettered, noisy, tilted, with_finger

WORDS = [word for word in Path("/usr/share/dict/words").read_text().split() if word.isalpha() and word.isascii()]
# From the palest to the darkest, and from daylight and shade to a tungsten lamp. Blue, green, red.
SKINS = (
    (205, 220, 245),
    (175, 200, 240),
    (150, 185, 228),
    (110, 150, 205),
    (85, 125, 170),
    (60, 90, 135),
    (45, 62, 95),
    (32, 40, 58),
)
LIGHTS = (1, 1, 1), (1, 0.92, 0.8), (0.6, 0.82, 1), (0.45, 0.45, 0.45), (0.85, 1, 0.85)
CHINESE_FONTS = "NotoSerifCJK-Bold.ttc", "NotoSansCJK-Regular.ttc", "LXGWWenKai-Bold.ttf", "SmileySans-Oblique.ttf"
SIGNS = "禁止吸烟 安全出口 小心地滑 请勿触摸 营业时间 欢迎光临 火车站 洗手间 "
SIGNS += "售票处 谢绝参观 紧急电话 失物招领 人民医院 中国银行"
DISHES = "宫保鸡丁 麻婆豆腐 酸辣汤 红烧牛肉面 蛋炒饭 北京烤鸭 小笼包 "
DISHES += "鱼香肉丝 糖醋排骨 清蒸鲈鱼 凉拌黄瓜 珍珠奶茶 西红柿炒鸡蛋 饺子"


def show(name, **figures):
    print(json.dumps({"what": name, **{key: round(float(value), 3) for key, value in figures.items()}}), flush=True)


def tap_near(word, others, size, random, is_outside):
    """Within half its height of the word's middle line or, harder, of its edge. Never nearer to another word."""
    around = grown(word, *[height_of(word) / 2 * is_outside] * 2)
    for _ in range(100):
        at = tuple(part_of(around, *random.random(2), 1, 1)[0].tolist())
        is_in_picture = 0 <= at[0] < size[0] and 0 <= at[1] < size[1]
        if is_in_picture and all(distance_to(word, at) <= distance_to(other, at) for other in others):
            return at
    return tuple(np.clip(word.mean(axis=0), 0, size).tolist())


def timed(function, *arguments):
    start = time.process_time()
    return function(*arguments), 1e3 * (time.process_time() - start)


def taps(data, reader):
    for name, photo_step, step in ("signs", 1, 1), ("street", 1, 1), ("receipts", 4, 12):
        random, results = np.random.default_rng(0), {False: [], True: []}
        for row in map(json.loads, (data / name / "truth.jsonl").read_text("utf-8").splitlines()[::photo_step]):
            image = as_picture(data / name / row["image"])
            page, full_ms = timed(reader.read, image)
            quads = [np.float32(region["quad"]) for region in row["regions"]]
            for region, quad in list(zip(row["regions"], quads, strict=True))[::step]:
                for is_outside, found in results.items() if words([region["text"]]) else ():
                    tap = Tap(tap_near(quad, quads, image.shape[1::-1], random, is_outside))
                    tapped, tap_ms = timed(reader.read_at, image, tap)
                    is_wrong = not all(is_on(line, quad) for line in tapped.lines)
                    found.append(
                        [*(recall(p, region["text"], quad) for p in (tapped, page)), is_wrong, tap_ms, full_ms]
                    )
        for is_outside, found in results.items():
            names = "recall_tapped", "recall_full", "wrong_line", "tap_ms", "full_ms"
            show(
                f"{name}, {'round' if is_outside else 'on'} the word",
                **dict(zip(names, np.mean(found, 0), strict=True)),
            )


def is_on(line, word):
    return max(share_covered(core_of(word), line.quad), share_covered(line.quad, word)) >= 0.3


def recall(page, text, quad):
    """Of that very word: the same word elsewhere in the picture does not count."""
    return (words([text]) & words(line.text for line in page.lines if is_on(line, quad))).total() / words(
        [text]
    ).total()


def fingers(_, reader):
    random, right = np.random.default_rng(0), np.zeros((len(SKINS), len(LIGHTS), 5), bool)
    for skin, light, turn in np.ndindex(right.shape):
        size = int(random.uniform(22, 44))
        pitch, texts = (
            size * random.uniform(1.3, 1.9),
            [" ".join(random.choice(WORDS, 4))[:36].strip() for _ in range(7)],
        )
        page = lettered([(text, 200, 90 + i * pitch, size) for i, text in enumerate(texts)], anchor="ls", paper=235)
        if turn == 0:  # On a wooden desk.
            page[:, :120] = page[:, 1200:] = 70, 115, 165
        meant = random.integers(len(texts))
        tip = 200 + random.uniform(1, 11) * size, 90 + meant * pitch + random.uniform(0.1, 0.6) * size
        picture = tilted(
            with_finger(page, tip, SKINS[skin], random.normal(0.1, 0.3), random.uniform(2.5, 4) * size),
            random.normal(0, 3),
        )
        falloff = np.linspace(random.uniform(0.65, 1), 1, 1280)[None, :, None]
        picture = noisy(np.uint8(picture * falloff * LIGHTS[light]), random)
        found = find_fingertip(picture)
        said = reader.read_at(picture, Tap(found, is_below=True)).text if found else ""
        right[skin, light, turn] = Levenshtein.normalized_similarity(said, texts[meant]) > 0.85
    show(
        "fingers",
        right=right.mean(),
        worst_skin=right.mean(axis=(1, 2)).min(),
        worst_light=right.mean(axis=(0, 2)).min(),
    )


def chinese(data, reader):
    random, scenes, wrong, total = np.random.default_rng(0), sorted((data / "no-text").glob("*.jpg")), 0, 0
    for number in range(80):
        is_menu, font = number % 2, random.choice(CHINESE_FONTS)
        texts = (
            [f"{dish} {random.integers(5, 99)}元" for dish in random.choice(DISHES.split(), 5)]
            if is_menu
            else random.choice(SIGNS.split(), 2)
        )
        size, colours = (
            int(random.uniform(38, 56) if is_menu else random.uniform(70, 110)),
            random.permutation([random.uniform(0, 110, 3), random.uniform(170, 255, 3)]),
        )
        placed = [(text, 320, 240 + (i - len(texts) / 2 + 0.5) * size * 1.5, size) for i, text in enumerate(texts)]
        cover = lettered(placed, (640, 480), 255, 0, font) / 255
        place = (
            np.float32([[-320, -240], [320, -240], [320, 240], [-320, 240]]) + random.normal(0, 35, (4, 2))
        ) * random.uniform(0.5, 1.1) + (640, 360)
        matrix = cv2.getPerspectiveTransform(np.float32([[0, 0], [640, 0], [640, 480], [0, 480]]), np.float32(place))
        scene = cv2.resize(cv2.imread(str(random.choice(scenes))), (1280, 720))
        board = np.uint8(cover * colours[0] + (1 - cover) * colours[1])
        cv2.warpPerspective(board, matrix, (1280, 720), scene, borderMode=cv2.BORDER_TRANSPARENT)
        said = reader.read(noisy(cv2.GaussianBlur(scene, (0, 0), random.uniform(0.5, 1.4)), random)).text
        truth = "".join("".join(texts).split())
        wrong, total = wrong + Levenshtein.distance("".join(said.split()), truth), total + len(truth)
    show("Chinese signs and menus", characters_right=1 - wrong / total)


def dictionary(*_):
    times = [time.perf_counter()]
    from reader.language.translator import Translator

    translator = Translator()
    for text in f"{SIGNS} {DISHES}".split():
        translator.translate(text, "zh", "en")
        times.append(time.perf_counter())
    first, *later = np.diff(times) * 1e3
    show("dictionary", first_ms=first, later_ms=np.median(later), worst_later_ms=max(later))


def main():
    parts = {part.__name__: part for part in (dictionary, taps, fingers, chinese)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("parts", nargs="*")
    arguments, reader = parser.parse_args(), Reader()
    reader.warm_up()
    for name in arguments.parts or parts:
        parts[name](arguments.data, reader)


if __name__ == "__main__":
    main()
