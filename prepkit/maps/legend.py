"""The key to a map: only what it uses, with this system's costs, a scale and a rose."""

from collections.abc import Iterator

from prepkit.editions.charts import Chart
from prepkit.grid import FACE_NAMES
from prepkit.maps import ways
from prepkit.maps.cover import cover_of
from prepkit.maps.fonts import fitted, measure
from prepkit.maps.geometry import HALF, OUTWARD, hexagon, moved, rounded
from prepkit.maps.hexmap import BORDER
from prepkit.maps.picture import (
    Group,
    Item,
    Lettering,
    Pen,
    Picture,
    Shape,
    Stamp,
    polygon,
    strokes,
)
from prepkit.maps.stamps import mark_name, stamp
from prepkit.maps.styles import Style

SIZE = 7.5
ROW = 13.5
SAMPLE = 17.5
ROSE = 58
SPACE = 4
LONGEST_NAME = 78
_SITES = ("town", "village", "ruin", "lair", "temple", "haven", "rumour")


def sample(art: str, climate: str, size: float = 1) -> list[Item]:
    """A few of a terrain's drawings, round (0, 0)."""
    names = [
        f"{name}-{n}" for n, name in enumerate(dict.fromkeys(cover_of(art, climate).drawings), 1)
    ]
    left, top, right, _ = stamp(names[0]).box
    scale = size * min(1, 11 / -top, 15 / (right - left))
    if right - left > 11:
        return [Stamp(names[0], 0, -top * scale / 2, scale)]
    return [
        Stamp(name, dx * size, -top * scale / 2 + dy * size, scale)
        for name, dx, dy in ((names[-1], 3.6, -0.6), (names[0], -3.4, 0.4))
    ]


def _entries(chart: Chart, style: Style) -> Iterator[tuple[list[Item], str, str]]:
    tiles = chart.tiles.values()
    for swatch in chart.swatches:
        wash = [
            Shape(polygon([(-8, -5), (8, -5), (8, 5), (-8, 5)]), Pen(swatch.art, 2, swatch.art))
        ] * style.paints(swatch.art)
        yield [*wash, *sample(swatch.art, chart.climate)], swatch.name, swatch.cost
    for site in _SITES:
        if any(tile.site == site for tile in tiles):
            yield [Stamp(f"site-{site}", 0, 2.6, 0.68)], site.title(), ""
    if chart.home in chart.tiles:
        yield [Stamp("site-home", 0, 0)], "Home", ""
    if any(tile.held for tile in tiles):
        yield [Stamp("site-held", -2, 4.5)], "Domain", ""
        yield [Shape(strokes([[(-6.3, 0), (6.4, 0)]]), BORDER)], "Overlord’s lands", ""
    points = rounded([(-8, 2), (-4, -3), (1, 3), (5, -2), (8, -1)])
    river = ways.Course(points, [0.3 + 2.2 * n / len(points) for n in range(len(points))])
    road = Shape(strokes([[(-8, 0), (8, 0)]]), ways.ROAD)
    stream = ways.Course([(0, -5), (0.6, 0), (0, 5)], [2, 2, 2])
    crossed = [stream.banks(), stream.water()]
    if any(tile.river is not None for tile in tiles):
        yield [river.banks(), river.water()], "River", ""
    if any(tile.road is not None for tile in tiles):
        yield [road], "Road", ""
    if any(tile.crossing == "bridge" for tile in tiles):
        yield [*crossed, road, *ways.bridge((0, 0), (1, 0), 2)], "Bridge", ""
    if any(tile.crossing == "ford" for tile in tiles):
        yield [*crossed, *ways.ford((0, 0), (1, 0), 2)], "Ford", ""
    if any(
        tile.road and tile.art in ways.PASSES and not tile.site and not tile.river for tile in tiles
    ):
        yield [road, *ways.bridge((0, 0), (1, 0), 2, deck=False)], "Pass", ""
    for trait, mark in chart.marks.items():
        yield [Stamp(mark_name(mark), 0, 0)], trait, ""


def rose(scale: str) -> list[Item]:
    """The six faces by number, round (0, 0), with the width of a hex below."""
    items: list[Item] = [Shape(polygon(hexagon((0, 0), 15)), Pen(width=0.5))]
    for face, (dx, dy) in OUTWARD.items():
        tip = moved((0, 0), (dx, dy), 13)
        for side, fill in ((1, "ink"), (-1, "paper")):
            shoulder = moved(moved((0, 0), (dx, dy), 3.6), (-dy, dx), 2.1 * side)
            items.append(Shape(polygon([(0, 0), shoulder, tip]), Pen(width=0.4, fill=fill)))
        x, y = moved((0, 0), (dx, dy), 18.5)
        items.append(
            Lettering(
                f"{face} {FACE_NAMES[face]}" if face == 1 else str(face), x, y + 2.5, 7, "sans-bold"
            )
        )
    return items + [
        Lettering(f"One hex: {scale}" if "mile" in scale else "Scale: hexes", 0, 31, SIZE, "italic")
    ] * bool(scale)


def legend(chart: Chart, style: Style, width: float) -> Picture:
    items: list[Item] = []
    room = width - ROSE
    entries = list(_entries(chart, style))
    right, y = 0.0, ROW / 2
    for art, name, cost in entries:
        name, _ = fitted(name, "serif", SIZE, LONGEST_NAME, SIZE)
        wide = measure(name, "serif", SIZE) + 2
        reach = SAMPLE + wide + measure(cost, "sans-bold", SIZE) + 1.5
        x = right + SPACE * bool(right)
        x, y = (0, y + ROW) if x + reach > room + 0.01 else (x, y)
        right = x + reach
        items += [
            Group(art, x=x + SAMPLE / 2 - 1, y=y),
            Lettering(name, x + SAMPLE, y + 2.3, SIZE, "serif", 0),
        ]
        items += [Lettering(cost, x + SAMPLE + wide, y + 2.3, SIZE, "sans-bold", 0)] * bool(cost)
    y += ROW / 2 + 7.5
    x = 0.0
    if any(tile.tier for tile in chart.tiles.values()):
        items.append(Lettering("Hostility", 0, y, SIZE, "serif", 0))
        for tier, numeral in enumerate(("I", "II", "III", "IV", "V"), 1):
            x = 15 + 19.5 * tier
            items += [
                Stamp(f"pips-{tier}", x, y - 2.3),
                Lettering(numeral, x + 4, y, SIZE, "serif", 0),
            ]
        x += 20
    if chart.swatches:
        x, y = (x, y) if room - x > 110 else (0, y + ROW * bool(x))
        text, size = fitted(f"Bold figures are costs. {chart.costs}.", "italic", SIZE, room - x, 6)
        items.append(Lettering(text, x, y, size, "italic", 0))
    height = max(y + 3, 2 * HALF + 15)
    items.append(Group(rose(chart.scale), x=width - ROSE / 2 + 2, y=height / 2 - 4))
    return Picture(width, height, items)
