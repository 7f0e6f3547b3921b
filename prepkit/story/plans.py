"""The graph of a site's rooms, laid on a lattice so that the plan and the key share every exit."""

from collections import deque
from collections.abc import Collection, Sequence

from prepkit.dice import Dice
from prepkit.packs.prose import Room
from prepkit.world.lore import Chamber, Door, DoorKind, Plan

Spot = tuple[int, int]
_SIDES = {"S": (0, 1), "W": (-1, 0), "E": (1, 0), "N": (0, -1)}


def _beside(spot: Spot) -> dict[str, Spot]:
    return {side: (spot[0] + dx, spot[1] + dy) for side, (dx, dy) in _SIDES.items()}


def _grow(count: int, dice: Dice) -> tuple[list[Spot], list[tuple[Spot, Spot]]]:
    """Start from a ring of four rooms, which is the loop, and add the others one at a time."""
    columns, rows = (
        (3, 2) if count == 5 else (3, 3) if count <= 8 else (4, 3) if count <= 11 else (5, 4)
    )
    x, y = dice.roll(columns - 1) - 1, dice.roll(rows - 1) - 1
    spots = [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)]
    links = [(spots[n], spots[(n + 1) % 4]) for n in range(4)]
    free = {(x, y) for x in range(columns) for y in range(rows)} - set(spots)
    while len(spots) < count:
        links.append(dice.choice([(a, b) for a in spots for b in _beside(a).values() if b in free]))
        spots.append(links[-1][1])
        free.remove(spots[-1])
    spare = [(a, b) for a in spots for b in _beside(a).values() if a < b and b in spots]
    spare = [(a, b) for a, b in spare if (a, b) not in links and (b, a) not in links]
    return spots, links + dice.shuffled(spare)[: (count - 4) // 3]


def _depths(start: Spot, links: Sequence[tuple[Spot, Spot]]) -> dict[Spot, int]:
    depths, queue = {start: 0}, deque([start])
    while queue:
        at = queue.popleft()
        for other in sorted(a if b == at else b for a, b in links if at in (a, b)):
            if other not in depths:
                depths[other] = depths[at] + 1
                queue.append(other)
    return depths


def _open_sides(spot: Spot, spots: Sequence[Spot]) -> list[str]:
    """The walls with no room anywhere beyond them."""
    return [
        side
        for side, (dx, dy) in _SIDES.items()
        if all((spot[0] + dx * n, spot[1] + dy * n) not in spots for n in range(1, 5))
    ]


def lay_out(
    rooms: Sequence[Room], shape: str, dice: Dice, tucked: Collection[Room] = ()
) -> tuple[Plan, list[Room]]:
    """A plan, and the rooms in the order of their numbers. The prize and any `tucked` rooms lie deep."""
    spots, links = _grow(len(rooms), dice)
    outer = [spot for spot in dice.shuffled(spots) if _open_sides(spot, spots)]
    front = max(outer, key=lambda spot: spot[1])
    secret = dice.choice([link for link in links[:4] if front not in link])
    depths = _depths(front, [link for link in links if link != secret])
    left = list(depths)[1:]
    waiting = list(rooms)
    placed: dict[Spot, Room] = {}

    def remote() -> list[Spot]:
        """Dead ends last, and the deepest of them last of all."""
        return sorted(left, key=lambda spot: (-sum(spot in link for link in links), depths[spot]))

    def put(role: str, options: Sequence[Spot], among: Collection[Room] = rooms) -> None:
        room = next((room for room in waiting if room.role == role and room in among), None)
        if room and options:
            placed[options[-1]] = room
            waiting.remove(room)
            left[:] = [spot for spot in left if spot not in placed]

    def approach(role: str) -> list[Spot]:
        goal = next((spot for spot, room in placed.items() if room.role == role), front)
        return [s for s in left if (s, goal) in links or (goal, s) in links][:1] or left

    put("entrance", [front])
    put("throne", left)
    put("treasure", remote())
    prizes = [spot for spot in placed if spot != front]
    exits = [spot for spot in left if spot in outer]
    put(
        "back",
        sorted(exits, key=lambda s: (all(_depths(s, links)[p] > 1 for p in prizes), depths[s])),
    )
    put("plain", remote(), tucked)
    put("guard", approach("throne"))
    put("hazard", approach("treasure"))
    placed.update(zip(left, dice.shuffled(waiting), strict=True))
    number = {spot: n for n, spot in enumerate(depths, 1)}
    back = next(spot for spot in depths if placed[spot].role == "back")
    sides = _open_sides(front, spots)[0], _open_sides(back, spots)[-1]
    doors = [Door(a=0, b=1, kind="open" if shape == "cave" else "door", side=sides[0])]
    doors.append(Door(a=0, b=number[back], kind="open", side=sides[1]))
    # Levels follow depth, so that every loop goes down as far as it comes up.
    landing = dice.roll(2) + (shape != "tower")
    level = {
        spot: depth // landing * (1 if shape == "tower" else -1) for spot, depth in depths.items()
    }
    for near, far in (sorted(link, key=number.__getitem__) for link in links):
        kind: DoorKind = "door" if shape != "cave" and dice.chance(0.7) else "open"
        kind = (
            "secret"
            if {near, far} == set(secret)
            else "stairs"
            if level[near] != level[far]
            else kind
        )
        doors.append(Door(a=number[near], b=number[far], kind=kind))
    chambers = (
        Chamber(x=x, y=y, level=level[x, y], role=placed[x, y].role, feature=placed[x, y].feature)
        for x, y in depths
    )
    return Plan(shape=shape, rooms=tuple(chambers), doors=tuple(doors)), [placed[s] for s in depths]
