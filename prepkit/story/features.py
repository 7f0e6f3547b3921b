"""Rivers, roads and stretches of terrain, each under one name along its whole extent."""

from collections.abc import Iterator

from msgspec import structs

from prepkit.grid import Hex, neighbours, patches, spread
from prepkit.packs.rows import WATER
from prepkit.story.telling import Telling
from prepkit.world.land import WAYS, Way, linked
from prepkit.world.lore import Feature

SMALLEST_AREA = 3
SHORTEST_NAMED_BRANCH = 2


def name_features(telling: Telling) -> None:
    """Keep the names already given, drop hexes that have lost their claim, and name the rest."""
    cells = telling.cells
    kept = []
    for feature in telling.features:
        if feature.kind == "area":
            terrain = feature.id.partition("/")[0]
            hexes = tuple(at for at in feature.hexes if cells[at].terrain == terrain)
        else:
            hexes = tuple(at for at in feature.hexes if cells[at].faces(feature.kind))
        kept += [structs.replace(feature, hexes=hexes)] * bool(hexes)
    telling.features = kept
    for way in WAYS:
        _name_ways(telling, way)
    _name_areas(telling)


def _owners(telling: Telling, kind: str) -> dict[Hex, int]:
    return {at: n for n, f in enumerate(telling.features) if f.kind == kind for at in f.hexes}


def _grow(telling: Telling, index: int, hexes: list[Hex]) -> None:
    feature = telling.features[index]
    telling.features[index] = structs.replace(feature, hexes=(*feature.hexes, *hexes))


def _name_ways(telling: Telling, way: Way) -> None:
    cells, owners = telling.cells, _owners(telling, way)
    for chain in _chains(telling, way, set(owners)):
        joins = [
            n for n in linked(cells, chain[0], way) + linked(cells, chain[-1], way) if n in owners
        ]
        carried_on = [n for n in joins if cells[n].sheet != cells[chain[0]].sheet]
        if carried_on or (joins and len(chain) < SHORTEST_NAMED_BRANCH):
            index = owners[(carried_on or joins)[0]]
            _grow(telling, index, chain)
        else:
            namer, dice = telling.namer(chain[0]), telling.dice(chain[0], way)
            names = namer.lists.rivers if way == "river" else namer.lists.roads
            name = namer.listed(dice, names, telling.pack.say(f"spare-{way}"))
            index = len(telling.features)
            key = f"{way}/{chain[0].key}/{index}"
            telling.features.append(Feature(id=key, kind=way, name=name, hexes=tuple(chain)))
        owners.update(dict.fromkeys(chain, index))


def _chains(telling: Telling, way: Way, named: set[Hex]) -> Iterator[list[Hex]]:
    """Split each network into its longest run from the mouth or from home, and then its branches."""
    cells = telling.cells
    left = {at for at, cell in cells.items() if cell.faces(way)} - named

    def onward(at: Hex) -> list[Hex]:
        return [n for n in linked(cells, at, way) if n in left]

    def is_root(at: Hex) -> bool:
        flow = cells[at].flow
        return (
            at == telling.home_of(at)
            if way == "road"
            else flow is not None and at.across(flow) not in left
        )

    while left:
        network = list(spread([min(left)], onward))
        steps = spread([next(filter(is_root, network), network[-1])], onward)
        for tip in reversed(steps):
            chain = []
            while tip in left:
                left.remove(tip)
                chain.append(tip)
                tip = next(
                    (n for n in linked(cells, tip, way) if steps.get(n) == steps[tip] - 1), tip
                )
            if chain:
                yield chain[::-1]


def _name_areas(telling: Telling) -> None:
    cells, owners = telling.cells, _owners(telling, "area")
    for terrain in telling.pack.terrains.values():
        for patch in patches(
            at for at, c in cells.items() if c.terrain == terrain.id and at not in owners
        ):
            beside = (n for at in patch for n in neighbours(at) if n in owners)
            if kin := next((n for n in beside if cells[n].terrain == terrain.id), None):
                _grow(telling, owners[kin], patch)
            elif len(patch) >= SMALLEST_AREA or terrain.id == WATER:
                patterns = terrain.areas or (f"* {terrain.name}",)
                name = telling.namer(patch[0]).patterned(telling.dice(patch[0], "area"), patterns)
                key = f"{terrain.id}/{patch[0].key}/{len(telling.features)}"
                telling.features.append(Feature(id=key, kind="area", name=name, hexes=tuple(patch)))
