"""The unit that is printed beside a display's digits."""

import re

from reader.geometry import Quad, height_of, part_of, width_of

_UNIT = re.compile(r"(?i)(?<=[\d ])(?:[km]?[gl]|[vaw]|lbs?|oz|st|°?[CF]|[℃℉%]|mg/dl|mmol/l|mmHg|kWh|[AP]M|min|bpm)$")


def with_room_for_a_unit(row: Quad, heights: float = 0.9) -> Quad:
    return part_of(row, 0, 0, 1 + heights * height_of(row) / width_of(row), 1)


def without_unit(text: str) -> str:
    return _UNIT.sub("", text).strip()


def with_unit(shown: str, printed: str) -> str:
    """What a display shows, with the unit that ends a general reading of it. A 9 taken for a g is not a unit."""
    printed = re.sub(r"[1|I](?=bs?$)", "l", printed.rstrip(" .])|"))  # Among digits, the l of lb is taken for one.
    unit = _UNIT.search(printed)
    has_every_digit = sum(map(str.isdigit, printed)) == sum(map(str.isdigit, shown))
    return f"{shown} {unit[0]}" if unit and has_every_digit and shown[-1].isdigit() else shown
