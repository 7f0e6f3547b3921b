"""A site's floor plan: hatched walls round a square grid. The players' copy leaves out what is hidden."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise
from math import cos, dist, pi, sin, tau
from typing import NamedTuple

from prepkit.dice import Dice
from prepkit.editions.entries import Chamber, Door, Plan
from prepkit.maps.geometry import bounds, mix, moved, polar, ribbon, rounded
from prepkit.maps.picture import (
    Box,
    Group,
    Item,
    Lettering,
    Path,
    Pen,
    Picture,
    Point,
    Shape,
    Stamp,
    dots,
    polygon,
    solid,
    strokes,
)

SQUARE = 5.6
PITCH = 7 * SQUARE
HATCH = 4.0
BUILT, MASONRY = ("hall", "tower"), 8.0
_SIDES = {"N": (0, -1), "E": (1, 0), "S": (0, 1), "W": (-1, 0)}


class Space(NamedTuple):
    middle: Point
    box: Box
    outline: list[Point]

    def wall(self, direction: Point) -> Point:
        """Where a passage from the room's middle square meets its wall."""
        level = direction[1] == 0
        cuts = _crossings(self.outline, self.middle[level], level)
        reach = max(cuts) if sum(direction) > 0 else min(cuts)
        return (reach, self.middle[1]) if level else (self.middle[0], reach)


def _crossings(outline: Sequence[Point], at: float, level: bool) -> list[float]:
    along, across = (0, 1) if level else (1, 0)
    return sorted(
        mix(a, b, (at - a[across]) / (b[across] - a[across]))[along]
        for a, b in pairwise([*outline, outline[0]])
        if (a[across] <= at) != (b[across] <= at)
    )


def _cut_corners(box: Box, cut: float, *, notched: bool = False) -> list[Point]:
    left, top, right, bottom = box
    points: list[Point] = []
    for x, y, dx, dy in (
        (left, top, 1, 1),
        (right, top, -1, 1),
        (right, bottom, -1, -1),
        (left, bottom, 1, -1),
    ):
        corner = [(x, y + dy * cut), *[(x + dx * cut, y + dy * cut)] * notched, (x + dx * cut, y)]
        points += corner[:: dx * dy]
    return points


def _space(room: Chamber, shape: str, dice: Dice) -> Space:
    x, y = middle = room.x * PITCH, room.y * PITCH
    grand = room.role in ("throne", "guard") or room.feature == "pillars" or dice.chance(0.15)
    reach = [2 if grand or dice.chance(0.55) else 1 for _ in range(4)]
    if room.feature or shape == "tomb":
        reach[3] = 2
    if shape == "tomb":
        reach[2] = reach[0]
    left, top, right, bottom = ((n + 0.5) * SQUARE for n in reach)
    box = x - left, y - top, x + right, y + bottom
    if shape == "cave":
        radii = [dice.between(1.9, 3.1) * SQUARE for _ in range(11)]
        lumps = rounded(
            [polar(middle, radius, tau * n / 11) for n, radius in enumerate(radii)], 1, closed=True
        )
        outline = [(a + dice.between(-0.7, 0.7), b + dice.between(-0.7, 0.7)) for a, b in lumps]
    elif shape == "tower" and (grand or dice.chance(0.75)):
        radius = (2.6 if grand or room.feature or dice.chance(0.5) else 2.1) * SQUARE
        corners = 8 if dice.chance(0.25) else 28
        outline = [polar(middle, radius, tau * (n + 0.5) / corners) for n in range(corners)]
    elif shape == "tomb" and reach[0] == 2:
        outline = _cut_corners(box, SQUARE, notched=dice.chance(0.7))
    else:
        outline = _cut_corners(box, SQUARE * (grand and dice.chance(0.4)))
    return Space(middle, bounds(outline), outline)


def _passage(a: Point, b: Point, rough: bool, dice: Dice) -> list[Point]:
    if not rough:
        return ribbon([a, b], [SQUARE, SQUARE])
    across = (abs(b[1] - a[1]) / dist(a, b), abs(b[0] - a[0]) / dist(a, b))
    line = [moved(mix(a, b, n / 10), across, dice.between(-1.1, 1.1)) for n in range(11)]
    return ribbon(line, [SQUARE * dice.between(0.8, 1.35) for _ in line])


