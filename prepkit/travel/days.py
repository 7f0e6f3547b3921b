"""The clock of a journey: the day, and the points spent on it."""

from fractions import Fraction
from functools import cache
from math import lcm

from prepkit.travel.costs import Price, Tariff

Clock = tuple[int, int]
DAWN: Clock = (1, 0)


class Pace:
    """Counts in whole ticks, a common fraction of a point, so that it is both exact and quick."""

    def __init__(self, tariff: Tariff) -> None:
        self.tariff = tariff
        system, party = tariff.system, tariff.party
        budgets = [party.budget(day + 1) for day in range(len(party.days))]
        costs = [Fraction(ground.cost) for ground in system.grounds.values()]
        costs += [cost * Fraction(system.road_factor) for cost in costs]
        self._per_point = lcm(*(amount.denominator for amount in budgets + costs))
        self._budgets = [int(budget * self._per_point) for budget in budgets]
        self._carried = system.leftovers == "carried"
        self._effects = party.mode.effects
        self.after = cache(self._after)

    def _budget(self, day: int) -> int:
        return self._budgets[min(day, len(self._budgets)) - 1]

    def _after(self, spent: int, day: int, cost: int, harsh: bool, can_camp: bool) -> Clock | None:
        if self._carried:
            spent += cost
            while spent > self._budget(day):
                spent, day = spent - self._budget(day), day + 1
            return day, spent
        whole_day = harsh and "mounted" in self._effects
        if spent and (whole_day or spent + cost > self._budget(day)):
            if not can_camp:
                return None
            day, spent = day + 1, 0
        while cost > self._budget(day) and day < len(self._budgets):
            day += 1
        if cost <= self._budget(day):
            return day, self._budget(day) if whole_day else spent + cost
        if "rests-first" in self._effects and cost <= self._budget(day) + self._per_point:
            return day + 1, self._budget(day + 1)
        return None

    def step(self, clock: Clock, price: Price, can_camp: bool = True) -> Clock | None:
        """The earliest clock after paying a price, or None if it can never be paid."""
        if price.cost is None:
            return None
        ticks = price.cost.numerator * self._per_point // price.cost.denominator
        return self.after(clock[1], clock[0], ticks, price.harsh, can_camp)
