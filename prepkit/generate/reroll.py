"""Roll one hex's facts again, against its saved neighbours."""

from msgspec import structs

from prepkit.dice import Dice
from prepkit.generate import rolls
from prepkit.generate.draft import Draft
from prepkit.generate.hostility import HAVEN_TIER
from prepkit.grid import Hex, flood
from prepkit.packs.pack import Pack
from prepkit.packs.rows import WATER
from prepkit.world.region import Region


def reroll_land(region: Region, pack: Pack, at: Hex, only: str) -> Region:
    """Rivers and roads stay, since neighbours share them. So do home and the havens."""
    cell = structs.replace(region.cells[at], rerolls=region.cells[at].rerolls + 1)
    sheet = region.sheets[cell.sheet]
    dice = Dice(region.seed, at.key, "reroll", cell.rerolls)
    draft = Draft(
        pack,
        dice,
        pack.climates[sheet.climate],
        {at: cell.label},
        cell.sheet,
        region.cells | {at: cell},
        list(region.overlords),
    )
    draft.set(at, f"Rerolled ({only or 'all'}):")
    if only in ("", "terrain"):
        _terrain(draft, at, must_change=bool(only))
    if not only and at != sheet.home:
        _tier(draft, at, at.distance(sheet.home) if region.method == "shaped" else 5)
    if only in ("", "site") and at != sheet.home and cell.kind != "haven":
        _site(draft, at, certain=bool(only))
    return structs.replace(region, hexes=tuple(draft.cells[c.at] for c in region.hexes))


def _terrain(draft: Draft, at: Hex, *, must_change: bool) -> None:
    cell, dice = draft.cells[at], draft.dice_for(at, "terrain")
    shores = [other.at for other in draft.around(at) if other.terrain != WATER]
    land = {h for h in draft.cells if not draft.is_water(h)} - {at}
    can_flood = not (cell.site or cell.river or cell.road) and set(shores) <= set(
        flood(shores[:1], land)
    )
    if cell.terrain == WATER and draft.entries(at, "river"):
        return
    for _ in range(rolls.MOST_REROLLS):
        rolled = rolls.read_terrain(
            draft, dice.choice(draft.around(at) or [cell]).terrain, dice.roll(rolls.TERRAIN_DIE)
        )
        if (can_flood or rolled.result != WATER) and not (
            must_change and rolled.result == cell.terrain
        ):
            draft.set(at, rolled.note, terrain=rolled.result)
            return


def _tier(draft: Draft, at: Hex, ceiling: int) -> None:
    dice, highest = (
        draft.dice_for(at, "hostility"),
        max((cell.tier for cell in draft.around(at)), default=1),
    )
    floor = HAVEN_TIER if draft.cells[at].kind == "haven" else 1
    for _ in range(rolls.MOST_REROLLS):
        rolled = rolls.roll_tier(draft, dice, highest)
        if floor <= rolled.tier <= ceiling:
            draft.set(at, rolled.note, tier=rolled.tier)
            return


def _site(draft: Draft, at: Hex, *, certain: bool) -> None:
    """Asking for the site alone skips the check for whether there is one."""
    dice = draft.dice_for(at, "site")
    found, note = (
        (True, "Feature check: taken as passed")
        if certain
        else rolls.check_feature(dice, draft.cells[at].tier)
    )
    draft.set(at, note, site=None)
    if not found or draft.is_water(at):
        return
    feature = rolls.roll_feature(draft, dice, at, ways=False)
    domains = [cell for cell in draft.cells.values() if cell.overlord]
    if feature.result == "domain" and domains:
        owner = min(domains, key=lambda cell: at.distance(cell.at)).overlord
        total, kind = rolls.roll_domain(draft, dice)
        lord = next(lord for lord in draft.overlords if lord.id == owner)
        rolls.place_site(draft, at, kind, lord, feature.note, f"Domain: 2d6 {total} gives {kind}")
    else:
        rolls.place_site(
            draft,
            at,
            "settlement" if feature.result == "settlement" else "dungeon",
            None,
            feature.note,
        )