def _hatching(outlines: Sequence[Sequence[Point]]) -> Path:
    """Bundles of three strokes, each at its own angle, in every small square near a wall."""
    squares: set[tuple[int, int]] = set()
    for outline in outlines:
        for a, b in pairwise([*outline, outline[0]]):
            count = int(dist(a, b) / 3) + 1
            for n in range(count):
                x, y = mix(a, b, n / count)
                left, right = round((x - 2.4) / HATCH), round((x + 2.4) / HATCH)
                top, bottom = round((y - 2.4) / HATCH), round((y + 2.4) / HATCH)
                squares.update(((left, top), (left, bottom), (right, top), (right, bottom)))
    return [step for square in sorted(squares) for step in _bundle(*square)]


@cache
def _bundle(column: int, row: int) -> Path:
    angle = 0.6 + (column + row) % 2 * pi / 2 + sin(column * 12.9 + row * 78.2) * 0.65
    along, across = (cos(angle), sin(angle)), (-sin(angle), cos(angle))
    middles = (moved((column * HATCH, row * HATCH), across, offset) for offset in (-1.3, 0, 1.3))
    return strokes([moved(middle, along, -2), moved(middle, along, 2)] for middle in middles)


def _walls(outlines: Sequence[Sequence[Point]], *, built: bool) -> list[Item]:
    """Built walls are a hatched band of masonry; dug ones fade into hatched rock."""
    path = [step for outline in outlines for step in polygon(outline)]
    if not built:
        return [Shape(_hatching(outlines), Pen(width=0.35)), Shape(path, Pen(width=2.5))]
    courses = Pen(width=MASONRY - 1, dash=(0.3, 1.5), square=True)
    return [
        Shape(path, pen)
        for pen in (Pen(width=MASONRY), Pen("paper", MASONRY - 1.3), courses, Pen(width=1.9))
    ]


def _grid(outline: Sequence[Point]) -> Iterator[list[Point]]:
    left, top, right, bottom = bounds(outline)
    for level, low, high in ((True, top, bottom), (False, left, right)):
        for n in range(round(low / SQUARE + 0.01), round(high / SQUARE - 0.01) + 1):
            at = (n + 0.5) * SQUARE
            cuts = _crossings(outline, at, level) if low + 0.3 < at < high - 0.3 else []
            for a, b in zip(cuts[::2], cuts[1::2], strict=False):
                yield [(a, at), (b, at)] if level else [(at, a), (at, b)]


def _fitting(kind: str, start: Point, end: Point, direction: Point) -> list[Item]:
    """A door, stairs or a secret door, in the passage between two walls."""
    side = (-direction[1], direction[0])

    def bar(middle: Point, half: float) -> list[Point]:
        return [moved(middle, side, -half), moved(middle, side, half)]

    spot = moved(start, direction, min(SQUARE / 2, dist(start, end) / 2))
    if kind == "stairs":
        steps = [
            bar(moved(mix(start, end, 0.5), direction, n * 1.5), SQUARE * (0.36 - n * 0.05))
            for n in range(-3, 3)
        ]
        return [Shape(strokes(steps), Pen(width=0.55))]
    if kind == "door":
        leaf = bar(moved(spot, direction, -1), 2) + bar(moved(spot, direction, 1), 2)[::-1]
        return [
            Shape(strokes([bar(spot, SQUARE / 2)]), Pen(width=0.9)),
            Shape(polygon(leaf), Pen(width=0.6, fill="paper")),
        ]
    if kind == "secret":
        x, y = mix(start, end, 0.5)
        walls = strokes(
            [bar(moved(start, direction, 0.3), 3.1), bar(moved(end, direction, -0.3), 3.1)]
        )
        return [
            Shape(walls, Pen(width=1.2)),
            Lettering("S", x, y + 2.2, 6.6, "sans-bold", halo="floor"),
        ]
    return []


