"""Sheets that are one picture: an itinerary with its route drawn, and a gallery of maps."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import ceil

from prepkit.editions.charts import Chart
from prepkit.editions.itinerary import Itinerary
from prepkit.grid import rectangle as rectangle_of_hexes
from prepkit.maps import diagrams, sheets
from prepkit.maps.fonts import fitted
from prepkit.maps.hexmap import Surveyor
from prepkit.maps.picture import Group, Item, Lettering, Pen, Shape, rectangle, strokes
from prepkit.maps.styles import Style
from prepkit.typeset.design import Design
from prepkit.typeset.pages import blank_document
from prepkit.typeset.paper import Paper
from prepkit.typeset.pdf import About, write_pdf

MARGIN = 36.0
LEADING = 11.5
MOST_ROWS = 36
CAPTION = 26.0


def _line(
    text: str, x: float, y: float, size: float, font: str, room: float, anchor: float = 0
) -> Lettering:
    text, size = fitted(text, font, size, room, min(size, 7))
    return Lettering(text, x, y, size, font, anchor)


def _diary(itinerary: Itinerary) -> list[tuple[str, str]]:
    """Lines and their fonts. A long journey gets one line a day, so that it keeps to the page."""
    full = []
    for day in itinerary.days:
        full.append(
            (f"Day {day.number}: {day.budget}{f', {day.idle}' * bool(day.idle)}", "sans-bold")
        )
        full += [
            (f"{name}: {cost} to {why}".replace(" to flying", ", flying"), "serif")
            for name, cost, why in day.steps
        ]
        full.append((f"Camp at {day.camp.split()[0]}. {', '.join(day.chances)}", "italic"))
    brief = [
        (
            f"{d.number}. {', '.join(f'{name.split()[0]} ({cost})' for name, cost, _ in d.steps) or d.idle}",
            "sans",
        )
        for d in itinerary.days
    ]
    return full if len(full) <= 2 * MOST_ROWS else brief


def itinerary_pdf(itinerary: Itinerary, charts: Sequence[Chart], design: Design) -> bytes:
    width, height = design.paper.sheet
    room = width - 2 * MARGIN
    lines = _diary(itinerary)
    columns = max(2, ceil(len(lines) / MOST_ROWS))
    rows = ceil(len(lines) / columns)
    top = height - MARGIN - rows * LEADING
    chart = replace(
        charts[0],
        tiles={at: t for c in charts for at, t in c.tiles.items()},
        named=sum((c.named for c in charts), ()),
    )
    qs, ys = [at.q for at in itinerary.path], [at.row for at in itinerary.path]
    window = [
        at
        for at in rectangle_of_hexes(
            max(qs) - min(qs) + 5, max(ys) - min(ys) + 3, min(qs) - 2, min(ys) - 1
        )
        if at in chart.tiles
    ]
    surveyor = Surveyor(chart, design.style)
    land = surveyor.land(window)
    land.layers["Domains"] += diagrams.route(itinerary.path, itinerary.camps)
    picture = sheets.sheet(surveyor, land, (room, top - MARGIN - 56), notes={}, least=0)
    top = MARGIN + 58 + picture.height
    items: list[Item] = [
        _line(itinerary.title, width / 2, MARGIN + 14, 20, "display", room, 0.5),
        _line(itinerary.party, width / 2, MARGIN + 30, 11, "italic", room, 0.5),
        Group(picture.items, x=MARGIN, y=MARGIN + 40),
        Shape(strokes([[(MARGIN, top - 12), (width - MARGIN, top - 12)]]), Pen(width=0.8)),
        *(
            _line(
                text,
                MARGIN + n // rows * room / columns,
                top + n % rows * LEADING,
                9.5,
                font,
                room / columns - 8,
            )
            for n, (text, font) in enumerate(lines)
        ),
    ]
    document = blank_document((width, height), design.style)
    document.add_picture(items)
    return write_pdf(document, About(itinerary.title))


def gallery_pdf(charts: Mapping[str, Chart], command: str, paper: Paper, style: Style) -> bytes:
    width, height = paper.sheet
    lands = [Surveyor(chart, style, figures=False).land(names=False) for chart in charts.values()]
    wide, high = lands[0].size

    def cell(columns: int) -> tuple[float, float, float]:
        across, down = (
            (width - 2 * MARGIN) / columns,
            (height - 2 * MARGIN - 16) / ceil(len(lands) / columns),
        )
        return min((across - 8) / wide, (down - CAPTION) / high), across, down

    columns = max(range(1, len(lands) + 1), key=cell)
    scale, across, down = cell(columns)
    items: list[Item] = [
        _line(
            f"Pick one by eye, then run: {command}",
            width / 2,
            MARGIN + 2,
            11,
            "italic",
            width - 2 * MARGIN,
            0.5,
        )
    ]
    for n, (land, (seed, chart)) in enumerate(zip(lands, charts.items(), strict=True)):
        middle, y = MARGIN + (n % columns + 0.5) * across, MARGIN + 16 + n // columns * down
        x, foot = middle - wide * scale / 2, y + high * scale
        items += [
            *land.placed(x, y, scale, ("Grid", "Traits")),
            Shape(rectangle(x, y, 2 * middle - x, foot), Pen(width=0.8)),
        ]
        items += [
            _line(seed, middle, foot + 10, 9.5, "sans-bold", across - 6, 0.5),
            _line(chart.title, middle, foot + 19.5, 8.5, "italic", across - 6, 0.5),
        ]
    document = blank_document((width, height), style)
    document.add_picture(items)
    return write_pdf(document, About("Candidate maps"))
