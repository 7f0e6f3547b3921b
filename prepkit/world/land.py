"""The rolled facts of the map."""

from collections.abc import Mapping
from typing import Literal

from prepkit.grid import Hex, neighbours
from prepkit.packs.pack import Pack
from prepkit.packs.rows import WATER, Record, Setting, Tier

SiteKind = Literal["settlement", "dungeon", "haven"]
Way = Literal["river", "road"]
WAYS: tuple[Way, ...] = ("river", "road")
Faces = tuple[int, ...]


class Site(Record, frozen=True, kw_only=True):
    kind: SiteKind
    overlord: str | None = None
    trait: str | None = None
    form: str = ""


class Cell(Record, frozen=True, kw_only=True):
    """One hex. `at` is its identity; `label` is only what its sheet prints."""

    at: Hex
    label: str
    sheet: int = 0
    terrain: str
    tier: Tier = 1
    trait: str | None = None
    river: Faces | None = None
    road: Faces | None = None
    flow: int | None = None
    volume: int = 0
    ford: bool = False
    site: Site | None = None
    given_name: str = ""
    rolls: tuple[str, ...] = ()
    rerolls: int = 0

    @property
    def crossing(self) -> str | None:
        if self.river is None:
            return None
        return "bridge" if self.road is not None else "ford" if self.ford else None

    @property
    def kind(self) -> str:
        return self.site.kind if self.site else "wild"

    @property
    def overlord(self) -> str | None:
        return self.site.overlord if self.site else None

    def faces(self, way: Way) -> Faces | None:
        return self.river if way == "river" else self.road


class Overlord(Record, frozen=True, kw_only=True):
    id: str
    trait: str | None


class Sheet(Record, frozen=True, kw_only=True):
    """One map with its own booklet. The first is the region as rolled; `extend` adds more.

    `art` varies the drawing. It stands in for the seed, which the players' map must not use.
    """

    climate: str
    home: Hex
    art: int
    prefix: str = ""
    place: tuple[int, int] = (0, 0)


Cells = Mapping[Hex, Cell]


def setting_of(cells: Cells, at: Hex, climate: str, pack: Pack) -> Setting:
    cell = cells[at]
    has: set[str] = {way for way in WAYS if cell.faces(way)}
    if cell.river and cell.crossing and (cell.road or cell.ford):
        has.add(cell.crossing)
    if cell.terrain != WATER and any(
        n in cells and cells[n].terrain == WATER for n in neighbours(at)
    ):
        has.add("shore")
    if cell.terrain != WATER and cell.river is None and "shore" not in has:
        has.add("dry")
    native = pack.climates[climate]
    if cell.terrain not in native.terrains:
        # A map may mix climates: a hex takes the first one whose chart has its terrain.
        native = next((c for c in pack.climates.values() if cell.terrain in c.terrains), native)
    like = pack.like(cell.terrain)
    return Setting(cell.terrain, like, pack.climate_like(native.id), cell.tier, frozenset(has))


def linked(cells: Cells, at: Hex, way: Way) -> list[Hex]:
    """The neighbours that carry the same river or road on."""
    onward = (at.across(face) for face in cells[at].faces(way) or ())
    return [n for n in onward if n in cells and cells[n].faces(way)]
