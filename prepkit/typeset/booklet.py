"""The GM's booklet: its sections in order, cut or padded to a length that will fold."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from functools import partial

from prepkit.editions.gm import Book
from prepkit.errors import PrepkitError
from prepkit.typeset.atlas import Maps
from prepkit.typeset.compositors import Compositors, Proof
from prepkit.typeset.design import Design
from prepkit.typeset.inserts import inserted
from prepkit.typeset.markup import Typesetter
from prepkit.typeset.pages import Document, Finisher
from prepkit.typeset.pasteup import Galley, Leaf, PasteUp, Section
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
SPILL = 80
_SECTION_OF = {
    "site": "sites",
    "creature": "bestiary",
    "power": "powers",
    "situation": "troubles",
    "hex": "key",
    "encounters": "encounters",
    "trait": "traits",
}


@dataclass(frozen=True)
class Booklet:
    document: Document
    cuts: tuple[str, ...]
    breaks: list[str]


def _likely_digits(hexes: int, anchor: str) -> int:
    """How wide a blank to leave for a page number. A wrong guess is only a little tight or loose."""
    kind = anchor.partition("-")[0]
    if kind == "power" and hexes <= USUAL_HEXES:
        return 1
    return 2 + (hexes > 1400) + (hexes > 140 and kind not in ("power", "situation", "encounters"))


class Binder:
    """Orders the galleys at once. `bind` waits for them, so other work can be done in between."""

    def __init__(
        self,
        book: Book,
        design: Design,
        maps: Maps,
        compositors: Compositors,
        breaks: Collection[str] = (),
    ) -> None:
        self.book, self.design, self.compositors = book, design, compositors
        self.breaks = set(breaks)
        hexes = len(book.entries)
        self.setter = Typesetter(design)
        self.setter.digits = partial(_likely_digits, hexes)
        self.sections = Sections(self.setter, book, maps)
        self.limit = design.pages or (
            USUAL_PAGES[design.text] if hexes <= USUAL_HEXES and not design.inserts else 0
        )
        self._left_out = [*design.omit, *LEFT_OUT.get(design.text, ())]
        self._first = self._order([], 0)

    def _anchors(self, gone: set[str]) -> set[str]:
        """What can be referred to, once some sections are left out."""
        book = self.book
        articles = book.powers + book.situations + book.encounters + book.bestiary + book.traits
        anchors = [article.anchor for article in articles]
        anchors += [f"hex-{entry.label}" for entry in book.entries]
        anchors += [f"site-{entry.label}" for entry in book.entries if entry.site]
        return {anchor for anchor in anchors if _SECTION_OF[anchor.partition("-")[0]] not in gone}

    def _sections(self, gone: set[str]) -> list[Section]:
        sections: list[Section] = []
        for name in ("cover", *self.design.sections()):
            if name not in gone:
                # The contents can only be made once the other sections are known.
                sections.append(
                    Section(name, "", []) if name == "contents" else getattr(self.sections, name)()
                )
            inserts = enumerate(self.design.inserts)
            sections += [
                inserted(self.setter, page, n) for n, page in inserts if page.after == name
            ]
        printed = [section for section in sections if section.galleys]
        return [
            self.sections.contents(printed) if section.id == "contents" else section
            for section in sections
            if section.galleys or section.id == "contents"
        ]

    def _order(self, cuts: list[str], shortened: int) -> Callable[[], list[Leaf]]:
        self.sections.cuts = gone = {*self._left_out, *cuts}
        # The hexes with least in them are the first to be cut to a line.
        quiet = sorted((e for e in self.book.entries if not e.site), key=lambda e: len(e.lines))
        self.sections.brief = {
            entry.label for entry in quiet[: len(quiet) * shortened // BRIEF_STEPS]
        }
        self.setter.present = self._anchors(gone).__contains__
        sections, back = self._sections(gone), self.sections.back()
        collect = self.setter.order(self.compositors, [*sections, back])

        def plan() -> list[Leaf]:
            proofs = collect()
            pages = PasteUp(self.design.paper, proofs, self.breaks)
            for section in sections:
                pages.add(self._without_spills(section, proofs))
            last = len(proofs[back.galleys[0].html].pieces)
            while (len(pages.leaves) + last) % 4 or len(pages.leaves) + last < self.design.pages:
                pages.add_notes()
            pages.add(back)
            return pages.finished()

        return plan

    def _without_spills(self, section: Section, proofs: dict[str, Proof]) -> Section:
        """A site that runs a little over its page is set again: tighter, or failing that as a spread."""

        def spills(galley: Galley) -> bool:
            pieces = proofs[galley.html].pieces
            return len(pieces) == 2 and pieces[1].height < SPILL

        for fit in ("tight", "grand") if section.packed else ():
            if spilled := {galley.anchor for galley in section.galleys if spills(galley)}:
                again = self.sections.sites(spilled, fit)
                proofs |= self.setter.order(self.compositors, [again])()
                by_anchor = {galley.anchor: galley for galley in again.galleys}
                section = replace(
                    section, galleys=[by_anchor.get(g.anchor, g) for g in section.galleys]
                )
        return section

    def bind(self) -> Booklet:
        self.setter.draw_pictures()
        leaves, cuts, shortened = self._first(), list[str](), 0
        spare, least = [cut for cut in CUTS if cut not in self._left_out], len(leaves)
        while self.limit and len(leaves) > self.limit:
            if spare:
                cuts.append(spare.pop(0))
            elif shortened < BRIEF_STEPS and self.design.text == "full":
                shortened += 1
            elif self.design.pages:
                raise PrepkitError(
                    f"this region cannot fit {self.limit} pages. The least is {least}: use --pages {least}"
                    + (", or --text short." if self.design.text == "full" else ".")
                )
            else:
                break
            leaves = self._order(cuts, shortened)()
            least = min(least, len(leaves))
        told = [CUTS[cut] for cut in cuts]
        if shortened:
            told.append(f"all but a line of {len(self.sections.brief)} quiet hexes")
        finisher = Finisher(
            self.setter.document, self.design.paper, self.setter.drawn, self.sections.title
        )
        firsts = (leaf.placed[0].block.galley for leaf in leaves if leaf.placed)
        booklet = Booklet(
            finisher.finish(leaves), tuple(told), [g.anchor for g in firsts if g.ruled]
        )
        # The pages now hold the pictures, which on a large map take hundreds of megabytes.
        self.setter.drawn.cache_clear()
        self.sections.key_galleys.plan.cache_clear()
        return booklet
