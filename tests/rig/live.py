"""Plays frames to the deciding logic with a fake clock, and real readings that take a set time."""

from reader.live.attention import Attention
from reader.live.events import Hint, Sight, Told
from reader.live.text_channel import TextChannel

FRAME = 1 / 30


class Playback:
    def __init__(self, reader, channel=None, reading_frames=2, is_live=False):
        self.channel = channel or TextChannel()
        self.attention = Attention(reader.detect_level, self.channel, is_live)
        self.now, self.readings, self.events = 0.0, 0, []
        self._reader, self._reading_frames = reader, reading_frames
        self._under_way = None

    def show(self, picture):
        """One frame. Returns what it led to."""
        self.now += FRAME
        events = self.attention.see(picture, self.now)
        if self._under_way and self.now > self._under_way.at + (self._reading_frames - 0.5) * FRAME:
            glimpse, self._under_way = self._under_way, None
            events += self.channel.take(self.channel.read(self._reader, glimpse), glimpse, self.now, last=False)
            self.readings += 1
        self._under_way = self._under_way or self.attention.worth_reading()
        events = [event for event in events if not isinstance(event, Sight)]
        self.events += [(self.now, event) for event in events]
        return events

    def hold(self, picture, seconds, vary=lambda picture: picture):
        for _ in range(round(seconds / FRAME)):
            self.show(vary(picture))

    def of_kind(self, kind):
        return [event for _, event in self.events if isinstance(event, kind)]

    @property
    def lines(self):
        return [line for told in self.of_kind(Told) for line in told.page.lines]

    @property
    def hints(self):
        return [hint.key for hint in self.of_kind(Hint)]

    @property
    def texts(self):
        return [line.text for line in self.lines]
