"""Rivers and roads through one hex, and the bridge, ford or pass where they meet."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from math import dist, hypot
from typing import NamedTuple

from prepkit.dice import Dice
from prepkit.editions.charts import Tile
from prepkit.grid import Hex
from prepkit.maps.geometry import HALF, OUTWARD, centre, mix, moved, normal, ribbon, rounded
from prepkit.maps.picture import Item, Pen, Point, Shape, arc, dots, polygon, solid, strokes

# North and south faces carry a hex's figures: rivers pass to the west of them, and roads to the east.
_BYPASS = 10.9
_CLEAR_BAND = 9.5
BANKS = 1.15
PASSES = ("mountains", "glacier", "caves")
ROAD = Pen("road", 1.05, dash=(2.3, 2.2))


class Course(NamedTuple):
    points: list[Point]
    widths: list[float]

    def banks(self) -> Shape:
        return Shape(polygon(ribbon(self.points, self.widths)), Pen("shore", 0.5, "shore"))

    def water(self) -> Shape:
        """Where a river is too thin to hold any, it stays a plain line."""
        wet = [(p, w - BANKS) for p, w in zip(self.points, self.widths, strict=True) if w > BANKS]
        if len(wet) < 2:
            return Shape([], solid("water"))
        points, widths = [p for p, _ in wet], [w for _, w in wet]
        # A little longer than the banks, to cover their ends where two hexes meet.
        for end, inner in ((0, 1), (-1, -2)):
            points[end] = mix(
                points[inner], points[end], 1 + 0.5 / (dist(points[inner], points[end]) or 1)
            )
        return Shape(polygon(ribbon(points, widths)), solid("water"))


def river_width(volume: int) -> float:
    return min(3.6, 0.3 + 0.8 * volume**0.6) if volume else 2.1


def _port(at: Hex, face: int, art: int, way: str) -> Point:
    """Where a way crosses a face, from the hex's centre. Both hexes work out the same point."""
    side = -1 if way == "river" else 1
    dx, dy = OUTWARD[face]
    if face in (1, 4):
        return side * _BYPASS, dy * HALF
    shift = side * Dice(art, way, *sorted([at, at.across(face)])).between(1.8, 6)
    along = (-dy, dx) if face < 4 else (dy, -dx)
    return dx * HALF + along[0] * shift, dy * HALF + along[1] * shift


def _arm(port: Point, face: int, hub: Point, dice: Dice, sway: float) -> list[Point]:
    """From a face to the hub: square to the face at first, and then winding."""
    flat = face in (1, 4)
    inner = moved(port, OUTWARD[face], -9.5 if flat else -2)
    across, turn = normal(inner, hub), dice.choice((-1, 1))
    count = max(2, round(dist(inner, hub) / 6))
    bends = [
        moved(mix(inner, hub, n / count), across, turn * (-1) ** n * sway * dice.between(0.55, 1))
        for n in range(1, count)
    ]
    safe = [
        (x, max(-_CLEAR_BAND, min(_CLEAR_BAND, y))) if abs(x) < 12 else (x, y) for x, y in bends
    ]
    start = [port, moved(port, OUTWARD[face], -4.5)] if flat else [port]
    return [*start, inner, *safe, hub]


def _hub(tile: Tile, ports: Sequence[Point], dice: Dice, way: str) -> Point:
    x, y = (sum(values) / len(ports) for values in zip(*ports, strict=True))
    if not tile.site and len(ports) == 2 and ports[0][0] == ports[1][0]:
        # Due north and south, a way would run dead straight unless it swung wide.
        return x * dice.choice((-0.55, -0.35, 1.75)), dice.between(-2, 2)
    if not tile.site:
        return x * 0.35 + dice.between(-3, 3), y * 0.25 + dice.between(-3, 3)
    if way == "road":
        return 0, 2
    # A river skirts a site, on the side that it comes from.
    if hypot(x, y) < 6:
        x, y = normal(ports[0], ports[-1])
        x, y = (x, y) if y > 0 else (-x, -y)
    return (
        (15 * (1 if x > 0 else -1), y / hypot(x, y) * 5)
        if abs(x) > y * 0.6
        else (x / hypot(x, y) * 10, 6.5)
    )


def _courses(
    tile: Tile, faces: Sequence[int], art: int, way: str
) -> list[tuple[int, int, list[Point]]]:
    """The main line from the first face to the last, and each other face's branch to its middle."""
    dice, (cx, cy) = Dice(art, tile.at.key, way), centre(tile.at)
    ports = [_port(tile.at, face, art, way) for face in faces]
    hub, sway = _hub(tile, ports, dice, way), 5.2 if way == "river" else 1.7
    arms = [_arm(port, face, hub, dice, sway) for port, face in zip(ports, faces, strict=True)]
    main = rounded(arms[0] + arms[-1][-2::-1] if len(arms) > 1 else arms[0])
    fork = min(main, key=lambda point: dist(point, hub))
    lines = [(faces[0], faces[-1] if len(arms) > 1 else 0, main)]
    lines += [
        (face, 0, rounded([*arm[:-1], fork]))
        for face, arm in zip(faces[1:-1], arms[1:-1], strict=True)
    ]
    return [(a, b, [(x + cx, y + cy) for x, y in line]) for a, b, line in lines]


