"""The tables of rules: terrain, climates, the Usurper charts and the travel systems."""

from typing import Annotated, Literal

from msgspec import Meta

from prepkit.packs.rows import Id, Name, Names, Record, Row, Words

Amount = Annotated[str, Meta(pattern=r"^\d{1,3}(/[1-9]\d?)?$")]
Small = Annotated[int, Meta(ge=0, le=100)]


class Terrain(Record, frozen=True, kw_only=True):
    id: Id
    name: Name
    like: str = ""
    height: Annotated[int, Meta(ge=0, le=9)] = 1
    areas: tuple[Name, ...] = ()


class Band(Record, frozen=True, kw_only=True):
    """A row of a dice table: totals above the row before it, up to `top`."""

    top: Annotated[int, Meta(ge=1, le=100)]
    result: Name


class ChartRow(Record, frozen=True, kw_only=True):
    top: Annotated[int, Meta(ge=1, le=20)]
    results: Names


class Climate(Record, frozen=True, kw_only=True):
    id: Id
    name: Name
    like: str = ""
    chart: Annotated[tuple[ChartRow, ...], Meta(min_length=1)]
    next: Names

    @property
    def terrains(self) -> tuple[str, ...]:
        """The chart's columns: its first row repeats them."""
        return self.chart[0].results

    def terrain(self, column: str, roll: int) -> str:
        row = next(row for row in self.chart if roll <= row.top)
        return row.results[self.terrains.index(column)]


class Chart(Record, frozen=True, kw_only=True):
    id: Id
    die: Annotated[int, Meta(ge=2, le=100)]
    rows: Annotated[tuple[Band, ...], Meta(min_length=1)]

    def index(self, total: int) -> int:
        return next((n for n, row in enumerate(self.rows) if total <= row.top), len(self.rows) - 1)

    def result(self, total: int) -> str:
        return self.rows[self.index(total)].result


class Mode(Record, frozen=True, kw_only=True):
    id: Id
    name: Name
    budget: Amount
    effects: tuple[Literal["mounted", "wheeled", "flying", "rests-first"], ...] = ()


class Ground(Record, frozen=True, kw_only=True):
    """A class of terrain, with its price."""

    name: Name
    cost: Amount
    covers: Words = ""
    harsh: bool = False


class Footing(Record, frozen=True, kw_only=True):
    """How a system treats one terrain."""

    ground: str
    road: str = ""
    open: bool = False


class Condition(Record, frozen=True, kw_only=True):
    id: Id
    name: Name
    factor: Amount = "1"
    group: str = ""
    turns: bool = False
    note: Words = ""


class Check(Record, frozen=True, kw_only=True):
    """A die thrown against a hex's hostility."""

    name: Name
    die: Annotated[int, Meta(ge=2, le=100)]
    passes: Literal["at-most", "below"]
    doubles: bool = False
    hex: Literal["start", "camp"]
    house: bool = False


class Rule(Record, frozen=True, kw_only=True):
    """A printed paragraph, with a computed table (`show`) or a typed one (`rows`)."""

    title: Words = ""
    text: Words = ""
    house: Words = ""
    show: Literal["modes", "grounds", "conditions", "checks"] | None = None
    rows: tuple[tuple[Words, ...], ...] = ()


class System(Record, frozen=True, kw_only=True):
    id: Id
    name: Name
    credit: Words = ""
    unit: Name = "points"
    miles: Small = 0
    pays: Literal["entering", "leaving"]
    leftovers: Literal["lost", "carried"] = "lost"
    road_factor: Amount = "1"
    river: str = ""
    flying: str = ""
    boat_like: str = "plains"
    hunger: tuple[Name, ...] = ()
    modes: Annotated[tuple[Mode, ...], Meta(min_length=1)]
    grounds: dict[str, Ground]
    terrains: dict[str, Footing]
    conditions: tuple[Condition, ...] = ()
    checks: tuple[Check, ...] = ()
    day: tuple[Words, ...] = ()
    rules: tuple[Rule, ...] = ()

    @property
    def verb(self) -> str:
        """What a cost is paid to do."""
        return "enter" if self.pays == "entering" else "leave"


class Sky(Record, frozen=True, kw_only=True):
    text: Name
    grade: Literal["good", "poor", "severe"]


class Weather(Row, frozen=True, kw_only=True):
    season: Name
    days: Annotated[tuple[Sky, ...], Meta(min_length=6)]


class Forage(Row, frozen=True, kw_only=True):
    food: Name
    water: Name
    plenty: Annotated[int, Meta(ge=1, le=3)]


class Phrase(Record, frozen=True, kw_only=True):
    """Fixed wording that the engine asks for by id."""

    id: Id
    text: Words = ""
    items: tuple[Words, ...] = ()


class Rulebook(Record, frozen=True, kw_only=True):
    """Everything that printing needs besides a region."""

    terrain: tuple[Terrain, ...] = ()
    climate: tuple[Climate, ...] = ()
    chart: tuple[Chart, ...] = ()
    system: tuple[System, ...] = ()
    weather: tuple[Weather, ...] = ()
    forage: tuple[Forage, ...] = ()
    phrase: tuple[Phrase, ...] = ()
