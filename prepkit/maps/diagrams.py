"""Plain pictures of a chart: hostility and domains, a hex among its neighbours, a route."""

from collections.abc import Sequence
from itertools import pairwise

from prepkit.editions.charts import Chart
from prepkit.grid import ROOT3, Hex, neighbours
from prepkit.maps.fonts import fitted
from prepkit.maps.geometry import (
    HALF,
    OUTWARD,
    SIDE,
    borders,
    centre,
    extent,
    face_ends,
    hexagon,
    mix,
    moved,
    rounded,
)
from prepkit.maps.hexmap import Land
from prepkit.maps.legend import sample
from prepkit.maps.picture import (
    Group,
    Item,
    Lettering,
    Pen,
    Picture,
    Point,
    Shape,
    Stamp,
    arc,
    dots,
    ellipse,
    polygon,
    polyline,
    rectangle,
    solid,
    strokes,
)

KEY_ROW, KEY_WIDTH = 11.5, 134
FLOWER = 11.2
FLOWER_SIZE = 5 * FLOWER + 1, 3 * ROOT3 * FLOWER + 1


def flower(chart: Chart, at: Hex) -> Picture:
    """A hex's six neighbours by number, with its river and road; and beside them, a box to tick."""
    tile, grid, items = chart.tiles[at], [], list[Item]()
    reach = FLOWER * ROOT3
    for face, other in enumerate(map(chart.tiles.get, neighbours(at)), 1):
        x, y = moved((0, 0), OUTWARD[face], reach)
        if other:
            grid += polygon(hexagon((x, y), FLOWER))
            art = (
                [Stamp(f"site-{other.site}", 0, 1.5, 0.5)]
                if other.site
                else sample(other.art, chart.climate, 0.66)
            )
            items += [Group(art, x=x, y=y + 3.6), Lettering(other.label, x, y - 2.2, 6)]
    ends = {face: moved((0, 0), OUTWARD[face], reach / 2) for face in OUTWARD}

    def lines(faces: Sequence[int], hub: Point) -> list[tuple[str, tuple[float, ...]]]:
        if len(faces) == 2:
            return arc(ends[faces[0]], hub, ends[faces[1]])
        return strokes([ends[face], hub] for face in faces)

    items.append(Shape(polygon(hexagon((0, 0), FLOWER)), Pen(width=1)))
    if tile.river:
        course = lines(tile.river, (-1, 0))
        items += [Shape(course, Pen("shore", 2.3)), Shape(course, Pen("water", 1.2))]
    if tile.road:
        items.append(Shape(lines(tile.road, (1, 0)), Pen("road", 1.1, dash=(1.5, 2))))
    if tile.site:
        items.append(Stamp(f"site-{tile.site}", 0, 2, 0.52))
    elif not tile.river and not tile.road:
        items += sample(tile.art, chart.climate, 0.85)
    wide, high = FLOWER_SIZE
    items.append(
        Shape(
            rectangle(-wide / 2 - 12, 3.5 - high / 2, -wide / 2 - 6.5, 9 - high / 2), Pen(width=0.5)
        )
    )
    return Picture(
        wide, high, [Group([Shape(grid, Pen("grid", 0.3)), *items], x=wide / 2, y=high / 2)]
    )