def rivers(tile: Tile, tiles: Mapping[Hex, Tile], art: int) -> list[Course]:
    if not tile.river:
        x, y = centre(tile.at)
        pool = [(x - 14 + 2 * n, y + 5.0) for n in range(5)]
        return [Course(pool, [1.5, 4, 5, 4, 1.5])] * (tile.river is not None)

    def width(face: int) -> float:
        above = tiles.get(tile.at.across(face))
        if face == tile.flow or not tile.volume:
            return river_width(tile.volume)
        return river_width(above.volume if above and above.volume else tile.volume)

    courses = []
    for start, end, points in _courses(
        tile, sorted(tile.river, key=lambda f: (f == tile.flow, -width(f))), art, "river"
    ):
        first, last = (
            width(start),
            width(end) if end else width(start) if len(tile.river) > 1 else 0.1,
        )
        widths = [first + (last - first) * n / (len(points) - 1) for n in range(len(points))]
        for face in (end, start):
            if face:
                points, widths = _run_out(tile, tiles, face, points, widths)
            points, widths = points[::-1], widths[::-1]
        courses.append(Course(points, widths))
    return courses


def _run_out(
    tile: Tile, tiles: Mapping[Hex, Tile], face: int, points: list[Point], widths: list[float]
) -> tuple[list[Point], list[float]]:
    """Carry a river's end on past its face: flaring into water, or straight off the map."""
    beyond = tiles.get(tile.at.across(face))
    if beyond and beyond.art != "water":
        return points, widths
    if beyond is None:
        return [*points, moved(points[-1], OUTWARD[face], 2 * HALF)], [*widths, widths[-1]]
    flare = [w + max(0, n - len(widths) + 6) * 0.22 for n, w in enumerate(widths)]
    more = [moved(points[-1], OUTWARD[face], step) for step in (2, 4, 6)]
    return points + more, flare + [flare[-1] + 0.5] * 3


def roads(tile: Tile, tiles: Mapping[Hex, Tile], art: int) -> list[list[Point]]:
    if not tile.road:
        x, y = centre(tile.at)
        return [[(x + 5, y + 8), (x + 17, y + 2)]] * (tile.road is not None)
    lines = []
    for start, end, points in _courses(tile, tile.road, art, "road"):
        for face in (end, start):
            if face and tile.at.across(face) not in tiles:
                points.append(moved(points[-1], OUTWARD[face], 2 * HALF))
            points.reverse()
        lines.append(points)
    return lines


def crossings(tile: Tile, water: Sequence[Course], tracks: Sequence[Sequence[Point]]) -> list[Item]:
    middle = centre(tile.at)
    if tile.crossing == "ford" and tile.river:
        line = water[0].points
        n = min(
            range(1, len(line) - 1), key=lambda n: abs(dist(line[n], middle) - 14 * bool(tile.site))
        )
        return ford(line[n], normal(line[n - 1], line[n + 1]), water[0].widths[n])
    if tile.crossing == "bridge" and tile.river:
        return [
            item
            for spot, across, width in _bridge_spots(middle, water, tracks, bool(tile.site))
            for item in bridge(spot, across, width)
        ]
    if tile.road and tile.art in PASSES and not tile.site:
        line = list(tracks[0])
        n = min(range(1, len(line) - 1), key=lambda n: dist(line[n], middle))
        dx, dy = normal(line[n - 1], line[n + 1])
        return bridge(line[n], (dy, -dx), 2, deck=False)
    return []


def _under_site(x: float, y: float) -> bool:
    """Where a site's symbol or its name would hide a bridge."""
    return (abs(x) < 13 and y > -9) or 4 < y < 17


def _bridge_spots(
    middle: Point, water: Sequence[Course], tracks: Sequence[Sequence[Point]], built_on: bool
) -> list[tuple[Point, Point, float]]:
    """Wherever the road crosses; if it never does, where it comes nearest."""
    meetings = sorted(
        (dist(p, q), p, normal(a, b), course.widths[n + 1], normal(c, q))
        for course in water
        for n, (a, p, b) in enumerate(
            zip(course.points, course.points[1:], course.points[2:], strict=False)
        )
        if dist(p, middle) < HALF - 1
        and not (built_on and _under_site(p[0] - middle[0], p[1] - middle[1]))
        for track in tracks
        for c, q in pairwise(track)
    )
    spots: list[tuple[Point, Point, float]] = []
    for gap, spot, across, width, (dx, dy) in meetings:
        if (gap < 1.2 or not spots) and all(dist(spot, other[0]) > 11 for other in spots):
            square = abs(across[0] * dy - across[1] * dx) > 0.7
            spots.append((spot, (dy, -dx) if gap < 1.2 and square else across, width))
    return spots


def bridge(spot: Point, along: Point, width: float, *, deck: bool = True) -> list[Item]:
    """A dark deck between two flared parapets. Without the deck, the same sign is a pass."""
    side, half = (-along[1], along[0]), width / 2 + 2.9

    def at(forward: float, sideways: float) -> Point:
        return moved(moved(spot, along, forward), side, sideways)

    near, far = (0.5, 2.9) if deck else (1, 4.2)
    rails = [
        step
        for s in (-1, 1)
        for step in arc(at(-half, s * far), at(0, s * near), at(half, s * far))
    ]
    floor = strokes([[at(1 - half, 0), at(half - 1, 0)]]) * deck
    return [
        Shape(rails + floor, Pen("paper", 2.4)),
        Shape(rails, Pen(width=0.95)),
        Shape(floor, Pen("road", 1.7)),
    ]


def ford(spot: Point, across: Point, width: float) -> list[Item]:
    """Stepping stones."""
    stones = [moved(spot, across, n * (1.9 + width / 8)) for n in range(-2, 3)]
    return [
        Shape(strokes([[stones[0], stones[-1]]]), Pen("paper", 3)),
        Shape(dots(stones), Pen(width=1.5)),
    ]
