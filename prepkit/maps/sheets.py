"""Finished maps: the land in its frame, with a title, notes on each edge and a legend."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from math import ceil

from prepkit.editions.charts import Chart, Tile
from prepkit.grid import SIDE_STEPS, Hex
from prepkit.grid import rectangle as rectangle_of_hexes
from prepkit.maps.fonts import fitted, measure
from prepkit.maps.geometry import HALF, SIDE, centre, extent
from prepkit.maps.hexmap import Land, Surveyor
from prepkit.maps.legend import legend
from prepkit.maps.picture import (
    Group,
    Item,
    Lettering,
    Pen,
    Picture,
    Shape,
    dots,
    rectangle,
    strokes,
)
from prepkit.maps.styles import Style

MARGIN = 12.0
TITLE = 27.0
GAP = 5.0
LARGEST_SCALE = 1.7
NARROWEST = 300.0


def framed(
    land: Land,
    x: float,
    y: float,
    scale: float,
    notes: Mapping[str, str],
    without: Collection[str] = (),
) -> list[Item]:
    """The land inside a double rule, with a note between the rules on each side. (x, y) is the outer corner."""
    wide, high = (length * scale for length in land.size)
    left, top, right, bottom = x + MARGIN, y + MARGIN, x + MARGIN + wide, y + MARGIN + high
    out = MARGIN - 0.8
    frame: list[Item] = [
        Shape(rectangle(left, top, right, bottom), Pen(width=0.6)),
        Shape(rectangle(left - out, top - out, right + out, bottom + out), Pen(width=1.5)),
    ]
    for cx, sx in ((left, -1), (right, 1)):
        for cy, sy in ((top, -1), (bottom, 1)):
            frame.append(
                Shape(
                    strokes([[(cx + sx * out, cy), (cx, cy), (cx, cy + sy * out)]]), Pen(width=0.6)
                )
            )
            frame.append(Shape(dots([(cx + sx * 5.4, cy + sy * 5.4)]), Pen(width=3.6)))
    spots = {
        "north": (left + wide / 2, top - 3.2, 0, wide),
        "south": (left + wide / 2, bottom + 7.4, 0, wide),
        "west": (left - 3.2, top + high / 2, -90, high),
        "east": (right + 3.2, top + high / 2, 90, high),
    }
    for side, note in notes.items():
        cx, cy, angle, room = spots[side]
        text, size = fitted(note, "italic", 7.6, room - 0.35 * len(note) - 8, 6)
        frame.append(Lettering(text, cx, cy, size, "italic", angle=angle, spacing=0.35))
    return [*land.placed(left, top, scale, without), Group(frame, layer="Frame")]


def _title(text: str, width: float) -> list[Item]:
    text, size = fitted(text, "display", 22, width - 30, 11)
    half = measure(text, "display", size) / 2 + 8
    rules = [[(0.5, y), (width / 2 - half, y)] for y in (13, 15)] + [
        [(width / 2 + half, y), (width - 0.5, y)] for y in (13, 15)
    ]
    return [
        Lettering(text, width / 2, 19, size, "display", colour="accent"),
        Shape(strokes(rules), Pen(width=0.45)),
    ]


def sheet(
    surveyor: Surveyor,
    land: Land,
    room: tuple[float, float] | None = None,
    *,
    title: str = "",
    notes: Mapping[str, str] | None = None,
    keyed: bool = True,
    least: float = 1,
    without: Collection[str] = (),
) -> Picture:
    """As large as fits the room, but never below the `least` scale."""
    chart = surveyor.chart
    width = room[0] if room else max(NARROWEST, land.size[0] + 2 * MARGIN)
    key = legend(chart, surveyor.style, width) if keyed else Picture(0, -GAP, [])
    top = TITLE * bool(title)
    scale = max(least, _scale(land.size, (width, room[1] - top - GAP - key.height))) if room else 1
    x, bottom = (width - land.size[0] * scale) / 2 - MARGIN, top + land.size[1] * scale + 2 * MARGIN
    items = framed(land, x, top, scale, chart.beyond if notes is None else notes, without)
    items += [Group(_title(title, width), layer="Title")] * bool(title)
    items += [Group(key.items, y=bottom + GAP, layer="Legend")] * keyed
    return Picture(
        width,
        bottom + GAP + key.height,
        items,
        title,
        land.links(chart, x + MARGIN, top + MARGIN, scale),
    )


def padded(picture: Picture, margin: float) -> Picture:
    """Each layer stays at the top level, where a drawing program looks for it."""
    items: list[Item] = [
        item._replace(x=item.x + margin, y=item.y + margin)
        for item in picture.items
        if isinstance(item, Group)
    ]
    return Picture(picture.width + 2 * margin, picture.height + 2 * margin, items, picture.title)


def capacity(room: tuple[float, float]) -> tuple[int, int]:
    """How many columns and rows fit a room at the least scale."""
    return int((room[0] - 2 * MARGIN - 5 - SIDE / 2) / (1.5 * SIDE)), int(
        (room[1] - 2 * MARGIN - 5 - HALF) / (2 * HALF)
    )


def _scale(land: tuple[float, float], room: tuple[float, float]) -> float:
    return min(LARGEST_SCALE, (room[0] - 2 * MARGIN) / land[0], (room[1] - 2 * MARGIN) / land[1])


def scale_for(chart: Chart, style: Style, room: tuple[float, float]) -> float:
    """The scale at which a whole chart, with its title and legend, fills a room."""
    left, top, right, bottom = extent(chart.tiles, 2.5)
    spare = room[1] - TITLE - GAP - legend(chart, style, room[0]).height
    return _scale((right - left, bottom - top), (room[0], spare))


def fits(chart: Chart, style: Style, room: tuple[float, float]) -> bool:
    return scale_for(chart, style, room) >= 1


def windows(chart: Chart, room: tuple[float, float]) -> dict[tuple[int, int], list[Hex]]:
    """Split a chart into even pages of an atlas, by their column and row."""
    lanes = [at.q for at in chart.tiles], [at.row for at in chart.tiles]
    starts = [min(lane) for lane in lanes]
    spans = [max(lane) - min(lane) + 1 for lane in lanes]
    counts = [ceil(span / most) for span, most in zip(spans, capacity(room), strict=True)]
    pages: dict[tuple[int, int], list[Hex]] = {}
    for at in chart.tiles:
        place = (
            (at.q - starts[0]) * counts[0] // spans[0],
            (at.row - starts[1]) * counts[1] // spans[1],
        )
        pages.setdefault(place, []).append(at)
    return dict(sorted(pages.items(), key=lambda page: page[0][::-1]))


def next_window(place: tuple[int, int], side: str) -> tuple[int, int]:
    dx, dy = SIDE_STEPS[side]
    return place[0] + dx, place[1] + dy


def detail(chart: Chart, surveyor: Surveyor, size: tuple[float, float], scale: float) -> Picture:
    """The land round home, enlarged and unlettered, for a cover."""
    left, top, right, bottom = extent(chart.tiles)
    scale = max(scale, size[0] / (right - left), size[1] / (bottom - top))
    wide, high = size[0] / scale, size[1] / scale

    def frame_at(at: Hex) -> tuple[float, float, float, float]:
        x, y = centre(at)
        x, y = (
            min(max(x - wide / 2, left), right - wide),
            min(max(y - high / 2, top), bottom - high),
        )
        return x, y, x + wide, y + high

    def inside(frame: tuple[float, float, float, float], margin: float) -> list[Hex]:
        spots = ((at, *centre(at)) for at in chart.tiles)
        return [
            at
            for at, x, y in spots
            if frame[0] - margin < x < frame[2] + margin
            and frame[1] - margin < y < frame[3] + margin
        ]

    def interest(at: Hex) -> float:
        tiles = [chart.tiles[n] for n in inside(frame_at(at), -10)]
        return len({t.art for t in tiles}) + sum(
            bool(t.site) + 0.3 * bool(t.river) + 2 * (t.site == "haven") for t in tiles
        )

    home = chart.home or next(iter(chart.tiles))
    frame = frame_at(max((at for at in chart.tiles if at.distance(home) <= 2), key=interest))
    land = surveyor.land(inside(frame, SIDE), frame, names=False)
    return Picture(*size, land.placed(0, 0, scale, ("Domains", "Traits")))


def blank_grid(room: tuple[float, float], style: Style) -> Picture:
    """As many empty hexes as fill a page, for the GM to number."""
    hexes = rectangle_of_hexes(*capacity(room))
    surveyor = Surveyor(Chart("", {at: Tile(at, " ") for at in hexes}), style)
    return replace(sheet(surveyor, surveyor.land(), room, keyed=False), links=[])
