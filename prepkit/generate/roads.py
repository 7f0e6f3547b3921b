"""Shaped roads: join each settlement to the network by the cheapest ground, then leave the map."""

from collections.abc import Callable
from itertools import pairwise

from prepkit.generate.draft import Draft
from prepkit.generate.paths import outward, trace
from prepkit.grid import Hex, spread
from prepkit.travel.costs import Tariff
from prepkit.world.land import linked

HEXES_TO_AN_EXIT = 150
SHORTCUT_REACH = 5
DETOUR_WORTH_CUTTING = 2.2


def roll_roads(draft: Draft, home: Hex) -> None:
    builder = _Builder(draft)
    network = {home}
    towns = sorted(
        (at for at in draft.area if draft.cells[at].kind == "settlement"), key=home.distance
    )
    arriving = [at for at in draft.land() if draft.entries(at, "road")]
    for at in arriving:
        draft.carry(at, "road", draft.entries(at, "road"))
    for at in towns[1:] + arriving:
        network.update(builder.build(at, network.__contains__))
    for town in towns:
        builder.cut_detour(town, towns)
    apart = len(draft.area) ** 0.5 * 0.8
    exits: list[Hex] = []

    def is_exit(at: Hex) -> bool:
        return len(draft.off_map(at)) > 1 and all(at.distance(other) >= apart for other in exits)

    for town in reversed(towns):
        wanted = len(exits) < 2 + len(draft.area) // HEXES_TO_AN_EXIT
        if (
            wanted
            and all(town.distance(e) >= apart / 2 for e in exits)
            and (path := builder.build(town, is_exit))
        ):
            exits.append(path[0])
            cell = draft.cells[path[0]]
            faces = [face for face in draft.off_map(cell.at) if face != cell.flow]
            draft.join(cell.at, "road", max(faces, key=lambda f: cell.at.across(f).distance(home)))


class _Builder:
    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        tariff = Tariff(draft.pack, draft.pack.tables.system[0])
        dice = draft.dice.sub("roads")
        self.effort = {}
        for at in draft.land():
            cell = draft.cells[at]
            shunned = 4 * (cell.kind in ("dungeon", "haven")) + bool(draft.off_map(at))
            # The noise keeps roads from running dead straight.
            self.effort[at] = (
                float(tariff.price(cell.terrain).cost or 1) + dice.between(0, 1.6) + shunned
            )

    def _cost(self, start: Hex, end: Hex) -> float | None:
        if end not in self.effort:
            return None
        cell, face = self.draft.cells[start], start.face_to(end)
        if face in (cell.road or ()):
            return 0.6
        return (
            self.effort[end]
            + 12 * (face in (cell.river or ()))
            + 2 * bool(self.draft.cells[end].river)
        )

    def build(self, start: Hex, arrived: Callable[[Hex], bool]) -> list[Hex]:
        """Lay a road to the nearest hex that will do, and return it from that end."""
        back = {}
        for at, before in outward([start], self._cost):
            back[at] = before
            if arrived(at):
                path = trace(back, at)
                for a, b in pairwise(path):
                    self.draft.join(a, "road", a.face_to(b))
                return path
        return []

    def cut_detour(self, town: Hex, towns: list[Hex]) -> None:
        """Near neighbours that are far apart by road get one of their own, which makes loops."""
        cells = self.draft.cells

        def onward(at: Hex) -> list[Hex]:
            return linked(cells, at, "road") if at.distance(town) <= 3 * SHORTCUT_REACH else []

        by_road = spread([town], onward)
        for other in towns:
            direct = town.distance(other)
            if (
                0 < direct <= SHORTCUT_REACH
                and by_road.get(other, 99) > DETOUR_WORTH_CUTTING * direct
            ):
                self.build(town, other.__eq__)
                return
