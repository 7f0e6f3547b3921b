"""What a map shows. Every edition's map is one of these, so all share one geometry."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from prepkit.grid import Hex, line, within
from prepkit.packs.rows import WATER
from prepkit.travel.costs import Tariff, figure
from prepkit.world.region import Region

REACH_FROM_TIER = 3
LONGEST_BRIDGEHEAD = 6


@dataclass(frozen=True)
class Tile:
    """One hex as drawn. With only `at` and `label`, it is blank."""

    at: Hex
    label: str
    terrain: str = ""
    art: str = ""
    tier: int = 0
    cost: str = ""
    river: tuple[int, ...] | None = None
    road: tuple[int, ...] | None = None
    flow: int | None = None
    volume: int = 0
    crossing: str | None = None
    trait: str = ""
    site: str = ""
    name: str = ""
    held: bool = False
    lord: str = ""

    @property
    def kind(self) -> Literal["settlement", "dungeon", "haven"] | None:
        if self.site in ("town", "village"):
            return "settlement"
        return (
            None if self.site in ("", "rumour") else "haven" if self.site == "haven" else "dungeon"
        )


@dataclass(frozen=True)
class Named:
    kind: str
    name: str
    hexes: tuple[Hex, ...]


@dataclass(frozen=True)
class Swatch:
    """A terrain in the legend."""

    art: str
    name: str
    cost: str


@dataclass(frozen=True)
class Chart:
    title: str
    tiles: dict[Hex, Tile]
    art: int = 0
    climate: str = ""
    home: Hex | None = None
    named: tuple[Named, ...] = ()
    beyond: dict[str, str] = field(default_factory=dict)
    swatches: tuple[Swatch, ...] = ()
    marks: dict[str, str] = field(default_factory=dict)
    lords: dict[str, str] = field(default_factory=dict)
    scale: str = ""
    costs: str = ""
    tiers: tuple[str, ...] = ()

    def blank(self) -> "Chart":
        return Chart("", {at: Tile(at, tile.label) for at, tile in self.tiles.items()})


def cost_of(tariff: Tariff, terrain: str, by_road: bool = False) -> str:
    cost = tariff.price(terrain, by_road).cost
    return "boat" if cost is None else figure(cost)


def swatches(tariff: Tariff, terrains: Iterable[str]) -> tuple[Swatch, ...]:
    used, rules = set(terrains), tariff.pack
    return tuple(
        Swatch(rules.like(t.id), t.name, cost_of(tariff, t.id))
        for t in rules.terrains.values()
        if t.id in used
    )


def scale_of(tariff: Tariff) -> tuple[str, str]:
    """The scale, and what the costs on a map mean."""
    system = tariff.system
    scale = f"{system.miles} miles" if system.miles else "1 hex"
    return (
        scale,
        f"{system.name}: {system.unit} to {system.verb}",
    )


def reaches(region: Region) -> dict[Hex, str]:
    """Each overlord's lands: their domains, the ring round their haven, and the hexes between."""
    lands: dict[Hex, str] = {}
    for lord in region.overlords:
        if haven := region.haven(lord.id):
            near = [
                cell.at
                for cell in region.domains(lord.id)
                if cell.at.distance(haven) <= LONGEST_BRIDGEHEAD
            ]
            for at in [
                *within(haven, 1),
                *(step for domain in near for step in line(haven, domain)),
            ]:
                cell = region.cells.get(at)
                if (
                    cell
                    and not cell.site
                    and cell.tier >= REACH_FROM_TIER
                    and cell.terrain != WATER
                ):
                    lands.setdefault(at, lord.id)
    return lands | {cell.at: cell.overlord for cell in region.hexes if cell.overlord}
