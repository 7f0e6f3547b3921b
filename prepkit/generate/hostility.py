"""Shaped hostility: a safe heartland, and marches that worsen toward the havens."""

from collections.abc import Sequence

from prepkit.generate import rolls
from prepkit.generate.draft import Draft
from prepkit.grid import Hex

THROWS = 6
HAVEN_TIER = 4
HAVEN_DISTANCE = 4
HEXES_TO_A_REFUGE = 70


def overlords_for(hexes: int) -> int:
    return 1 + (hexes >= 64) + (hexes >= 200) + (hexes >= 400)


def seat_havens(draft: Draft, home: Hex, reachable: Sequence[Hex]) -> list[Hex]:
    """Far from home and from each other, and by choice not on the very edge."""
    dice = draft.dice.sub("havens")
    far = [
        at for at in reachable if at.distance(home) >= HAVEN_DISTANCE and not draft.cells[at].site
    ]
    appeal = {at: dice.between(0, 2.2) - 0.35 * len(draft.off_map(at)) for at in far}
    ample = 3 + len(draft.area) ** 0.5 / 3
    havens: list[Hex] = []
    while far and len(havens) < overlords_for(len(draft.area)):

        def room(at: Hex) -> float:
            apart = min((at.distance(haven) for haven in havens), default=99)
            return min(at.distance(home), ample) + min(apart, 1.5 * ample) + appeal[at]

        havens.append(max(far, key=room))
        far = [at for at in far if at.distance(havens[-1]) > 2]
    return havens


def roll_hostility(draft: Draft, home: Hex, havens: Sequence[Hex]) -> None:
    """Throw the printed roll several times, and keep the tier nearest each hex's target."""
    dice = draft.dice.sub("refuges")
    hexes = list(draft.area)
    refuges = [home, *(dice.choice(hexes) for _ in range(len(hexes) // HEXES_TO_A_REFUGE - 1))]
    falloff = min(0.95, 7 / len(hexes) ** 0.5)
    rolled = {at for at in draft.cells if at not in draft.area} | {home}
    draft.set(home, "Hostility: home is always tier 1", tier=1)
    for at in sorted(hexes, key=home.distance)[1:]:
        known = [cell for cell in draft.around(at) if cell.at in rolled]
        wild = min(3.2, 0.45 + 0.52 * min(map(at.distance, refuges)))
        dread = 5.2 - falloff * min(map(at.distance, havens), default=99)
        border = [cell.tier for cell in known if cell.at not in draft.area]
        dice = draft.dice_for(at, "hostility")
        target = max(border) if border else max(wild, dread) + dice.between(-0.35, 0.35)
        highest = max((cell.tier for cell in known), default=1)
        floor, ceiling = HAVEN_TIER if at in havens else 1, at.distance(home)
        throws: list[rolls.TierRoll] = []
        for _ in range(rolls.MOST_REROLLS):
            throw = rolls.roll_tier(draft, dice, highest)
            throws += [throw] * (floor <= throw.tier <= ceiling)
            if len(throws) == THROWS:
                break
        fixed = rolls.TierRoll(floor, f"Hostility: no throw fits this place, so tier {floor}")
        kept = min(throws, key=lambda throw: abs(throw.tier - target), default=fixed)
        draft.set(at, kept.note + f" (best fit of {THROWS})" * bool(throws), tier=kept.tier)
        rolled.add(at)
