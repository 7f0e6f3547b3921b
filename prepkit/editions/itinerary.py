"""A journey told day by day: for `prepkit route`, and for the booklet's worked example."""

from dataclasses import dataclass

from prepkit.editions.text import Text, listed, styled
from prepkit.editions.voice import Voice
from prepkit.grid import Hex
from prepkit.travel.costs import Tariff, chance, dice_range, figure
from prepkit.travel.routes import Journey


@dataclass(frozen=True)
class Day:
    number: int
    budget: str
    steps: tuple[tuple[str, str, str], ...]
    idle: str
    camp: str
    chances: tuple[str, ...]


@dataclass(frozen=True)
class Itinerary:
    title: str
    party: str
    path: tuple[Hex, ...]
    camps: tuple[Hex, ...]
    days: tuple[Day, ...]


def itinerary(voice: Voice, tariff: Tariff, journey: Journey) -> Itinerary:
    cells, system, party = voice.region.cells, tariff.system, tariff.party

    def named(at: Hex) -> str:
        return f"{cells[at].label} {voice.region.entries[at].name}"

    days = []
    for number, (start, camp) in enumerate(
        zip([journey.start, *journey.camps], journey.camps, strict=False), 1
    ):
        steps = tuple(
            (
                named(step.at),
                figure(step.price.cost),
                f"{system.verb} {step.price.why}".replace(f"{system.verb} flying", "flying"),
            )
            for step in journey.steps
            if step.day == number and step.price.cost
        )
        idle = (
            ""
            if steps
            else "progress carries over"
            if system.leftovers == "carried"
            else "no hex is gained"
        )
        tiers = {"start": cells[start].tier, "camp": cells[camp].tier}
        chances = tuple(
            f"{c.name} {float(chance(c, tiers[c.hex])):.0%}{' (house rule)' * c.house}"
            for c in system.checks
        )
        budget = ", ".join(
            [
                f"{figure(party.budget(number))} {system.unit}",
                *(c.name.lower() for c in party.conditions(number)),
            ]
        )
        days.append(Day(number, budget, steps, idle, named(camp), chances))
    title = f"{named(journey.start)} to {named(journey.path[-1])}: {journey.days} day{'s' * (journey.days != 1)}"
    who = f"{system.name}, {party.mode.name.lower()}{', with a boat' * party.boat}"
    return Itinerary(title, who, tuple(journey.path), tuple(journey.camps), tuple(days))


def worked_example(voice: Voice, home: Hex, sites: list[Hex]) -> Text:
    """The first day of a real trip from home: by choice one of two days, with a few steps in it."""
    reachable = [at for at in sorted(sites, key=home.distance)[:12] if voice.router.days(home, at)]
    if not reachable:
        return ()
    goal = min(reachable, key=lambda at: abs((voice.router.days(home, at) or 0) - 2))
    journey = voice.router.route([home, goal])
    cells, system, say = voice.region.cells, voice.system, voice.rules.say

    def named(at: Hex) -> str:
        name = voice.place_name(at)
        return f"{name} ({cells[at].label})" if name else cells[at].label

    paid = journey.path[system.pays == "entering" :]
    steps = [
        f"{figure(step.price.cost)} to {system.verb} {cells[at].label} ({step.price.why})"
        for at, step in zip(paid, journey.steps, strict=False)
        if step.day == 1 and step.price.cost
    ]
    camp = cells[journey.camps[0]]
    sentences = [
        say(
            "example-start",
            start=named(home),
            goal=named(goal),
            budget=figure(voice.tariff.party.points),
            unit=system.unit,
        )
    ]
    turning = next((c for c in system.conditions if c.turns), None)
    for check in system.checks:
        if check.hex == "start" and turning:
            astray = voice.router.digress(home, home.face_to(journey.path[1]), 2).path[-1]
            odds = dice_range(check, cells[home].tier)
            sentences.append(
                say(
                    "example-veer",
                    name=check.name.lower(),
                    range=odds,
                    condition=turning.name.lower(),
                    camp=cells[astray].label,
                )
            )
    sentences += [say("example-steps", verb="It pays", steps=listed(steps))] * bool(steps)
    dusk = [
        say("example-check", name=c.name.lower(), range=dice_range(c, camp.tier))
        for c in system.checks
        if c.hex == "camp"
    ]
    sentences += [say("example-camp", camp=camp.label, checks=listed(dusk))] * bool(dusk)
    return styled(" ".join([*sentences, say("example-end", days=voice.days(home, goal))]))
