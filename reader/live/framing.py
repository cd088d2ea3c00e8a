"""Where a page lies in the frame: by its edges where they show, and by its print where they don't."""

from dataclasses import dataclass

import cv2
import numpy as np

from reader.geometry import Image, resized
from reader.page import Side

WIDTH = 480
# Shares of the frame.
TOUCHING = 0.1  # Of a side, along which the paper runs out of view.
PRINT_MARGIN = 0.025  # Between the print and the frame, at the least,
BARE_MARGIN = 0.06  # where the paper's edge can't be seen,
AMPLE_MARGIN = 0.22  # and where it runs out of view.
LEAST_PRINT, LEAST_PAPER = 0.004, 0.08
INK_CONTRAST = 0.09  # Of the paper's brightness.
EDGE_STEP = 0.82  # Just outside a real edge it is darker than this share of just inside. A shadow is softer.


@dataclass(frozen=True, eq=False)
class Framing:
    bounds: tuple[float, float, float, float]  # Left, top, right and bottom of the page, as shares of the frame.
    missing: tuple[Side, ...]
    print_is_whole: bool  # Enough to go by, if the edges never all come into view.
    ink: Image  # How much darker than the paper each pixel is.


def frame_page(picture: Image) -> Framing | None:
    """From a grey frame. None if there is neither print nor a whole sheet of paper."""
    small = resized(picture, WIDTH, max(8, round(WIDTH * picture.shape[0] / picture.shape[1])))
    ground = cv2.morphologyEx(cv2.blur(small, (2, 2)), cv2.MORPH_CLOSE, np.ones((9, 9), np.uint8))
    ink = np.asarray(cv2.subtract(ground, small), np.uint8)
    paper = _paper(np.asarray(ground, np.uint8))
    is_ink = (ink > np.maximum(INK_CONTRAST * ground, 6)) & (
        True if paper is None else cv2.erode(paper, np.ones((5, 5))) > 0
    )
    printed = (cv2.blur(is_ink.astype(np.float32), (9, 9)) > 0.12).view(np.uint8)
    if printed.mean() < LEAST_PRINT:
        return Framing(_bounds(paper), (), True, ink) if paper is not None and not any(_touches(paper)) else None
    left, top, right, bottom = print_bounds = _bounds(printed)
    margins = np.array([left, top, 1 - right, 1 - bottom])
    is_missing = margins < (BARE_MARGIN if paper is None else np.where(_touches(paper), AMPLE_MARGIN, 0))
    missing = tuple(side for side, applies in zip(Side, is_missing, strict=True) if applies)
    return Framing(print_bounds if paper is None else _bounds(paper), missing, bool(margins.min() > PRINT_MARGIN), ink)


def _paper(ground: Image) -> Image | None:
    """The largest bright area, if it has a sharp edge against something darker."""
    _, bright = cv2.threshold(ground, 0, 1, cv2.THRESH_OTSU)
    outlines, _ = cv2.findContours(bright, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    if not outlines:
        return None
    paper = np.zeros_like(ground)
    cv2.fillConvexPoly(paper, cv2.convexHull(max(outlines, key=cv2.contourArea)), 1)
    rim = np.ones((7, 7), np.uint8)
    inside, outside = paper - cv2.erode(paper, rim), cv2.dilate(paper, rim) - paper
    if not LEAST_PAPER < paper.mean() < 0.98 or not outside.any():
        return None
    return paper if cv2.mean(ground, outside)[0] < EDGE_STEP * cv2.mean(ground, inside)[0] else None


def _touches(paper: Image) -> list[bool]:
    return [bool(edge.mean() > TOUCHING) for edge in (paper[:, 0], paper[0], paper[:, -1], paper[-1])]


def _bounds(mask: Image) -> tuple[float, float, float, float]:
    x, y, width, height = cv2.boundingRect(mask)
    return x / mask.shape[1], y / mask.shape[0], (x + width) / mask.shape[1], (y + height) / mask.shape[0]
