"""What must be true of any region, however it was rolled or edited."""

from collections.abc import Iterator

from prepkit.grid import FACES, Hex
from prepkit.packs.pack import Pack
from prepkit.world.region import Region


def broken(region: Region, rules: Pack) -> Iterator[str]:
    cells, lore = region.cells, region.lore
    lords = {lord.id for lord in region.overlords}
    if not region.sheets or len(lore.overviews) != len(region.sheets):
        yield "its sheets and their overviews do not match"
    if cells.keys() != region.entries.keys() or len(cells) != len(region.labels):
        yield "its hexes and their entries do not match"
    if not lords == {power.id for power in lore.powers} <= region.people.keys():
        yield "an overlord has no story"
    for sheet in region.sheets:
        if sheet.climate not in rules.climates or sheet.home not in cells:
            yield "a sheet has no known climate or home"
    for cell in region.hexes:
        faces = {*(cell.river or ()), *(cell.road or ()), cell.flow or 1}
        if (
            cell.terrain not in rules.terrains
            or cell.overlord not in {*lords, None}
            or not faces <= set(FACES)
            or not 0 <= cell.sheet < len(region.sheets)
        ):
            yield f"hex {cell.label} has a terrain, overlord, face or sheet that does not exist"
    known = {
        "hex": {at.key for at in cells},
        "person": region.people.keys(),
        "creature": {creature.id for creature in lore.creatures},
        "feature": {feature.id for feature in lore.features},
    }
    situations = {"", *(situation.id for situation in lore.situations)}
    passages = [
        p
        for group in (lore.entries, lore.powers, lore.situations)
        for thing in group
        for p in thing.passages
    ]
    passages += [passage for overview in lore.overviews for passage in overview.rumours]
    meetings = [row for table in lore.encounters for row in table.rows]
    for kind, key in [
        *(ref for p in passages for ref in p.references()),
        *(("creature", m.creature) for m in meetings),
    ]:
        if key not in known[kind]:
            yield f"its text names the {kind} {key}, which does not exist"
    places: list[Hex | None] = (
        [p.lead for p in passages] + [m.lair for m in meetings] + [p.at for p in lore.people]
    )
    places += [
        at for group in (lore.features, lore.situations) for thing in group for at in thing.hexes
    ]
    if (
        not set(filter(None, places)) <= cells.keys()
        or not {p.situation for p in passages} <= situations
    ):
        yield "its story points at a hex or situation that does not exist"
