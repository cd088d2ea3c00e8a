"""What every export starts from."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from reader.documents.blocks import TABLE, Block, Kind
from reader.documents.content import Content
from reader.library.store import Library, StoredPage
from reader.speech.renderer import Request
from reader.speech.wording import phrase


@dataclass(frozen=True)
class Leaf:
    label: str  # "Page 3", with the printed number and any faults.
    content: Content
    page: int

    @property
    def groups(self) -> list[list[Block]]:
        """Its blocks, with each table's rows, and each list's items, together."""
        groups: list[list[Block]] = []
        for block in self.content.blocks:
            last = groups[-1][-1].kind if groups else None
            if (block.kind is Kind.ROW and last in TABLE) or (block.kind is last is Kind.ITEM):
                groups[-1].append(block)
            elif block.kind is not Kind.PAGE_NUMBER:  # That is in the label.
                groups.append([block])
        return groups


@dataclass(frozen=True)
class Manuscript:
    library: Library
    document: int
    language: str = "en"
    voice: Request = field(default_factory=lambda: Request(""))
    # Wraps the pages as they are written, to show progress. It may raise, to cancel.
    progress: Callable[[Sequence[StoredPage]], Iterable[StoredPage]] = iter

    @property
    def title(self) -> str:
        return self.library.document(self.document).name

    def leaves(self) -> Iterator[Leaf]:
        for number, page in enumerate(self.progress(self.library.pages(self.document)), 1):
            content = page.content or Content(faults=("unread",))
            yield Leaf(page_label(number, content), content, page.id)


def page_label(number: int, content: Content) -> str:
    printed = content.printed_number
    label = phrase("page.printed" if printed not in ("", str(number)) else "page.label", number=number, printed=printed)
    return " ".join([label, *(phrase(f"page.{fault}") for fault in content.faults)])
