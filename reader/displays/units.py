"""The unit that is printed beside a display's digits."""

import re

from reader.geometry import Quad, height_of, part_of, width_of


def where_a_unit_stands(row: Quad) -> Quad:
    return part_of(row, 1, 0.15, 1 + 1.2 * height_of(row) / width_of(row), 0.9)


def is_unit(text: str) -> bool:
    return bool(re.fullmatch(r"(?i)[km]?[glvaw]|lbs?|oz|st|°?[CF]|[℃℉%]|mg/dl|mmol/l|mmHg|kWh|[AP]M|min|bpm", text))
