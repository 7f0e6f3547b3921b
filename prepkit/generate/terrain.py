"""Shaped terrain: districts are rolled on the printed chart, then each hex on its district's column."""

from collections import Counter
from typing import NamedTuple

from prepkit.dice import Dice
from prepkit.generate import rolls
from prepkit.generate.draft import Draft
from prepkit.grid import Hex, within
from prepkit.packs.rows import WATER

DISTRICT_SPACING = 3
DISTRICT_THROWS = 4
HEX_THROWS = 3
# Unit vectors, spelt out so that no platform's cosine can change a map.
_GRAINS = ((1.0, 0.0), (0.866, 0.5), (0.5, 0.866), (0.0, 1.0), (-0.5, 0.866), (-0.866, 0.5))
_EVEN_FROM = 200


class District(NamedTuple):
    at: Hex
    terrain: str
    grain: tuple[float, float]
    stretch: float

    def reach(self, at: Hex) -> float:
        """Squared distance, shortened along the grain so that ranges and lakes run long."""
        (x0, y0), (x1, y1) = self.at.centre(), at.centre()
        along = (x1 - x0) * self.grain[0] + (y1 - y0) * self.grain[1]
        across = (y1 - y0) * self.grain[0] - (x1 - x0) * self.grain[1]
        return along * along / self.stretch + across * across * self.stretch


def roll_terrain(draft: Draft, home: Hex) -> None:
    """Fill every hex of the sheet that has no terrain yet."""
    districts = _districts(draft, home)
    sources: dict[Hex, int] = {}
    for at in sorted(draft.area, key=home.distance):
        if at in draft.cells:
            continue
        near = [districts[n] for n in within(at, DISTRICT_SPACING) if n in districts]
        column = min(near, key=lambda district: district.reach(at)).terrain
        dice = draft.dice_for(at, "terrain")
        throws = [dice.roll(rolls.TERRAIN_DIE) for _ in range(HEX_THROWS)]
        terrain = rolls.read_terrain(draft, column, min(throws), f"d20s {throws}, lowest")
        draft.add(at, terrain.result, terrain.note)
        rolls.settle_trait(draft, at, throws[0], sources)


def _centres(draft: Draft, home: Hex, dice: Dice) -> list[Hex]:
    covered: set[Hex] = set()
    centres = []
    for at in [home, *dice.shuffled(draft.area)]:
        if at not in covered:
            centres.append(at)
            covered.update(within(at, DISTRICT_SPACING - 1))
    return sorted(centres, key=home.distance)


def _districts(draft: Draft, home: Hex) -> dict[Hex, District]:
    dice = draft.dice.sub("districts")
    terrains = draft.climate.terrains
    # Each map leans toward some terrains, and so is a different place. Large ones lean less.
    lean = 2.5 if len(draft.area) < _EVEN_FROM else 0.3
    wanted = {t: (0.6 if t == WATER else 1) * dice.between(1, 1 + lean) for t in terrains}
    grain = dice.roll(len(_GRAINS))
    used = Counter[str]()
    districts: dict[Hex, District] = {}
    for at in _centres(draft, home, dice):
        fixed = [draft.cells[n] for n in within(at, 1) if n in draft.cells]
        if fixed:
            terrain = min(fixed, key=lambda cell: at.distance(cell.at)).terrain
        elif at == home:
            terrain = rolls.read_terrain(
                draft, terrains[0], min(dice.roll(16), dice.roll(16))
            ).result
        else:
            near = (n for n in within(at, 2 * DISTRICT_SPACING) if n in districts)
            column = districts[min(near, key=at.distance, default=home)].terrain
            throws = (dice.roll(rolls.TERRAIN_DIE) for _ in range(DISTRICT_THROWS))
            options = [rolls.read_terrain(draft, column, die).result for die in throws]
            terrain = min(options, key=lambda t: (used[t] + 0.5) / wanted[t])
        used[terrain] += 1
        steep = terrain == WATER or draft.pack.terrains[terrain].height > 1
        turn = _GRAINS[(grain + dice.roll(2)) % len(_GRAINS)]
        districts[at] = District(at, terrain, turn, dice.between(1.5, 2.4) if steep else 1.15)
    return districts
