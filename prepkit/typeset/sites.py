"""Galleys for the key and for the sites, each with its drawing."""

from collections.abc import Collection, Iterable
from functools import cache, partial

from prepkit.editions.entries import KeyEntry, SiteEntry
from prepkit.editions.gm import Book
from prepkit.editions.text import Line, plain
from prepkit.maps import diagrams
from prepkit.maps.picture import Group, Picture
from prepkit.maps.siteplans import plan_size, site_plan
from prepkit.typeset.markup import Typesetter
from prepkit.typeset.paper import Paper
from prepkit.typeset.pasteup import Galley

LETTERS_PER_POINT = 3.9  # of depth, in a column on the large papers
GRAND_SCALE, TIGHT_SCALE = 1.6, 0.9
PLAN_SCALES = (1.3, 1.2, 1.1, 1.0)
LETTER_WIDTH, LEADING, HEADINGS = 3.74, 11.3, 44


def scaled(picture: Picture, scale: float) -> Picture:
    return Picture(
        picture.width * scale, picture.height * scale, [Group(picture.items, scale=scale)]
    )


def _likely_fit(site: SiteEntry, plan: tuple[float, float], paper: Paper) -> tuple[str, float]:
    """From its letters, how a site should be set, and the largest plan that leaves it on one page."""

    def letters(lines: Iterable[Line]) -> int:
        parts = (part for line in lines for part in (line.lead, line.text, line.aside, line.trail))
        return sum(len(plain(part)) + 4 * bool(part) for part in parts)

    paragraphs = [letters([line]) for line in site.lines] + [
        letters(r.lines) + len(r.exits) for r in site.rooms
    ]
    per_line = (paper.width - 8) / LETTER_WIDTH
    depth = (
        HEADINGS
        + sum((count // per_line + 1) * LEADING + 2 for count in paragraphs)
        + 3 * LEADING * bool(site.population)
    )
    room = (paper.height - depth) * paper.width
    fits = (
        s
        for s in PLAN_SCALES
        if (plan[0] * s + 14) * (plan[1] * s + 22) < room and plan[0] * s < paper.width * 0.54
    )
    if scale := next(fits, 0):
        return "", scale
    return "tight" if room + 0.07 * depth * paper.width > plan[0] * plan[
        1
    ] * TIGHT_SCALE**2 else "grand", TIGHT_SCALE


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
            lines = [*entry.brief, *(line for line in lines if line.kind in kept and not line.own)]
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

    def site(self, entry: KeyEntry, *, compact: bool, fit: str) -> Galley:
        """`fit` is "tight" or "grand"; without one, the site's length decides."""
        assert entry.site
        setter, site, paper = self.setter, entry.site, self.setter.paper
        size = plan_size(site)
        guess, scale = _likely_fit(site, size, paper)
        fit = "grand" if site.spread and not compact else fit or guess
        if paper.wide or (compact and fit == "grand"):
            fit = "tight" * (fit == "tight")
        grand, tight = fit == "grand", fit == "tight"
        if grand or paper.wide:
            scale = GRAND_SCALE * (1.3 if grand and site.population and not site.spread else 1)
        elif tight or compact:
            scale = min(scale, TIGHT_SCALE if tight else 1)
        scale = min(scale, paper.column(1 + paper.wide) / size[0])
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
            "tight": tight,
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
