"""Ruled forms and grids of figures, drawn as pictures: the travel logs and the chart of days."""

from collections.abc import Sequence

from prepkit.editions.text import capitalised
from prepkit.editions.travel import DaysChart, Rules
from prepkit.maps.fonts import fitted
from prepkit.maps.picture import (
    Item,
    Lettering,
    Pen,
    Picture,
    Shape,
    ellipse,
    rectangle,
    solid,
    strokes,
)

SIZE = 8
DAYS_ROW = 10.6
DAYS_HEAD = 22.0
LOG_DAYS = 28


def days_height(charts: Sequence[DaysChart]) -> float:
    return DAYS_HEAD + DAYS_ROW * len(charts[0].places) + 1


def days_chart(charts: Sequence[DaysChart], width: float) -> Picture:
    """Rows are where you start. With mounts, each square gives days on foot and then mounted."""
    places = charts[0].places
    cell = min(36.0, max(17.5, (width - 112) / len(places)))
    left = width - cell * len(places)
    items: list[Item] = [
        Lettering("From", 0, DAYS_HEAD - 4, SIZE, "sans-bold", 0),
        Lettering("to", left - 5, DAYS_HEAD - 4, SIZE, "sans-bold", 1),
    ]
    for row, (label, name) in enumerate(places):
        top, middle = DAYS_HEAD + row * DAYS_ROW, left + (row + 0.5) * cell
        items += [Shape(rectangle(0, top, width, top + DAYS_ROW), solid("tier2"))] * (row % 2 == 0)
        items.append(
            Lettering(label, middle + 2.8, DAYS_HEAD - 2.5, SIZE, "sans-bold", 0, angle=-90)
        )
        text, _ = fitted(name.removeprefix("The "), "sans", SIZE, left - 6 - 4.6 * len(label), SIZE)
        items += [
            Lettering(label, 1, top + 8, SIZE, "sans-bold", 0),
            Lettering(text or " ", 4 + 4.6 * len(label), top + 8, SIZE, anchor=0),
        ]
        for column in range(len(places)):
            days = "/".join(chart.days[row][column] for chart in charts) if column != row else "·"
            text, size = fitted(days, "sans", SIZE, cell - 1, 6)
            items.append(Lettering(text, left + (column + 0.5) * cell, top + 8, size))
    bottom = days_height(charts) - 1
    items.append(Shape(strokes([(0, y), (width, y)] for y in (DAYS_HEAD, bottom)), Pen(width=0.6)))
    return Picture(width, bottom + 1, items)


def travel_log(rules: Rules, weather: Sequence[str], size: tuple[float, float]) -> Picture:
    width, height = size
    ticks = min(rules.budget, 12)
    fixed = {
        "Day": 20.0,
        "Weather": 100.0 if weather else 60.0,
        capitalised(rules.unit): 8 + 8.5 * ticks,
    }
    tail = {"Rations": 32.0, "Hunger": 42.0}
    columns = fixed | {"Hexes and events": width - sum(fixed.values()) - sum(tail.values())} | tail
    edges = [sum(list(columns.values())[:n]) for n in range(len(columns) + 1)]
    head = 13.0
    row = (height - head - 1) / LOG_DAYS
    items: list[Item] = [
        Lettering(name, x + 3, 9, SIZE, "sans-bold", 0)
        for name, x in zip(columns, edges, strict=False)
    ]
    marks = []
    for day in range(LOG_DAYS):
        y = head + (day + 0.5) * row
        items.append(Lettering(str(day + 1), edges[1] - 5, y + 2.8, SIZE, "sans-bold", 1))
        if weather:
            text, small = fitted(weather[day], "sans", SIZE, columns["Weather"] - 5, 6.5)
            items.append(Lettering(text, edges[1] + 3, y + 2.8, small, anchor=0))
        marks += [step for n in range(ticks) for step in ellipse(edges[2] + 8.2 + 8.5 * n, y, 2.9)]
        marks += [
            step
            for n in range(4)
            for step in rectangle(edges[5] + 4 + 9 * n, y - 3, edges[5] + 10 + 9 * n, y + 3)
        ]
    levels = [head + n * row for n in range(LOG_DAYS + 1)]
    items.append(
        Shape(
            strokes(
                [
                    *([(0, y), (width, y)] for y in levels),
                    *([(x, head), (x, levels[-1])] for x in edges[1:-1]),
                ]
            ),
            Pen("rule", 0.4),
        )
    )
    items += [
        Shape(strokes([(0, y), (width, y)] for y in levels[::7]), Pen(width=0.7)),
        Shape(marks, Pen(width=0.45)),
    ]
    return Picture(width, height, items)
