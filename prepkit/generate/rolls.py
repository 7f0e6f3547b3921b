"""The printed rolls, shared by both methods. Each returns its result and a line for `show --dice`."""

from typing import NamedTuple

from prepkit.dice import Dice
from prepkit.generate.draft import Draft
from prepkit.grid import Hex
from prepkit.packs.rows import WATER
from prepkit.world.land import Overlord, Site, SiteKind

CHECK_DIE = 10
TERRAIN_DIE = 20
MOST_REROLLS = 200


class TierRoll(NamedTuple):
    tier: int
    note: str


class Rolled(NamedTuple):
    result: str
    note: str


def roll_tier(draft: Draft, dice: Dice, highest: int) -> TierRoll:
    chart = draft.pack.charts["hostility"]
    die = dice.roll(chart.die)
    tier = min(5, chart.index(die + highest) + 1)
    return TierRoll(
        tier, f"Hostility: d{chart.die} {die} + highest neighbour {highest} gives tier {tier}"
    )


def read_terrain(draft: Draft, column: str, die: int, how: str = "d20") -> Rolled:
    if column not in draft.climate.terrains:
        # R6: another climate's terrain uses the column in the same position.
        charts = (c.terrains for c in draft.pack.climates.values() if column in c.terrains)
        position = next((terrains.index(column) for terrains in charts), 0)
        column = draft.climate.terrains[position % len(draft.climate.terrains)]
    terrain = draft.climate.terrain(column, die)
    return Rolled(terrain, f"Terrain: {how} {die} on the {column} column gives {terrain}")


def roll_trait(draft: Draft, dice: Dice) -> str | None:
    traits = draft.pack.tables.trait
    return dice.draw(traits).id if traits else None


def settle_trait(draft: Draft, at: Hex, die: int, sources: dict[Hex, int]) -> None:
    """R8: a natural 1 rolls a trait, which later neighbours of the same terrain inherit."""
    if die == 1:
        sources[at] = len(sources)
        trait = roll_trait(draft, draft.dice_for(at, "trait"))
        draft.set(at, f"Trait: a natural 1 gives {trait}", trait=trait)
        return
    kin = [c for c in draft.around(at) if c.at in sources and c.terrain == draft.cells[at].terrain]
    if kin:
        source = min(kin, key=lambda cell: sources[cell.at])
        draft.set(at, f"Trait: {source.trait}, inherited from {source.label}", trait=source.trait)


def check_feature(dice: Dice, tier: int) -> tuple[bool, str]:
    first, second = dice.roll(CHECK_DIE), dice.roll(CHECK_DIE)
    found = first < tier or first == second
    return (
        found,
        f"Feature check: d10s {first} and {second} at tier {tier}: {'a' if found else 'no'} feature",
    )


def roll_feature(draft: Draft, dice: Dice, at: Hex, *, ways: bool) -> Rolled:
    """R18: the rivers and roads row is rerolled where none can start."""
    cell, chart = draft.cells[at], draft.pack.charts["feature"]
    domains = sum(bool(other.overlord) for other in draft.around(at))
    ways = ways and cell.terrain != WATER and cell.river is None and cell.road is None
    for _ in range(MOST_REROLLS):
        die = dice.roll(chart.die)
        result = chart.result(die + cell.tier + domains)
        if ways or result != "way":
            break
    sum_ = f"d{chart.die} {die} + tier {cell.tier} + {domains} adjacent domains"
    return Rolled(
        result, f"Feature: {sum_} gives {'a river or road' if result == 'way' else result}"
    )


def roll_domain(draft: Draft, dice: Dice) -> tuple[int, SiteKind]:
    chart = draft.pack.charts["domain"]
    total = dice.roll(chart.die) + dice.roll(chart.die)
    return total, "settlement" if chart.result(total) == "settlement" else "dungeon"


def enthrone(draft: Draft, number: int) -> Overlord:
    """The overlord in a slot, rolling a trait that no other has if the slot is new."""
    name = f"o{number}"
    if not any(lord.id == name for lord in draft.overlords):
        taken = {lord.trait for lord in draft.overlords}
        free = [t for t in draft.pack.tables.trait if t.id not in taken] or draft.pack.tables.trait
        trait = draft.dice.sub(name, "trait").draw(free).id if free else None
        draft.overlords.append(Overlord(id=name, trait=trait))
    return next(lord for lord in draft.overlords if lord.id == name)


def place_site(draft: Draft, at: Hex, kind: SiteKind, lord: Overlord | None, *rolls: str) -> None:
    """R7 and R8: the overlord's trait, or else the hex's, or else one of the site's own."""
    own = draft.cells[at].trait or roll_trait(draft, draft.dice_for(at, "site trait"))
    site = Site(kind=kind, overlord=lord.id if lord else None, trait=lord.trait if lord else own)
    draft.set(at, *rolls, site=site)
