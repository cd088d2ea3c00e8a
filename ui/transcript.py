"""The JSON lines that `watch` prints and `--transcript` writes."""

import json
import time
from collections.abc import Sequence
from typing import Literal, TextIO

from reader.page import Line

Kind = Literal["text", "guidance", "status"]


class Transcript:
    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._start: float | None = None

    def lines(self, row: Sequence[Line]) -> None:
        """Printed words only: the doubt that speech adds to them is in the other keys."""
        for line in row:
            self.write("text", line.text, sure=line.sure, cut_off=line.cut_off, cut_sides=line.cut_sides)

    def write(self, kind: Kind, text: str, **more: object) -> None:
        """Times count from the first thing written."""
        self._start = self._start or time.monotonic()
        record = {"kind": kind, "at": round(time.monotonic() - self._start, 3), "text": text, **more}
        print(json.dumps(record, ensure_ascii=False), file=self._stream, flush=True)
