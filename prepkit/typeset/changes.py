"""Which sheets differ from the last print, whose old copies carry pencil notes."""

import re
from hashlib import blake2b

import msgspec

from prepkit.typeset import impose
from prepkit.typeset.pages import Document, Page


class Record(msgspec.Struct):
    """One booklet as last printed: each page's digest, and the entries that began pages."""

    digests: list[str] = []
    breaks: list[str] = []


def digest(page: Page) -> str:
    """The same page has the same digest, whichever batches its galleys were set in."""
    return blake2b(re.sub(rb"/b\d+_|/L\d+", b"/", page.ops), digest_size=8).hexdigest()


def changed_sheets(
    document: Document, now: list[str], last: list[str], signature: int
) -> tuple[list[int], list[str]]:
    """The sheets to print again, counted from 0, and the list of changes."""
    changed = [n for n in range(len(now)) if len(last) != len(now) or last[n] != now[n]]
    sides = enumerate(impose.sides(len(now), signature))
    sheets = sorted({n // 2 for n, side in sides if side.left in changed or side.right in changed})
    if not last:
        lines = ["There is no earlier print to compare with, so every sheet is new."]
    elif len(last) != len(now):
        lines = [
            f"The booklet went from {len(last)} to {len(now)} pages, so every sheet is new. "
            f"Set pages = {len(last)} to keep its length."
        ]
    else:
        lines = [f"Page {n + 1} has changed: {document.pages[n].head}" for n in changed]
    if not sheets:
        return [], ["Nothing has changed since the last print."]
    numbers = ", ".join(str(n + 1) for n in sheets)
    return sheets, [*lines, f"Replace these sheets, counting from the outside: {numbers}."]
