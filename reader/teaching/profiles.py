"""What has been taught under one name, and the files that keep it: JSON, with no code in it."""

import base64
import json
import re
from dataclasses import dataclass, field
from pathlib import Path

import cv2
import numpy as np

from reader.capture.pictures import from_jpeg, stored_size
from reader.errors import ProfileError
from reader.prototypes.classifier import Floats
from reader.speech.wording import phrase
from reader.storage import data_folder, keep_private, replacing
from reader.teaching.lessons import ENDS, HEIGHT, MOST_CHARACTERS, Lesson

FORMAT, FORMAT_VERSION = "scene-reader profile", 1
SEVEN_SEGMENT = "seven-segment"  # Shipped: it reads displays, and nothing else.
LONGEST_NAME, MOST_LESSONS, MOST_BYTES = 60, 80, 30_000_000


@dataclass(frozen=True, eq=False)
class Profile:
    name: str
    lessons: tuple[Lesson, ...] = ()  # Kept, so that it can be taught more, and learnt again by another recogniser.
    adaptations: dict[str, Floats] = field(default_factory=dict)  # By the recogniser's identity.


def profile_names() -> list[str]:
    taught = (
        re.sub("%(..)", lambda code: chr(int(code[1], 16)), path.stem[8:]) for path in _folder().glob("profile-*.json")
    )
    return [SEVEN_SEGMENT, *sorted(taught, key=str.casefold)]


def known_name(name: str) -> str | None:
    """As it was first written, whatever its capitals and spaces now."""
    return next((known for known in profile_names() if known.casefold() == " ".join(name.split()).casefold()), None)


def load_profile(name: str) -> Profile:
    if not (known := known_name(name)):
        raise ProfileError(phrase("profile.unknown", name=name, names=", ".join(profile_names())))
    return Profile(known) if known == SEVEN_SEGMENT else _read(_path(known))


def save_profile(profile: Profile) -> None:
    keep_private(_path(profile.name), _written(profile))


def delete_profile(name: str) -> None:
    try:
        _path(known_name(name) or load_profile(name).name).unlink()
    except OSError as error:
        raise ProfileError(phrase("file.not_written", name=error.filename, cause=error.strerror)) from error


def export_profile(name: str, path: Path) -> None:
    profile = load_profile(name)
    checked_name(profile.name)
    with replacing(path) as draft:
        draft.write_bytes(_written(profile))


def import_profile(path: Path) -> str:
    """Returns its name, which gains a number if it is taken."""
    profile = _read(path)
    names = (f"{profile.name[: LONGEST_NAME - 4]} {number}" for number in range(2, 1000))
    name = next(name for name in (profile.name, *names) if not known_name(name))
    save_profile(Profile(name, profile.lessons, profile.adaptations))
    return name


def checked_name(name: str) -> str:
    """For a profile that is about to be made or changed."""
    name = " ".join(name.split())
    if name.casefold() == SEVEN_SEGMENT:
        raise ProfileError(phrase("profile.shipped", name=SEVEN_SEGMENT))
    if not name or len(name) > LONGEST_NAME or not name.isprintable():
        raise ProfileError(phrase("profile.bad_name", limit=LONGEST_NAME))
    return name


def _folder() -> Path:
    return data_folder() / "profiles"


def _path(name: str) -> Path:
    safe = re.sub(r'[%/\\:*?"<>|]', lambda mark: f"%{ord(mark[0]):02X}", checked_name(name))
    return _folder() / f"profile-{safe}.json"


def _written(profile: Profile) -> bytes:
    def encoded(lesson: Lesson) -> str:
        return base64.b64encode(cv2.imencode(".jpg", lesson.image, [cv2.IMWRITE_JPEG_QUALITY, 92])[1].data).decode()

    content = {
        "format": FORMAT,
        "version": FORMAT_VERSION,
        "name": profile.name,
        "lessons": [{"text": lesson.text, "jpeg": encoded(lesson)} for lesson in profile.lessons],
        "adaptations": {key: np.round(rows.astype(float), 5).tolist() for key, rows in profile.adaptations.items()},
    }
    return json.dumps(content, ensure_ascii=False).encode()


def _read(path: Path) -> Profile:
    try:
        with path.open("rb") as file:
            content = json.loads(file.read(MOST_BYTES))
        if content["format"] == FORMAT and content["version"] > FORMAT_VERSION:
            raise ProfileError(phrase("error.newer_file", name=path))
        return _parsed(content)
    except OSError as error:
        raise ProfileError(phrase("file.not_read", name=path, cause=error.strerror)) from error
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError, OverflowError) as error:
        raise ProfileError(phrase("profile.damaged", name=path)) from error


def _parsed(content: dict) -> Profile:
    if (content["format"], content["version"]) != (FORMAT, FORMAT_VERSION) or len(content["lessons"]) > MOST_LESSONS:
        raise ValueError("format")
    lessons = []
    for lesson in content["lessons"]:
        width, height = stored_size(jpeg := base64.b64decode(lesson["jpeg"], validate=True))
        if not HEIGHT < height < 2 * HEIGHT or not 2 * ENDS < width / HEIGHT < MOST_CHARACTERS:
            raise ValueError("size")
        lessons.append(Lesson(from_jpeg(jpeg), lesson["text"].strip()[:MOST_CHARACTERS]))
    adaptations = {key: np.array(rows, np.float64) for key, rows in content["adaptations"].items()}
    if any(a.ndim != 2 or len(a) != a.shape[1] + 1 or not (np.abs(a) < 100).all() for a in adaptations.values()):
        raise ValueError("adaptations")
    return Profile(
        checked_name(content["name"]), tuple(lessons), {k: a.astype(np.float32) for k, a in adaptations.items()}
    )
