"""What one step costs. Routes, the key and the handout all take their numbers from here."""

from fractions import Fraction
from typing import NamedTuple

from prepkit.packs.pack import Pack
from prepkit.packs.rows import WATER
from prepkit.packs.rules import Check, Footing, System
from prepkit.travel.party import Party, muster
from prepkit.world.land import Cell

UNSEEN = ""  # Country known only by its road: passable only along it, and priced by a guess.
_GLYPHS = {Fraction(1, 4): "¼", Fraction(1, 2): "½", Fraction(3, 4): "¾"}


class Price(NamedTuple):
    """`cost` is None where the way is barred; `why` says what was paid for, or what bars it."""

    cost: Fraction | None
    why: str
    harsh: bool = False


def figure(amount: Fraction) -> str:
    whole, part = divmod(amount, 1)
    if not part:
        return str(whole)
    return f"{whole or ''}{_GLYPHS.get(part, f' {part}')}".strip()


class Tariff:
    def __init__(
        self, pack: Pack, system: System, party: Party | None = None, guess: str = ""
    ) -> None:
        self.pack, self.system, self._guess = pack, system, guess
        self.party = party or muster(system)
        self._effects = self.party.mode.effects
        self._prices: dict[tuple[str, bool, bool], Price] = {}

    def footing(self, terrain: str) -> Footing:
        return self.system.terrains.get(terrain) or self.system.terrains[self.pack.like(terrain)]

    def can_camp(self, cell: Cell) -> bool:
        return cell.terrain != WATER or self.party.boat

    def step(self, start: Cell, end: Cell, face: int) -> Price:
        if end.terrain == WATER and (wet := self.price(WATER)).cost is None:
            return wet
        by_road = face in (start.road or ())
        if not by_road and UNSEEN in (start.terrain, end.terrain):
            return Price(None, "the country is unknown")
        return self.hex(end if self.system.pays == "entering" else start, by_road=by_road)

    def hex(self, cell: Cell, *, by_road: bool = False) -> Price:
        return self.price(cell.terrain, by_road, unbridged=bool(cell.river) and not cell.crossing)

    def price(self, terrain: str, by_road: bool = False, *, unbridged: bool = False) -> Price:
        key = terrain or self._guess, by_road, unbridged
        if key not in self._prices:
            self._prices[key] = self._work_out(*key)
        return self._prices[key]

    def _work_out(self, terrain: str, by_road: bool, unbridged: bool) -> Price:
        system, name = self.system, self.pack.terrains[terrain].name
        wheeled = "wheeled" in self._effects
        if "flying" in self._effects:
            return self._ground(system.flying, "flying")
        if terrain == WATER:
            if not self.party.boat:
                return Price(None, "Water needs a boat")
            return self._ground(self.footing(system.boat_like).ground, "Water, by boat")
        if unbridged and system.river:
            why = "a river with no bridge or ford"
            return (
                Price(None, f"vehicles cannot cross {why}")
                if wheeled
                else self._ground(system.river, why)
            )
        footing = self.footing(terrain)
        if by_road:
            ground = footing.road or footing.ground
            return self._ground(ground, f"{name}, by road", Fraction(system.road_factor))
        if wheeled and not footing.open:
            return Price(None, f"vehicles need a road in {name}")
        return self._ground(footing.ground, name)

    def _ground(self, name: str, why: str, factor: Fraction = Fraction(1)) -> Price:
        ground = self.system.grounds[name]
        return Price(Fraction(ground.cost) * factor, why, ground.harsh)


def highest_roll(check: Check, tier: int) -> int:
    return tier if check.passes == "at-most" else tier - 1


def dice_range(check: Check, tier: int) -> str:
    top = highest_roll(check, tier)
    faces = "" if top < 1 else "1" if top == 1 else f"1–{top}"
    return " or ".join(filter(None, [faces, "doubles" * check.doubles])) or "never"


def chance(check: Check, tier: int) -> Fraction:
    plain = Fraction(min(highest_roll(check, tier), check.die), check.die)
    return plain + (1 - plain) / check.die if check.doubles else plain
