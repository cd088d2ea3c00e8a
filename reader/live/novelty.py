"""Whether a line tells the listener anything that they have not just heard."""

import re
import unicodedata

from rapidfuzz import fuzz

from reader.page import has_digits

ALIKE = 75  # Per cent of letters in common, for two readings of the same print.

SHORTEST_TORN = 5  # Letters. "Old" is no piece of "Cold".
_ACCENTS = dict.fromkeys(range(0x300, 0x370))
# A number with its sign and any short unit: "10 mg" is neither "-10 mg" nor "10 ml".
_QUANTITY = re.compile(r"(?:[-−+<>≤≥$€£¥₹] ?)*[.,]?\d+(?:[.,:/⁄]\d+)*(?: ?(?:°?[^\W\d_]{1,3}\b|[%$€£]))?")


def gist(text: str) -> tuple[str, tuple[str, ...]]:
    """What two readings must share to count as the same: their letters and digits, and their quantities."""
    folded = unicodedata.normalize("NFKC", text).casefold()
    return "".join(filter(str.isalnum, folded)), tuple(found.replace(" ", "") for found in _QUANTITY.findall(folded))


def is_same(text: str, heard: str, tolerant: bool) -> bool:
    """Letters may differ a little if `tolerant`. Quantities never may."""
    (letters, numbers), (heard_letters, heard_numbers) = gist(text), gist(heard)
    return numbers == heard_numbers and fuzz.ratio(letters, heard_letters) >= (ALIKE if tolerant else 100)


def is_within(text: str, heard: str, tolerant: bool) -> bool:
    """Whether the text is all or part of what was heard."""
    (letters, numbers), (heard_letters, heard_numbers) = gist(text), gist(heard)
    if not set(numbers) <= set(heard_numbers) or len(letters) > len(heard_letters) + 2 * tolerant:
        return False
    return fuzz.partial_ratio(letters, heard_letters) >= (ALIKE if tolerant else 100)


def is_fragment(text: str, heard: str) -> bool:
    """Whether a cut-off line is what is left of one that was heard. Its numbers may be cut too."""
    letters, heard_letters = gist(text)[0], gist(heard)[0]
    return len(letters) <= len(heard_letters) + 1 and fuzz.partial_ratio(letters, heard_letters) >= ALIKE


def has_lost_digits(text: str, before: str) -> bool:
    """Whether a number is what would be left of an earlier one with a thumb over its start or end."""
    now, then = (re.sub(r"[^\d.,]", "", each).strip(".,") for each in (text, before))
    return bool(now) and now != then and (then.startswith(now) or then.endswith(now))


def is_echo(text: str, heard: str) -> bool:
    """Whether a line is the same words again, perhaps without their first or last letter."""
    letters, heard_letters = gist(text)[0], gist(heard)[0]
    torn = (heard_letters[1:], heard_letters[:-1]) if len(letters) >= SHORTEST_TORN else ()
    return not has_digits(text) and letters in (heard_letters, *torn)


def mentions(text: str, word: str) -> bool:
    """Whether a line holds what the user typed, with or without accents. A long word may have a letter wrong."""
    line, sought = (gist(unicodedata.normalize("NFKD", each).translate(_ACCENTS))[0] for each in (text, word))
    is_loose = len(sought) >= 6 and not has_digits(sought) and len(line) >= len(sought)
    return bool(sought) and (sought in line or (is_loose and fuzz.partial_ratio(sought, line) >= 83))