def _furniture(room: Chamber, space: Space) -> list[Item]:
    x, y = space.middle
    if room.feature == "pillars":
        spots = [(x + dx * 1.4 * SQUARE, y + dy * 1.4 * SQUARE) for dx in (-1, 1) for dy in (-1, 1)]
        return [Shape(dots(spots), Pen(width=2.3))]
    return [Stamp(f"furnishing-{room.feature}", x, y + 1.3 * SQUARE, 1.15)] if room.feature else []


def _ends(door: Door, spaces: Sequence[Space]) -> tuple[Space, Point, Point]:
    """The room that a passage leaves, its direction, and where it ends."""
    room = spaces[door.b - 1]
    if door.a == 0:
        direction = _SIDES[door.side]
        return room, direction, moved(room.wall(direction), direction, 1.7 * SQUARE)
    other = spaces[door.a - 1].middle
    direction = (
        round((other[0] - room.middle[0]) / PITCH),
        round((other[1] - room.middle[1]) / PITCH),
    )
    return room, direction, spaces[door.a - 1].wall((-direction[0], -direction[1]))


def floor_plan(plan: Plan, key: str, *, players: bool = False) -> Picture:
    """`key` varies the drawing, and is the same for the GM's copy and the players'."""
    spaces = [_space(room, plan.shape, Dice(key, n)) for n, room in enumerate(plan.rooms)]
    outlines = [space.outline for space in spaces]
    marks: list[Item] = []
    for door in plan.doors:
        if players and door.kind == "secret":
            continue
        room, direction, end = _ends(door, spaces)
        start = room.wall(direction)
        far = moved(end, direction, 4 * bool(door.a))
        outlines.append(
            _passage(
                moved(start, direction, -4), far, plan.shape == "cave", Dice(key, door.a, door.b)
            )
        )
        if door.kind == "stairs" and plan.shape != "tower":
            # Steps narrow as they go down.
            marks += _fitting(door.kind, end, start, (-direction[0], -direction[1]))
        else:
            marks += _fitting(door.kind, start, end, direction)
        if not door.a:
            mouth = [moved(end, direction, -1), moved(end, direction, 8)]
            arrow = [
                moved(end, direction, 1.2),
                *ribbon([moved(end, direction, 5.2), mouth[1]], [4.4, 0])[::3],
            ]
            marks += [
                Shape(polygon(ribbon(mouth, [15, 15])), solid("paper")),
                Shape(polygon(arrow), Pen(width=0.5, fill="ink" if door.b == 1 else "paper")),
            ]
    for number, (chamber, space) in enumerate(zip(plan.rooms, spaces, strict=True), 1):
        if not (players and chamber.role == "hazard"):
            marks += _furniture(chamber, space)
        if not players:
            marks.append(
                Lettering(
                    str(number),
                    space.middle[0],
                    space.middle[1] + 2.6,
                    8.5,
                    "sans-bold",
                    halo="floor",
                )
            )
    items: list[Item] = [
        *_walls(outlines, built=plan.shape in BUILT),
        *(Shape(polygon(outline), solid("floor")) for outline in outlines),
        Shape(
            strokes(line for outline in outlines for line in _grid(outline)),
            Pen("grid", 0.25, dash=(0.3, 1.1)),
        ),
        *marks,
    ]
    left, top, right, bottom = bounds((point for outline in outlines for point in outline), 7)
    scale = Lettering(
        "North is up. One square is 10 ft.", (right - left) / 2, bottom - top + 6, 6.8, "italic"
    )
    return Picture(
        right - left,
        bottom - top + 8,
        [Group(items, x=-left, y=-top, layer="Plan"), Group([scale], layer="Scale")],
    )


def room_for(plan: Plan) -> tuple[float, float]:
    """A size that the drawing will not exceed, known before it is drawn."""
    lanes = [room.x for room in plan.rooms], [room.y for room in plan.rooms]
    ways_in = [len({door.side for door in plan.doors} & set(sides)) for sides in ("EW", "NS")]
    wide, high = (
        (max(lane) - min(lane)) * PITCH + 5.6 * SQUARE + 14 + 1.7 * SQUARE * n
        for lane, n in zip(lanes, ways_in, strict=True)
    )
    return max(wide, 100), high + 8
