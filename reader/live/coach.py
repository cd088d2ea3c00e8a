"""Helps to aim: a tone for where the text is, and words when the user seems stuck."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from reader.geometry import Quad, height_of
from reader.live.events import Event, Hint, Tone

# Seconds.
TONE_EVERY = 0.5
TONE_AFTER = 0.6  # Most text is read before a tone would help.
STUCK = 2.5
HINT_EVERY = 2.5
GIVE_UP = 7.0  # Without movement: the camera has been left alone, and must not nag.

MOVING = 0.02  # Frame widths a second.
SHAKING = 0.3
# Shares of the frame.
EDGE = 0.02
FILLS = 0.9
OFF_CENTRE = 0.2
SMALL_LETTERS = 0.03  # Of the frame's height.


class Holding(StrEnum):
    """What the user moves, which decides what each direction is called."""

    WEBCAM = "webcam"  # The object, held up to a camera that faces the user.
    DESK = "desk"  # The object, under a document camera.
    CAMERA = "camera"


@dataclass(frozen=True)
class Target:
    """Text that has yet to be read whole, in shares of the frame, with any mirroring undone."""

    left: float
    top: float
    right: float
    bottom: float
    letter_height: float
    is_certain: bool = True  # If not, it may be a pattern, and is worth a tone but no words.

    @property
    def centre(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2


def target_around(quads: Sequence[Quad], size: tuple[int, int], is_mirrored: bool = False) -> Target:
    corners = np.concatenate(quads) / size
    if is_mirrored:
        corners[:, 0] = 1 - corners[:, 0]
    (left, top), (right, bottom) = np.clip([corners.min(axis=0), corners.max(axis=0)], 0, 1).tolist()
    return Target(left, top, right, bottom, max(map(height_of, quads)) / size[1])


class Coach:
    def __init__(self, holding: Holding) -> None:
        self.holding = holding
        self._since: float | None = None
        self._moved = self._toned = self._hinted = self._lost = self._doubted = float("-inf")
        self._shake, self._has_resorted = 0.0, False

    def update(self, target: Target | None, speed: float, now: float, last_resort: str | None = None) -> list[Event]:
        """The `last_resort` is said once, if the user is stuck and no move would help."""
        self._shake += 0.1 * (min(speed, 2 * SHAKING) - self._shake)
        if speed > MOVING:
            self._moved = now
        if target is None:
            if now - self._lost > TONE_EVERY:  # A frame or two without it is no success.
                self._since, self._has_resorted = None, False
            return []
        self._lost, self._since = now, now if self._since is None else self._since
        if not target.is_certain:
            self._doubted = now
        if now - max(self._moved, self._since) > GIVE_UP or now - self._since < TONE_AFTER:
            return []
        events: list[Event] = []
        if now - self._toned >= TONE_EVERY:
            self._toned = now
            events.append(self.tone(target))
        if now - max(self._since, self._doubted) >= STUCK and now - self._hinted >= HINT_EVERY:
            advice = self.advice(target)
            if advice:
                self._hinted = now
                events.append(Hint(advice))
            elif last_resort and not self._has_resorted:
                self._has_resorted = True
                events.append(Hint(last_resort, is_lasting=True))
        return events

    def tone(self, target: Target) -> Tone:
        x, y = target.centre
        return Tone(pan=(2 * x - 1) * (-1 if self.holding is Holding.WEBCAM else 1), height=1 - y)

    def advice(self, target: Target) -> str | None:
        """The catalogue's key for what to do, if moving would help."""
        if self._shake > SHAKING:
            return "hint.still"
        cut = {
            "left": target.left < EDGE,
            "right": target.right > 1 - EDGE,
            "top": target.top < EDGE,
            "bottom": target.bottom > 1 - EDGE,
        }
        if any(cut.values()) and max(target.right - target.left, target.bottom - target.top) > FILLS:
            return "hint.further"
        x, y = target.centre
        offsets = {"left": 0.5 - x, "right": x - 0.5, "top": 0.5 - y, "bottom": y - 0.5}
        side = max(offsets, key=lambda side: (cut[side], offsets[side]))
        if cut[side] or offsets[side] > OFF_CENTRE:
            return f"hint_{self.holding}.{side}"
        return "hint.closer" if target.letter_height < SMALL_LETTERS else None

    def place(self, target: Target) -> str:
        """The catalogue's key for where the target is, from the user's side."""
        tone = self.tone(target)
        across = "left" if tone.pan < -0.3 else "right" if tone.pan > 0.3 else "centre"
        return f"place.{'top' if tone.height > 0.65 else 'bottom' if tone.height < 0.35 else 'middle'}_{across}"
