"""The sections of the GM's booklet, each as galleys."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import TypeVar

from prepkit.editions.gm import Book
from prepkit.editions.travel import DaysChart, Rules
from prepkit.maps import diagrams, fonts, sheets
from prepkit.maps.picture import Picture
from prepkit.typeset import forms
from prepkit.typeset.atlas import Maps
from prepkit.typeset.markup import Typesetter
from prepkit.typeset.pasteup import Galley, Section
from prepkit.typeset.sites import Key

T = TypeVar("T")
COVER_SCALE = 2.1
COVER_TEXT = 180
INDEX_RUN = 8
MOST_LISTED_SITES = 24  # More would crowd the opening page, and the index has them all.
LOG_HEADING = 68


def _runs(items: Sequence[T], length: int) -> list[Sequence[T]]:
    """Short lines share galleys, as each galley costs as much as several lines."""
    return [items[n : n + length] for n in range(0, len(items), length)]


def rule_galleys(setter: Typesetter, rules: Rules, columns: int = 1) -> list[Galley]:
    return [setter.galley("clause", {"clause": clause}, columns) for clause in rules.clauses]


def days_galleys(
    setter: Typesetter, charts: tuple[DaysChart, ...], *, players: bool = False
) -> list[Galley]:
    if not charts:
        return []
    draw = partial(forms.days_chart, charts, setter.paper.width)
    return [
        setter.galley(
            "days",
            {
                "charts": charts,
                "players": players,
                "chart": setter.picture("days", draw, (0, forms.days_height(charts))),
            },
            gap=8,
        )
    ]


def log_section(
    setter: Typesetter, rules: Rules, month: tuple[str, tuple[str, ...]] = ("", ())
) -> Section:
    size = setter.paper.width, setter.paper.height - LOG_HEADING
    form = setter.picture("log", partial(forms.travel_log, rules, month[1], size), size)
    return Section(
        "log",
        "Travel log",
        [setter.galley("log", {"rules": rules, "season": month[0], "form": form})],
        "page",
        ruled=False,
    )


class Sections:
    """`cuts` names what is left out or shortened to save pages; `brief` is the hexes cut to a line."""

    def __init__(self, setter: Typesetter, book: Book, maps: Maps) -> None:
        self.setter, self.book, self.maps = setter, book, maps
        self.key_galleys = Key(setter, book)
        self.title = setter.design.title or book.name
        self.short = setter.design.text == "short"
        self.halves = 1 + setter.paper.wide
        self.cuts: Collection[str] = ()
        self.brief: Collection[str] = ()

    def _galley(self, template: str, columns: int = 1, **options: object) -> Callable[..., Galley]:
        return lambda **values: self.setter.galley(
            template,
            {"book": self.book, "title": self.title, "short": self.short} | values,
            columns,
            **options,
        )

    def _headed(self, name: str, title: str, galleys: list[Galley], **options: object) -> Section:
        heading = self._galley("heading", keep=True, anchor=name)(title=title, section=name)
        return Section(name, title, [heading, *galleys] if galleys else [], **options)  # type: ignore[arg-type]

    def cover(self) -> Section:
        setter, chart = self.setter, self.book.chart
        size = setter.paper.width - 4.4, setter.paper.height - COVER_TEXT
        scale = COVER_SCALE * size[0] / 340

        def draw() -> Picture:
            return sheets.detail(chart, self.maps.unlettered(), size, scale)

        _, points = fonts.fitted(self.title, "display", 46, size[0] - 16, 16)
        galley = self._galley("cover")(land=setter.picture("cover", draw, size), points=points)
        return Section("cover", "", [galley], "page", bare=True)

    def back(self) -> Section:
        title, points = fonts.fitted(self.title, "display", 26, self.setter.paper.width - 8, 14)
        galley = self._galley("back")(heading=title, points=points)
        return Section("back", "", [galley], "page", bare=True)

    def contents(self, sections: list[Section]) -> Section:
        listed = [section for section in sections if section.title]
        galleys = [self._galley("contents")(sections=listed), self._galley("guide", gap=12)()]
        return Section(
            "contents", "Contents", galleys, "flow" if "page-starts" in self.cuts else "page"
        )

    def start(self) -> Section:
        parts = [self._galley("start", self.halves, gap=0)(part=part) for part in ("land", "leads")]
        sites = [entry for entry in self.book.entries if self.setter.present(f"site-{entry.label}")]
        sites = sites if len(sites) <= MOST_LISTED_SITES else []
        parts += [self._galley("sitelist", gap=8, keep=True)(sites=())] * bool(sites)
        parts += [
            self._galley("sitelist", 2 + self.halves, gap=0)(sites=run) for run in _runs(sites, 2)
        ]
        return self._headed("start", "Start here", parts, start=self._fresh("page"))

    def _fresh(self, start: str) -> str:
        return "flow" if "page-starts" in self.cuts else start

    def map(self) -> Section:
        return self.maps.sections(self.setter, self.title)[0]

    def atlas(self) -> Section:
        return self.maps.sections(self.setter, self.title)[1]

    def rumours(self) -> Section:
        lines = [
            self._galley("rumour", self.halves, gap=2.5)(line=line, number=n)
            for n, line in enumerate(self.book.rumours, 1)
        ]
        return self._headed("rumours", "Rumours", lines)

    def powers(self) -> Section:
        chart, setter = self.book.chart, self.setter
        diagram = setter.plate(
            "powers",
            partial(diagrams.hostility, chart, setter.paper.width),
            diagrams.hostility_height(chart),
        )
        lords = [
            self._galley("power", self.halves, anchor=p.anchor, bookmark=p.title, gap=10)(power=p)
            for p in self.book.powers
        ]
        return self._headed(
            "powers",
            "Powers",
            [diagram] * (not self.short or not lords) + lords,
            start=self._fresh("verso"),
        )

    def troubles(self) -> Section:
        make = partial(self._galley, "situation", self.halves, gap=7)
        return self._headed(
            "troubles",
            "Troubles",
            [make(anchor=s.anchor, bookmark=s.title)(situation=s) for s in self.book.situations],
        )

    def travel(self) -> Section:
        book = self.book
        galleys = [
            self._galley("day", self.halves)(),
            *rule_galleys(self.setter, book.rules.condensed(), self.halves),
        ]
        galleys += [
            self._galley("table", self.halves, gap=7)(part=part)
            for part in ("weather", "forage", "example")
        ]
        return self._headed("travel", "A day on the road", galleys, start=self._fresh("verso"))

    def days(self) -> Section:
        return self._headed("days", "Days between sites", days_galleys(self.setter, self.book.days))

    def encounters(self) -> Section:
        tables = [
            self._galley("encounters", self.halves, anchor=t.anchor, gap=6)(table=t)
            for t in self.book.encounters
        ]
        return self._headed("encounters", "Encounters", tables)

    def key(self) -> Section:
        entries = [
            self.key_galleys.entry(e, brief=self.short or e.label in self.brief, without=self.cuts)
            for e in self.book.entries
        ]
        return self._headed("key", "The hexes", entries)

    def sites(self, spilled: Collection[str] = (), fit: str = "") -> Section:
        """All of them; or just those that have `spilled` over their page, with another `fit`."""
        compact = "page-starts" in self.cuts or not self.book.worded
        sites = (
            e for e in self.book.entries if e.site and (not spilled or f"site-{e.label}" in spilled)
        )
        galleys = [self.key_galleys.site(e, compact=compact, fit=fit) for e in sites]
        return Section("sites", "The sites", galleys, packed="close" if compact else "apart")

    def bestiary(self) -> Section:
        beasts = [
            self._galley("beast", 1 + self.halves, anchor=b.anchor, gap=3.5)(beast=b)
            for b in self.book.bestiary
        ]
        return self._headed("bestiary", "Bestiary", beasts)

    def traits(self) -> Section:
        traits = self.book.traits
        rows = [
            self._galley("trait", 1 + self.halves, gap=2, anchor=trait.anchor)(
                number=n, trait=trait
            )
            for n, trait in enumerate(traits)
        ]
        return self._headed("traits", "Traits", rows)

    def beyond(self) -> Section:
        return self._headed(
            "beyond",
            "Beyond the edge",
            [self._galley("clause", self.halves)(clause=c) for c in self.book.beyond],
        )

    def index(self) -> Section:
        make = self._galley("index", 2 + self.halves, gap=0)
        return self._headed(
            "index", "Index", [make(lines=run) for run in _runs(self.book.index, INDEX_RUN)]
        )

    def credits(self) -> Section:
        known = fonts.face("serif").letters
        seed = "".join(
            c if c in known and c.isprintable() else c.encode("unicode_escape").decode()
            for c in self.book.seed
        )
        return self._headed("credits", "Credits", [self._galley("credits")(seed=seed)])

    def log(self) -> Section:
        return log_section(self.setter, self.book.rules, self.book.month)

    def blank(self) -> Section:
        room = self.setter.paper.plate
        return Section(
            "blank",
            "A blank sheet",
            [
                self.setter.plate(
                    "blank", partial(sheets.blank_grid, room, self.setter.design.style)
                )
            ],
            "page",
            ruled=False,
        )
