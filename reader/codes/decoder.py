"""Reads barcodes and two-dimensional codes with zxing-cpp."""

import cv2
import numpy as np
import zxingcpp

from reader.codes.stripes import find_stripes
from reader.geometry import Image, Quad, box, grown, height_of, rectify, share_covered, width_of
from reader.page import Code

Format = zxingcpp.BarcodeFormat

# Formats with no check and no fixed ends, such as ITF, are left out: part of one decodes as a whole.
CHECKED_BARS = Format.EANUPC, Format.Code128, Format.DataBar
COMMON_SQUARES = Format.QRCode, Format.DataMatrix
EVERY_CHECKED = *CHECKED_BARS, *COMMON_SQUARES, Format.Aztec, Format.PDF417, Format.Code39, Format.Code93
ROWS = 100
SHARP_WIDTH = 900  # Pixels to which a blurred barcode is enlarged before it is sharpened.
HOPELESS = 3  # Sharpenings without a reading, after which it is a fence or a blind.
SHARPENINGS = ((2, 3), (3, 6), (4, 2), (2, 4.5), (4, 3), (1, 3))  # Strength, and radius in pixels.


def read_codes(picture: Image, thorough: bool = False) -> tuple[list[Code], list[Quad]]:
    """The codes in a grey picture, and the places that look like one but gave none.

    A `thorough` search takes five times as long, and adds rarer formats, inverted codes and the smallest bars.
    """
    if min(picture.shape) < 20:
        return [], []
    formats = zxingcpp.BarcodeFormats(EVERY_CHECKED if thorough else COMMON_SQUARES)
    found = zxingcpp.read_barcodes(picture, formats, thorough, try_invert=thorough, return_errors=thorough)
    codes = [_code(symbol, _corners(symbol)) for symbol in found if symbol.valid]
    unread = [_corners(symbol) for symbol in found if not symbol.valid]
    frame = box(np.divide(picture.shape[::-1], 2), *picture.shape[::-1])
    for patch in find_stripes(picture):
        if codes and share_covered(grown(patch, 0, 12), frame) < 0.98:
            continue  # A second code, half out of the picture, is not the one that is meant.
        # Sharpening is for the code that is aimed at. A second, blurred one is not worth the risk of a misreading.
        symbols = _decode_bars(picture, patch, may_sharpen=not codes)
        codes += [_code(symbol, patch) for symbol in symbols]
        unread += [] if symbols else [patch]
    return list({code.key: code for code in codes}.values()), unread


def _decode_bars(picture: Image, patch: Quad, may_sharpen: bool) -> list[zxingcpp.Barcode]:
    around = grown(patch, 0.4 * width_of(patch), 0)  # The quiet zones, and any bars that the patch missed.
    width, height = width_of(around), height_of(around)
    bars = rectify(picture, around, round(width), round(min(height, ROWS)))
    if symbols := _scan_rows(bars):
        return symbols[:1]
    if not may_sharpen:
        return []
    enlarged = rectify(picture, around, max(SHARP_WIDTH, round(width)), ROWS)
    seen: list[zxingcpp.Barcode] = []
    for tried, (strength, radius) in enumerate(SHARPENINGS):
        if tried == HOPELESS and not seen:
            break
        blurred = cv2.GaussianBlur(enlarged, (0, 1), radius * enlarged.shape[1] / SHARP_WIDTH)
        for symbol in _scan_rows(cv2.addWeighted(enlarged, 1 + strength, blurred, -strength, 0)):
            seen.append(symbol)
    # A check digit lets one misreading in ten through, so two must agree and none may differ.
    return seen[:1] if len(seen) > 1 and len({symbol.text for symbol in seen}) == 1 else []


def _scan_rows(bars: cv2.typing.MatLike) -> list[zxingcpp.Barcode]:
    formats = zxingcpp.BarcodeFormats(CHECKED_BARS)
    return zxingcpp.read_barcodes(bars, formats, try_rotate=False, try_downscale=False, try_invert=False)


def _code(symbol: zxingcpp.Barcode, quad: Quad) -> Code:
    return Code(str(symbol.format), symbol.text, quad)


def _corners(symbol: zxingcpp.Barcode) -> Quad:
    place = symbol.position
    return np.array(
        [(p.x, p.y) for p in (place.top_left, place.top_right, place.bottom_right, place.bottom_left)], np.float32
    )
