"""The threads of live reading. The detector thread owns all the state; the others send it jobs."""

import time
from collections import deque
from collections.abc import Callable, Collection
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from threading import Event as Flag
from threading import Timer
from typing import TYPE_CHECKING

from reader.capture.pictures import as_picture
from reader.capture.sources import Fault, Source
from reader.errors import ReaderError
from reader.geometry import Image, Region
from reader.live.attention import Attention
from reader.live.channel import Channel
from reader.live.events import Answer, Captured, Ended, Event, Failure, Hint, Sight, Status, Told, Tone
from reader.live.glimpse import Glimpse
from reader.live.text_channel import TextChannel
from reader.live.worker import Worker, explain
from reader.page import Line, Page
from reader.speech.wording import phrase

if TYPE_CHECKING:
    from reader.engine import Reader

Picture = Image | Path | Callable[[], Image]  # The last is for one that takes time to get.

# Seconds.
STALLED = 3.0  # Without a frame, from a camera that was giving them.
AFTER_FAILURE = 3.0  # Before automatic reading tries again.
SAME_FAILURE = 30.0  # Before a failure that the user didn't provoke is told again.


@dataclass(eq=False)
class Feed:
    """One source, from when it is opened until it is released."""

    source: Source
    attention: Attention
    stop: Flag = field(default_factory=Flag)
    newest: deque[tuple[Image, float]] = field(default_factory=lambda: deque(maxlen=1))
    state: str = ""  # The catalogue key that was last told of it.
    seen_at: float = 0.0


