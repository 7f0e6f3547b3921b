"""The region as plain data, for `export json`. docs/exchange.md gives each key."""

from collections.abc import Iterable
from typing import Any, Literal

import msgspec

from prepkit.editions.entries import Keyer
from prepkit.editions.players import Handout
from prepkit.editions.text import Line, plain
from prepkit.editions.voice import Voice
from prepkit.grid import Hex, neighbours
from prepkit.packs.pack import Pack
from prepkit.packs.rules import System
from prepkit.world.region import Region


class Words(msgspec.Struct):
    shown: Literal["arrival", "search", "secret"]
    words: str
    kind: str


class PublicSite(msgspec.Struct):
    kind: Literal["settlement", "dungeon", "haven"]
    overlord: str | None
    trait: str | None


class PublicHex(msgspec.Struct):
    id: str
    name: str | None
    terrain: str | None
    tier: int | None
    trait: str | None
    neighbours: list[str | None]
    river: list[int] | None
    road: list[int] | None
    crossing: str | None
    site: PublicSite | None
    text: list[Words]
    refs: list[str]


class PublicOverlord(msgspec.Struct):
    id: str
    name: str
    trait: str | None
    level: int
    haven: str | None


class PublicRegion(msgspec.Struct, omit_defaults=True):
    """The players' copy has no seed, and null for all that they do not know."""

    name: str
    climate: str
    home: str
    overlords: list[PublicOverlord]
    hexes: list[PublicHex]
    seed: str | None = None


def _prose(lines: Iterable[Line]) -> list[Words]:
    texts = (
        (line, " ".join(filter(None, map(plain, (line.lead, line.text, line.aside)))))
        for line in lines
    )
    return [Words(line.shown, words, line.kind) for line, words in texts]  # type: ignore[arg-type]


def _faces(faces: tuple[int, ...] | None) -> list[int] | None:
    return None if faces is None else list(faces)


def public_view(region: Region, rules: Pack, system: System) -> dict[str, Any]:
    voice = Voice(region, rules, system)
    keyer, cells = Keyer(voice), region.cells

    def trait(name: str | None) -> str | None:
        return name and voice.trait_name(name)

    def label(at: Hex | None) -> str | None:
        return cells[at].label if at in cells and at else None

    hexes = []
    for cell in region.hexes:
        passages = [p for p in region.entries[cell.at].passages if p.kind not in ("wares", "brief")]
        places = {
            voice.whereabouts(*reference) for p in passages for reference in p.references()
        } | {p.lead for p in passages}
        hexes.append(
            PublicHex(
                cell.label,
                region.entries[cell.at].name,
                cell.terrain,
                cell.tier,
                trait(cell.trait),
                list(map(label, neighbours(cell.at))),
                _faces(cell.river),
                _faces(cell.road),
                cell.crossing,
                PublicSite(cell.site.kind, cell.overlord, trait(cell.site.trait))
                if cell.site
                else None,
                _prose(keyer.entry(cell.at).prose()),
                sorted(cells[at].label for at in places if at and at != cell.at),
            )
        )
    lords = [
        PublicOverlord(
            o.id,
            region.people[o.id].name,
            trait(o.trait),
            len(region.domains(o.id)),
            label(region.haven(o.id)),
        )
        for o in region.overlords
    ]
    view = PublicRegion(
        region.name, region.sheets[0].climate, cells[region.home].label, lords, hexes, region.seed
    )
    return dict(msgspec.to_builtins(view))


def players_view(handouts: list[Handout]) -> dict[str, Any]:
    first = handouts[0]
    tiles = {at: tile for handout in handouts for at, tile in handout.chart.tiles.items()}
    places = {place.at: place for handout in handouts for place in handout.gazetteer}
    hexes = [
        PublicHex(
            tile.label,
            places[at].name or None if at in places else None,
            tile.terrain or None,
            None,
            None,
            [tiles[n].label if n in tiles else None for n in neighbours(at)],
            _faces(tile.river),
            _faces(tile.road),
            tile.crossing,
            PublicSite(tile.kind, None, None) if tile.kind else None,
            _prose(
                [Line("arrival", places[at].text, shown="arrival")]
                if at in places and places[at].text
                else []
            ),
            [],
        )
        for at, tile in tiles.items()
    ]
    home = tiles[first.chart.home].label if first.chart.home else ""
    return dict(
        msgspec.to_builtins(PublicRegion(first.name, first.climate.lower(), home, [], hexes))
    )
