"""Who is travelling, and how far they can go on each day."""

from dataclasses import dataclass
from fractions import Fraction
from math import floor, prod

from prepkit.errors import PrepkitError, as_key, choose
from prepkit.packs.rules import Condition, Mode, System

FASTEST_FLIER = 999


@dataclass(frozen=True)
class Party:
    mode: Mode
    points: Fraction
    boat: bool = False
    days: tuple[tuple[Condition, ...], ...] = ((),)

    def conditions(self, day: int) -> tuple[Condition, ...]:
        """Days count from 1, and the last conditions given hold from then on."""
        return self.days[min(day, len(self.days)) - 1]

    def budget(self, day: int) -> Fraction:
        return self.points * prod(Fraction(c.factor) for c in self.conditions(day))


def flying_points(mode: Mode, mv: int) -> int:
    return max(1, floor(Fraction(mode.budget) * mv + Fraction(1, 2)))


def muster(
    system: System,
    mode: str | None = None,
    mv: int | None = None,
    *,
    boat: bool = False,
    conditions: str = "",
) -> Party:
    """`conditions` joins one day's with commas, and successive days with slashes."""
    modes = {m.id: m for m in system.modes}
    if mode and len(modes) == 1 and as_key(mode) not in modes:
        only = system.modes[0].id
        raise PrepkitError(f"{system.name} has no --mode but {only}. Choose another --system.")
    chosen = modes[choose(f"{system.name} mode", mode, modes)] if mode else system.modes[0]
    if "flying" not in chosen.effects:
        if mv is not None:
            raise PrepkitError("--mv is a flying rate: use it with a flying --mode.")
        points = Fraction(chosen.budget)
    elif mv is None or not 1 <= mv <= FASTEST_FLIER:
        raise PrepkitError(f"flying needs --mv, the flying rate, from 1 to {FASTEST_FLIER}.")
    else:
        points = Fraction(flying_points(chosen, mv))
    days = tuple(_one_day(system, day) for day in conditions.split("/"))
    # A wrong turn is made once, where other conditions hold on.
    party = Party(chosen, points, boat, days + ((),) * any(c.turns for c in days[-1]))
    if not party.budget(len(party.days)):
        raise PrepkitError(
            "the party never moves under the last conditions. Add a day: circles/good."
        )
    return party


def _one_day(system: System, typed: str) -> tuple[Condition, ...]:
    known = {c.id: c for c in system.conditions}
    names = [name for name in typed.split(",") if name.strip()]
    if not known and set(map(str.lower, names)) <= {"good"}:
        return ()
    if not known:
        raise PrepkitError(f"{system.name} has no travel conditions. Choose another --system.")
    chosen = {known[choose(f"{system.name} condition", name, known)]: None for name in names}
    groups = [c.group for c in chosen if c.group]
    if clash := [c.id for c in chosen if groups.count(c.group) > 1]:
        raise PrepkitError(f"{' and '.join(clash)} cannot hold on the same day. Choose one.")
    return tuple(chosen)
