"""`scene-reader watch`."""

import sys
from argparse import Namespace
from collections.abc import Callable
from functools import partial
from queue import SimpleQueue

from reader.capture.sources import open_source
from reader.engine import Reader
from reader.live.channel import Channel
from reader.live.coach import Holding
from reader.live.code_channel import CodeChannel
from reader.live.display_channel import DisplayChannel
from reader.live.events import Ended, Event, Failure, Hint, Status, Told
from reader.live.finger_channel import FingerChannel
from reader.live.session import Session
from reader.live.text_channel import FindChannel, TextChannel
from reader.speech.narration import narrate_code, narrate_page
from reader.speech.wording import phrase
from reader.teaching.profiles import SEVEN_SEGMENT
from ui.transcript import Kind, Transcript


def run(arguments: Namespace) -> int:
    reader = Reader(arguments.engine, arguments.lang, arguments.models, arguments.profile)
    transcript = Transcript(sys.stdout) if arguments.json else None
    events: SimpleQueue[Event] = SimpleQueue()
    session, holding = Session(events.put), Holding(arguments.holding)
    find = partial(FindChannel, arguments.find) if arguments.find else TextChannel
    others: dict[Callable[[Holding], Channel], bool] = {CodeChannel: arguments.codes, FingerChannel: arguments.finger}
    others[DisplayChannel] = bool(reader.profile and reader.profile.name == SEVEN_SEGMENT)
    session.set_channel(partial(next((kind for kind, is_asked in others.items() if is_asked), find), holding))
    session.use(
        lambda: reader, lambda worked: session.open(open_source(arguments.source)) if worked else events.put(Ended())
    )

    def say(kind: Kind, text: str) -> None:
        transcript.write(kind, text) if transcript else print(f"[{text}]")

    status = 0
    try:
        for event in iter(events.get, Ended()):
            match event:
                case Told(page) if transcript:
                    transcript.lines(page.lines)
                    for code in page.codes:
                        transcript.write("status", narrate_code(code), code={"format": code.format, "text": code.text})
                case Told(page):
                    print(*narrate_page(page), sep="\n")
                case Hint():
                    say("guidance", event.text)
                case Status(key):
                    say("status", phrase(key))
                case Failure(message):
                    print(message, file=sys.stderr)
                    status = 1
    finally:
        session.close()
    return status
