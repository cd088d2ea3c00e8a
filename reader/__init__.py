"""Scene Reader's engine. docs/python.md describes the names given here."""

import os
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from reader.engine import Reader
    from reader.errors import ReaderError
    from reader.geometry import Region
    from reader.language.translator import Translator
    from reader.page import Line, Page
    from reader.pointing.gestures import Circle, Swipe, Tap

__all__ = ["Circle", "Line", "Page", "Reader", "ReaderError", "Region", "Swipe", "Tap", "Translator"]

# ONNX Runtime otherwise reports to Microsoft as it is imported, before any call could stop it.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

_HOMES = {"Line": "page", "Page": "page", "Reader": "engine", "ReaderError": "errors", "Region": "geometry"}
_HOMES |= {"Translator": "language.translator", "InkRecogniser": "ink.recogniser"}
_HOMES |= dict.fromkeys(("Circle", "Swipe", "Tap"), "pointing.gestures")


def __getattr__(name: str) -> object:
    # On demand, because the window and the voice must start before numba has been imported.
    if name not in _HOMES:
        raise AttributeError(f"module 'reader' has no attribute {name!r}")
    return getattr(import_module(f"reader.{_HOMES[name]}"), name)
