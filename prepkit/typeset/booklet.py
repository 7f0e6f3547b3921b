"""The GM's booklet: its sections in order, cut or padded to a length that will fold."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from prepkit.editions.gm import Book
from prepkit.errors import PrepkitError
from prepkit.typeset.atlas import Maps
from prepkit.typeset.compositors import Compositors
from prepkit.typeset.design import Design
from prepkit.typeset.inserts import inserted
from prepkit.typeset.markup import Typesetter
from prepkit.typeset.pages import Document, Finisher
from prepkit.typeset.pasteup import Leaf, PasteUp, Section
from prepkit.typeset.sections import Sections

# What goes when the booklet must be shorter, first to last. docs/printing.md lists these too.
CUTS = {
    "blank": "the blank hex sheet",
    "log": "the GM's travel log",
    "page-starts": "fresh pages for sections, and the large plans of home and the havens",
    "beyond": '"Beyond the edge"',
    "days": "the chart of days",
    "wayside": "the extra lines for rivers and roads",
    "rumours": "the rumour table",
    "index": "the index",
    "traits": "the table of traits",
    "neighbours": "the drawings of each hex's neighbours",
}
LEFT_OUT = {
    "short": ("sites", "blank", "log", "beyond", "days", "index", "traits", "neighbours"),
    "none": ("index",),
}
# A region of the default size never runs past these, whatever it has to leave out.
USUAL_HEXES, USUAL_PAGES = 64, {"full": 56, "short": 24, "none": 56}
BRIEF_STEPS = 4
_SECTION_OF = {
    "site": "sites",
    "creature": "bestiary",
    "power": "powers",
    "situation": "troubles",
    "hex": "key",
}


@dataclass(frozen=True)
class Booklet:
    document: Document
    cuts: tuple[str, ...]


def _likely_digits(hexes: int, anchor: str) -> int:
    """How wide a blank to leave for a page number. A wrong guess is only a little tight or loose."""
    kind = anchor.partition("-")[0]
    if kind == "power" and hexes <= USUAL_HEXES:
        return 1
    return 2 + (hexes > 1400) + (hexes > 140 and kind not in ("power", "situation", "encounters"))


class Binder:
    """Orders the galleys at once. `bind` waits for them, so other work can be done in between."""

    def __init__(self, book: Book, design: Design, maps: Maps, compositors: Compositors) -> None:
        self.book, self.design, self.compositors = book, design, compositors
        hexes = len(book.entries)
        self.setter = Typesetter(design)
        self.setter.digits = partial(_likely_digits, hexes)
        self.sections = Sections(self.setter, book, maps)
        self.limit = design.pages or (
            USUAL_PAGES[design.text] if hexes <= USUAL_HEXES and not design.inserts else 0
        )
        self._left_out = [*design.omit, *LEFT_OUT.get(design.text, ())]
        self._first = self._order([], 0)

    def _order(self, cuts: list[str], shortened: int) -> Callable[[], list[Leaf]]:
        maker, gone = self.sections, {*self._left_out, *cuts}
        maker.cuts = gone
        # The hexes with least in them are the first to be cut to a line.
        plain = sorted((e for e in self.book.entries if not e.site), key=lambda e: len(e.lines))
        maker.brief = {entry.label for entry in plain[: len(plain) * shortened // BRIEF_STEPS]}
        anchors = {
            f"{kind}-{e.label}"
            for e in self.book.entries
            for kind in ("hex", "site")[: 1 + bool(e.site)]
        }
        articles = (
            self.book.powers + self.book.situations + self.book.encounters + self.book.bestiary
        )
        anchors |= {article.anchor for article in articles} | set(
            ["traits"] * bool(self.book.traits)
        )
        anchors = {
            a for a in anchors if _SECTION_OF.get(kind := a.partition("-")[0], kind) not in gone
        }
        self.setter.present = anchors.__contains__
        names = self.design.sections()
        sections: list[Section] = []
        for name in ("cover", *names):
            if name not in gone:
                sections.append(
                    Section(name, "", []) if name == "contents" else getattr(maker, name)()
                )
            sections += [
                inserted(self.setter, i, n)
                for n, i in enumerate(self.design.inserts)
                if i.after == name
            ]
        printed = [section for section in sections if section.galleys]
        sections = [
            maker.contents(printed) if s.id == "contents" else s
            for s in sections
            if s.galleys or s.id == "contents"
        ]
        back = maker.back()
        collect = self.setter.order(self.compositors, [*sections, back])

        def plan() -> list[Leaf]:
            pages = PasteUp(self.design.paper, collect())
            for section in sections:
                pages.add(section)
            while (len(pages.leaves) + 1) % 4 or len(pages.leaves) + 1 < self.design.pages:
                pages.add_notes()
            pages.add(back)
            return pages.finished()

        return plan

    def bind(self) -> Booklet:
        self.setter.draw_pictures()
        leaves, cuts, shortened = self._first(), list[str](), 0
        spare = [cut for cut in CUTS if cut not in self._left_out]
        while self.limit and len(leaves) > self.limit:
            if spare:
                cuts.append(spare.pop(0))
            elif shortened < BRIEF_STEPS and self.design.text == "full":
                shortened += 1
            elif self.design.pages:
                raise PrepkitError(
                    f"this region cannot fit {self.limit} pages. The least is {len(leaves)}: use --pages {len(leaves)}, or --text short."
                )
            else:
                break
            leaves = self._order(cuts, shortened)()
        told = [CUTS[cut] for cut in cuts] + [
            f"all but a line of {len(self.sections.brief)} quiet hexes"
        ] * bool(shortened)
        finisher = Finisher(
            self.setter.document, self.design.paper, self.setter.drawn, self.sections.title
        )
        return Booklet(finisher.finish(leaves), tuple(told))
