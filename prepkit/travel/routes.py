"""Journeys over a map. Fewest points is not always fewest days, so the search follows the clock."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from heapq import heappop, heappush
from itertools import pairwise
from typing import NamedTuple

from prepkit.errors import PrepkitError
from prepkit.grid import Hex, neighbours, turned
from prepkit.travel.costs import Price, Tariff, figure
from prepkit.travel.days import DAWN, Clock, Pace
from prepkit.world.land import Cells


class NoWayError(PrepkitError):
    """The party cannot get through. `at` is the hex that bars it."""

    def __init__(self, message: str, at: Hex) -> None:
        super().__init__(message)
        self.at = at


class Step(NamedTuple):
    at: Hex
    day: int
    price: Price


@dataclass(frozen=True)
class Journey:
    start: Hex
    steps: tuple[Step, ...]

    @property
    def days(self) -> int:
        return self.steps[-1].day if self.steps else 0

    @property
    def path(self) -> list[Hex]:
        return [self.start, *(step.at for step in self.steps)]

    @property
    def camps(self) -> list[Hex]:
        reached = {step.day: step.at for step in self.steps}
        camps = [self.start]
        for day in range(1, self.days + 1):
            camps.append(reached.get(day, camps[-1]))
        return camps[1:]


class _Visit(NamedTuple):
    risk: int
    clock: Clock
    length: int
    leg: int
    at: Hex
    order: int
    price: Price | None
    before: "_Visit | None"


class Router:
    def __init__(self, cells: Cells, tariff: Tariff) -> None:
        self.cells, self.tariff, self.pace = cells, tariff, Pace(tariff)
        self._exits: dict[Hex, list[tuple[Hex, Price]]] = {}
        self._charts: dict[Hex, tuple[dict[Hex, int], Iterator[_Visit]]] = {}

    def exits(self, at: Hex) -> list[tuple[Hex, Price]]:
        if at not in self._exits:
            self._exits[at] = [
                (other, self.tariff.step(self.cells[at], self.cells[other], face))
                for face, other in enumerate(neighbours(at), 1)
                if other in self.cells
            ]
        return self._exits[at]

    def days(self, start: Hex, end: Hex) -> int | None:
        """Each start's search is kept, and goes only as far as it has been asked."""
        if start not in self._charts:
            self._charts[start] = {start: 0}, self._search([start], lambda _leg, _at: True)
        known, search = self._charts[start]
        while end not in known and (visit := next(search, None)):
            known.setdefault(visit.at, visit.clock[0])
        return known.get(end)

    def route(self, stops: Sequence[Hex], *, exact: bool = False, safest: bool = False) -> Journey:
        self._check(stops, exact)
        furthest = None
        reached: dict[int, set[Hex]] = {}
        for visit in self._search(stops, lambda leg, at: not exact or at == stops[leg], safest):
            if visit.leg == len(stops):
                return _journey(visit)
            reached.setdefault(visit.leg, set()).add(visit.at)
            furthest = max(furthest or 0, visit.leg)
        assert furthest is not None
        raise self._bar(reached[furthest], stops[furthest])

    def journey(
        self,
        stops: Sequence[Hex],
        *,
        exact: bool = False,
        safest: bool = False,
        turn: int | None = None,
    ) -> Journey:
        """A route, after a first day astray if its conditions turn the party by `turn` faces."""
        party = self.tariff.party
        astray = [
            day for day, conditions in enumerate(party.days, 1) if any(c.turns for c in conditions)
        ]
        if astray not in ([], [1]) or bool(astray) != bool(turn):
            raise PrepkitError(
                "a digression is the first day's condition, and needs --turn, its d6: --conditions digression --turn 2."
            )
        planned = self.route(stops, exact=exact, safest=safest)
        if not turn or not planned.steps:
            return planned
        lost = self.digress(stops[0], stops[0].face_to(planned.path[1]), turn)
        tariff = Tariff(self.tariff.pack, self.tariff.system, replace(party, days=party.days[1:]))
        onward = Router(self.cells, tariff).route([lost.path[-1], *stops[1:]], safest=safest)
        return Journey(
            stops[0], lost.steps + tuple(step._replace(day=step.day + 1) for step in onward.steps)
        )

    def digress(self, start: Hex, face: int, clockwise: int) -> Journey:
        """A day spent marching straight on, some faces off the intended one."""
        face, at, clock, steps = turned(face, clockwise), start, DAWN, []
        while at.across(face) in self.cells:
            price = self.tariff.step(self.cells[at], self.cells[at.across(face)], face)
            after = self.pace.step(clock, price)
            if after is None or after[0] > 1:
                break
            at, clock = at.across(face), after
            steps.append(Step(at, 1, price))
        return Journey(start, tuple(steps))

    def _check(self, stops: Sequence[Hex], exact: bool) -> None:
        for a, b in pairwise(stops):
            if exact and a.distance(b) != 1:
                labels = self.cells[a].label, self.cells[b].label
                raise PrepkitError(
                    "--exact needs touching hexes, and {} is not next to {}.".format(*labels)
                )
        for end in (stops[0], stops[-1]):
            if not self.tariff.can_camp(self.cells[end]):
                cause = (
                    f"{self.cells[end].label} is Water, and stopping there needs a boat (--boat)"
                )
                raise NoWayError(f"No way through: {cause}.", end)

    def _search(
        self, stops: Sequence[Hex], allowed: Callable[[int, Hex], bool], safest: bool = False
    ) -> Iterator[_Visit]:
        """Dijkstra over (leg, hex). Over water, with nowhere to camp, the points spent matter too."""

        def leg_at(leg: int, at: Hex) -> int:
            while leg < len(stops) and stops[leg] == at:
                leg += 1
            return leg

        queue = [_Visit(0, DAWN, 0, leg_at(0, stops[0]), stops[0], 0, None, None)]
        seen = set()
        order = 0
        while queue:
            visit = heappop(queue)
            ashore = self.tariff.can_camp(self.cells[visit.at])
            state = visit.leg, visit.at, 0 if ashore else visit.clock[1]
            if state in seen:
                continue
            seen.add(state)
            yield visit
            for other, price in self.exits(visit.at):
                leg = leg_at(visit.leg, other)
                if (leg, other, 0) in seen or not allowed(visit.leg, other):
                    continue
                departures = [visit.clock]
                if ashore and visit.clock[1] and not self.tariff.can_camp(self.cells[other]):
                    departures.append((visit.clock[0] + 1, 0))
                risk = visit.risk + self.cells[other].tier ** 2 if safest else 0
                for departure in departures:
                    if clock := self.pace.step(departure, price, ashore):
                        order += 1
                        heappush(
                            queue,
                            _Visit(risk, clock, visit.length + 1, leg, other, order, price, visit),
                        )

    def _bar(self, reached: set[Hex], goal: Hex) -> NoWayError:
        """Explain the barred step that comes nearest the goal."""
        edges = [
            (b.distance(goal), a, b, price)
            for a in reached
            for b, price in self.exits(a)
            if b not in reached
        ]
        if not edges:
            return NoWayError(
                f"No way through: no hexes join {self.cells[goal].label} to the start.", goal
            )
        _, _, at, price = min(edges, key=lambda edge: edge[:3])
        why = price.why
        if price.cost is not None:
            fits = self.pace.step(DAWN, price)
            why = (
                "the water is too wide to cross in a day"
                if fits
                else f"{why} costs {figure(price.cost)}, more than a day allows"
            )
        return NoWayError(
            f"No way through to {self.cells[goal].label}: barred at {self.cells[at].label}, as {why}.",
            at,
        )


def _journey(last: _Visit) -> Journey:
    steps = []
    while last.before and last.price:
        steps.append(Step(last.at, last.clock[0], last.price))
        last = last.before
    return Journey(last.at, tuple(reversed(steps)))
