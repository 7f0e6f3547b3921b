"""A travel system as printed. Every number comes from the engine that routes use."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from prepkit.editions.charts import cost_of
from prepkit.editions.text import Table, Text, capitalised, span_of, styled
from prepkit.grid import Hex
from prepkit.packs.pack import Pack
from prepkit.packs.rows import WATER
from prepkit.packs.rules import Rule, System
from prepkit.travel.costs import Tariff, dice_range, figure
from prepkit.travel.party import muster
from prepkit.travel.routes import Router
from prepkit.world.land import Cells


@dataclass(frozen=True)
class Clause:
    title: str
    text: Text
    table: Table | None
    house: Text = ()
    show: str = ""


@dataclass(frozen=True)
class Rules:
    id: str
    name: str
    credit: Text
    unit: str
    budget: int
    hunger: tuple[str, ...]
    weathered: bool
    day: tuple[Text, ...]
    clauses: tuple[Clause, ...]
    prices: Table
    local: frozenset[str]

    def condensed(self) -> "Rules":
        """Without the grounds that this climate lacks."""

        def shortened(table: Table | None) -> Table | None:
            rows = tuple(row for row in table.rows if row[0] in self.local) if table else ()
            return Table(table.head, rows) if table and rows else None

        return replace(
            self,
            clauses=tuple(
                replace(c, table=shortened(c.table)) if c.show == "grounds" else c
                for c in self.clauses
            ),
        )


@dataclass(frozen=True)
class DaysChart:
    """Days from each place (a row) to each other (a column), for one way of travelling."""

    mode: str
    places: tuple[tuple[str, str], ...]
    days: tuple[tuple[str, ...], ...]


def printed_rules(rules: Pack, system: System, terrains: Sequence[str]) -> Rules:
    tariff = Tariff(rules, system)
    budget, boat = tariff.party.points, cost_of(tariff, system.boat_like)

    def fill(text: str) -> Text:
        return styled(text.replace("<budget>", figure(budget)).replace("<boat>", boat))

    clauses = (
        Clause(r.title, fill(r.text), _table(tariff, r), fill(r.house), r.show or "")
        for r in system.rules or _bare(system)
    )
    return Rules(
        system.id,
        system.name,
        styled(system.credit),
        system.unit,
        int(budget),
        system.hunger,
        any(condition.group == "weather" for condition in system.conditions),
        tuple(map(fill, system.day)),
        tuple(clauses),
        _prices(tariff, terrains),
        frozenset(
            ground.name
            for key, ground in system.grounds.items()
            if ground.covers or any(tariff.footing(t).ground == key for t in terrains if t != WATER)
        ),
    )


def _bare(system: System) -> list[Rule]:
    """A system with no wording of its own still prints its tables."""
    rules = [Rule(title="Movement", show="modes"), Rule(title="Costs", show="grounds")]
    rules += [Rule(title="Conditions", show="conditions")] * bool(system.conditions)
    return rules + [Rule(title="Checks", show="checks")] * bool(system.checks)


def _prices(tariff: Tariff, terrains: Sequence[str]) -> Table:
    """This climate's terrains across the top, to save a page's depth."""
    system, rules = tariff.system, tariff.pack
    verb = f"To {system.verb}"
    rows = [
        (verb, *(cost_of(tariff, t) for t in terrains)),
        ("By road", *("–" if t == WATER else cost_of(tariff, t, True) for t in terrains)),
    ]
    if wheeled := next((mode for mode in system.modes if "wheeled" in mode.effects), None):
        carts = Tariff(rules, system, muster(system, wheeled.id))
        allowed = (
            "no" if t == WATER else "open" if carts.price(t).cost else "road" for t in terrains
        )
        rows.append(("Vehicles", *allowed))
    return Table(
        (capitalised(system.unit), *(rules.terrains[t].name for t in terrains)),
        tuple(rows),
    )


def _table(tariff: Tariff, rule: Rule) -> Table | None:
    if rule.show:
        return {"modes": _modes, "grounds": _grounds, "conditions": _conditions, "checks": checks}[
            rule.show
        ](tariff)
    return Table(rule.rows[0], rule.rows[1:]) if rule.rows else None


def _modes(tariff: Tariff) -> Table:
    cells = [
        (
            mode.name,
            f"MV × {mode.budget}, rounded"
            if "flying" in mode.effects
            else figure(Fraction(mode.budget)),
        )
        for mode in tariff.system.modes
    ]
    half = (len(cells) + 1) // 2
    rows = tuple(
        left + right for left, right in zip(cells[:half], [*cells[half:], ("", "")], strict=False)
    )
    return Table(("Travel", f"{tariff.system.unit} a day") * 2, rows)


def _grounds(tariff: Tariff) -> Table:
    system, factor = tariff.system, Fraction(tariff.system.road_factor)
    rows = []
    for key, ground in system.grounds.items():
        members = [
            tariff.pack.terrains[t].name
            for t, footing in system.terrains.items()
            if footing.ground == key
        ]
        by_road = (figure(Fraction(ground.cost) * factor),) * (factor != 1)
        rows.append(
            (
                ground.name,
                figure(Fraction(ground.cost)),
                *by_road,
                ground.covers or ", ".join(members),
            )
        )
    return Table(("Ground", "Cost", *("Road",) * (factor != 1), "Covers"), tuple(rows))


def _conditions(tariff: Tariff) -> Table:
    rows = (
        (
            c.name,
            f"× {figure(Fraction(c.factor))}",
            figure(tariff.party.points * Fraction(c.factor)),
            c.note,
        )
        for c in tariff.system.conditions
    )
    return Table(("", "Pace", tariff.system.unit.capitalize(), ""), tuple(rows))


def checks(tariff: Tariff) -> Table:
    tiers = tariff.pack.items("tiers")
    rows = (
        (
            f"{c.name} (d{c.die}){'†' * c.house}",
            *(dice_range(c, n).replace(" or ", ", ") for n in range(1, 6)),
        )
        for c in tariff.system.checks
    )
    return Table(("Hostility", *tiers), tuple(rows))


def days_charts(
    rules: Pack, system: System, cells: Cells, places: dict[Hex, str], unseen: Sequence[str] = ()
) -> tuple[DaysChart, ...]:
    """On foot, and on the middling mount where the system has mounts.

    A road through country that could be any of the `unseen` terrains gives a range of days.
    """
    mounts = [mode for mode in system.modes if "mounted" in mode.effects]
    land = sorted(
        set(unseen) - {WATER}, key=lambda t: (Tariff(rules, system).price(t, True).cost or 0, t)
    )
    charts = []
    for mode in [system.modes[0], *mounts[(len(mounts) - 1) // 2 :][:1]] if len(places) > 1 else []:
        party = muster(system, mode.id)
        routers = [
            Router(cells, Tariff(rules, system, party, guess))
            for guess in land[:1] + land[-1:] or [""]
        ]
        days = tuple(tuple(_days(routers, a, b) for b in places) for a in places)
        charts.append(
            DaysChart(
                mode.name, tuple((cells[at].label, name) for at, name in places.items()), days
            )
        )
    return tuple(charts)


def _days(routers: Sequence[Router], start: Hex, end: Hex) -> str:
    days = [count for router in routers if (count := router.days(start, end))]
    return span_of(min(days), max(days)) if days else "–"
