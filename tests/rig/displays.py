"""Displays drawn with the DSEG fonts, which share nothing with the polygons that the networks were trained on."""

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

STYLES = [
    f"DSEG{segments}{family}-{weight}.ttf"
    for segments in (7, 7, 14)
    for family in ("Classic", "Modern", "ClassicMini", "ModernMini")
    for weight in ("Regular", "Bold", "Light", "Italic", "BoldItalic", "LightItalic")
]


def display(
    text, style="DSEG7Classic-Italic.ttf", height=110, ink=(30, 35, 30), glass=(130, 160, 150), ghost=0.06, unit=""
):
    """On a pale panel, 1280 by 720."""
    font, picture = ImageFont.truetype(style, height), Image.new("RGB", (1280, 720), (205, 205, 200))
    pen, half = ImageDraw.Draw(picture), font.getlength(text) / 2
    unit_font = ImageFont.truetype("DejaVuSans.ttf", height // 2)
    right = 640 + half + 0.5 * height + unit_font.getlength(unit)
    pen.rectangle([640 - half - 0.5 * height, 360 - 0.8 * height, right, 360 + 0.8 * height], glass, (40, 40, 40), 5)
    unlit = "".join(c if c in ".:" else "8" if "DSEG7" in style else "~" for c in text)
    faint = tuple(round(g + ghost * (i - g)) for i, g in zip(ink, glass, strict=True))
    for characters, colour in (unlit, faint), (text, ink):
        pen.text((640 - half, 360 + height / 2), characters, colour, font, anchor="ls")
    pen.text((640 + half + 0.25 * height, 360 + height / 2), unit, ink, unit_font, anchor="ls")
    return cv2.GaussianBlur(np.asarray(picture), (0, 0), 0.8)


def random_display(random):
    """A picture with slant, glare, blur and noise, and its text."""
    number = f"{random.integers(1, 10 ** random.integers(1, 4))}"
    text = [
        f"{number}{random.integers(10)}",
        f"{number}.{random.integers(10)}",
        f"-{number[:2]}.{random.integers(100):02}",
        f"-{number}",
        f"{random.integers(24)}:{random.integers(60):02}",
    ][random.integers(5)]
    is_led, shade = random.random() < 0.4, random.uniform(0.4, 1.2)
    ink = [(40, 40, 255), (60, 255, 80), (255, 200, 90)][random.integers(3)] if is_led else (int(35 * shade),) * 3
    glass = (25, 20, 30) if is_led else tuple(int(shade * part) for part in (130, 160, 150))
    picture = display(text, random.choice(STYLES), int(random.uniform(60, 200)), ink, glass, random.uniform(0, 0.1))
    corners = np.float32([[0, 0], [1280, 0], [1280, 720], [0, 720]])
    matrix = cv2.getPerspectiveTransform(corners, corners + np.float32(random.normal(0, 55, (4, 2))))
    light = cv2.warpPerspective(picture, matrix, (1280, 720), borderMode=cv2.BORDER_REPLICATE).astype(np.float32)
    glare = np.clip(cv2.resize(random.normal(size=(5, 8)), (1280, 720), interpolation=cv2.INTER_CUBIC), 0, 2)
    light += (255 - light) * np.float32(glare * random.uniform(0, 0.25))[..., None]
    light = cv2.GaussianBlur(light, (0, 0), random.uniform(0.5, 2)) + 3 * random.standard_normal(
        (720, 1280, 1), np.float32
    )
    return np.uint8(np.clip(light, 0, 255)), text
