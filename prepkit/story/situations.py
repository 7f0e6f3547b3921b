"""Casting situations on to the map. One whose places cannot all be found is passed over whole."""

from collections import Counter
from collections.abc import Collection

from msgspec import structs

from prepkit.dice import Dice
from prepkit.grid import Hex, within
from prepkit.packs.prose import Part, Plot
from prepkit.story.people import with_manner
from prepkit.story.scene import Role, Scene, person, place
from prepkit.story.telling import Telling
from prepkit.world.lore import Entry, Passage, Situation

HEXES_TO_A_SITUATION = 15
CLOCK_STEP_DAYS = (5, 6, 7, 8, 9)
_REACH = {"wild": 3, "dungeon": 4, "settlement": 4}
_MOST_ROLES = {"wild": 1, "dungeon": 1, "settlement": 2}


Roles = Counter[Hex]


def cast_situations(telling: Telling, home: Hex, fresh: Collection[Hex]) -> None:
    """Each place's share is left in its unfinished entry, for the rest of that hex to be told round."""
    castings = Roles()
    dice = telling.dice(home, "situations")
    towns = sorted((at for at in telling.sites("settlement") if at in fresh), key=home.distance)
    wanted = max(2, int(len(fresh) / HEXES_TO_A_SITUATION + dice.fraction() * 1.3))
    plots = dice.ranked(telling.tables.situation)
    unused = telling.deck.least_used("situation", plots)
    plots = unused + [plot for plot in plots if plot not in unused]
    for number in range(wanted if towns else 0):
        # The second trouble also comes to home, so that two always cross.
        quietest = sorted(dice.shuffled(towns), key=lambda at: castings[at])[:6]
        attempts = (
            (plot, _find_places(telling, plot, anchor, fresh, castings, dice))
            for anchors in ([towns[:1], quietest] if number < 2 else [quietest])
            for plot in sorted(plots, key=lambda plot: plot.main != (number == 0))
            for anchor in anchors
        )
        if found := next(((plot, hexes) for plot, hexes in attempts if hexes), None):
            plots.remove(found[0])
            castings.update(found[1].values())
            _stage(telling, *found, main=number == 0)


def _find_places(
    telling: Telling, plot: Plot, anchor: Hex, fresh: Collection[Hex], castings: Roles, dice: Dice
) -> dict[str, Hex]:
    if not plot.allows(telling.setting(anchor), afloat=True) or not Scene(telling, anchor).can_fill(
        plot
    ):
        return {}
    found: dict[str, Hex] = {}

    def fits(at: Hex, part: Part) -> bool:
        cell = telling.cells[at]
        return (
            cell.kind == part.kind
            and castings[at] < _MOST_ROLES[part.kind]
            and at not in found.values()
            and not (part.kind == "wild" and (cell.given_name or at == telling.home_of(at)))
            and part.allows(telling.setting(at))
            and (not part.between or _on_the_way(at, *(found[key] for key in part.between)))
            and (not part.upstream_of or _drains_to(telling, at, found[part.upstream_of]))
        )

    for key, part in plot.places.items():
        middle = found.get(part.near, anchor)
        near = within(middle, part.within or _REACH[part.kind]) if found else [anchor]
        options = dice.shuffled(at for at in near if at in fresh and fits(at, part))
        if not options:
            return {}
        found[key] = min(
            options,
            key=lambda at: (castings[at], max(1 + (part.kind != "wild"), middle.distance(at))),
        )
    return found


def _on_the_way(at: Hex, start: Hex, end: Hex) -> bool:
    direct, legs = start.distance(end), (start.distance(at), at.distance(end))
    return sum(legs) <= direct + 1 and max(legs) <= direct


def _drains_to(telling: Telling, at: Hex, below: Hex) -> bool:
    for _ in range(2 * _REACH["settlement"]):
        if at not in telling.cells or not (flow := telling.cells[at].flow):
            return False
        at = at.across(flow)
        if at == below:
            return True
    return False


def _stage(telling: Telling, plot: Plot, hexes: dict[str, Hex], *, main: bool) -> None:
    anchor = next(iter(hexes.values()))
    name, row = f"{plot.id}/{anchor.key}", f"situation/{plot.id}"
    telling.deck.mark(row, anchor)
    people = {
        key: telling.new_person(hexes[actor.at], f"{plot.id}-{key}", actor.role, actor.sex)
        for key, actor in plot.people.items()
    }
    roles: dict[str, Role] = {key: place(at) for key, at in hexes.items()}
    roles |= {key: person(who) for key, who in people.items()}
    roles |= Scene(telling, anchor).shared()
    for key, at in hexes.items():
        part = plot.places[key]
        share = _share(Scene(telling, at, **roles), plot, key, name, people)
        if at not in telling.entries:
            title = telling.namer(at).claim([part.name]) if part.kind == "wild" else ""
            telling.entries[at] = Entry(at=at, name=title, kind="")
        telling.add(at, *share)
    passages = Scene(telling, anchor, **roles).passages(plot, row, "hook", "cause", "choice")
    sheet = telling.cells[anchor].sheet
    telling.situations.append(
        Situation(
            id=name,
            title=plot.title,
            sheet=sheet,
            main=main,
            hexes=tuple(hexes.values()),
            passages=tuple(passages),
        )
    )


def _share(scene: Scene, plot: Plot, key: str, name: str, people: dict[str, str]) -> list[Passage]:
    part, row = plot.places[key], f"situation/{plot.id}"
    fields = ("arrival", "search", "trouble", "secret", "brief", "after")
    share = scene.passages(part, row, *fields) + [scene.rumour(line, row) for line in part.talk]
    if part.room:
        share.append(scene.passage("room", part.room.text, row, part, label=part.room.name))
    for who, actor in plot.people.items():
        share += [with_manner(scene, people[who], actor.text, row)] if actor.at == key else []
    if key == next(iter(plot.places)):
        share += clock(scene, plot.clock, row)
    return [structs.replace(passage, situation=name) for passage in share]


def clock(scene: Scene, steps: Collection[str], row: str) -> list[Passage]:
    days = scene.telling.dice(scene.at, row).choice(CLOCK_STEP_DAYS)
    return [
        scene.passage("clock", step, row, label=str(days * n)) for n, step in enumerate(steps, 1)
    ]
