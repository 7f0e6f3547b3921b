"""The printed procedure, roll for roll. The R numbers are the rulings in docs/rules.md."""

from prepkit.dice import Dice
from prepkit.generate import rolls
from prepkit.generate.draft import Draft
from prepkit.grid import Hex, neighbours, turned
from prepkit.world.land import WAYS, Way

DOMAIN_REACH = 6
OVERLORD_SLOTS = 4
HAVEN_TIER = 4
_NEAREST_FIRST = (1, -1, 2, -2, 3)


def roll_literal(draft: Draft) -> Hex:
    """Fill the sheet and return its starting hex. A further sheet grows from the old border."""
    columns, rows = sorted({at.q for at in draft.area}), sorted({at.row for at in draft.area})
    start = Hex.at(columns[len(columns) // 2], rows[len(rows) // 2])
    if not draft.cells:
        draft.add(
            start, draft.climate.terrains[0], "The starting hex: tier 1, first column, no rolls"
        )
    frontier = [at for at in draft.area if at not in draft.cells and draft.around(at)]
    waiting = set(frontier)
    order = draft.dice.sub("order")
    sources: dict[Hex, int] = {}
    domains = [cell.at for cell in draft.cells.values() if cell.overlord]
    while frontier:
        at = frontier.pop(order.roll(len(frontier)) - 1)
        _roll_ground(draft, at, sources)
        for way in WAYS:
            if not draft.is_water(at) and (entries := draft.entries(at, way)):
                _roll_way(draft, at, way, entries)
        _roll_feature(draft, at, domains)
        fresh = [
            n
            for n in neighbours(at)
            if n in draft.area and n not in draft.cells and n not in waiting
        ]
        waiting.update(fresh)
        frontier += fresh
    return min(draft.land() or [start], key=start.distance)


def _roll_ground(draft: Draft, at: Hex, sources: dict[Hex, int]) -> None:
    dice, known = draft.dice_for(at, "ground"), draft.around(at)
    tier = rolls.roll_tier(draft, dice, max(cell.tier for cell in known))
    die = dice.roll(rolls.TERRAIN_DIE)
    terrain = rolls.read_terrain(draft, dice.choice(known).terrain, die)
    draft.add(at, terrain.result, tier.note, terrain.note)
    draft.set(at, tier=tier.tier)
    rolls.settle_trait(draft, at, die, sources)


def thrown_faces(dice: Dice, way: Way) -> list[int]:
    count = dice.roll(3) + 1 if way == "river" else dice.roll(4)
    return [dice.roll(6) for _ in range(count)]


def with_entries(thrown: list[int], entries: list[int]) -> set[int]:
    """R20: each missing entry replaces the nearest spare face, and ties go clockwise."""
    faces = set(thrown)
    for entry in entries:
        if entry not in faces:
            spare = (turned(entry, turn) for turn in _NEAREST_FIRST)
            faces.discard(next((f for f in spare if f in faces and f not in entries), 0))
            faces.add(entry)
    return faces


def _roll_way(draft: Draft, at: Hex, way: Way, entries: list[int]) -> None:
    thrown = thrown_faces(draft.dice_for(at, way), way)
    draft.carry(at, way, entries)
    for face in sorted(with_entries(thrown, entries)):
        other = draft.cells.get(at.across(face))
        if other is None or draft.is_water(other.at):
            draft.carry(at, way, [face])
        elif other.faces(way) is not None and other.at in draft.area:
            draft.join(at, way, face)
    kept = list(draft.cells[at].faces(way) or ())
    draft.set(
        at, f"{way.title()}: d4 {len(thrown)}, d6s {thrown}, entering by {entries}, keeps {kept}"
    )


def _roll_feature(draft: Draft, at: Hex, domains: list[Hex]) -> None:
    dice = draft.dice_for(at, "feature")
    found, note = rolls.check_feature(dice, draft.cells[at].tier)
    draft.set(at, note)
    if not found:
        return
    feature = rolls.roll_feature(draft, dice, at, ways=True)
    draft.set(at, feature.note)
    if feature.result == "way":
        chart = draft.pack.charts["way"]
        die = dice.roll(chart.die)
        draft.set(at, f"River or road: d{chart.die} {die} gives {chart.result(die)}")
        _roll_way(draft, at, "river" if chart.result(die) == "river" else "road", [])
    elif feature.result == "domain":
        _roll_domain(draft, at, dice, domains)
        domains.append(at)
    else:
        rolls.place_site(
            draft, at, "settlement" if feature.result == "settlement" else "dungeon", None
        )


def _roll_domain(draft: Draft, at: Hex, dice: Dice, domains: list[Hex]) -> None:
    nearest = min(domains, key=at.distance, default=None)
    if nearest is not None and at.distance(nearest) <= DOMAIN_REACH:
        lord = next(o for o in draft.overlords if o.id == draft.cells[nearest].overlord)
        why = f"the domain at {draft.cells[nearest].label} is within {DOMAIN_REACH} hexes"
    else:
        die = dice.roll(OVERLORD_SLOTS)
        lord, why = rolls.enthrone(draft, die), f"d{OVERLORD_SLOTS} {die}"
    held = [draft.cells[d] for d in domains if draft.cells[d].overlord == lord.id]
    level = len(held) + 1
    total, kind = rolls.roll_domain(draft, dice)
    if (
        draft.cells[at].tier >= HAVEN_TIER
        and total < level
        and all(c.kind != "haven" for c in held)
    ):
        kind = "haven"
    notes = f"Overlord: {lord.id}, as {why}", f"Domain: 2d6 {total} at level {level} gives {kind}"
    rolls.place_site(draft, at, kind, lord, *notes)
