"""Guides until a whole page is in view, captures it, and waits for the next."""

import cv2
import numpy as np

from reader.geometry import Image
from reader.live.channel import Channel
from reader.live.coach import Coach, Holding, Target
from reader.live.events import Captured, Event, Hint
from reader.live.framing import Framing, frame_page
from reader.live.glimpse import Glimpse
from reader.page import Side
from reader.speech.wording import phrase

# Seconds.
LOOK_EVERY = 0.09
HELD = 0.6  # Long enough for the focus to settle, and to give several frames to choose from.
FIRST_HINT, HINT_EVERY = 0.8, 2.2
PATIENCE = 12.0  # After this, whole print will do without the paper's edges.
GIVE_UP = 15.0  # Without movement, the hints stop.

STEADY = 0.06  # Frame widths a second.
SMALL = 0.45  # Of the frame, both ways.
OPPOSITE = {Side.LEFT: Side.RIGHT, Side.RIGHT: Side.LEFT, Side.TOP: Side.BOTTOM, Side.BOTTOM: Side.TOP}
SAME_PRINT = 0.55  # Correlation of two frames' ink.


class DocumentChannel(Channel):
    is_stuck = True

    def __init__(self, holding: Holding = Holding.WEBCAM) -> None:
        self._coach = Coach(holding)
        self._framing: Framing | None = None
        self._held: list[tuple[Glimpse, Framing]] = []  # The first and the sharpest since the page came to rest.
        self._captured: tuple[Glimpse, Framing] | None = None
        self._since: float | None = None
        self._hinted_sides: tuple[Side, ...] = ()
        self._has_overshot = False  # The last move lost the opposite edge, so the page barely fits.
        self._looked = self._hinted = self._moved = float("-inf")

    def see(self, glimpse: Glimpse) -> list[Event]:
        now = glimpse.at
        if glimpse.speed > STEADY:
            self._held, self._moved = [], now
        if now - self._looked < LOOK_EVERY:
            return []
        self._looked, self._framing = now, (framing := frame_page(glimpse.grey))
        if framing and self._captured and _shows_same(self._captured, (glimpse, framing)):
            return []
        self._captured = None  # The page has been turned, or taken away.
        if not framing:
            self._held, self._since = [], None
            return []
        self._since = now if self._since is None else self._since
        self._has_overshot = any(OPPOSITE[side] in self._hinted_sides for side in framing.missing)
        advice = self._advice(framing)
        if advice and not (framing.print_is_whole and now - self._since > PATIENCE):
            self._held = []
            return self._hint(advice, now)
        if self._held and not _shows_same(self._held[0], (glimpse, framing)):
            self._held = []
        sharpest = max([*self._held[1:], (glimpse, framing)], key=lambda held: cv2.norm(held[1].ink))
        self._held = [self._held[0] if self._held else sharpest, sharpest]
        if now - self._held[0][0].at < HELD:
            return self._hint(Hint("hint.still"), now) if now - self._moved < HELD and now - self._since > 4 else []
        self._captured, self._held, self._since = sharpest, [], None
        return [Captured(sharpest[0].image)]

    def report(self, glimpse: Glimpse) -> list[str]:
        if not self._framing:
            return [phrase("framing.none")]
        missing = [phrase(f"framing.{side}") for side in self._framing.missing]
        return missing or [phrase("framing.whole", place=phrase(self._coach.place(Target(*self._framing.bounds, 1))))]

    def _advice(self, framing: Framing) -> Hint | None:
        left, top, right, bottom = framing.bounds
        # A move brings an edge in only if there is room to spare on the other side.
        room = {Side.LEFT: 1 - right, Side.RIGHT: left, Side.TOP: 1 - bottom, Side.BOTTOM: top}
        if self._has_overshot or any(room[side] < 0.08 for side in framing.missing):
            return Hint(f"framing.further_{self._coach.holding}")
        if framing.missing:
            side = max(framing.missing, key=lambda side: room[side])
            return Hint(f"hint_{self._coach.holding}.{side}", reason=f"framing.{side}")
        return Hint("hint.closer") if max(right - left, bottom - top) < SMALL else None

    def _hint(self, hint: Hint, now: float) -> list[Event]:
        since = self._since or 0
        if now - since < FIRST_HINT or now - self._hinted < HINT_EVERY or now - max(since, self._moved) > GIVE_UP:
            return []
        self._hinted, self._hinted_sides = now, self._framing.missing if self._framing and hint.reason else ()
        return [hint]


def _shows_same(before: tuple[Glimpse, Framing], after: tuple[Glimpse, Framing]) -> bool:
    (then, old), (now, new) = before, after
    if old.ink.shape != new.ink.shape:
        return False
    scale = old.ink.shape[1] / then.size[0]
    motion = (now.pose @ np.linalg.inv(then.pose))[:2] * (1, 1, scale)
    moved = cv2.warpAffine(old.ink, motion, old.ink.shape[::-1])
    first, second = _fine(np.asarray(moved, np.uint8)), _fine(new.ink)
    is_blank = max(first.std(), second.std()) < 0.6
    return bool(is_blank or (first * second).mean() > SAME_PRINT * first.std() * second.std())


def _fine(ink: Image) -> np.ndarray:
    """The words, without the lines that they stand in, which are the same on every page of a book."""
    smooth = cv2.GaussianBlur(ink.astype(np.float32), (0, 0), 1)
    return np.asarray(smooth - cv2.blur(smooth, (15, 1)))
