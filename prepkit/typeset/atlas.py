"""Maps on pages: one page where the chart fits, and otherwise an overview and an atlas."""

from functools import cache, partial

from prepkit.editions.charts import Chart
from prepkit.grid import SIDES, Hex
from prepkit.maps import diagrams, sheets
from prepkit.maps.geometry import extent
from prepkit.maps.hexmap import Surveyor
from prepkit.maps.legend import legend
from prepkit.maps.picture import (
    Group,
    Item,
    Lettering,
    Pen,
    Picture,
    Shape,
    cropped,
    ellipse,
    rectangle,
    strokes,
)
from prepkit.maps.styles import Style
from prepkit.typeset.markup import Typesetter
from prepkit.typeset.pages import Document, blank_document
from prepkit.typeset.pasteup import Section

LEAST_DRAWN_OVERVIEW = 0.55
UNPRINTABLE = 20.0
OVERLAP = 30.0
Windows = dict[tuple[int, int], list[Hex]]


class Maps:
    """One chart's land, drawn once for the booklet, the loose map and the SVG."""

    def __init__(self, chart: Chart, style: Style) -> None:
        self.chart, self.style = chart, style
        self.surveyor = cache(lambda: Surveyor(chart, style))
        self.unlettered = cache(lambda: Surveyor(chart, style, figures=False))
        self.land = cache(lambda: self.surveyor().land())

    def whole(self, room: tuple[float, float] | None = None, title: str = "") -> Picture:
        return sheets.sheet(self.surveyor(), self.land(), room, title=title or self.chart.title)

    def bare(self) -> Picture:
        return sheets.sheet(self.surveyor(), self.land(), keyed=False)

    def sections(self, setter: Typesetter, title: str) -> tuple[Section, Section]:
        """The map or its overview; and the atlas, which is empty when the map fits a page."""
        room, atlas = setter.paper.plate, []
        windows = (
            {} if sheets.fits(self.chart, self.style, room) else sheets.windows(self.chart, room)
        )
        for number, (place, hexes) in enumerate(windows.items(), 1):
            name = f"Map {number}: {self.chart.tiles[hexes[0]].label}–{self.chart.tiles[hexes[-1]].label}"
            atlas.append(
                setter.plate(
                    f"map{number}",
                    partial(self._window, windows, place, room),
                    head=name,
                    bookmark=name,
                )
            )
        draw = (
            partial(self._overview, windows, room, title)
            if windows
            else partial(self.whole, room, title)
        )
        return Section("map", "The map", [setter.plate("map", draw)], "page", ruled=False), Section(
            "atlas", "Atlas", atlas, "page", ruled=False
        )

    def _window(
        self, windows: Windows, place: tuple[int, int], room: tuple[float, float]
    ) -> Picture:
        numbers = {place: n for n, place in enumerate(windows, 1)}
        onward = {side: numbers.get(sheets.next_window(place, side)) for side in SIDES}
        notes = self.chart.beyond | {
            side: f"Continues on map {n}" for side, n in onward.items() if n
        }
        land = self.surveyor().land(windows[place])
        keyed = (
            sheets.MARGIN * 2
            + land.size[1]
            + sheets.GAP
            + legend(self.chart, self.style, room[0]).height
            <= room[1]
        )
        return sheets.sheet(self.surveyor(), land, room, notes=notes, keyed=keyed)

    def _overview(self, windows: Windows, room: tuple[float, float], title: str) -> Picture:
        """The drawing itself while it can still be made out, and beyond that the plain diagram."""
        scale = sheets.scale_for(self.chart, self.style, room)
        if scale >= LEAST_DRAWN_OVERVIEW:
            land = self.unlettered().land(names=False)
        else:
            land = diagrams.plain_land(self.chart, scale)
        marks: list[Item] = []
        for number, hexes in enumerate(windows.values(), 1):
            x0, y0, x1, y1 = extent(hexes)
            badge: list[Item] = [
                Shape(ellipse(0, 0, 7.5), Pen(width=0.9, fill="paper")),
                Lettering(str(number), 0, 3.2, 9, "sans-bold"),
            ]
            marks += [
                Shape(rectangle(x0 + 6, y0 + 11, x1 - 6, y1 - 11), Pen(width=0.8 / scale)),
                Group(badge, x=x0 + 6 + 9 / scale, y=y0 + 11 + 9 / scale, scale=1 / scale),
            ]
        land.layers["Names"] += marks
        return sheets.sheet(self.surveyor(), land, room, title=title, least=0)

    def loose(self, sheet: tuple[float, float], title: str) -> Document:
        """One sheet where that fits, either way up; otherwise tiles to cut and join."""
        turns = [sheet, sheet[::-1]]
        for size in turns:
            room = size[0] - 2.4 * UNPRINTABLE, size[1] - 2.4 * UNPRINTABLE
            if sheets.fits(self.chart, self.style, room):
                document, picture = blank_document(size, self.style), self.whole(room, title)
                document.add_picture(
                    [
                        Group(
                            picture.items,
                            x=(size[0] - picture.width) / 2,
                            y=(size[1] - picture.height) / 2,
                        )
                    ]
                )
                return document
        return tiled(self.whole(None, title), sheet, self.style)


def tiled(picture: Picture, sheet: tuple[float, float], style: Style) -> Document:
    def grid(size: tuple[float, float]) -> list[int]:
        return [
            -int(-(whole - OVERLAP) // (side - 3 * UNPRINTABLE - OVERLAP))
            for whole, side in zip((picture.width, picture.height), size, strict=True)
        ]

    size = min(sheet, sheet[::-1], key=lambda size: grid(size)[0] * grid(size)[1])
    (columns, rows), edge = grid(size), 1.5 * UNPRINTABLE
    steps = (picture.width - OVERLAP) / columns, (picture.height - OVERLAP) / rows
    document = blank_document(size, style)
    for row in range(rows):
        for column in range(columns):
            x, y = column * steps[0], row * steps[1]
            window = x, y, x + steps[0] + OVERLAP, y + steps[1] + OVERLAP
            cuts = [
                [(edge + OVERLAP / 2, at), (edge + OVERLAP / 2, at + 9)]
                for at in (edge - 11, edge + steps[1] + OVERLAP + 2)
                if column
            ]
            cuts += [
                [(at, edge + OVERLAP / 2), (at + 9, edge + OVERLAP / 2)]
                for at in (edge - 11, edge + steps[0] + OVERLAP + 2)
                if row
            ]
            note = f"Row {row + 1} of {rows}, column {column + 1} of {columns}. Print at 100%."
            note += (
                " Cut between the marks, and lay this over its neighbours above and to the left."
                * bool(cuts)
            )
            document.add_picture(
                [
                    Group(cropped(picture.items, window), rectangle(*window), edge - x, edge - y),
                    Shape(strokes(cuts), Pen(width=0.6)),
                    Lettering(note, edge + OVERLAP, edge - 5, 8, anchor=0),
                ]
            )
    return document
