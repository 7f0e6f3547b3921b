"""The land itself, in layers, for a whole chart or any window on to it."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from functools import cache
from math import dist

from prepkit.dice import Dice
from prepkit.editions.charts import Chart, Tile
from prepkit.grid import Hex, neighbours, within
from prepkit.maps import coasts, ways
from prepkit.maps.cover import boxes_of, cover_of, scatter
from prepkit.maps.fonts import measure
from prepkit.maps.geometry import (
    HALF,
    Clearances,
    Edge,
    borders,
    centre,
    extent,
    face_ends,
    hexagon,
)
from prepkit.maps.labels import Labeller, label_boxes
from prepkit.maps.picture import (
    Box,
    Group,
    Item,
    Lettering,
    Pen,
    Point,
    Shape,
    Stamp,
    polygon,
    rectangle,
    solid,
    strokes,
)
from prepkit.maps.stamps import mark_name, stamp
from prepkit.maps.styles import Style

NUMBER_SIZE = 6.1
BORDER = Pen("border", 1.35)
LAYERS = (
    "Washes",
    "Water",
    "Terrain",
    "Grid",
    "Roads",
    "Domains",
    "Sites",
    "Traits",
    "Hostility and cost",
    "Hex numbers",
    "Names",
)


@dataclass
class Land:
    """Layers in the chart's own coordinates, and the frame that they fill."""

    frame: Box
    hexes: Collection[Hex]
    layers: dict[str, list[Item]] = field(default_factory=lambda: {name: [] for name in LAYERS})

    @property
    def size(self) -> Point:
        return self.frame[2] - self.frame[0], self.frame[3] - self.frame[1]

    def placed(
        self, x: float, y: float, scale: float = 1, without: Collection[str] = ()
    ) -> list[Item]:
        clip = rectangle(*self.frame)
        x, y = x - self.frame[0] * scale, y - self.frame[1] * scale
        return [
            Group(items, clip, x, y, scale, name)
            for name, items in self.layers.items()
            if items and name not in without
        ]

    def links(self, chart: Chart, x: float, y: float, scale: float) -> list[tuple[str, Box]]:
        spots = (
            (
                at,
                (centre(at)[0] - self.frame[0]) * scale + x,
                (centre(at)[1] - self.frame[1]) * scale + y,
            )
            for at in self.hexes
        )
        wide, high = 18.5 * scale, HALF * scale
        return [
            (f"hex-{chart.tiles[at].label}", (a - wide, b - high, a + wide, b + high))
            for at, a, b in spots
        ]


def _specks(points: Iterable[Point], radius: float) -> list[Box]:
    return [(x - radius, y - radius, x + radius, y + radius) for x, y in points]


