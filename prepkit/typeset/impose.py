"""Putting pages on sheets: a saddle-stitched booklet, and the eight-panel pocket zine."""

from collections.abc import Iterable, Iterator, Sequence
from math import ceil
from typing import NamedTuple

from prepkit.typeset.pages import Page

PAPER_THICKNESS = 0.1 * 72 / 25.4
MOST_SHEETS = 16
SIGNATURE_SHEETS = 8


class Side(NamedTuple):
    """One side of a sheet: its two pages, counted from 0, and how many sheets wrap round it."""

    left: int
    right: int
    depth: int


def signatures(pages: int, sheets: int = 0) -> list[range]:
    """Even gatherings, thickest first, when there are more sheets than will fold at once."""
    total = pages // 4
    count = ceil(total / (sheets or (total if total <= MOST_SHEETS else SIGNATURE_SHEETS)))
    cuts = [4 * (n * (total // count) + min(n, total % count)) for n in range(count + 1)]
    return [range(cuts[n], cuts[n + 1]) for n in range(count)]


def sides(pages: int, sheets: int = 0) -> list[Side]:
    """Front, back, front, back: each gathering from its outermost sheet in."""
    return [
        side
        for run in signatures(pages, sheets)
        for depth in range(len(run) // 4)
        for side in (
            Side(run[-1 - 2 * depth], run[2 * depth], depth),
            Side(run[2 * depth + 1], run[-2 - 2 * depth], depth),
        )
    ]


def placed(page: Page, x: float, y: float, turn: int = 1) -> bytes:
    return b"q %d 0 0 %d %.3f %.3f cm\n%sQ\n" % (turn, turn, x, y, page.ops)


def folded(
    pages: Sequence[Page], size: tuple[float, float], sheet: tuple[float, float], sheets: int = 0
) -> Iterator[Page]:
    """Inner sheets stand proud at the fore-edge, so their pages creep toward the fold."""
    fold, y = sheet[0] / 2, (sheet[1] - size[1]) / 2
    for side in sides(len(pages), sheets):
        creep = side.depth * PAPER_THICKNESS
        yield Page(
            placed(pages[side.left], fold - size[0] + creep, y)
            + placed(pages[side.right], fold - creep, y)
        )


def for_long_edge(imposed: Iterable[Page], sheet: tuple[float, float]) -> Iterator[Page]:
    """Every back upside down, for a printer that can only flip on the long edge."""
    for n, page in enumerate(imposed):
        yield Page(placed(page, *sheet, turn=-1)) if n % 2 else page


def pocket(panels: Sequence[Page], panel: tuple[float, float]) -> Page:
    """The top row is 1, 8, 7, 6, upside down; the bottom row 2, 3, 4, 5."""
    wide, high = panel
    top = (
        placed(panels[page - 1], (n + 1) * wide, 2 * high, turn=-1)
        for n, page in enumerate((1, 8, 7, 6))
    )
    return Page(
        b"".join(
            [*top, *(placed(panels[page - 1], n * wide, 0) for n, page in enumerate((2, 3, 4, 5)))]
        )
    )
