"""Rendered signs to read."""

from functools import cache

import cv2
import numpy as np
import zxingcpp
from PIL import Image, ImageDraw, ImageFont

LATIN, CHINESE = "DejaVuSans.ttf", "wqy-microhei.ttc"


def lettered(placed, size=(1280, 720), ink=25, paper=225, font=LATIN, anchor="mm"):
    """A picture with each (text, x, y, font size) on it."""
    picture = Image.new("L", size, paper)
    for text, x, y, height in placed:
        ImageDraw.Draw(picture).text((x, y), text, ink, ImageFont.truetype(font, height), anchor=anchor)
    return cv2.cvtColor(cv2.GaussianBlur(np.asarray(picture), (0, 0), 0.7), cv2.COLOR_GRAY2BGR)


def sign(*lines, height=64, size=(1280, 720), **style):
    top = size[1] / 2 - (len(lines) - 1) * height * 0.8
    placed = [(text, size[0] / 2, top + i * height * 1.6, height) for i, text in enumerate(lines)]
    return lettered(placed, size, **style)


def tilted(picture, degrees):
    height, width = picture.shape[:2]
    matrix = cv2.getRotationMatrix2D((width / 2, height / 2), degrees, 1)
    return cv2.warpAffine(picture, matrix, (width, height), borderMode=cv2.BORDER_REPLICATE)


def shifted(picture, x, y=0):
    matrix = np.float32([[1, 0, x], [0, 1, y]])
    return cv2.warpAffine(picture, matrix, picture.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)


def noisy(picture, random, deviation=3):
    start = random.integers(100_000)
    noise = _noise(picture.size, deviation)[start : start + picture.size].reshape(picture.shape)
    return cv2.add(picture, noise, dtype=cv2.CV_8U)


@cache
def _noise(size, deviation):
    return np.random.default_rng(0).normal(0, deviation, size + 100_000).round().astype(np.int8)


def texture(seed, size=(1280, 720)):
    """Blotches at several scales, with no text."""
    random = np.random.default_rng(seed)
    layers = [cv2.resize(random.normal(size=(n, n * 2, 3)), size, interpolation=cv2.INTER_CUBIC) for n in (4, 20, 90)]
    return np.clip(128 + 35 * layers[0] + 18 * layers[1] + 9 * layers[2], 0, 255).astype(np.uint8)


def write_video(path, frames, rate=30):
    writer = None
    for frame in frames:
        writer = writer or cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"mp4v"), rate, frame.shape[1::-1])
        writer.write(frame)
    writer.release()
    return path


def with_code(text, kind="QRCode", scale=4, size=(640, 360)):
    code = np.asarray(zxingcpp.create_barcode(text, getattr(zxingcpp.BarcodeFormat, kind)).to_image(scale))
    picture = np.full(size[::-1], 255, np.uint8)
    top, left = (np.subtract(picture.shape, code.shape) // 2).tolist()
    picture[top : top + code.shape[0], left : left + code.shape[1]] = code
    return cv2.cvtColor(cv2.GaussianBlur(picture // 5 * 4 + 20, (0, 0), 0.6), cv2.COLOR_GRAY2BGR)


HARD_FONT = "amalgamo.ttf"
HARD_LINES = (
    "Parish supper this Friday", "Bring your own dishes", "Choir practice at seven", "Flowers for the chapel",
    "Jumble sale next month", "Walking group meets here", "Thanks to every helper", "Keys are with the warden",
)  # fmt: skip


def with_finger(picture, tip, tone=(120, 150, 205), lean=0.2, width=70):
    """A finger that comes in from the bottom, with its shadow, its nail and its rounded shading."""
    x, y = tip
    shape = np.zeros(picture.shape[:2], np.uint8)
    cv2.line(shape, (int(x), int(y + width / 2)), (int(x + lean * 2000), int(y + 2000)), 255, int(width))
    shadow = np.roll(cv2.blur(shape, (41, 41)), (8, 22), (0, 1))[..., None] / 255
    roundness = 0.7 + 0.3 * np.minimum(1, cv2.distanceTransform(shape, cv2.DIST_L2, 3) / width * 3)
    skin = np.float32(tone) * roundness[..., None]
    nail = np.add(np.multiply(tone, 0.6), (70, 70, 90)).tolist()
    cv2.ellipse(
        skin,
        (int(x + lean * width * 0.1), int(y + 0.55 * width)),
        (int(width * 0.28), int(width * 0.38)),
        0,
        0,
        360,
        nail,
        -1,
    )
    cover = cv2.blur(shape, (5, 5))[..., None] / 255
    return np.uint8(picture * (1 - 0.35 * shadow) * (1 - cover) + skin * cover)
