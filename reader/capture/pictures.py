"""Image files and arrays as the upright pictures that the engine works on."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path

import cv2
import numpy as np
import pi_heif
import PIL.Image
import PIL.ImageOps

from reader.errors import UnreadableFileError
from reader.geometry import Image, resized
from reader.speech.wording import phrase

MOST_MEGAPIXELS = 120  # Above a 108-megapixel phone's, and an A3 sheet's at 600 dpi.
FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "TIFF", "GIF", "PPM", "HEIF")
SUFFIXES = ".bmp", ".gif", ".heic", ".heif", ".jpeg", ".jpg", ".png", ".tif", ".tiff", ".webp"
JPEGS = "JPEG", "MPO"
HALVED_PIXELS = 24e6
KEPT_PIXELS = 8e6

pi_heif.register_heif_opener()

# The limit above takes over from Pillow's warning. Damaged metadata does no harm to the pixels.
warnings.filterwarnings("ignore", module=r"PIL\.")


def as_picture(picture: Image | str | PathLike[str]) -> Image:
    """A colour picture, from a file or from a grey or colour array."""
    if not isinstance(picture, np.ndarray):
        return load_picture(Path(picture))
    if picture.dtype != np.uint8 or not picture.size or picture.ndim < 2 or picture.shape[2:] not in ((), (3,)):
        raise ValueError("A picture is a uint8 array, either (height, width) or (height, width, 3) in BGR order.")
    return np.asarray(cv2.cvtColor(picture, cv2.COLOR_GRAY2BGR), np.uint8) if picture.ndim == 2 else picture


def as_working_picture(picture: Image | str | PathLike[str], page: int = 0) -> tuple[Image, int]:
    """As `as_picture`, with how many times it was reduced. A 600 dpi scan reads as well at 300, and far sooner."""
    if isinstance(picture, np.ndarray):
        return as_picture(picture), 1
    with _opened(Path(picture)) as stored:
        is_huge = stored.format in JPEGS and stored.width * stored.height > HALVED_PIXELS
    return load_picture(Path(picture), page=page, is_halved=is_huge), 2 if is_huge else 1


def load_picture(path: Path, colour: bool = True, page: int = 0, is_halved: bool = False) -> Image:
    """The file's picture after its EXIF rotation. Grey decodes faster, where colour isn't needed."""
    with _opened(path) as stored:
        stored.seek(page)
        if stored.width * stored.height > MOST_MEGAPIXELS * 1e6:
            raise PIL.Image.DecompressionBombError
        if stored.format in JPEGS:  # OpenCV decodes straight into an array, in half of the time.
            flags = (cv2.IMREAD_COLOR if colour else 0) | (cv2.IMREAD_REDUCED_GRAYSCALE_2 if is_halved else 0)
            return from_jpeg(path.read_bytes(), flags)
        PIL.ImageOps.exif_transpose(stored, in_place=True)
        return from_pillow(stored, colour)


def count_pages(path: Path) -> int:
    """Only a TIFF's frames are pages. In other formats they are animation, or a phone's depth map."""
    with _opened(path) as stored:
        return int(getattr(stored, "n_frames", 1)) if stored.format == "TIFF" else 1


def as_jpeg(image: Image) -> bytes:
    """For keeping: large enough to print or to read again, and about half a megabyte a page."""
    scale = min(1, (KEPT_PIXELS / image.shape[0] / image.shape[1]) ** 0.5, 65000 / max(image.shape))
    smaller = resized(image, max(1, round(image.shape[1] * scale)), max(1, round(image.shape[0] * scale)))
    return cv2.imencode(".jpg", smaller, [cv2.IMWRITE_JPEG_QUALITY, 80])[1].tobytes()


def stored_size(jpeg: bytes) -> tuple[int, int]:
    """Its width and height, without decoding it."""
    try:
        return PIL.Image.open(io.BytesIO(jpeg), formats=["JPEG"]).size
    except (OSError, PIL.Image.DecompressionBombError) as error:
        raise ValueError("The JPEG is damaged.") from error


def from_jpeg(stored: bytes, flags: int = cv2.IMREAD_COLOR) -> Image:
    image = cv2.imdecode(np.frombuffer(stored, np.uint8), flags)
    if image is None:
        raise ValueError("The JPEG is damaged.")
    return np.asarray(image, np.uint8)


@contextmanager
def _opened(path: Path) -> Iterator[PIL.Image.Image]:
    try:
        with PIL.Image.open(path, formats=FORMATS) as stored:
            yield stored
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError, PIL.Image.DecompressionBombError) as error:
        raise unreadable(path, error) from error


def unreadable(path: Path, error: Exception) -> UnreadableFileError:
    causes = {
        FileNotFoundError: "file.missing",
        NotADirectoryError: "file.missing",
        IsADirectoryError: "file.folder",
        PermissionError: "file.forbidden",
        PIL.UnidentifiedImageError: "file.not_picture",
        PIL.Image.DecompressionBombError: "file.too_large",
    }
    return UnreadableFileError(phrase(causes.get(type(error), "file.damaged"), name=path, limit=MOST_MEGAPIXELS))


def _opaque(picture: PIL.Image.Image) -> PIL.Image.Image:
    if picture.mode.startswith("I"):  # Pillow clips 16 bits to 8 rather than scaling them.
        return PIL.Image.fromarray((np.asarray(picture) >> 8).astype(np.uint8))
    if not picture.has_transparency_data:
        return picture
    layered = picture.convert("RGBA")
    if layered.getchannel("A").getextrema() == (255, 255):
        return picture
    ink = cv2.mean(np.asarray(layered.convert("L")), np.asarray(layered.getchannel("A")))[0]
    return PIL.Image.alpha_composite(PIL.Image.new("RGBA", picture.size, "black" if ink > 200 else "white"), layered)


def from_pillow(picture: PIL.Image.Image, colour: bool = True) -> Image:
    picture = _opaque(picture)
    mode, order, depth = ("RGB", "BGR", (3,)) if colour else ("L", "L", ())
    raw = (picture if picture.mode == mode else picture.convert(mode)).tobytes("raw", order)
    return np.frombuffer(raw, np.uint8).reshape(picture.height, picture.width, *depth)
