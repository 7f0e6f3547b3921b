"""The GM's edition of one sheet: everything, with every reference filled in."""

from collections import Counter
from functools import cache, cached_property
from typing import NamedTuple

from prepkit.editions import almanac, reference, travel
from prepkit.editions.charts import Chart, Named, Tile, scale_of, swatches
from prepkit.editions.entries import KeyEntry, Keyer
from prepkit.editions.itinerary import worked_example
from prepkit.editions.reference import Article
from prepkit.editions.text import Line, Span, Table, Text, capitalised, listed, page, styled
from prepkit.editions.voice import Voice
from prepkit.grid import Hex, bearing
from prepkit.packs.pack import Pack
from prepkit.packs.rules import System
from prepkit.travel.costs import figure
from prepkit.world.land import Cell
from prepkit.world.region import Region

CHARTED_PLACES = 13


def terrains_of(rules: Pack, climate: str, used: list[str]) -> list[str]:
    """The climate's own, and any others on the map."""
    return list(dict.fromkeys([*rules.climates[climate].terrains, *used]))


class Resident(NamedTuple):
    anchor: str
    name: str
    role: str
    at: Hex


class Book:
    """Each part is worked out when first asked for, so that `show` pays only for one entry."""

    def __init__(
        self, region: Region, rules: Pack, system: System, sheet: int = 0, *, worded: bool = True
    ) -> None:
        self._region, self._rules, self._system, self._sheet = region, rules, system, sheet
        self._voice = Voice(region, rules, system)
        self._keyer = Keyer(self._voice)
        self._cells = [cell for cell in region.hexes if cell.sheet == sheet]
        self._climate = rules.climates[region.sheets[sheet].climate]
        self._overview = region.lore.overviews[sheet]
        self._terrains = terrains_of(
            rules, self._climate.id, [cell.terrain for cell in self._cells]
        )
        self.home = region.sheets[sheet].home
        self.worded, self.seed, self.name = worded, region.seed, self._overview.name
        self.method, self.climate = region.method, self._climate.name
        self.credits = tuple(styled(s.credit) for s in rules.systems.values() if s.credit)
        self.entry = cache(self._keyer.entry)

    @cached_property
    def entries(self) -> tuple[KeyEntry, ...]:
        return tuple(self.entry(cell.at) for cell in self._cells)

    @cached_property
    def chart(self) -> Chart:
        region, voice = self._region, self._voice
        tiles = {cell.at: self._tile(cell) for cell in self._cells}
        named = (
            Named(f.kind, f.name, tuple(at for at in f.hexes if at in tiles))
            for f in region.lore.features
        )
        shown = {tile.trait for tile in tiles.values()}
        return Chart(
            self.name,
            tiles,
            region.sheets[self._sheet].art,
            self._rules.climate_like(self._climate.id),
            self.home,
            tuple(feature for feature in named if feature.hexes),
            self._overview.beyond,
            swatches(voice.tariff, (cell.terrain for cell in self._cells)),
            {kit.name: kit.mark for kit in region.lore.traits if kit.name in shown},
            {
                lord: region.people[lord].name
                for lord in sorted({t.lord for t in tiles.values()} - {""})
            },
            *scale_of(voice.tariff),
            tuple(
                f"{voice.tier(n)} {row.result}"
                for n, row in enumerate(self._rules.charts["hostility"].rows[:5], 1)
            ),
        )

    def _tile(self, cell: Cell) -> Tile:
        entry, cost = self._region.entries[cell.at], self._voice.tariff.hex(cell).cost
        return Tile(
            cell.at,
            cell.label,
            cell.terrain,
            self._rules.like(cell.terrain),
            cell.tier,
            figure(cost) if cost else "",
            cell.river,
            cell.road,
            cell.flow,
            cell.volume,
            cell.crossing,
            trait=self._voice.trait_name(cell.trait) if cell.trait and not cell.site else "",
            site=entry.form if cell.site else "",
            name=entry.name if cell.site or cell.given_name else "",
            held=bool(cell.overlord),
            lord=self._keyer.lands.get(cell.at, ""),
        )

    @cached_property
    def overview(self) -> Text:
        say, voice = self._rules.say, self._voice
        common = Counter(cell.terrain for cell in self._cells).most_common(3)
        home = voice.place_name(self.home)
        label = self._region.cells[self.home].label
        terrains = listed([self._rules.terrains[terrain].name.lower() for terrain, _ in common])
        name = self.name if self.worded else "This"
        sentences = [
            say(
                "overview",
                name=name,
                hexes=len(self._cells),
                climate=self.climate.lower(),
                terrains=terrains,
                home=f"{home} ({label})" if home else label,
            )
        ]
        largest = sorted(self.chart.named, key=lambda feature: -len(feature.hexes))
        for kind, most in (("area", 3), ("river", 2), ("road", 2)):
            if names := [f"the {f.name}" for f in largest if f.kind == kind][:most]:
                sentences.append(say(f"overview-{kind}s", **{f"{kind}s": listed(names)}))
        havens = [cell.at for cell in self._cells if cell.kind == "haven"]
        if ways := list(dict.fromkeys(bearing(self.home, at) for at in havens)):
            sentences.append(say("overview-danger", bearing=listed(ways)))
        return styled(" ".join(sentences))

    @cached_property
    def blurb(self) -> str:
        kinds = Counter(cell.kind for cell in self._cells)
        counts = {
            "settlement": kinds["settlement"],
            "dungeon": kinds["dungeon"],
            "overlord": len(self.powers),
        }
        numbers = self._rules.items("numbers")
        things = [
            f"{numbers[n] if n < len(numbers) else n} {name}{'s' * (n > 1)}"
            for name, n in counts.items()
            if n
        ]
        things = [thing.replace("a overlord", "an overlord") for thing in things]
        return self._rules.say("blurb", things=listed([f"{len(self._cells)} hexes", *things]))

    @staticmethod
    def pointer(anchor: str, name: str, *, bold: bool = False) -> Text:
        return Span(name, bold=bold), page(anchor), Span(".")

    @cached_property
    def home_pointer(self) -> Text:
        return (
            *self._voice.place(self.home)[:-1],
            page(
                f"{'site' if self.entry(self.home).site else 'hex'}-{self.entry(self.home).label}",
                ", %s",
            ),
            Span(")"),
        )

    @cached_property
    def powers(self) -> tuple[Article, ...]:
        here = {cell.overlord for cell in self._cells}
        return tuple(
            reference.power(self._voice, lord) for lord in self._region.overlords if lord.id in here
        )

    @cached_property
    def situations(self) -> tuple[Article, ...]:
        """The region's main trouble comes first."""
        return tuple(
            reference.situation(self._voice, s)
            for s in self._region.lore.situations
            if s.sheet == self._sheet
        )

    def _said(self, kind: str) -> tuple[Line, ...]:
        return tuple(
            self._voice.line(p, self.home, here=False)
            for p in self._overview.rumours
            if p.kind == kind
        )

    @cached_property
    def leads(self) -> tuple[Line, ...]:
        return self._said("lead")

    @cached_property
    def rumours(self) -> tuple[Line, ...]:
        return self._said("rumour")

    @cached_property
    def encounters(self) -> tuple[Article, ...]:
        tables = (t for t in self._region.lore.encounters if t.sheet == self._sheet and t.rows)
        return tuple(reference.encounters(self._voice, table, self.home) for table in tables)

    @cached_property
    def bestiary(self) -> tuple[Article, ...]:
        region = self._region
        passages = [p for cell in self._cells for p in region.entries[cell.at].passages]
        used = {
            key for passage in passages for kind, key in passage.references() if kind == "creature"
        }
        used.update(
            row.creature for t in region.lore.encounters if t.sheet == self._sheet for row in t.rows
        )
        used.update(
            c
            for p in region.lore.powers
            if p.id in self.chart.lords
            for c in (p.minion, p.creature)
        )
        beasts = (
            reference.beast(self._voice, c, self.home)
            for c in region.lore.creatures
            if c.id in used
        )
        return tuple(sorted(beasts, key=lambda article: article.title.casefold()))

    @cached_property
    def people(self) -> tuple[Resident, ...]:
        anchors = {lord.id: f"power-{lord.id}" for lord in self._region.overlords}
        return tuple(
            Resident(anchors.get(who.id, f"person-{number}"), who.name, who.role, who.at)
            for number, who in enumerate(self._region.lore.people)
            if who.at in self.chart.tiles
        )

    @cached_property
    def traits(self) -> tuple[Article, ...]:
        return tuple(
            Article(f"trait-{kit.id}", kit.name, (), (Line("gist", styled(kit.gist)),))
            for kit in self._region.lore.traits
        )

    @cached_property
    def index(self) -> tuple[Text, ...]:
        return reference.index(self._voice, self._sheet)

    @cached_property
    def rules(self) -> travel.Rules:
        return travel.printed_rules(self._rules, self._system, self._terrains)

    @cached_property
    def checks(self) -> Table:
        return travel.checks(self._voice.tariff)

    @cached_property
    def example(self) -> Text:
        return worked_example(
            self._voice, self.home, [cell.at for cell in self._cells if cell.site]
        )

    @cached_property
    def days(self) -> tuple[travel.DaysChart, ...]:
        rank = {"haven": 0, "settlement": 1, "dungeon": 2}
        sites = sorted(
            (c for c in self._cells if c.site),
            key=lambda c: (rank[c.kind], self.home.distance(c.at)),
        )
        chosen = sorted({self.home, *(cell.at for cell in sites[:CHARTED_PLACES])})
        places = {at: self._region.entries[at].name for at in chosen}
        return travel.days_charts(self._rules, self._system, self._region.cells, places)

    @cached_property
    def weather(self) -> Table:
        return almanac.weather(self._rules, self._climate.id, worded=self.worded)

    @cached_property
    def month(self) -> tuple[str, tuple[str, ...]]:
        return almanac.month(self._rules, self._climate.id, self.seed, worded=self.worded)

    @cached_property
    def forage(self) -> Table:
        return almanac.forage(
            self._rules,
            self._climate.id,
            self._terrains,
            worded=self.worded,
            odds=not self._system.hunger,
        )

    @cached_property
    def beyond(self) -> tuple[travel.Clause, ...]:
        lore, people = self._region.lore, self._region.people
        lords = [people[lord.id].name for lord in self._region.overlords]
        lords += [f"{capitalised(kit.name)}, a newcomer. {kit.gist}" for kit in lore.claimants]
        lords += ["A newcomer of your own"] * 4
        return almanac.beyond_the_edge(self._rules, self._climate, lords[:4])
