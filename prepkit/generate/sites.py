"""Shaped sites: sweep the land with the printed check and table until enough of it holds one."""

from collections.abc import Iterable, Sequence
from math import ceil

from prepkit.generate import rolls
from prepkit.generate.draft import Draft
from prepkit.grid import Hex, within
from prepkit.world.land import Overlord

SITE_SHARE = 0.18
SETTLEMENT_SHARE = 0.3
DOMAIN_SHARE = 0.3
SWEEPS = 60
# The least distance between sites of any kind, and between settlements; eased as sweeps fail.
_SPACINGS = ((2, 3), (2, 2), (1, 2))


def roll_sites(draft: Draft, home: Hex, havens: Sequence[Hex], reachable: Sequence[Hex]) -> None:
    if not draft.cells[home].site:
        rolls.place_site(draft, home, "settlement", None, "Site: home is always a free town")
    for at in havens:
        lord = rolls.enthrone(draft, len(draft.overlords) + 1)
        rolls.place_site(draft, at, "haven", lord, f"Site: {lord.id}'s haven is seated first")
    sweeper = _Sweeper(draft)
    sweeper.sweep("dungeon", [at for at in reachable if at.distance(home) <= 2], 1)
    for haven in havens:
        lord = sweeper.seats[haven]
        theirs = [at for at in reachable if at.distance(haven) <= 3 and sweeper.lord_of(at) == lord]
        sweeper.sweep("domain", theirs, 1)
    total = ceil(SITE_SHARE * len(draft.area))
    settlements = max(round(total * SETTLEMENT_SHARE), 3 if len(draft.area) >= 64 else 2)
    reach = max(3, len(draft.area) ** 0.5 / 3.5)
    marches = [at for at in reachable if any(at.distance(seat) <= reach for seat in sweeper.seats)]
    for wanted, hexes, quota in (
        ("settlement", reachable, settlements),
        ("domain", marches, round(total * DOMAIN_SHARE) + 1),
        ("dungeon", reachable, total),
    ):
        sites = [draft.cells[at] for at in draft.area if draft.cells[at].site]
        have = sum(("domain" if cell.overlord else cell.kind) == wanted for cell in sites)
        sweeper.sweep(wanted, hexes, min(quota - have, total - len(sites)))


class _Sweeper:
    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        lords = {lord.id: lord for lord in draft.overlords}
        self.seats = {
            c.at: lords[c.overlord]
            for c in draft.cells.values()
            if c.kind == "haven" and c.overlord
        }
        self.sweeps = 0

    def lord_of(self, at: Hex) -> Overlord:
        return self.seats[min(self.seats, key=at.distance)]

    def sweep(self, wanted: str, hexes: Iterable[Hex], count: int) -> None:
        draft, left = self.draft, list(hexes)
        for sweep in range(SWEEPS):
            self.sweeps += 1
            dice = draft.dice.sub("sites", self.sweeps)
            apart, towns_apart = _SPACINGS[sweep * len(_SPACINGS) // SWEEPS]
            for at in dice.shuffled(left):
                if count <= 0:
                    return
                found, check = rolls.check_feature(dice, draft.cells[at].tier)
                if (
                    not found
                    or draft.cells[at].site
                    or (len(draft.off_map(at)) > 1 and dice.chance(0.75))
                ):
                    continue
                feature = rolls.roll_feature(draft, dice, at, ways=False)
                if feature.result != wanted or self._crowded(at, apart):
                    continue
                notes = [check, feature.note]
                lord = self.lord_of(at) if wanted == "domain" else None
                settled = wanted == "settlement"
                if lord:
                    total, kind = rolls.roll_domain(draft, dice)
                    notes.append(f"Domain: 2d6 {total} gives {kind}, held from the nearest haven")
                    settled = kind == "settlement"
                if not (settled and self._crowded(at, towns_apart, "settlement")):
                    rolls.place_site(
                        draft, at, "settlement" if settled else "dungeon", lord, *notes
                    )
                    count -= 1

    def _crowded(self, at: Hex, apart: int, kind: str = "") -> bool:
        near = (self.draft.cells.get(n) for n in within(at, apart - 1))
        return any(cell and cell.site and kind in ("", cell.kind) for cell in near)
