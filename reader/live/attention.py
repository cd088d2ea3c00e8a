"""All the deciding of live reading for one source, with the clock passed in."""

from collections.abc import Callable

from reader.geometry import Image, Region
from reader.live.channel import Channel
from reader.live.conditions import Condition, Namer, condition_of
from reader.live.events import Event, Hint, Sight
from reader.live.glimpse import Glimpse, Watcher
from reader.speech.wording import phrase

CONDITION_EVERY = 0.25  # Seconds.
REPEATED = 0.5  # Seconds. In dim light a camera gives each frame more than once.
UNLIT = {Condition.COVERED, Condition.DARK}


class Attention:
    def __init__(self, detect: Callable[[Image], list[Region]], channel: Channel, is_live: bool = False) -> None:
        self._detect, self._is_live = detect, is_live
        self._namer, self._examined = Namer(), float("-inf")
        self._changed = 0.0
        self.glimpse: Glimpse | None = None
        self.switch(channel)

    def switch(self, channel: Channel) -> None:
        self.channel = channel
        self._watcher = Watcher(self._detect if channel.needs_regions else lambda _: [])

    def see(self, image: Image, now: float, is_heeded: bool = True) -> list[Event]:
        """While the user is not listening, conditions are kept to be named later."""
        glimpse = self.glimpse = self._watcher.look(image, now)
        self._changed = self._changed if glimpse.still else now
        events = self.channel.see(glimpse)
        if is_heeded and self.channel.names_conditions and now - self._examined >= CONDITION_EVERY:
            self._examined = now
            present = {c for c in self._conditions(glimpse) if c is not Condition.BLURRED or self.channel.is_stuck}
            events += [Hint(f"condition.{name}", is_lasting=True) for name in self._namer.update(present, now)]
        return [Sight(image, glimpse.regions, self.channel.places), *events]

    def worth_reading(self) -> Glimpse | None:
        return self.glimpse if self.glimpse and self.channel.is_due(self.glimpse) else None

    def report(self) -> str:
        if not self.glimpse:
            return phrase("report.no_picture")
        faults = [phrase(f"condition.{condition}") for condition in self._conditions(self.glimpse)]
        return " ".join([*self.channel.report(self.glimpse), *faults])

    def _conditions(self, glimpse: Glimpse) -> list[Condition]:
        condition = condition_of(glimpse)
        # A real sensor's noise never repeats, except in the black of a covered lens.
        is_frozen = self._is_live and glimpse.at - self._changed > REPEATED and condition not in UNLIT
        return [*filter(None, [condition]), *([Condition.FROZEN] if is_frozen else [])]
