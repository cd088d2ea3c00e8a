"""The `scene-reader` command. Each job imports what it needs when it runs, so that the window opens quickly."""

import atexit
import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from reader.errors import ReaderError
from ui.cli.arguments import parse


def main(argv: Sequence[str] | None = None) -> int:
    arguments = parse(sys.argv[1:] if argv is None else argv)
    # Our arrays are small, and these libraries' idle threads spin, which doubles the cost of live reading.
    for variable in "OPENCV_FOR_THREADS_NUM", "OPENBLAS_NUM_THREADS":
        os.environ.setdefault(variable, "1")
    # Importing numba makes so many objects that collecting among them, then and at exit, takes a fifth of a second.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    for stream in sys.stdout, sys.stderr:
        if hasattr(stream, "reconfigure"):  # A windowed program on Windows has no streams.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", line_buffering=True)
    try:
        return int(import_module(arguments.module).run(arguments))
    except ReaderError as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # The reader of our output, such as `head`, has had enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
