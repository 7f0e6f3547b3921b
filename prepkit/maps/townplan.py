"""A settlement seen from above, in a hex: its river, roads and shore come in by the map's own faces."""

from collections.abc import Sequence
from math import dist, tau

from prepkit.dice import Dice
from prepkit.editions.charts import Chart, Tile
from prepkit.grid import FACES, ROOT3, opposite, turned
from prepkit.maps.coasts import Outline, sea
from prepkit.maps.cover import cover_of
from prepkit.maps.geometry import OUTWARD, hexagon, mix, moved, normal, polar, ribbon, rounded
from prepkit.maps.picture import (
    Group, Item, Lettering, Pen, Picture, Point, Shape, Stamp, ellipse, polygon, polyline, solid, strokes,
)  # fmt: skip
from prepkit.maps.stamps import VARIANTS
from prepkit.maps.ways import Course, bridge, ford

KEYS = "ABCDEF"
SQUARE = 7.5
Line = list[Point]


class _Ground:
    """Round things already placed, for keeping others clear of them."""

    def __init__(self) -> None:
        self._squares: dict[tuple[int, int], list[tuple[Point, float]]] = {}

    def take(self, spot: Point, radius: float) -> None:
        for dx in (-1, 0, 1):
            for dy in (-1, 0, 1):
                self._squares.setdefault((int(spot[0] // 18) + dx, int(spot[1] // 18) + dy), []).append((spot, radius))

    def free(self, spot: Point, radius: float) -> bool:
        near = self._squares.get((int(spot[0] // 18), int(spot[1] // 18)), ())
        return all(dist(spot, other) >= radius + size for other, size in near)


def _winding(a: Point, b: Point, dice: Dice, sway: float) -> Line:
    count = max(2, int(dist(a, b) / 14))
    return [a, *(moved(mix(a, b, n / count), normal(a, b), dice.between(-sway, sway)) for n in range(1, count)), b]


def _house(spot: Point, along: Point, long: float, deep: float, keyed: bool = False) -> list[Item]:
    ends = [moved(spot, along, -long), moved(spot, along, long)]
    walls = ribbon(ends, [2 * deep] * 2)
    if keyed:
        return [Shape(polygon(walls), Pen(width=0.6, fill="ink"))]
    shaded = max(walls[:2], walls[:1:-1], key=lambda side: sum(map(sum, side)))
    return [Shape(polygon(walls), Pen(width=0.55, fill="paper")), Shape(polygon([*ends, *shaded[::-1]]), Pen(width=0.3, fill="roof"))]


class _Town:
    def __init__(self, chart: Chart, tile: Tile, side: float) -> None:
        self.chart, self.tile, self.side, self.half = chart, tile, side, side * ROOT3 / 2
        self.dice, self.ground = Dice(chart.art, tile.at.key, "town"), _Ground()
        self.wet = [f for f in FACES if (n := chart.tiles.get(tile.at.across(f))) and n.art == "water"]

    def inside(self, spot: Point, margin: float) -> bool:
        return all(spot[0] * dx + spot[1] * dy < self.half * (0.66 if face in self.wet else 1) - margin for face, (dx, dy) in OUTWARD.items())

    def shore(self) -> list[Item]:
        if not self.wet:
            return []
        ring: Line = []
        for face in FACES:
            near = 0.76 if face in self.wet else 1.3
            ring.append(moved((0, 0), OUTWARD[face], self.half * near + self.dice.between(-2.5, 2.5)))
            wet_sides = (face in self.wet) + (turned(face, 1) in self.wet)
            ring.append(mix((0, 0), hexagon((0, 0), self.side)[face % 6], (1.3, 0.92, 0.74)[wet_sides]))
        rough = [p for a, b in zip(ring, ring[1:] + ring[:1], strict=True) for p in _winding(a, b, self.dice, 2.2)[:-1]]
        coast = rounded(rough, closed=True)
        return sea(Outline(polygon(hexagon((0, 0), self.side * 2)[::-1]) + polygon(coast), polygon(coast), coast))

    def rivers(self) -> list[Course]:
        faces = sorted(self.tile.river or (), key=lambda face: face == self.tile.flow)
        if not faces:
            return []
        shift = self.side * 0.16
        ports = [moved(moved((0, 0), OUTWARD[f], self.half * 1.1), normal((0, 0), OUTWARD[f]), shift * (1 if f == faces[-1] else -1)) for f in faces]
        middle = mix(ports[0], ports[-1], 0.5)
        hub = mix((0, 0), middle, 0.34 * self.side / (dist((0, 0), middle) or 1))
        arms = [_winding(port, hub, self.dice, 4) for port in ports]
        lines = [rounded(arms[0] + arms[-1][-2::-1] if len(arms) > 1 else arms[0])]
        lines += [rounded([*arm[:-1], min(lines[0], key=lambda p: dist(p, hub))]) for arm in arms[1:-1]]
        for point in (point for line in lines for point in line):
            self.ground.take(point, 3.8)
        taper = len(faces) == 1
        return [Course(line, [6 - 5.5 * taper * n / len(line) for n in range(len(line))]) for line in lines]

    def streets(self, reach: float) -> tuple[list[Line], list[Line]]:
        """The roads that leave the hex, and the lanes that end among the houses."""
        road = self.tile.road or ()
        roads = [rounded(_winding((0, 0), moved((0, 0), OUTWARD[f], self.half * 1.05), self.dice, 3)) for f in road]
        spare = sorted(self.dice.shuffled(f for f in FACES if f not in road), key=lambda f: opposite(f) not in road)
        lanes = []
        for face in spare[: max(1, int(reach / 11) - len(road))]:
            lane = rounded(_winding((0, 0), moved((0, 0), OUTWARD[face], reach * 1.05), self.dice, 4))
            stop = next((n for n, p in enumerate(lane) if n > 2 and not (self.ground.free(p, 2.5) and self.inside(p, 4))), len(lane))
            lanes.append(lane[:stop])
        return roads, lanes

    def houses(self, streets: Sequence[Line], reach: float, keyed: int) -> list[Item]:
        dice, items = self.dice, list[Item]()
        plots = [
            (dist((0, 0), a) + row * 1.6 + dice.between(0, 9), moved(a, normal(a, b), side * row), (-normal(a, b)[1], normal(a, b)[0]))
            for street in streets
            for a, b in zip(street, street[1:], strict=False)
            for side in (-1, 1)
            for row in (6.2, 8, 13, 19.5)
        ]
        plots.sort()
        keys = list(KEYS[:keyed])
        for order, spot, along in plots:
            big = bool(keys) and order > 22 + 7 * KEYS.index(keys[0]) * (reach / 40)
            radius = 5.4 if big else 3.1
            if (order < reach + 20 or keys) and self.inside(spot, 5) and self.ground.free(spot, radius):
                self.ground.take(spot, radius + 0.3)
                if big:
                    items += _house(spot, along, 4.8, 4.1, keyed=True)
                    items.append(Lettering(keys.pop(0), spot[0], spot[1] + 2.8, 8, "sans-bold", colour="paper"))
                else:
                    items += _house(spot, along, dice.between(2.3, 3.1), dice.between(1.6, 2))
        return items

    def country(self, reach: float) -> list[Item]:
        dice, cover = self.dice, cover_of(self.tile.art, self.chart.climate)
        fields: list[Item] = []
        for _ in range(0 if self.tile.art in ("glacier", "dunes", "water") else 26):
            spot, along = polar((0, 0), reach * dice.between(0.8, 1.5), dice.between(0, tau)), polar((0, 0), 1, dice.between(0, tau))
            if self.inside(spot, 7) and self.ground.free(spot, 7.5) and len(fields) < reach / 7:
                self.ground.take(spot, 7.5)
                edge = ribbon([moved(spot, along, -6.5), moved(spot, along, 6.5)], [9, 9])
                furrows = ([mix(edge[0], edge[3], n / 5), mix(edge[1], edge[2], n / 5)] for n in range(6))
                fields.append(Shape(strokes(furrows), Pen(width=0.45, dash=(0.6, 1.1))))
        step, stamps = 46 / cover.across, []
        for column in range(-int(self.side / step), int(self.side / step) + 1):
            for row in range(-int(self.half / step), int(self.half / step) + 1):
                x, y = (column + row % 2 / 2 + dice.between(-0.3, 0.3)) * step, (row + dice.between(-0.3, 0.3)) * step
                if self.inside((x, y), 0) and dist((0, 0), (x, y)) > reach * 0.9 and self.ground.free((x, y), step * 0.6) and dice.chance(0.85):
                    stamps.append(Stamp(f"{dice.choice(cover.drawings)}-{dice.roll(VARIANTS)}", x, y + 3.5, dice.between(0.8, 1)))
        return [*fields, *sorted(stamps, key=lambda item: item.y)]


def town_plan(chart: Chart, tile: Tile, population: int, keyed: int, side: float = 62) -> Picture:
    town = _Town(chart, tile, side)
    reach = min(side * 0.62, 20 + population**0.5 * side / 85)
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
                crossings.append(Group(bridge((0, 0), (dy, -dx), 4), x=road[k][0], y=road[k][1], scale=1.5))
    if rivers and tile.crossing and not crossings:
        line = rivers[0].points
        n = min(range(1, len(line) - 1), key=lambda n: dist(line[n], (0, 0)))
        build = bridge if tile.crossing == "bridge" else ford
        crossings.append(Group(build((0, 0), normal(line[n - 1], line[n + 1]), 3), x=line[n][0], y=line[n][1], scale=1.4))
        lanes.append([mix((0, 0), line[n], share / 10) for share in range(8)])
        for point in lanes[-1]:
            town.ground.take(point, 2.3)
    houses = town.houses(roads + lanes, reach, keyed)
    paving = [(strokes(roads), 3.6), (strokes(lanes), 2.4), (polyline([(0, 0), (0.1, 0)]), 2 * SQUARE)]
    items: list[Item] = [
        Shape(polygon(hexagon((0, 0), side)), solid(tile.art)),
        *(course.banks() for course in rivers), *shore, *(course.water() for course in rivers),
        *town.country(reach),
        *(Shape(path, Pen("road", width + 0.9)) for path, width in paving),
        *(Shape(path, Pen("floor", width)) for path, width in paving),
        Shape(ellipse(0, 0, 1.4), Pen(width=0.8, fill="water")), *crossings, *houses,
    ]  # fmt: skip
    frame = polygon(hexagon((0, 0), side))
    drawn = [Group(items, clip=frame), Shape(frame, Pen(width=1.1))]
    return Picture(2 * side + 2, 2 * town.half + 2, [Group(drawn, x=side + 1, y=town.half + 1, layer="Plan")])
