"""A settlement seen from above, in a hex: its river, roads and shore come in by the map's own faces."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby, pairwise, takewhile
from math import atan2, dist, pi, tau

from prepkit.dice import Dice
from prepkit.editions.charts import Chart, Tile
from prepkit.grid import FACES, ROOT3, turned
from prepkit.maps.coasts import Outline, sea
from prepkit.maps.cover import cover_of
from prepkit.maps.geometry import OUTWARD, hexagon, mix, moved, normal, polar, ribbon, rounded
from prepkit.maps.picture import (
    Group,
    Item,
    Lettering,
    Pen,
    Picture,
    Point,
    Shape,
    Stamp,
    ellipse,
    polygon,
    polyline,
    solid,
    strokes,
)
from prepkit.maps.stamps import VARIANTS
from prepkit.maps.ways import Course, bridge, ford

KEYS = "ABCDEF"
SQUARE = 7.5
BACK_LANES_FROM = 36
Line = list[Point]


class _Ground:
    """Round things already placed, for keeping others clear of them."""

    def __init__(self) -> None:
        self._squares: dict[tuple[int, int], list[tuple[Point, float]]] = {}

    def take(self, spot: Point, radius: float) -> None:
        for dx in (-1, 0, 1):
            for dy in (-1, 0, 1):
                self._squares.setdefault(
                    (int(spot[0] // 18) + dx, int(spot[1] // 18) + dy), []
                ).append((spot, radius))

    def free(self, spot: Point, radius: float) -> bool:
        near = self._squares.get((int(spot[0] // 18), int(spot[1] // 18)), ())
        return all(dist(spot, other) >= radius + size for other, size in near)


def _winding(a: Point, b: Point, dice: Dice, sway: float) -> Line:
    count = max(2, int(dist(a, b) / 14))
    return [
        a,
        *(
            moved(mix(a, b, n / count), normal(a, b), dice.between(-sway, sway))
            for n in range(1, count)
        ),
        b,
    ]


def _house(spot: Point, along: Point, long: float, deep: float, keyed: bool = False) -> list[Item]:
    ends = [moved(spot, along, -long), moved(spot, along, long)]
    walls = ribbon(ends, [2 * deep] * 2)
    if keyed:
        return [Shape(polygon(walls), Pen(width=0.6, fill="ink"))]
    shaded = max(walls[:2], walls[:1:-1], key=lambda side: sum(map(sum, side)))
    tiles = ([mix(ends[0], ends[1], n / 5), mix(shaded[0], shaded[1], n / 5)] for n in range(1, 5))
    return [
        Shape(polygon(walls), Pen(width=0.55, fill="tiles")),
        Shape(strokes([ends, *tiles]), Pen(width=0.35)),
    ]


class _Town:
    def __init__(self, chart: Chart, tile: Tile, side: float) -> None:
        self.chart, self.tile, self.side, self.half = chart, tile, side, side * ROOT3 / 2
        self.dice, self.ground = Dice(chart.art, tile.at.key, "town"), _Ground()
        self.wet = [
            f for f in FACES if (n := chart.tiles.get(tile.at.across(f))) and n.art == "water"
        ]

    def inside(self, spot: Point, margin: float) -> bool:
        return all(
            spot[0] * dx + spot[1] * dy < self.half * (0.66 if face in self.wet else 1) - margin
            for face, (dx, dy) in OUTWARD.items()
        )

    def shore(self) -> list[Item]:
        if not self.wet:
            return []
        ring: Line = []
        for face in FACES:
            near = 0.76 if face in self.wet else 1.3
            ring.append(
                moved((0, 0), OUTWARD[face], self.half * near + self.dice.between(-2.5, 2.5))
            )
            wet_sides = (face in self.wet) + (turned(face, 1) in self.wet)
            ring.append(
                mix((0, 0), hexagon((0, 0), self.side)[face % 6], (1.3, 0.92, 0.74)[wet_sides])
            )
        rough = [
            p
            for a, b in zip(ring, ring[1:] + ring[:1], strict=True)
            for p in _winding(a, b, self.dice, 2.2)[:-1]
        ]
        coast = rounded(rough, closed=True)
        return sea(
            Outline(
                polygon(hexagon((0, 0), self.side * 2)[::-1]) + polygon(coast),
                polygon(coast),
                coast,
            )
        )

    def rivers(self) -> list[Course]:
        faces = sorted(self.tile.river or (), key=lambda face: face == self.tile.flow)
        if not faces:
            return []
        shift = self.side * 0.16
        ports = [
            moved(
                moved((0, 0), OUTWARD[f], self.half * 1.1),
                normal((0, 0), OUTWARD[f]),
                shift * (1 if f == faces[-1] else -1),
            )
            for f in faces
        ]
        middle = mix(ports[0], ports[-1], 0.5)
        hub = mix((0, 0), middle, 0.34 * self.side / (dist((0, 0), middle) or 1))
        arms = [_winding(port, hub, self.dice, 4) for port in ports]
        lines = [rounded(arms[0] + arms[-1][-2::-1] if len(arms) > 1 else arms[0])]
        lines += [
            rounded([*arm[:-1], min(lines[0], key=lambda p: dist(p, hub))]) for arm in arms[1:-1]
        ]
        for point in (point for line in lines for point in line):
            self.ground.take(point, 3.8)
        taper = len(faces) == 1
        return [
            Course(line, [6 - 5.5 * taper * n / len(line) for n in range(len(line))])
            for line in lines
        ]

    def streets(self, reach: float) -> tuple[list[Line], list[Line]]:
        """The roads that leave the hex, and the lanes that end among the houses."""
        road = self.tile.road or ()
        roads = [
            rounded(_winding((0, 0), moved((0, 0), OUTWARD[f], self.half * 1.05), self.dice, 3))
            for f in road
        ]
        angles = [atan2(OUTWARD[face][1], OUTWARD[face][0]) for face in road] or [
            self.dice.between(0, tau)
        ]
        lanes = []
        for _ in range(max(1, min(5, int(reach / 11)) - len(road))):
            # Each new lane takes the widest gap between the streets so far.
            options = [self.dice.between(0, tau) for _ in range(8)]
            angles.append(
                max(options, key=lambda a: min(abs((a - b + pi) % tau - pi) for b in angles))
            )
            lanes.append(
                rounded(
                    _winding(
                        (0, 0),
                        polar((0, 0), reach * self.dice.between(0.8, 1), angles[-1]),
                        self.dice,
                        5,
                    )
                )
            )
        angles = sorted(angle % tau for angle in angles)
        for a, b in (
            zip(angles, [*angles[1:], angles[0] + tau], strict=True)
            if reach > BACK_LANES_FROM
            else ()
        ):
            radius = reach * self.dice.between(0.5, 0.72)
            bends = (
                polar((0, 0), radius * self.dice.between(0.88, 1.08), a + (b - a) * n / 4)
                for n in range(1, 4)
            )
            ends = (
                min(
                    (p for street in roads + lanes[:5] for p in street),
                    key=partial(dist, polar((0, 0), radius, angle)),
                )
                for angle in (a, b)
            )
            lanes.append(rounded([next(ends), *bends, next(ends)]))
        dry = (
            list(takewhile(lambda p: self.ground.free(p, 2.5) and self.inside(p, 4), lane))
            for lane in lanes
        )
        return roads, [lane for lane in dry if len(lane) > 2]

    def wall(self, reach: float) -> list[Item]:
        """A curtain with towers, open where a road or the water passes."""
        towers = [
            polar((0, 0), (reach + 5) * self.dice.between(0.95, 1.06), tau * n / 11)
            for n in range(11)
        ]
        stones = [
            mix(a, b, n / 14)
            for a, b in zip(towers, [*towers[1:], towers[0]], strict=True)
            for n in range(14)
        ]
        standing = [self.inside(p, 2) and self.ground.free(p, 1) for p in stones]
        runs = [
            [p for p, _ in run]
            for up, run in groupby(
                zip([*stones, stones[0]], [*standing, standing[0]], strict=True),
                lambda pair: pair[1],
            )
            if up
        ]
        runs = [run for run in runs if len(run) > 2]
        for stone in (stone for run in runs for stone in run):
            self.ground.take(stone, 2.2)
        posts = [
            p
            for run in runs
            for p in run
            if p in (run[0], run[-1])
            or (p in towers and min(dist(p, run[0]), dist(p, run[-1])) > 7)
        ]
        return [
            Shape(strokes(runs), Pen(width=1.7)),
            *(Shape(ellipse(*post, 2.2), Pen(width=0.9, fill="paper")) for post in posts),
        ]

    def houses(
        self, streets: Sequence[Line], reach: float, keyed: Sequence[Point | None]
    ) -> list[Item]:
        """`keyed` gives, for each lettered building, any spot that it should stand near."""
        dice, items = self.dice, list[Item]()
        plots = [
            (
                dist((0, 0), a) * 0.6 + row * 2 + dice.between(0, 6),
                moved(a, normal(a, b), side * row),
                (-normal(a, b)[1], normal(a, b)[0]),
            )
            for street in streets
            for a, b in pairwise(street)
            for side in (-1, 1)
            for row in (5.6, 7.9, 12.2)
        ]
        plots.sort()
        marked: list[Point] = []
        # Keyed buildings go first: well apart if there is room, and anywhere dry if not.
        outskirts = sorted(
            ((x, y) for x in range(-48, 49, 6) for y in range(-48, 49, 6)),
            key=partial(dist, (0, 0)),
        )
        tries = [(spot, along, reach * 0.6) for _, spot, along in plots] + [
            (spot, (1, 0), 0) for spot in outskirts
        ]
        for key, goal in zip(KEYS, keyed, strict=False):
            options = tries
            if goal:
                options = [(spot, (1, 0), 0) for spot in sorted(outskirts, key=partial(dist, goal))]
            for spot, along, apart in options:
                if all(dist(spot, other) > apart for other in marked) and self._claim(
                    spot, 5.4, 0 if goal else 5
                ):
                    items += [
                        *_house(spot, along, 4.8, 4.1, keyed=True),
                        Lettering(key, spot[0], spot[1] + 2.9, 8.7, "sans-bold", colour="paper"),
                    ]
                    marked.append(spot)
                    break
        for _, spot, along in plots:
            if dist((0, 0), spot) < reach and self._claim(spot, 2.9):
                items += _house(spot, along, dice.between(2.2, 2.9), dice.between(1.6, 2))
        return items

    def _claim(self, spot: Point, radius: float, margin: float = 5) -> bool:
        if free := self.inside(spot, margin) and self.ground.free(spot, radius):
            self.ground.take(spot, radius + 0.3)
        return free

    def country(self, reach: float) -> list[Item]:
        dice, cover = self.dice, cover_of(self.tile.art, self.chart.climate)
        fields: list[Item] = []
        for _ in range(0 if self.tile.art in ("glacier", "dunes", "water") else 26):
            spot, along = (
                polar((0, 0), reach + dice.between(8, 26), dice.between(0, tau)),
                polar((0, 0), 1, dice.between(0, tau)),
            )
            if self.inside(spot, 7) and self.ground.free(spot, 7.5) and len(fields) < reach / 7:
                self.ground.take(spot, 7.5)
                edge = ribbon([moved(spot, along, -6.5), moved(spot, along, 6.5)], [9, 9])
                furrows = (
                    [mix(edge[0], edge[3], n / 5), mix(edge[1], edge[2], n / 5)] for n in range(6)
                )
                fields.append(Shape(strokes(furrows), Pen(width=0.45, dash=(0.6, 1.1))))
        step, stamps = 46 / cover.across, []
        for column in range(-int(self.side / step), int(self.side / step) + 1):
            for row in range(-int(self.half / step), int(self.half / step) + 1):
                x, y = (
                    (column + row % 2 / 2 + dice.between(-0.3, 0.3)) * step,
                    (row + dice.between(-0.3, 0.3)) * step,
                )
                if (
                    self.inside((x, y), 0)
                    and dist((0, 0), (x, y)) > reach + 5
                    and self.ground.free((x, y), step * 0.6)
                    and dice.chance(0.85)
                ):
                    stamps.append(
                        Stamp(
                            f"{dice.choice(cover.drawings)}-{dice.roll(VARIANTS)}",
                            x,
                            y + 3.5,
                            dice.between(0.8, 1),
                        )
                    )
        return [*fields, *sorted(stamps, key=lambda item: item.y)]


def town_plan(
    chart: Chart, tile: Tile, population: int, keyed: Sequence[str], side: float = 62
) -> Picture:
    """`keyed` says what each lettered building stands beside: "river", "shore" or nothing."""
    town = _Town(chart, tile, side)
    reach = min(side * 0.66, 24 + population**0.5 * side / 80)
    shore, rivers = town.shore(), town.rivers()
    roads, lanes = town.streets(reach)
    for point in (point for street in roads + lanes for point in street):
        town.ground.take(point, 2.3)
    town.ground.take((0, 0), SQUARE + 0.5)
    crossings: list[Item] = []
    for course in rivers:
        pairs = list(enumerate(course.points[1:-1], 1))
        for road in roads:
            n, spot = min(pairs, key=lambda pair: min(dist(pair[1], q) for q in road))
            k = min(range(1, len(road)), key=lambda k: dist(road[k], spot))
            if dist(road[k], spot) < 3.2:
                dx, dy = normal(road[k - 1], road[k])
                crossings.append(
                    Group(bridge((0, 0), (dy, -dx), 4), x=road[k][0], y=road[k][1], scale=1.5)
                )
    if rivers and tile.crossing and not crossings:
        line = rivers[0].points
        n = min(range(1, len(line) - 1), key=lambda n: dist(line[n], (0, 0)))
        build = bridge if tile.crossing == "bridge" else ford
        crossings.append(
            Group(
                build((0, 0), normal(line[n - 1], line[n + 1]), 3),
                x=line[n][0],
                y=line[n][1],
                scale=1.4,
            )
        )
        lanes.append([mix((0, 0), line[n], share / 10) for share in range(8)])
        for point in lanes[-1]:
            town.ground.take(point, 2.3)
    houses = town.wall(reach) if tile.site == "town" else []
    banks: dict[str, Point] = {}
    if rivers:
        # A little way along the bank, clear of the bridge.
        banks["river"] = min(rivers[0].points, key=lambda p: abs(dist((0, 0), p) - side / 2))
    if town.wet:
        banks["shore"] = moved((0, 0), OUTWARD[town.wet[0]], town.half * 0.7)
    houses += town.houses(roads + lanes, reach, [banks.get(water) for water in keyed])
    paving = [
        (strokes(roads), 3.6),
        (strokes(lanes), 2.4),
        (polyline([(0, 0), (0.1, 0)]), 2 * SQUARE),
    ]
    items: list[Item] = [
        Shape(polygon(hexagon((0, 0), side)), solid(tile.art)),
        *(course.banks() for course in rivers),
        *shore,
        *(course.water() for course in rivers),
        *town.country(reach),
        *(Shape(path, Pen("road", width + 0.9)) for path, width in paving),
        *(Shape(path, Pen("floor", width)) for path, width in paving),
        Shape(ellipse(0, 0, 1.4), Pen(width=0.8, fill="water")),
        *crossings,
        *houses,
    ]
    frame = polygon(hexagon((0, 0), side))
    drawn: list[Item] = [Group(items, clip=frame), Shape(frame, Pen(width=1.1))]
    return Picture(
        2 * side + 2, 2 * town.half + 2, [Group(drawn, x=side + 1, y=town.half + 1, layer="Plan")]
    )