class Surveyor:
    """Draws each hex once. What it draws depends only on that hex and its neighbours."""

    def __init__(self, chart: Chart, style: Style, *, figures: bool = True) -> None:
        self.chart, self.style, self.tiles, self.figures = chart, style, chart.tiles, figures
        self.rivers = cache(lambda at: ways.rivers(self.tiles[at], self.tiles, chart.art))
        self.roads = cache(lambda at: ways.roads(self.tiles[at], self.tiles, chart.art))
        self.fences = cache(self._fences)
        self._cover = cache(self._scatter)
        self._ground = {at: tile.art for at, tile in self.tiles.items()}
        for at in {
            n
            for edge in self.tiles
            if any(m not in self.tiles for m in neighbours(edge))
            for n in within(edge, 2)
        } - set(self.tiles):
            # The land runs on to the frame, as more of what is nearest.
            nearest = min(
                (n for n in within(at, 2) if n in self.tiles),
                key=lambda n: (round(dist(centre(n), centre(at))), n.q != at.q, n.row != at.row),
            )
            self._ground[at] = self.tiles[nearest].art
        self._fixed = Clearances(box for at in self.tiles for box in self._reserved(at))
        self._lines = Clearances(box for at in self.tiles for box in self._way_boxes(at))

    def land(
        self, window: Collection[Hex] | None = None, frame: Box | None = None, *, names: bool = True
    ) -> Land:
        hexes = dict.fromkeys(window or self.tiles)
        land = Land(frame or extent(hexes, 2.5), hexes)
        near = sorted({n for at in hexes for n in within(at, 1) if n in self._ground})
        shown = [at for at in near if at in self.tiles]
        self._water(land, near, shown)
        edges = (
            face_ends(at, f)
            for at in hexes
            for f, n in enumerate(neighbours(at), 1)
            if f < 4 or n not in hexes
        )
        land.layers["Grid"].append(Shape(strokes(edges), Pen("grid", 0.28)))
        self._roads(land, shown)
        self._domains(land, shown)
        for at in hexes:
            self._symbols(land, self.tiles[at])
        clear = Clearances(self._names(land) if names else ())
        art: list[Stamp] = []
        for at in near:
            cover = self._cover(at)
            art += (
                self._scatter(at, clear)
                if any(clear.hit(box) for item in cover for box in boxes_of(item))
                else cover
            )
        art.sort(key=lambda item: item.y)
        land.layers["Terrain"] += art
        return land

    def _reserved(self, at: Hex) -> list[Box]:
        tile, (x, y) = self.tiles[at], centre(at)
        boxes = []
        if self.figures:
            half = measure(tile.label, "sans", NUMBER_SIZE) / 2 + 0.85
            boxes.append((x - half, y - HALF + 0.5, x + half, y - HALF + 7.5))
            half = 4.9 + 1.1 * len(tile.cost) - 1.1 * (tile.tier == 1)
            boxes += [(x - half, y + HALF - 6.9, x + half, y + HALF - 0.5)] * bool(tile.tier)
        for item in self._emblems(tile):
            left, top, right, bottom = stamp(item.name).box
            boxes.append(
                (item.x + left - 0.5, item.y + top, item.x + right + 0.5, item.y + bottom + 0.5)
            )
        return boxes

    def _emblems(self, tile: Tile) -> list[Stamp]:
        x, y = centre(tile.at)
        emblems = []
        if tile.site:
            emblems += [Stamp("site-held", x + 8.6, y - 2.5)] * (tile.held and tile.site != "haven")
            emblems.append(Stamp(f"site-{tile.site}", x, y + 1.2))
        if tile.at == self.chart.home:
            emblems.append(Stamp("site-home", x + 9.6, y - 10.4))
        if tile.trait:
            spots = [(x + dx, y + dy) for dx, dy in ((0, 0), (-14, 0), (14, 0), (0, -9), (0, 9))]
            lines = [p for course in self.rivers(tile.at) for p in course.points] + [
                p for road in self.roads(tile.at) for p in road
            ]
            spot = max(spots, key=lambda s: min([7, *(dist(s, p) for p in lines)]))
            emblems.append(Stamp(mark_name(self.chart.marks.get(tile.trait, "")), *spot))
        return emblems

    def _way_boxes(self, at: Hex) -> list[Box]:
        boxes = [
            box
            for course in self.rivers(at)
            for box in _specks(_dense(course.points), max(course.widths) / 2 + 0.7)
        ]
        boxes += [box for road in self.roads(at) for box in _specks(_dense(road), 1.2)]
        ends = [
            (n[-2], n[-1])
            for item in self._crossings(at)
            if isinstance(item, Shape)
            for _, n in item.path
            if n
        ]
        return boxes + _specks(ends, 1.6)

    def _crossings(self, at: Hex) -> list[Item]:
        return ways.crossings(self.tiles[at], self.rivers(at), self.roads(at))

    def _scatter(self, at: Hex, names: Clearances | None = None) -> list[Stamp]:
        art = self._ground[at]
        if not art:
            return []
        cover = cover_of(art, self.chart.climate)
        around = [self._ground.get(n) for n in neighbours(at)]
        edges = [face for face, other in enumerate(around, 1) if other != art]
        if art != "water" and "water" in around:
            cover = cover._replace(inset=cover.inset + 3.5)
        dice = Dice(self.chart.art, at.key, art)

        def blocked(box: Box) -> bool:
            return self._fixed.hit(box) or self._lines.hit(box) or bool(names and names.hit(box))

        return scatter(cover, centre(at), edges, dice, blocked)

    def _outline(self, land: Land, art: str, rough: float = 1) -> coasts.Outline:
        wide = {n for at in land.hexes for n in within(at, 2) if self._ground.get(n) == art}
        known = {
            n for at in wide for n in neighbours(at) if self._ground.get(n, art) not in ("", art)
        }
        return coasts.outline(wide, known, self.chart.art, rough)

    def _water(self, land: Land, near: list[Hex], shown: list[Hex]) -> None:
        arts = sorted({self._ground[at] for at in near} - {"", "water"})
        # Plain hexes first, to fill the slivers where three irregular washes meet.
        for art in filter(self.style.paints, arts):
            hexes = [
                step
                for at in near
                if self._ground[at] == art
                for step in polygon(hexagon(centre(at)))
            ]
            land.layers["Washes"].insert(
                0, Shape(hexes, Pen(art, 8 if "" not in self._ground.values() else 0.5, art))
            )
            land.layers["Washes"].append(Shape(self._outline(land, art, 0.6).area, solid(art)))
        if "glacier" in arts:
            rim = self._outline(land, "glacier", 0.6)
            teeth = Group([Shape(rim.shore, Pen("shore", 0.5, dash=(0.01, 1.5)))], x=0.7, y=1.2)
            land.layers["Water"] += [Shape(rim.shore, Pen("shore", 0.55)), teeth]
        coast = self._outline(land, "water")
        courses = [course for at in shown for course in self.rivers(at)]
        land.layers["Water"] += [
            *(c.banks() for c in courses),
            *coasts.sea(coast),
            *(c.water() for c in courses),
        ]

    def _roads(self, land: Land, shown: list[Hex]) -> None:
        lines = strokes(line for at in shown for line in self.roads(at))
        if lines:
            land.layers["Roads"] += [Shape(lines, Pen("paper", 1.9)), Shape(lines, ways.ROAD)]
        land.layers["Roads"] += [item for at in shown for item in self._crossings(at)]

    def _fences(self) -> list[Edge]:
        lands = (
            {at for at, tile in self.tiles.items() if tile.lord == lord}
            for lord in self.chart.lords
        )
        return [edge for held in lands for loop in borders(held) for edge in loop]

    def _domains(self, land: Land, shown: list[Hex]) -> None:
        near = set(shown)
        if edges := strokes(face_ends(*edge) for edge in self.fences() if edge[0] in near):
            land.layers["Domains"] += [Shape(edges, Pen("paper", 2.9)), Shape(edges, BORDER)]

    def _symbols(self, land: Land, tile: Tile) -> None:
        x, y = centre(tile.at)
        for emblem in self._emblems(tile):
            land.layers["Traits" if emblem.name.startswith("mark") else "Sites"].append(emblem)
        if not self.figures:
            return
        if any(self._ground.get(n) == "water" for n in within(tile.at, 1)):
            # Shore lines must not run through the figures.
            for left, top, right, bottom in self._reserved(tile.at)[: 1 + bool(tile.tier)]:
                plate = (
                    rectangle(left + 1, top + 2, right - 1, bottom - 1.4)
                    if top < y
                    else rectangle(left + 1.4, top + 1.4, right - 1.4, bottom - 2)
                )
                land.layers["Water"].append(
                    Shape(plate, Pen(tile.art or "paper", 2.2, tile.art or "paper"))
                )
        land.layers["Hex numbers"].append(Lettering(tile.label, x, y - HALF + 6.3, NUMBER_SIZE))
        if tile.tier:
            figures = land.layers["Hostility and cost"]
            pips = stamp(f"pips-{tile.tier}").box[2] + 0.45
            cost = measure(tile.cost, "sans-bold", NUMBER_SIZE) + 1.1 * bool(tile.cost)
            figures.append(Stamp(f"pips-{tile.tier}", x - cost / 2, y + HALF - 4))
            figures += [
                Lettering(
                    tile.cost, x + pips + cost / 2, y + HALF - 1.9, NUMBER_SIZE, "sans-bold", 1
                )
            ] * bool(tile.cost)

    def _names(self, land: Land) -> list[Box]:
        fixed = [box for at in land.hexes for box in self._reserved(at)]
        fences = Clearances(
            box
            for edge in self.fences()
            if edge[0] in land.hexes
            for box in _specks(_dense(list(face_ends(*edge))), 0.8)
        )
        labeller = Labeller(land.frame, Clearances(fixed), (self._lines, fences))
        for at in sorted(land.hexes, key=lambda at: not self.tiles[at].site):
            if self.tiles[at].name:
                labeller.site(self.tiles[at])
        for feature in sorted(
            self.chart.named, key=lambda f: ("river", "area", "road").index(f.kind)
        ):
            hexes = [at for at in feature.hexes if at in land.hexes]
            if feature.kind == "area" and len(hexes) >= min(2, len(feature.hexes)):
                labeller.area(feature, hexes, self.tiles[hexes[0]].art)
            elif hexes and feature.kind != "area" and (feature.kind == "river" or len(hexes) > 2):
                labeller.way(feature.name, feature.kind, self._centreline(feature.kind, hexes))
        land.layers["Names"] += labeller.placed
        boxes = (box for letters in labeller.placed for box in label_boxes(letters))
        return [
            (left - 0.8, top - 1, right + 0.8, bottom + 0.8) for left, top, right, bottom in boxes
        ]

    def _centreline(self, kind: str, hexes: list[Hex]) -> list[Point]:
        line: list[Point] = []
        for at, onward in zip(hexes, [*hexes[1:], None], strict=True):
            points = self.rivers(at)[0].points if kind == "river" else self.roads(at)[0]
            points = [point for point in points if dist(point, centre(at)) < HALF + 3]
            if points and onward:
                line += (
                    points
                    if dist(points[-1], centre(onward)) < dist(points[0], centre(onward))
                    else points[::-1]
                )
            elif points:
                line += (
                    points[::-1]
                    if line and dist(points[-1], line[-1]) < dist(points[0], line[-1])
                    else points
                )
        return line


def _dense(points: list[Point]) -> list[Point]:
    """Points about two apart, however the line was drawn."""
    spaced = points[:1]
    for x, y in points[1:]:
        while (gap := dist(spaced[-1], (x, y))) > 2:
            a, b = spaced[-1]
            spaced.append((a + (x - a) * 2 / gap, b + (y - b) * 2 / gap))
    return spaced
