"""Overlords: who they are, and the signs that thicken toward their havens."""

from collections.abc import Collection

from msgspec import structs

from prepkit.grid import Hex, within
from prepkit.packs.prose import Villain
from prepkit.packs.rows import WATER
from prepkit.story.scene import Scene, creature, person, place
from prepkit.story.telling import Telling
from prepkit.world.land import Overlord
from prepkit.world.lore import Person, Power

# The list, its nearest and furthest ring round the haven, and how many a small map shows.
_SIGNS = (("close", 1, 1, 3), ("near", 2, 2, 2), ("far", 3, 4, 1))
CANDIDATES = 4
_ALL_SIGNS_FROM = 100


def seat(telling: Telling, lord: str) -> Hex:
    """The haven, or under the literal method the first domain if none was rolled."""
    domains = telling.region.domains(lord)
    return telling.region.haven(lord) or (domains[0].at if domains else telling.people[lord].at)


def villain(telling: Telling, lord: str | None) -> Villain | None:
    power = telling.powers.get(lord or "")
    return next((row for row in telling.tables.overlord if power and row.id == power.row), None)


def crown(telling: Telling, lord: Overlord) -> None:
    at = seat(telling, lord.id)
    dice = telling.dice(at, "overlord")
    # Only a few are considered, or each trait would always bring the same overlord.
    rows = dice.ranked(telling.deck.least_used("overlord", telling.tables.overlord))[:CANDIDATES]
    suited = [row for row in rows if lord.trait in row.traits]
    row = telling.deck.draw("overlord", suited or rows, at, dice)
    sex = row.sex if row else "f"
    given = telling.namer(at).given(dice, sex)
    title = row.title if row else ""
    telling.people[lord.id] = Person(
        id=lord.id, given=given, byname=title, sex=sex, role="overlord", at=at
    )
    power = (
        Power(id=lord.id, row=row.id, minion=row.minion, creature=row.self)
        if row
        else Power(id=lord.id)
    )
    telling.powers[lord.id] = power


def court(telling: Telling, lord: str, at: Hex) -> Scene:
    """A scene in which an overlord's own slots are bound."""
    throne = seat(telling, lord)

    def rival() -> tuple[str, str]:
        others = [p for p in telling.people.values() if p.id != lord]
        lords = [p for p in others if p.id in telling.powers]
        home = telling.home_of(throne)
        if lords:
            return person(min(lords, key=lambda p: throne.distance(p.at)).id)
        return person(min(others, key=lambda p: home.distance(p.at)).id if others else lord)

    minion = creature(telling.powers[lord].minion)
    return Scene(telling, at, lord=person(lord), haven=place(throne), foe=minion, rival=rival)


def describe(telling: Telling, lord: str) -> None:
    row = villain(telling, lord)
    if row is None or telling.powers[lord].passages:
        return
    scene, key = court(telling, lord, seat(telling, lord)), f"overlord/{row.id}"
    passages = scene.passages(row, key, "manner", "goal", "fear", "rival")
    passages += [scene.passage("clock", step, key) for step in row.clock]
    passages += [scene.passage("downfall", downfall.way, key) for downfall in row.downfalls]
    telling.powers[lord] = structs.replace(telling.powers[lord], passages=tuple(passages))


def leave_signs(telling: Telling, lord: str, fresh: Collection[Hex]) -> None:
    row, throne = villain(telling, lord), seat(telling, lord)
    if row is None or throne not in fresh:
        return
    for name, inner, outer, few in _SIGNS:
        ring = [
            at
            for at in within(throne, outer)
            if at in fresh
            and throne.distance(at) >= inner
            and not telling.cells[at].site
            and telling.cells[at].terrain != WATER
        ]
        ring = sorted(telling.dice(throne, name).shuffled(ring), key=lambda at: burden(telling, at))
        for at in ring[: few if len(fresh) < _ALL_SIGNS_FROM else None]:
            scene = court(telling, lord, at)
            if sign := scene.take(f"overlord/{row.id}/{name}", getattr(row, name)):
                lead = throne if "{haven" in sign[1] else None
                telling.add(at, scene.passage("sign", sign[1], sign[0], lead=lead))


def burden(telling: Telling, at: Hex) -> int:
    """How much an entry already holds beyond its landmark, so that extras are spread thin."""
    passages = telling.entries[at].passages
    return sum(p.kind in ("sign", "clue", "trait", "person") for p in passages) + any(
        p.situation for p in passages
    )
