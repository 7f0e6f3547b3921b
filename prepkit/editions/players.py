"""The players' edition, built from an allow-list: what they do not know is never copied in."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from prepkit.editions import travel
from prepkit.editions.charts import Chart, Named, Tile, scale_of, swatches
from prepkit.editions.gm import CHARTED_PLACES, terrains_of
from prepkit.editions.text import Text, styled
from prepkit.editions.voice import Voice
from prepkit.grid import Hex, neighbours, spread
from prepkit.packs.pack import Pack
from prepkit.packs.rules import System
from prepkit.travel.costs import UNSEEN, Tariff
from prepkit.world.land import Cell, linked
from prepkit.world.region import Region

LEVELS = ("visited", "seen", "rumoured", "unknown")


@dataclass(frozen=True)
class Place:
    """A line of the players' gazetteer."""

    at: Hex
    label: str
    name: str
    level: str
    terrain: str
    text: Text


@dataclass(frozen=True)
class Handout:
    name: str
    climate: str
    chart: Chart
    gazetteer: tuple[Place, ...]
    rules: travel.Rules
    systems: tuple[travel.Rules, ...]
    days: tuple[travel.DaysChart, ...]
    credits: tuple[Text, ...]


def knowledge(region: Region, revealed: Mapping[Hex, str]) -> tuple[dict[Hex, str], set[Hex]]:
    """How well each hex is known, and which hexes' roads are. Everyone knows the roads from home."""
    cells, home = region.cells, region.home
    roads = set(spread([home], lambda at: linked(cells, at, "road")))
    levels = (
        {at: "seen" for at in neighbours(home) if at in cells} | {home: "visited"} | dict(revealed)
    )
    hidden = {at for at, level in levels.items() if level == "unknown"}
    return {at: level for at, level in levels.items() if at not in hidden}, roads - hidden


def _tile(region: Region, rules: Pack, cell: Cell, level: str, on_road: bool) -> Tile:
    entry = region.entries[cell.at]
    sighted = level in ("visited", "seen")
    public = cell.kind == "settlement" and not cell.overlord and (sighted or on_road)
    site = (
        entry.form
        if public or (level == "visited" and cell.site)
        else "rumour" * (level == "rumoured")
    )
    name = entry.name if site else ""
    if not sighted:
        return Tile(cell.at, cell.label, road=cell.road if on_road else None, site=site, name=name)
    return Tile(
        cell.at,
        cell.label,
        cell.terrain,
        rules.like(cell.terrain),
        river=cell.river,
        road=cell.road,
        flow=cell.flow,
        volume=cell.volume,
        crossing=cell.crossing,
        site=site,
        name=name,
    )


def handout(
    region: Region,
    rules: Pack,
    system: System,
    systems: Sequence[System],
    revealed: Mapping[Hex, str],
    sheet: int = 0,
) -> Handout:
    """`system` is the one in play, and comes first among the `systems` whose rules are printed."""
    levels, roads = knowledge(region, revealed)
    tiles = {
        c.at: _tile(region, rules, c, levels.get(c.at, ""), c.at in roads)
        for c in region.hexes
        if c.sheet == sheet
    }
    tariff, voice = Tariff(rules, system), Voice(region, rules, system)
    name, climate = region.lore.overviews[sheet].name, region.sheets[sheet].climate
    ways = (
        Named(
            f.kind,
            f.name,
            tuple(at for at in f.hexes if at in tiles and getattr(tiles[at], f.kind)),
        )
        for f in region.lore.features
        if f.kind != "area"
    )
    known = [tile.terrain for tile in tiles.values() if tile.terrain]
    scale, costs = scale_of(tariff)
    chart = Chart(
        name,
        tiles,
        region.sheets[sheet].art,
        rules.climate_like(climate),
        region.home if sheet == 0 else None,
        tuple(sorted((way for way in ways if way.hexes), key=lambda way: way.name)),
        swatches=swatches(tariff, known),
        scale=scale,
        costs=costs,
    )
    gazetteer = []
    for at, tile in tiles.items():
        visited, entry = levels.get(at) == "visited", region.entries[at]
        if visited or tile.name or tile.terrain:
            arrival = [
                voice.line(p, at).text
                for p in entry.passages
                if p.kind == "arrival" and visited and not p.references()
            ]
            terrain = rules.terrains[tile.terrain].name if tile.terrain else ""
            level = levels.get(at, "known by road")
            gazetteer.append(
                Place(
                    at,
                    tile.label,
                    entry.name if visited else tile.name,
                    level,
                    terrain,
                    sum(arrival, ()),
                )
            )
    places = sorted((at for at, tile in tiles.items() if tile.name), key=region.home.distance)[
        :CHARTED_PLACES
    ]
    terrains = terrains_of(rules, climate, known)
    named = {at: tiles[at].name for at in sorted(places)}
    days = travel.days_charts(rules, system, _known_ground(tiles), named, terrains)
    return Handout(
        name,
        rules.climates[climate].name,
        chart,
        tuple(gazetteer),
        travel.printed_rules(rules, system, terrains),
        tuple(
            travel.printed_rules(rules, s, terrains)
            for s in sorted(systems, key=lambda s: s.id != system.id)
        ),
        days,
        tuple(styled(s.credit) for s in rules.systems.values() if s.credit),
    )


def _known_ground(tiles: Mapping[Hex, Tile]) -> dict[Hex, Cell]:
    """The map as the players know it."""
    return {
        at: Cell(
            at=at,
            label=t.label,
            terrain=t.terrain or UNSEEN,
            river=t.river,
            road=t.road,
            ford=t.crossing == "ford",
        )
        for at, t in tiles.items()
        if t.terrain or t.road or t.name
    }