def plain_land(chart: Chart, scale: float) -> Land:
    """Darker is worse. Each overlord's lands are outlined, with their number on the haven."""
    land, tiles = Land(extent(chart.tiles, 2.5), chart.tiles), chart.tiles.values()
    items = land.layers["Terrain"]
    for tier in range(6):
        hexes = [step for t in tiles if t.tier == tier for step in polygon(hexagon(centre(t.at)))]
        items.append(Shape(hexes, Pen("rule", 0.3 / scale, f"tier{tier}")))
    arms = (
        [centre(t.at), moved(centre(t.at), OUTWARD[f], HALF)] for t in tiles for f in t.road or ()
    )
    items.append(Shape(strokes(arms), Pen("road", 0.7 / scale, dash=(0.1 / scale, 1.6 / scale))))
    for lord in chart.lords:
        held = {t.at for t in tiles if t.lord == lord}
        items += [
            Shape(polygon([face_ends(*edge)[0] for edge in loop]), Pen("border", 1.4 / scale))
            for loop in borders(held)
        ]
    size = min(SIDE * 0.6, 2 / scale)
    items.append(
        Shape(dots(centre(t.at) for t in tiles if t.site and t.held), Pen(width=2.1 * size))
    )
    free = (t for t in tiles if t.site in ("town", "village") and not t.held)
    items.append(
        Shape(
            [s for t in free for s in ellipse(*centre(t.at), size)],
            Pen(width=0.6 / scale, fill="paper"),
        )
    )
    items += [Stamp("site-home", *centre(chart.home), 1.7 / scale)] if chart.home else []
    numbers = {lord: str(n) for n, lord in enumerate(chart.lords, 1)}
    for tile in (t for t in tiles if t.site == "haven" and t.lord in numbers):
        items.append(Group(_badge(numbers[tile.lord]), None, *centre(tile.at), 1 / scale))
    return land


def hostility_height(chart: Chart) -> float:
    return max(KEY_ROW * (len(chart.lords) + 8) + 4, min(260, 13 * len(chart.tiles) ** 0.5 + 30))


def hostility(chart: Chart, width: float) -> Picture:
    left, top, right, bottom = extent(chart.tiles, 2.5)
    height = hostility_height(chart)
    scale = min((width - KEY_WIDTH) / (right - left), height / (bottom - top))
    wide, high = (right - left) * scale, (bottom - top) * scale
    key = Group(
        _hostility_key(chart), x=wide + 22, y=(height - KEY_ROW * (len(chart.lords) + 7)) / 2
    )
    return Picture(
        wide + KEY_WIDTH,
        height,
        [*plain_land(chart, scale).placed(0, (height - high) / 2, scale), key],
    )


def _badge(number: str) -> list[Item]:
    return [
        Shape(ellipse(0, 0, 5), Pen("paper", 0.6, "ink")),
        Lettering(number, 0, 2.8, 8, "sans-bold", colour="paper"),
    ]


def _hostility_key(chart: Chart) -> list[Item]:
    rows: list[tuple[list[Item], str]] = [
        ([Shape(polygon(hexagon((0, 0), 5.5)), Pen("rule", 0.3, f"tier{n}"))], name)
        for n, name in enumerate(chart.tiers, 1)
    ]
    rows += [
        ([Stamp("site-home", 0, 0, 1.5)], "Home"),
        ([Shape(ellipse(0, 0, 2), Pen(width=0.6))], "Free settlement"),
    ]
    rows += [([Shape(ellipse(0, 0, 2.1), solid("ink"))], "Domain")] * bool(chart.lords)
    rows += [(_badge(str(n)), name) for n, name in enumerate(chart.lords.values(), 1)]
    items: list[Item] = []
    for n, (art, name) in enumerate(rows):
        text, size = fitted(name, "serif", 8, 100, 6.5)
        items += [
            Group(art, y=KEY_ROW * n),
            Lettering(text, 10, KEY_ROW * n + 2.6, size, "serif", 0),
        ]
    return items


def route(path: Sequence[Hex], camps: Sequence[Hex]) -> list[Item]:
    """Bold dots through a journey's hexes, with each night's number at its camp."""
    points = [centre(at) for at in path[:1]]
    for a, b in pairwise(path):
        # Due north or south, it swings east of the hex numbers.
        x, y = mix(centre(a), centre(b), 0.5)
        points += [(x + 15, y)] * (a.q == b.q) + [centre(b)]
    line = polyline(rounded(points)) if len(path) > 1 else []
    items: list[Item] = [
        Shape(line, Pen("paper", 6)),
        Shape(line, Pen("accent", 3.8, dash=(0.01, 5))),
    ]
    nights = {at: day for day, at in enumerate(camps, 1)}
    return items + [
        Group(_badge(str(day)), x=centre(at)[0] - 13, y=centre(at)[1], scale=1.15)
        for at, day in nights.items()
    ]
