"""A Text Mapper map as the land of a new region."""

import re
from collections import Counter
from pathlib import Path

from msgspec import structs

from prepkit.errors import PrepkitError
from prepkit.exchange.mapreader import DrawnMap, read_map
from prepkit.generate.drawn import lay_path, roll_around
from prepkit.generate.regions import LONGEST_SIDE, MOST_HEXES, SHORTEST_SIDE, blank_draft, finished
from prepkit.grid import Hex, rectangle
from prepkit.packs.pack import Pack
from prepkit.packs.rows import WATER
from prepkit.reading import read_text
from prepkit.world.land import Site, SiteKind, Way
from prepkit.world.lore import Feature, Lore
from prepkit.world.region import Region, label_for

_KINDS: dict[str, SiteKind] = {"town": "settlement", "village": "settlement", "haven": "haven"}


def _area(path: Path, drawn: DrawnMap) -> dict[Hex, str]:
    """The rectangle round the drawn hexes, so that holes and ragged edges are filled."""
    columns, rows = [at.q for at in drawn.spots], [at.row for at in drawn.spots]
    wide, high = (max(SHORTEST_SIDE, max(lane) - min(lane) + 1) for lane in (columns, rows))
    if max(wide, high) > LONGEST_SIDE or wide * high > MOST_HEXES:
        raise PrepkitError(
            f"{path}: the map spans {wide}x{high}, over the limit of {LONGEST_SIDE} a side and {MOST_HEXES:,} hexes."
        )
    return {
        at: label_for(*drawn.number(at)) for at in rectangle(wide, high, min(columns), min(rows))
    }


def imported(seed: str, pack: Pack, path: Path, climate: str | None, notes: list[str]) -> Region:
    drawn = read_map(
        path, read_text(path), [terrain.id for terrain in pack.tables.terrain if terrain.like]
    )
    counts = Counter(spot.terrain for spot in drawn.spots.values())
    likeliest = max(
        pack.climates.values(), key=lambda c: sum(counts[terrain] for terrain in c.terrains)
    )
    draft = blank_draft(seed, pack, climate or likeliest.id, _area(path, drawn))
    wanted_dry = {at for trail in drawn.trails for at in trail.hexes} | {
        at for at, s in drawn.spots.items() if s.site or s.name
    }
    for at in draft.area:
        spot = drawn.spots.get(at)
        if spot and spot.terrain:
            draft.add(at, spot.terrain, "Terrain: as drawn")
        elif at in wanted_dry:
            near = Counter(
                s.terrain
                for n in map(at.across, range(1, 7))
                if (s := drawn.spots.get(n)) and s.terrain not in ("", WATER)
            )
            draft.add(
                at,
                max(near, key=near.__getitem__, default=draft.climate.terrains[0]),
                "Terrain: the commonest land beside it",
            )
        if spot and at in draft.cells:
            draft.set(
                at,
                given_name=spot.name,
                site=Site(kind=_KINDS.get(spot.site, "dungeon"), form=spot.site)
                if spot.site
                else None,
            )
    if not draft.land():
        raise PrepkitError(f"{path}: the map is all Water, and a region needs some land for home.")
    features: list[Feature] = []
    for trail in drawn.trails:
        way: Way = "river" if trail.way == "river" else "road"
        lay_path(draft, way, trail.hexes)
        named = {at for feature in features if feature.kind == way for at in feature.hexes}
        hexes = tuple(
            dict.fromkeys(at for at in trail.hexes if at in draft.cells and at not in named)
        )
        name = re.sub(r"(?i)^the ", "", trail.name)
        features += [
            Feature(id=f"{way}/drawn/{len(features)}", kind=way, name=name, hexes=hexes)
        ] * bool(name)
    held = [at for at, spot in drawn.spots.items() if spot.held]
    home = roll_around(draft, held, drawn.home, drawn.fords, complete=drawn.complete)
    notes += drawn.notes
    if rolled := sum(at not in drawn.spots for at in draft.area):
        notes.append(
            f"{path}: rolled {rolled} hexes that the map leaves out, to make it a rectangle."
        )
    return structs.replace(
        finished(seed, "shaped", draft, home), lore=Lore(features=tuple(features))
    )