class Session:
    """No method waits. The listener is called from the session's threads, and must return quickly."""

    def __init__(self, listener: Callable[[Event], None]) -> None:
        self._tell = listener
        self._reader: Reader | None = None
        self._loaded = Flag()
        self._feed: Feed | None = None
        self._make_channel: Callable[[], Channel] = TextChannel
        self._automatic, self._is_reading = True, False
        self._requests = 0  # Counts cancellations, so that a job can tell that it is no longer wanted.
        self._failure, self._failed_at = "", -SAME_FAILURE
        self._camera = Worker("camera", self._fail)
        self._detector = Worker("detector", self._fail_unasked)
        self._recogniser = Worker("reader", self._fail)
        self._watchdog: Timer | None = None

    @property
    def reader(self) -> "Reader":
        if not self._reader:
            raise ReaderError(phrase("error.no_reader"))
        return self._reader

    def use(self, make_reader: Callable[[], "Reader"], done: Callable[[bool], None]) -> None:
        """Load a reader in the background, and report whether that worked. If not, the last one stays."""
        self._recogniser.do(partial(self._load, make_reader, done))

    def open(self, source: Source | None) -> None:
        """Release the last source, and start on this one."""
        if self._feed:
            self._feed.stop.set()
        self._feed = Feed(source, Attention(self._detect, self._make_channel(), source.is_live)) if source else None
        if self._feed:
            self._camera.do(partial(self._capture, self._feed))

    def set_automatic(self, automatic: bool) -> None:
        self._automatic = automatic

    def set_channel(self, make_channel: Callable[[], Channel]) -> None:
        self._make_channel = make_channel
        self.forget()

    def forget(self) -> None:
        """Treat all that is in view as new."""
        if feed := self._feed:
            self._detector.do(partial(feed.attention.switch, self._make_channel()))

    def report(self) -> None:
        """Tell what is in view and where."""
        if feed := self._feed:
            self._detector.do(lambda: self._tell(Answer(feed.attention.report())))

    def unhear(self, lines: Collection[Line]) -> None:
        """Report withdrawn lines that were not heard out, so that they are said if they come back."""
        if feed := self._feed:
            self._detector.do(lambda: feed.attention.channel.unhear(lines))

    def read(self, picture: Picture, is_frame: bool = False) -> None:
        """Read all of a picture, after those already asked for. A frame's text is then no longer new."""
        self._recogniser.do(partial(self._read_on_request, picture, is_frame, self._feed, self._requests))

    def work(self, job: Callable[[], None]) -> None:
        """Run a job that needs `reader` on the reader's thread, in turn."""
        self._recogniser.do(job)

    def cancel(self) -> None:
        """Drop the readings that were asked for."""
        self._requests += 1

    def close(self, timeout: float = 0.7) -> None:
        self.cancel()
        self.open(None)
        deadline = time.monotonic() + timeout
        for worker in self._camera, self._detector, self._recogniser:
            worker.finish(deadline - time.monotonic())

    # On the camera thread.

    def _capture(self, feed: Feed) -> None:
        while not feed.source.is_live and not self._loaded.wait(0.1):  # A recording would play to no one.
            if feed.stop.is_set():
                return
        try:
            for frame in feed.source.frames(feed.stop):
                if isinstance(frame, Fault):
                    self._detector.do(partial(self._report, feed, frame.key))
                else:
                    feed.newest.append((frame, time.monotonic()))
                    self._detector.do(partial(self._see, feed))
        except ReaderError as error:
            self._fail(str(error))
        self._detector.do(partial(self._finish, feed))

    # On the detector thread.

    def _detect(self, image: Image) -> list[Region]:
        return self._reader.detect_level(image) if self._reader else []

    def _see(self, feed: Feed) -> None:
        if feed.stop.is_set() or not feed.newest:
            return
        image, feed.seen_at = feed.newest.pop()
        if not feed.attention.glimpse:  # A key may ask for the picture as soon as the camera is said to be on.
            self._tell(Sight(image))
        self._report(feed, "camera.on" if feed.source.is_live else "camera.playing")
        for event in feed.attention.see(image, feed.seen_at, self._automatic) if self._reader else [Sight(image)]:
            if self._automatic or not isinstance(event, Tone | Hint | Captured):
                self._tell(event)
        self._read_if_due(feed)
        if feed.source.is_live and not self._watchdog:
            self._watch_for_stall()

    def _watch_for_stall(self) -> None:
        feed, self._watchdog = self._feed, None
        if feed and feed.state == "camera.on":
            if time.monotonic() - feed.seen_at > STALLED and not feed.newest:
                self._report(feed, "camera.stalled")
            self._watchdog = Timer(1, self._detector.do, [self._watch_for_stall])
            self._watchdog.daemon = True
            self._watchdog.start()

    def _report(self, feed: Feed, state: str) -> None:
        if state != feed.state and not feed.stop.is_set():
            feed.state = state
            self._tell(Status(state))

    def _read_if_due(self, feed: Feed) -> None:
        is_free = self._automatic and not self._is_reading and time.monotonic() - self._failed_at > AFTER_FAILURE
        if is_free and (glimpse := feed.attention.worth_reading()):
            self._is_reading = True
            self._recogniser.do(partial(self._read_glimpse, feed, feed.attention.channel, glimpse, last=False))

    def _take(self, feed: Feed, channel: Channel, glimpse: Glimpse, page: Page, last: bool) -> None:
        self._is_reading = False
        if self._automatic and not feed.stop.is_set() and channel is feed.attention.channel:
            for event in channel.take(page, glimpse, time.monotonic(), last):
                self._tell(replace(event, image=glimpse.image) if isinstance(event, Told) else event)
        if last and not feed.stop.is_set():
            self._tell(Ended())
        elif not feed.stop.is_set():
            self._read_if_due(feed)

    def _finish(self, feed: Feed) -> None:
        if feed.attention.glimpse and not feed.stop.is_set():
            self._recogniser.do(
                partial(self._read_glimpse, feed, feed.attention.channel, feed.attention.glimpse, last=True)
            )
        elif not feed.stop.is_set():
            self._tell(Ended())

    # On the reader thread.

    def _load(self, make_reader: Callable[[], "Reader"], done: Callable[[bool], None]) -> None:
        reader = None
        try:
            candidate = make_reader()
            candidate.warm_up()
            self._reader = reader = candidate
            self._loaded.set()
            self.forget()
        finally:
            done(reader is not None)

    def _read_glimpse(self, feed: Feed, channel: Channel, glimpse: Glimpse, last: bool) -> None:
        page = Page()
        try:
            if self._reader:
                page = channel.read(self._reader, glimpse)
        except Exception as error:
            self._fail_unasked(explain(error))
        self._detector.do(partial(self._take, feed, channel, glimpse, page, last))

    def _read_on_request(self, picture: Picture, is_frame: bool, feed: Feed | None, request: int) -> None:
        if request != self._requests:
            return
        source = feed.attention.glimpse if feed else None

        def begin(rows: Page) -> None:
            if request == self._requests:
                self._tell(Told(rows, requested=True, is_beginning=True))

        try:
            image = as_picture(picture() if callable(picture) else picture)
            page = self.reader.read(image, begin)
        except Exception as error:
            self._tell(Failure(explain(error), requested=True))
            return
        if request != self._requests:
            return
        if not is_frame:
            self._tell(Sight(image, (), {line: line.quad for line in page.lines}))
        elif feed and source and source.image.shape == image.shape:
            self._detector.do(partial(feed.attention.channel.take_as_heard, page, source, time.monotonic()))
        self._tell(Told(page, requested=True, image=image))

    # On any thread.

    def _fail(self, message: str) -> None:
        self._tell(Failure(message))

    def _fail_unasked(self, message: str) -> None:
        is_news = message != self._failure or time.monotonic() - self._failed_at > SAME_FAILURE
        self._failure, self._failed_at = message, time.monotonic()
        if is_news:
            self._fail(message)
