"""Faults that stop a pack from being used: broken references, slots and rows never drawn."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from graphlib import CycleError, TopologicalSorter
from typing import Any

from prepkit.errors import unknown
from prepkit.packs import prose
from prepkit.packs.load import Source
from prepkit.packs.pack import PROSE_TABLES, TABLES, Pack
from prepkit.packs.rows import WATER, Row, Where
from prepkit.packs.rules import Climate, System, Terrain
from prepkit.packs.slots import ANYWHERE, FORMS, SLOT, roles_of, wording
from prepkit.reading import Place, locate

LONGEST_EXPANSION = 4000
DEEPEST_LISTS = 20
Found = Iterator[tuple[Place, str]]
_SLOT_NEEDS = {"river": {"river", "bridge", "ford"}, "road": {"road", "bridge"}}


def rows_of(source: Source) -> Iterator[tuple[str, Any]]:
    for table in TABLES:
        yield from ((table, row) for row in getattr(source.tables, table))
    for lines in source.tables.lists.values():
        yield from (("lists", row) for row in lines)


def faults(sources: Sequence[Source], pack: Pack) -> list[str]:
    problems: list[str] = []
    seen = Counter[tuple[str, str]]()
    for source in sources:
        found = list(_file_faults(source, pack))
        for table, row in rows_of(source):
            seen[table, row.id] += 1
            if seen[table, row.id] == 2 and table != "lists":
                found.append(((table, row.id), "this id is used twice."))
            found += (
                ((table, row.id, *place), why) for place, why in _row_faults(table, row, pack)
            )
        problems += (f"{locate(source.path, source.text, place)}: {why}" for place, why in found)
    return problems


def _file_faults(source: Source, pack: Pack) -> Found:
    if source.tables.pack:
        yield from _known(("pack", "replace"), "table", source.tables.pack.replace, PROSE_TABLES)
    if source.tables.lists and (runaway := _runaway_list(pack.tables.lists)):
        name, cause = runaway
        if name in source.tables.lists:
            yield ("lists", name), cause


def _runaway_list(lists: Mapping[str, tuple[prose.Line, ...]]) -> tuple[str, str] | None:
    def calls(text: str) -> list[str]:
        return [form for role, form in SLOT.findall(text) if role == "list" and form in lists]

    graph = {name: [c for row in rows for c in calls(row.text)] for name, rows in lists.items()}
    longest: dict[str, int] = {}
    depth: dict[str, int] = {}
    try:
        for name in TopologicalSorter(graph).static_order():
            sizes = (len(r.text) + sum(longest[c] for c in calls(r.text)) for r in lists[name])
            longest[name] = max(sizes, default=0)
            depth[name] = 1 + max((depth[called] for called in graph[name]), default=0)
            if longest[name] > LONGEST_EXPANSION:
                return name, f"can grow past the limit of {LONGEST_EXPANSION} letters."
            if depth[name] > DEEPEST_LISTS:
                return name, f"lists call each other past the limit of {DEEPEST_LISTS} deep."
    except CycleError as error:
        ring = error.args[1]
        return ring[0], f"lists call each other without end: {' > '.join(ring[:20])}."
    return None


def _known(place: Place, what: str, values: Iterable[str], allowed: Iterable[str]) -> Found:
    names = list(allowed)
    return ((place, unknown(what, value, names)) for value in values if value not in names)


def _row_faults(table: str, row: Any, pack: Pack) -> Found:
    if isinstance(row, Row):
        yield from _condition_faults((), row, pack)
        yield from _slot_faults(table, row, pack)
    for field in ("creature", "self", "minion"):
        if (name := getattr(row, field, None)) and name not in pack.creatures:
            yield (field,), unknown("creature", name, pack.creatures)
    match row:
        case prose.Landmark() if not row.terrain:
            yield (), "needs the key 'terrain'."
        case prose.Creature() if row.wild and not row.calm:
            yield (), "a wild creature needs 'calm': what it is doing when met."
        case prose.Use():
            yield from _room_faults(row.rooms)
        case prose.Villain():
            yield from _room_faults(row.haven.rooms)
        case prose.Plot():
            yield from _plot_faults(row, pack)
        case Terrain():
            priced = [
                t for t in pack.terrains.values() if not t.like and t not in pack.house.terrain
            ]
            bundled = {WATER, *(t.id for t in priced), *pack.tables.system[0].terrains}
            if row.like or row.id not in bundled:
                yield from _known(("like",), "bundled land", [row.like], sorted(bundled - {WATER}))
        case Climate():
            yield from _climate_faults(row, pack)
        case System():
            yield from _system_faults(row, pack)


def _condition_faults(place: Place, where: Where, pack: Pack) -> Found:
    unknowns = [
        *_known((*place, "terrain"), "terrain", where.terrain, pack.terrains),
        *_known((*place, "climate"), "climate", where.climate, pack.climates),
    ]
    yield from unknowns
    if unknowns:
        return
    climates = [pack.climates[name] for name in where.climate or pack.climates]
    uncharted = set(pack.terrains).difference(*(c.terrains for c in pack.climates.values()))
    if where.terrain:
        climates = [c for c in climates if set(where.terrain) & {*c.terrains, *uncharted}]
    if not climates:
        yield place, "can never be drawn: none of its climates has any of its terrains."
    elif "shore" in where.needs and not any(WATER in c.terrains for c in climates):
        yield place, "can never be drawn: it needs a shore, and its climates have no Water."
    if where.tier[0] > where.tier[1]:
        yield (*place, "tier"), "can never be drawn: give the lower tier first."
    if where.terrain == (WATER,) and where.needs:
        yield place, "can never be drawn: Water has no river, road or shore."
    if "dry" in where.needs and set(where.needs) - {"dry", "road"}:
        yield place, "can never be drawn: a dry hex has no river or shore."
    if "ford" in where.needs and {"road", "bridge"} & set(where.needs):
        yield place, "can never be drawn: a road crosses a river by a bridge, never a ford."


def _slot_faults(table: str, row: Row, pack: Pack) -> Found:
    roles = roles_of(table, row)
    for place, text, where in wording(row, (), row):
        if re.search(r"[{}]", SLOT.sub("", text)):
            yield place, "a brace that is no slot. Slots look like {town} or {town.dir}."
        for role, form in SLOT.findall(text):
            if role == "list":
                yield from _known(place, "list", [form], pack.tables.lists)
            elif place[-1] in ("name", "names", "title", "role", "speaker") or table == "names":
                yield place, f"a name cannot hold the slot {{{role}}}."
            elif role not in roles:
                yield place, "unfilled slot: " + unknown("role", role, roles)
            elif form not in FORMS[roles[role]]:
                yield place, "unfilled slot: " + unknown("form", form, FORMS[roles[role]][1:])
            elif role in _SLOT_NEEDS and not _SLOT_NEEDS[role] & set(where.needs):
                yield place, f'unfilled slot: {{{role}}} needs the condition needs = ["{role}"].'


def _room_faults(rooms: Sequence[prose.Room]) -> Found:
    for role in ("entrance", "back", "hazard", "treasure", "plain"):
        if not any(room.role == role for room in rooms):
            yield ("rooms",), f"needs a room with the role {role!r}."
    if len(rooms) > 16:
        yield ("rooms",), "over the limit of 16 rooms."


def _plot_faults(plot: prose.Plot, pack: Pack) -> Found:
    earlier: list[str] = []
    required = {
        "settlement": ["trouble"],
        "dungeon": ["room"],
        "wild": ["name", "arrival", "search"],
    }
    if not plot.places or next(iter(plot.places.values())).kind != "settlement":
        yield ("places",), "the first place must be a settlement."
    for key, part in plot.places.items():
        place = ("places", key)
        yield from _condition_faults(place, part, pack)
        others = [*part.between, *filter(None, [part.upstream_of, part.near])]
        yield from _known(place, "earlier place", others, earlier)
        if len(part.between) not in (0, 2):
            yield (*place, "between"), "must name two places."
        for field in required[part.kind]:
            if not getattr(part, field):
                yield place, f"needs the key {field!r}."
        earlier.append(key)
    for key, actor in plot.people.items():
        yield from _known(("people", key), "place", [actor.at], plot.places)
    for key in [*plot.places, *plot.people]:
        if key in ANYWHERE or (key in plot.places and key in plot.people):
            yield (key,), "this key is already the name of a slot."


def _climate_faults(climate: Climate, pack: Pack) -> Found:
    for row in climate.chart:
        yield from _known(("chart",), "terrain", row.results, pack.terrains)
        yield from _known(("chart",), "column of the first row", row.results, climate.terrains)
        if len(row.results) != len(climate.terrains):
            yield ("chart",), f"the row up to {row.top} needs {len(climate.terrains)} results."
    if climate.chart[-1].top != 20:
        yield ("chart",), "the dice ranges have a gap: the last row must have top = 20."
    if len(set(climate.terrains) - {WATER}) < 4 or climate.terrains[0] == WATER:
        yield ("chart",), "needs four kinds of land, and land in its first column."
    yield from _known(("next",), "climate", climate.next, pack.climates)
    yield from _known(("like",), "climate", filter(None, [climate.like]), pack.climates)


def _system_faults(system: System, pack: Pack) -> Found:
    named = [g for footing in system.terrains.values() for g in (footing.ground, footing.road)]
    grounds = filter(None, [*named, system.river, system.flying])
    yield from _known(("terrains",), "ground", grounds, system.grounds)
    yield from _known(("terrains",), "terrain", [*system.terrains, system.boat_like], pack.terrains)
    priced = {WATER, *system.terrains}
    if missing := [t for t in pack.terrains if not priced & {t, pack.like(t)}]:
        yield ("terrains",), f"gives no ground for: {', '.join(missing)}."
    if any("flying" in mode.effects for mode in system.modes) and not system.flying:
        yield ("modes",), "a flying mode needs the key 'flying', naming a ground."
    amounts = [system.road_factor, *(ground.cost for ground in system.grounds.values())]
    if any(int(amount.split("/")[0]) == 0 for amount in amounts):
        yield ("grounds",), "a cost must be above zero."
