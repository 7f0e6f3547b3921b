"""Galleys for the key and for the sites, each with its drawing."""

from collections.abc import Collection
from functools import cache, partial

from prepkit.editions.entries import KeyEntry, SiteEntry
from prepkit.editions.gm import Book
from prepkit.editions.text import plain
from prepkit.maps import diagrams
from prepkit.maps.picture import Group, Picture
from prepkit.maps.siteplans import plan_size, site_plan
from prepkit.typeset.markup import Typesetter
from prepkit.typeset.pasteup import Galley

LETTERS_PER_POINT = 3.9  # of depth, in a column on the large papers
PLAN_SCALE, GRAND_SCALE = 1.1, 1.6


def scaled(picture: Picture, scale: float) -> Picture:
    return Picture(
        picture.width * scale, picture.height * scale, [Group(picture.items, scale=scale)]
    )


def _split(site: SiteEntry, plan_height: float) -> int:
    """How many rooms go under the plan, so that the two columns end about level."""
    rooms = [sum(len(plain(line.text)) for line in room.lines) + 60 for room in site.rooms]
    above = plan_height * LETTERS_PER_POINT + sum(
        len(plain(line.text)) for line in site.lines if line.kind != "after"
    )
    return min(
        range(len(rooms) + 1), key=lambda n: abs(above + sum(rooms[:n]) - sum(rooms[n:]) - 150)
    )


class Key:
    def __init__(self, setter: Typesetter, book: Book) -> None:
        self.setter, self.book = setter, book
        self.plan = cache(lambda at: site_plan(book, book.entry(at)))

    def entry(self, entry: KeyEntry, *, brief: bool, without: Collection[str]) -> Galley:
        setter, wide = self.setter, self.setter.paper.wide
        flower = None
        if "neighbours" not in without:
            flower = setter.picture(
                f"near-{entry.label}",
                partial(diagrams.flower, self.book.chart, entry.at),
                diagrams.FLOWER_SIZE,
            )
        lines = [line for line in entry.lines if line.own or line.kind not in without]
        if brief:
            kept = ("clue", "person") * (setter.design.text == "full")
            own = [line for line in lines if line.own and line not in entry.brief]
            # A GM's own arrival text stands in for the summary of the words that it replaced.
            summary = (
                entry.brief if entry.site or all(line.kind != "arrival" for line in own) else ()
            )
            lines = [*summary, *(line for line in lines if line in own or line.kind in kept)]
        values = {
            "entry": entry,
            "lines": lines,
            "flower": flower,
            "brief": brief,
            "has_page": entry.site and setter.present(f"site-{entry.label}"),
        }
        name = f"{entry.label} {entry.name}".strip()
        return setter.galley(
            "entry",
            values,
            1 + wide,
            anchor=f"hex-{entry.label}",
            bookmark=name,
            head=entry.label,
            gap=5.5,
            ruled=not brief,
        )

    def site(self, entry: KeyEntry, *, compact: bool) -> Galley:
        assert entry.site
        setter, site, paper = self.setter, entry.site, self.setter.paper
        grand = site.spread and not compact and not paper.wide
        size = plan_size(site)
        usual = 1 if compact or site.population or site.spread else PLAN_SCALE
        scale = min(
            GRAND_SCALE if grand else 1.65 if paper.wide else usual,
            paper.column(1 + paper.wide) / size[0],
        )
        plan = None
        if site.plan or site.population:
            draw = partial(self._scaled_plan, entry, scale)
            plan = setter.picture(
                f"plan-{entry.label}-{scale:.2f}", draw, (size[0] * scale, size[1] * scale)
            )
        values = {
            "entry": entry,
            "site": site,
            "plan": plan,
            "grand": grand,
            "split": _split(site, size[1] * scale) if paper.wide else 0,
        }
        name = f"{entry.label} {entry.name}".strip()
        return setter.galley(
            "settlement" if site.population else "dungeon",
            values,
            anchor=f"site-{entry.label}",
            bookmark=name,
            head=f"{name} ",
        )

    def _scaled_plan(self, entry: KeyEntry, scale: float) -> Picture:
        picture = self.plan(entry.at)
        assert picture
        return scaled(picture, scale)
