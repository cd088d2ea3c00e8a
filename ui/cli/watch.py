"""`scene-reader watch`."""

import sys
from argparse import Namespace
from queue import SimpleQueue

from reader.capture.sources import open_source
from reader.engine import Reader
from reader.live.events import Ended, Event, Failure, Status, Told
from reader.live.session import Session
from reader.speech.narration import narrate_page
from reader.speech.wording import phrase
from ui.transcript import Kind, Transcript


def run(arguments: Namespace) -> int:
    reader = Reader(arguments.engine, arguments.lang, arguments.models)
    transcript = Transcript(sys.stdout) if arguments.json else None
    events: SimpleQueue[Event] = SimpleQueue()
    session = Session(events.put)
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
                case Told(page):
                    print(*narrate_page(page), sep="\n")
                case Status(key):
                    say("status", phrase(key))
                case Failure(message):
                    print(message, file=sys.stderr)
                    status = 1
    finally:
        session.close()
    return status
