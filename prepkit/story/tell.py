"""Write whatever part of a region's story is missing: facts first, words last."""

from collections import Counter

from msgspec import structs

from prepkit.grid import SIDES, Hex, edge_of
from prepkit.packs.pack import Pack
from prepkit.story import powers
from prepkit.story.dungeons import tell_dungeon, tell_haven
from prepkit.story.encounters import stock_encounters
from prepkit.story.features import name_features
from prepkit.story.leads import Weaver
from prepkit.story.scene import Scene
from prepkit.story.settlements import tell_settlement
from prepkit.story.situations import cast_situations
from prepkit.story.telling import Telling
from prepkit.story.wilds import tell_wild
from prepkit.world.lore import Overview
from prepkit.world.region import Region

_TELLERS = {
    "settlement": tell_settlement,
    "haven": tell_haven,
    "dungeon": tell_dungeon,
    "wild": tell_wild,
}


def tell(region: Region, pack: Pack) -> Region:
    """The same steps key a new region, a further sheet, or the few hexes that an edit has emptied."""
    return structs.replace(region, lore=finish(Telling(region, pack)).lore())


def finish(telling: Telling) -> Telling:
    region = telling.region
    fresh = {
        at: None
        for at in telling.cells
        if at not in telling.entries or not telling.entries[at].kind
    }
    new_sheets = region.sheets[len(telling.overviews) :]
    name_features(telling)
    for lord in region.overlords:
        if lord.id not in telling.powers:
            powers.crown(telling, lord)
    for sheet in new_sheets:
        cast_situations(telling, sheet.home, fresh)
    for kind, teller in _TELLERS.items():
        hexes = [at for at in fresh if telling.cells[at].kind == kind]
        for at in sorted(hexes, key=lambda at: at.distance(telling.home_of(at))):
            teller(
                Scene(telling, at), telling.entries[at].passages if at in telling.entries else ()
            )
    for lord in region.overlords:
        powers.describe(telling, lord.id)
        powers.leave_signs(telling, lord.id, fresh)
    for sheet in new_sheets:
        namer = telling.namer(sheet.home)
        name = namer.patterned(telling.dice(sheet.home, "region"), namer.lists.regions)
        telling.overviews.append(Overview(name=name, beyond=_beyond(telling, sheet.home)))
    weaver = Weaver(telling)
    sheets = list(zip(region.sheets, telling.overviews, strict=True))
    leads = [weaver.opening_leads(sheet.home, overview.rumours) for sheet, overview in sheets]
    weaver.weave(fresh)
    for index, (sheet, overview) in enumerate(sheets):
        rumours = (*leads[index], *weaver.rumour_table(sheet.home, overview.rumours))
        telling.overviews[index] = structs.replace(overview, rumours=rumours)
        stock_encounters(telling, index)
    return telling


def _beyond(telling: Telling, home: Hex) -> dict[str, str]:
    """What lies past each edge: more of the terrain that is commonest along it."""
    hexes = [at for at, cell in telling.cells.items() if cell.sheet == telling.cells[home].sheet]
    notes = {}
    for side in SIDES:
        edge = edge_of(hexes, side)
        terrain = Counter(telling.cells[at].terrain for at in edge).most_common(1)[0][0]
        at = next(at for at in edge if telling.cells[at].terrain == terrain)
        row = Scene(telling, at).draw(
            "beyond", telling.tables.beyond, lambda row: "{" not in row.text
        )
        notes[side] = row.text if row else telling.pack.terrains[terrain].name
    return notes
