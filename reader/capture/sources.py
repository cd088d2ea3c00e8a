"""Where live frames come from."""

import itertools
import os
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from threading import Event
from typing import Protocol
from urllib.parse import urlsplit

import cv2
import numpy as np

from reader.capture.pictures import load_picture, unreadable
from reader.errors import UnreadableFileError
from reader.geometry import Image
from reader.speech.wording import phrase

VIDEO_SUFFIXES = {".3gp", ".avi", ".m4v", ".mjpeg", ".mjpg", ".mkv", ".mov", ".mp4", ".mpeg", ".mpg", ".webm", ".wmv"}
STREAM_SCHEMES = {"http", "https", "rtsp"}
STREAM_TIMEOUT_MS = 4000
RETRY_SECONDS = 1.0
REOPEN_SECONDS = 10.0  # Of identical frames: an unplugged camera can go on giving its last one.
LARGER_THAN_ANY = 10000  # Asked for as a side, it makes the driver grant its largest.

# Our own messages say what went wrong; these would repeat it every second, in programmers' words.
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)


@dataclass(frozen=True)
class Fault:
    """Why there are no frames just now. The source goes on trying."""

    key: str  # In the catalogue.


class Source(Protocol):
    is_live: bool

    def frames(self, stop: Event) -> Iterator[Image | Fault]:
        """Frames at their own pace, until `stop` is set or there are no more."""


def open_source(name: str | None) -> Source:
    """The default camera, or a camera's number or device, a stream's address, a video or a picture."""
    if name is None or name.isdecimal() or name.startswith(("/dev/video", "/dev/v4l/")):
        return Camera(name)
    if is_address(name):
        return Stream(name)
    return Video(Path(name)) if is_video(Path(name)) else Still(Path(name))


def is_video(path: Path) -> bool:
    return path.suffix.lower() in VIDEO_SUFFIXES


def is_address(name: str) -> bool:
    try:
        parts = urlsplit(name)
    except ValueError:
        return False
    return parts.scheme in STREAM_SCHEMES and bool(parts.hostname)


class Still:
    is_live = False

    def __init__(self, path: Path) -> None:
        self._path = path

    def frames(self, stop: Event) -> Iterator[Image]:
        yield load_picture(self._path)


class Video:
    is_live = False

    def __init__(self, path: Path) -> None:
        self._path = path

    def frames(self, stop: Event) -> Iterator[Image]:
        try:
            self._path.open("rb").close()
        except OSError as error:
            raise unreadable(self._path, error) from error
        capture = cv2.VideoCapture(str(self._path.absolute()), cv2.CAP_FFMPEG, [cv2.CAP_PROP_N_THREADS, 1])
        try:
            if not capture.grab():
                raise UnreadableFileError(phrase("file.not_video", name=self._path))
            start, interval = time.monotonic(), 1 / (capture.get(cv2.CAP_PROP_FPS) or 30)
            for number in itertools.count():
                due = start + (capture.get(cv2.CAP_PROP_POS_MSEC) / 1000 or number * interval)
                if stop.wait(due - time.monotonic()):
                    return
                if time.monotonic() < due + 2 * interval:  # Late frames are dropped, as a camera's are.
                    yield np.asarray(capture.retrieve()[1], np.uint8)
                if not capture.grab():
                    return
        finally:
            capture.release()


class Camera:
    is_live = True

    def __init__(self, name: str | None) -> None:
        self._name = name

    def frames(self, stop: Event) -> Iterator[Image | Fault]:
        has_worked = False
        while not stop.is_set():
            capture, delivered = self._open(), False
            try:
                for frame in _until_stuck(capture, stop):
                    has_worked = delivered = True
                    yield frame
                fault = None if delivered else self._fault(capture.isOpened(), has_worked)
            finally:
                capture.release()
            if fault:
                yield fault
            stop.wait(RETRY_SECONDS if fault else 0.1)

    def _open(self) -> cv2.VideoCapture:
        name = self._device()
        backend = cv2.CAP_V4L2 if sys.platform == "linux" else cv2.CAP_ANY
        capture = cv2.VideoCapture(int(name), backend) if name.isdecimal() else cv2.VideoCapture(name, backend)
        # Cameras open at 640 by 480, too little for a page, and only MJPG carries more at full speed.
        capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, LARGER_THAN_ANY)
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, LARGER_THAN_ANY)
        return capture

    def _device(self) -> str:
        # On Linux, a camera that is plugged in again may come back under another number.
        numbers = sorted(int(path.name.removeprefix("video")) for path in Path("/dev").glob("video[0-9]*"))
        return self._name or str(numbers[0] if numbers else 0)

    def _fault(self, opened: bool, has_worked: bool) -> Fault:
        name = self._device()
        try:
            if not opened:  # OpenCV doesn't say why, but on Linux the device does.
                os.close(os.open(f"/dev/video{name}" if name.isdecimal() else name, os.O_RDWR))
        except PermissionError:
            return Fault("camera.forbidden")
        except FileNotFoundError:
            return Fault("camera.unplugged" if has_worked else "camera.none")
        except OSError:
            pass
        return Fault("camera.busy")


class Stream(Camera):
    """A phone or network camera, at an address that the user gave."""

    def _open(self) -> cv2.VideoCapture:
        limits = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, STREAM_TIMEOUT_MS, cv2.CAP_PROP_READ_TIMEOUT_MSEC, STREAM_TIMEOUT_MS]
        return cv2.VideoCapture(str(self._name), cv2.CAP_FFMPEG, limits)

    def _fault(self, opened: bool, has_worked: bool) -> Fault:
        return Fault("camera.no_stream")


def _until_stuck(capture: cv2.VideoCapture, stop: Event) -> Iterator[Image]:
    previous, changed = None, time.monotonic()
    while not stop.is_set() and time.monotonic() - changed < REOPEN_SECONDS:
        delivered, frame = capture.read()
        if not delivered:
            return
        sample = frame[::16, ::16].tobytes()
        if sample != previous:
            previous, changed = sample, time.monotonic()
        yield np.asarray(frame, np.uint8)
