"""What is kept of a page that has been read, and how far it can be trusted."""

import json
import re
from collections import Counter
from dataclasses import asdict, dataclass
from typing import Self

from rapidfuzz import fuzz

from reader.documents.blocks import FURNITURE, Block, Kind, blocks_of
from reader.geometry import Image
from reader.page import Page
from reader.speech.narration import narrate_code

DOUBTFUL_SHARE = 0.3  # Of the text, in lines that are unsure.
TITLE_LENGTH = 60


@dataclass(frozen=True)
class Content:
    blocks: tuple[Block, ...] = ()
    faults: tuple[str, ...] = ()  # In the catalogue, under [page].
    quarter_turns: int = 0  # Anticlockwise, to make the picture upright.

    @classmethod
    def of(cls, page: Page, image: Image) -> Self:
        codes = [Block(Kind.PARAGRAPH, (narrate_code(code),)) for code in page.codes]
        doubted = sum(len(line.text) for line in page.lines if not line.sure)
        faults = {
            "blank": not (page.lines or page.codes or page.notices),
            "cut_off": any(line.cut_off for line in page.lines),
            "blurred": bool(page.notices) or doubted > DOUBTFUL_SHARE * len(page.text),
        }
        blocks = *blocks_of(page, *image.shape[1::-1]), *codes
        return cls(blocks, tuple(name for name, applies in faults.items() if applies), page.turn.quarters)

    @classmethod
    def from_json(cls, stored: str) -> Self:
        parts = json.loads(stored)
        blocks = (Block(Kind(b["kind"]), tuple(b["cells"]), tuple(map(tuple, b["lines"]))) for b in parts["blocks"])
        return cls(tuple(blocks), tuple(parts["faults"]), parts["quarter_turns"])

    def to_json(self) -> str:
        return json.dumps(asdict(self), ensure_ascii=False)

    @property
    def text(self) -> str:
        return "\n".join(block.text for block in self.blocks)

    @property
    def printed_number(self) -> str:
        return ", ".join(block.text for block in self.blocks if block.kind is Kind.PAGE_NUMBER)

    @property
    def title(self) -> str:
        """Its first heading, or else its first words."""
        body = [block for block in self.blocks if block.kind not in FURNITURE and sum(map(str.isalpha, block.text)) > 1]
        text = next((block.text for block in [*(b for b in body[:6] if b.kind is Kind.HEADING), *body]), "")
        return text if len(text) <= TITLE_LENGTH else text[:TITLE_LENGTH].rsplit(" ", 1)[0]

    def likeness(self, other: Self) -> float:
        """From 0 to 100."""
        return fuzz.ratio(self.text, other.text)

    def has_same_figures(self, other: Self) -> bool:
        """Two months' bills can differ in nothing else. A lone digit that one reading missed is no difference."""
        ours, theirs = (Counter(re.findall(r"\d+", content.text)) for content in (self, other))
        extra, lacking = ours - theirs, theirs - ours
        return not (extra and lacking) and all(len(figure) == 1 for figure in extra + lacking)
