"""The everyday name of the colour at the centre of a picture."""

import colorsys

import numpy as np

from reader.geometry import Image
from reader.speech.wording import phrase

CENTRE = 0.06  # Of the picture's shorter side, each way.
# Where each hue ends, in degrees.
HUES = {14: "red", 42: "orange", 68: "yellow", 160: "green", 192: "turquoise", 255: "blue", 295: "purple", 342: "pink"}
OWN_NAMES = {("red", "light"): "pink", ("pink", "dark"): "purple", ("yellow", "dark"): "olive"}


def colour_at_centre(image: Image) -> str:
    reach = max(1, round(min(image.shape[:2]) * CENTRE))
    top, left = (max(0, side // 2 - reach) for side in image.shape[:2])
    blue, green, red = np.median(image[top : top + 2 * reach, left : left + 2 * reach], axis=(0, 1)) / 255
    hue, saturation, value = colorsys.rgb_to_hsv(red, green, blue)
    if value < 0.16 or saturation < 0.14:
        name = "black" if value < 0.2 else "white" if value > 0.82 else "grey"
        shade = "dark" if value < 0.38 else "light" if value > 0.66 else "plain"
        return phrase(f"shade.{shade if name == 'grey' else 'plain'}", colour=phrase(f"colour.{name}"))
    name = next((name for end, name in HUES.items() if hue * 360 < end), "red")
    shade = "dark" if value < 0.55 else "light" if saturation < 0.45 and value > 0.7 else "plain"
    # Some shades have names of their own.
    if name in ("orange", "yellow") and saturation < 0.38 and value > 0.6:
        name, shade = "beige", "plain"
    elif name == "orange" and value < 0.7:
        name, shade = "brown", "dark" if value < 0.35 else "plain"
    elif (name, shade) in OWN_NAMES:
        name, shade = OWN_NAMES[name, shade], "plain"
    return phrase(f"shade.{shade}", colour=phrase(f"colour.{name}"))
