"""What is kept of a page that has been read, and how far it can be trusted."""

import json
import re
from dataclasses import asdict, dataclass
from typing import Self

import cv2
import numpy as np
from rapidfuzz import fuzz
from rapidfuzz.distance import Levenshtein

from reader.documents.blocks import FURNITURE, Block, Kind, blocks_of
from reader.geometry import Image, grey, height_of, rectify, width_of
from reader.page import Page
from reader.speech.narration import narrate_code, without_warnings

DOUBTFUL_SHARE = 0.3  # Of the text, in lines that are unsure.
LEAST_CRISPNESS = 0.63  # Below this, whole lines of a page go missing while those that are found still read well.
TITLE_LENGTH = 60
MISREAD = 75  # Per cent of letters in common.


@dataclass(frozen=True)
class Content:
    blocks: tuple[Block, ...] = ()
    faults: tuple[str, ...] = ()  # In the catalogue, under [page].
    quarter_turns: int = 0  # Anticlockwise, to make the picture upright.
    is_corrected: bool = False  # By the user, so no later reading may replace it.

    @classmethod
    def of(cls, page: Page, image: Image) -> Self:
        codes = [Block(Kind.PARAGRAPH, (narrate_code(code),)) for code in page.codes]
        doubted = sum(len(line.text) for line in page.lines if not line.sure)
        faults = {
            "blank": not (page.lines or page.codes or page.notices),
            "cut_off": any(line.cut_off for line in page.lines),
            "blurred": bool(page.notices) or doubted > DOUBTFUL_SHARE * len(page.text) or _is_soft(page, image),
        }
        blocks = *blocks_of(page, *image.shape[1::-1]), *codes
        return cls(blocks, tuple(name for name, applies in faults.items() if applies), page.turn.quarters)

    @classmethod
    def from_json(cls, stored: str) -> Self:
        parts = json.loads(stored)
        blocks = (
            Block(Kind(b["kind"]), tuple(b["cells"]), tuple(map(tuple, b["lines"])), b["is_headed"])
            for b in parts["blocks"]
        )
        return cls(tuple(blocks), tuple(parts["faults"]), parts["quarter_turns"], parts.get("is_corrected", False))

    def to_json(self) -> str:
        return json.dumps(asdict(self), ensure_ascii=False)

    @property
    def text(self) -> str:
        return "\n".join(block.text for block in self.blocks)

    @property
    def is_doubtful(self) -> bool:
        return not self.is_corrected and ("blurred" in self.faults or self.text != without_warnings(self.text))

    @property
    def printed_number(self) -> str:
        return ", ".join(block.text for block in self.blocks if block.kind is Kind.PAGE_NUMBER)

    @property
    def title(self) -> str:
        """Its first heading, or else its first words."""
        body = [block for block in self.blocks if block.kind not in FURNITURE and sum(map(str.isalpha, block.text)) > 1]
        text = next((block.text for block in [*(b for b in body[:6] if b.kind is Kind.HEADING), *body]), "")
        return text if len(text) <= TITLE_LENGTH else text[:TITLE_LENGTH].rsplit(" ", 1)[0]

    def says_the_same(self, other: Self) -> bool:
        """Two letters from one sender can differ in one name or figure, so only a misreading is no difference."""
        ours, theirs = (re.findall(r"\d+|[^\W\d]+", without_warnings(each.text).casefold()) for each in (self, other))
        for change in (step for step in Levenshtein.opcodes(ours, theirs) if step.tag != "equal"):
            one = "".join(ours[change.src_start : change.src_end])
            another = "".join(theirs[change.dest_start : change.dest_end])
            is_missed_mark = len(one + another) == 1
            is_misread = re.findall(r"\d", one) == re.findall(r"\d", another) and fuzz.ratio(one, another) >= MISREAD
            if not is_missed_mark and not is_misread:
                return False
        return bool(ours)


def _is_soft(page: Page, image: Image) -> bool:
    """By how sharply the shading bends for each unit of its slope, in the smallest lines brought to one size."""
    crispness = []
    for line in sorted(page.lines, key=lambda line: height_of(line.quad))[:8]:
        strip = grey(rectify(image, line.quad, round(24 * width_of(line.quad) / height_of(line.quad)) + 3, 24))
        slopes = np.diff(cv2.blur(strip.astype(np.float32), (1, 3)))
        crispness.append(np.linalg.norm(np.diff(slopes)) / (np.linalg.norm(slopes) + 1e-3))
    return bool(crispness) and bool(np.median(crispness) < LEAST_CRISPNESS)
