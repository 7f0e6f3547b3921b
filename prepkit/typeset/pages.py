"""From planned leaves to finished pages: galleys, their pictures, page numbers, links and running heads."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from prepkit.errors import PrepkitError
from prepkit.maps.fonts import fitted, measure
from prepkit.maps.picture import Box, Group, Item, Lettering, Pen, Picture, Shape, strokes
from prepkit.maps.styles import Style
from prepkit.typeset.ink import Ink
from prepkit.typeset.paper import Paper
from prepkit.typeset.pasteup import NOTE_LINE, Leaf, Placed
from prepkit.typeset.proofs import POINTS_PER_PIXEL, Batch

# A page reference is set as "p. 00" in a colour that nothing else has (base.css), and filled in here.
_BLANK_FOLIO = re.compile(
    rb"0\.003922 0\.007843 0\.011765 rg\nBT\n1 0 0 -1 (\S+) (\S+) Tm\n/\S+ (\S+) Tf\n[^\n]*TJ\nET"
)
_RESOURCE = re.compile(rb"^/(?!Pattern|Device)", re.M)
_OPAQUE = re.compile(rb"^/[aA]1(\.0)? gs\n", re.M)


class Drawn(NamedTuple):
    """A picture that has been turned into operators."""

    ops: str
    width: float
    height: float
    links: list[tuple[str, Box]]


class Target(NamedTuple):
    page: int
    top: float


@dataclass
class Page:
    ops: bytes
    links: list[tuple[Box, Target | str]] = field(default_factory=list)
    head: str = ""


@dataclass
class Document:
    """Pages, with all that a PDF of them must embed."""

    size: tuple[float, float]
    ink: Ink
    pages: list[Page] = field(default_factory=list)
    batches: list[Batch] = field(default_factory=list)
    bookmarks: list[tuple[str, Target, bool]] = field(default_factory=list)

    def drawn(self, picture: Picture) -> Drawn:
        return Drawn(self.ink.draw(picture.items), picture.width, picture.height, picture.links)

    def upright(self, ops: str) -> bytes:
        """Operators for which y runs down from the top of the page."""
        return f"q 1 0 0 -1 0 {self.size[1]:.2f} cm 1 J 1 j\n{ops}\nQ\n".encode()

    def add_picture(self, items: Sequence[Item]) -> None:
        self.pages.append(Page(self.upright(self.ink.draw(items))))


def blank_document(size: tuple[float, float], style: Style) -> Document:
    return Document(size, Ink(style))


def _running_head(leaf: Leaf) -> str:
    """The range of hexes, the names of sites, or the titles of sections."""
    heads = list(dict.fromkeys(p.block.galley.head for p in leaf.placed if p.block.galley.head))
    if heads and not any(" " in head for head in heads):
        others = (p.block.section.title for p in leaf.placed if p.block.section.id != "key")
        return " · ".join(["–".join(dict.fromkeys([heads[0], heads[-1]])), *dict.fromkeys(others)])
    titles = dict.fromkeys(p.block.section.title for p in leaf.placed)
    return " · ".join(map(str.strip, heads or titles)) or leaf.title or "Cover" * leaf.bare


class Finisher:
    def __init__(
        self, document: Document, paper: Paper, art: Callable[[str], Drawn], title: str
    ) -> None:
        self.document, self.paper, self.art, self.title = document, paper, art, title
        self.targets: dict[str, Target] = {}
        self._batches: dict[int, int] = {}

    def finish(self, leaves: Sequence[Leaf]) -> Document:
        for index, leaf in enumerate(leaves):
            for block, _, y in leaf.placed:
                here, section = Target(index, self.paper.top + y), block.section
                if f"section-{section.id}" not in self.targets:
                    self.targets[f"section-{section.id}"] = here
                    self.document.bookmarks += [(section.title, here, True)] * bool(section.title)
                if block.first and block.galley.anchor:
                    self.targets[block.galley.anchor] = here
                if block.first and block.galley.bookmark:
                    self.document.bookmarks.append((block.galley.bookmark, here, False))
        for number, leaf in enumerate(leaves, 1):
            page = Page(b"", head=_running_head(leaf))
            parts = [self._paste(placed, number, page) for placed in leaf.placed]
            furniture = self.document.ink.draw(self._furniture(leaf, number, page.head))
            page.ops = b"".join(parts) + self.document.upright(f"/Artifact BMC\n{furniture}\nEMC")
            self.document.pages.append(page)
        return self.document

    def _target(self, anchor: str) -> Target:
        if anchor not in self.targets:
            raise PrepkitError(
                f"a link to {anchor!r} leads nowhere, so the booklet was not printed."
            )
        return self.targets[anchor]

    def _paste(self, placed: Placed, number: int, page: Page) -> bytes:
        document, piece = self.document, placed.block.piece
        x, y = self.paper.left(number) + placed.x, self.paper.top + placed.y
        if id(placed.block.batch) not in self._batches:
            self._batches[id(placed.block.batch)] = len(document.batches)
            document.batches.append(placed.block.batch)
        pictures = []
        for spot in piece.spots:
            scheme, _, name = spot.target.partition(":")
            left, top, right, bottom = box = (
                spot.box[0] + x,
                spot.box[1] + y,
                spot.box[2] + x,
                spot.box[3] + y,
            )
            if scheme == "art":
                art = self.art(name)
                # A map may be wider than the text, and is then centred on the page.
                dx = (
                    (left + right - art.width) / 2
                    if art.width < self.paper.width + 1
                    else (self.paper.size[0] - art.width) / 2
                )
                dy = (top + bottom - art.height) / 2
                pictures.append(f"q 1 0 0 1 {dx:.2f} {dy:.2f} cm\n{art.ops}\nQ")
                moved = ((a, (b[0] + dx, b[1] + dy, b[2] + dx, b[3] + dy)) for a, b in art.links)
                page.links += [
                    (b, self.targets[anchor]) for anchor, b in moved if anchor in self.targets
                ]
            elif scheme in ("to", "page", "folio"):
                page.links.append((box, self._target(name)))
            elif scheme in ("http", "https", "mailto"):
                page.links.append((box, spot.target))
        stream = _RESOURCE.sub(
            b"/b%d_" % self._batches[id(placed.block.batch)], _OPAQUE.sub(b"", piece.stream)
        )
        stream = _BLANK_FOLIO.sub(
            lambda found: self._folio(placed, *map(float, found.groups())), stream
        )
        shift = f"q 1 0 0 1 {x:.2f} {self.paper.size[1] - y - piece.page_height:.2f} cm\n".encode()
        return (
            shift + stream + b"\nQ\n" + (document.upright("\n".join(pictures)) if pictures else b"")
        )

    def _folio(self, placed: Placed, x: float, y: float, size: float) -> bytes:
        def misses(box: Box) -> float:
            return abs(box[0] - x * POINTS_PER_PIXEL) + abs(box[3] - y * POINTS_PER_PIXEL)

        blanks = (
            spot for spot in placed.block.piece.spots if spot.target.startswith(("page:", "folio:"))
        )
        spot = min(blanks, key=lambda spot: misses(spot.box))
        scheme, _, name = spot.target.partition(":")
        number, width = str(self._target(name).page + 1), spot.box[2] / POINTS_PER_PIXEL - x
        if scheme == "folio":
            return self.document.ink.letter(
                Lettering(number, x + width, y, size, anchor=1)
            ).encode()
        # A blank with a digit to spare gets a wider space, so that its brackets still sit close.
        text = f"p. {' ' * (measure(f'p. {number}', 'sans', size) + size * 0.4 < width)}{number}"
        spacing = max(-0.5, min(0.4, (width - measure(text, "sans", size)) / (len(text) - 1)))
        return self.document.ink.letter(
            Lettering(text, x + width / 2, y, size, spacing=round(spacing, 2))
        ).encode()

    def _furniture(self, leaf: Leaf, number: int, heading: str) -> list[Item]:
        paper, left = self.paper, self.paper.left(number)
        items: list[Item] = []
        for x0, y0, x1, y1 in leaf.rulings:
            levels = [
                y0 + NOTE_LINE * n - 1 for n in range(1, int((y1 - y0 + 0.1) / NOTE_LINE) + 1)
            ]
            items.append(Shape(strokes([(x0, y), (x1, y)] for y in levels), Pen("rule", 0.4)))
            items += [Lettering("NOTES", x0, levels[0] - 2.5, 6, anchor=0, spacing=0.8)] * (
                len(levels) > 2
            )
        items = [Group(items, x=left, y=paper.top)]
        if leaf.bare or paper.name == "loose":
            return items
        outer, inner, side = (
            (left + paper.width, left, 1) if number % 2 else (left, left + paper.width, 0)
        )
        level = paper.top - 11
        head, size = fitted(heading, "sans-bold", 9, paper.width * 0.58, 7)
        title, small = fitted(self.title, "italic", 8.5, paper.width * 0.38, 7)
        return [
            *items,
            Lettering(head, outer, level, size, "sans-bold", side),
            Lettering(title, inner, level, small, "italic", 1 - side),
            Lettering(str(number), outer, paper.size[1] - paper.bottom + 14, 9, "sans-bold", side),
        ]
