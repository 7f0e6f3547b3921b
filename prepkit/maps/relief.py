"""Drawings of high ground, ice and sand. Each stands on (0, 0), and is lit from the upper left."""

from itertools import pairwise

from prepkit.dice import Dice
from prepkit.maps.geometry import mix, rounded
from prepkit.maps.picture import (
    Pen,
    Point,
    Shape,
    arc,
    bend,
    dots,
    polygon,
    polyline,
    solid,
    strokes,
)

FINE = Pen(width=0.4)


def _ragged(a: Point, b: Point, dice: Dice, steps: int, rough: float) -> list[Point]:
    inner = (mix(a, b, n / steps) for n in range(1, steps))
    return [
        a,
        *((x + dice.between(-rough, rough), y + dice.between(-rough, rough) / 2) for x, y in inner),
        b,
    ]


def _x_at(line: list[Point], y: float) -> float:
    for a, b in pairwise(line):
        if a[1] <= y <= b[1]:
            return mix(a, b, (y - a[1]) / (b[1] - a[1] or 1))[0]
    return line[-1][0]


def mountain(dice: Dice) -> list[Shape]:
    half, high = dice.between(9, 10.5), dice.between(13.5, 16)
    top = (dice.between(-1.5, 1.5), -high)
    left, right = _ragged(top, (-half, 0), dice, 5, 0.9), _ragged(top, (half, 0), dice, 5, 0.9)
    if dice.chance(0.6):
        x, y = left[2]
        left[2:3] = [(x + 0.3, y - 0.4), (x - 1.5, y - 1.9)]
    spine = [
        top,
        *(
            (top[0] + (-1) ** n * dice.between(0.3, 1.3) + n * 0.3, -high + n * high / 4.7)
            for n in range(1, 6)
        ),
    ]
    hatches = []
    y = -high + 2.2
    while y < -1.2:
        start = _x_at(spine, y)
        reach = (_x_at(right, y) - start) * (1.25 if y < -high * 0.4 else dice.between(0.45, 0.8))
        hatches.append([(start, y), (start + reach, y + reach * 0.55)])
        y += 1.25
    shadow = [*spine[:5], *((x + 0.75, y) for x, y in spine[3:0:-1])]
    foot = mix(left[-2], spine[3], 0.45)
    return [
        Shape(polygon([*left[::-1], *right[1:], (0, 1.2)]), solid("rock")),
        Shape(polygon(shadow), solid("ink")),
        Shape(
            strokes(
                [*hatches, [foot, (foot[0] - 1.2, foot[1] + 1.6), (foot[0] - 1.4, foot[1] + 2.8)]]
            ),
            Pen(width=0.34),
        ),
        Shape(polyline(spine), Pen(width=0.4)),
        Shape(polyline([*left[::-1], *right[1:]]), Pen(width=0.8)),
    ]


def hill(dice: Dice) -> list[Shape]:
    half, high, lean = dice.between(7, 8.5), dice.between(5.8, 7.2), dice.between(-1.5, 0.5)
    crest = rounded(
        [
            (-half, 0),
            (-half * 0.7, -high * 0.3),
            (lean - 2.2, -high),
            (lean + 2.6, -high),
            (half * 0.7, -high * 0.3),
            (half, 0),
        ]
    )
    hatches = [
        step
        for n, (x, y) in enumerate(crest[10:16])
        for step in arc(
            (x - 0.3, y + 0.3), (x - 0.1, y + 1.7), (x - 1.1, min(0.6, y + 3.6 - 0.25 * n))
        )
    ]
    lip = [(x - 0.55 * (4 < n < 15), y + 0.45 * (4 < n < 15)) for n, (x, y) in enumerate(crest)][8:]
    return [
        Shape(polygon([*crest, (0, 0.8)]), solid("slope")),
        Shape(hatches, FINE),
        Shape(polygon(crest[8:] + lip[::-1]), solid("ink")),
        Shape(polyline(crest), Pen(width=0.6)),
    ]


def cave(dice: Dice) -> list[Shape]:
    high = dice.between(6.5, 8)
    crag = [
        (-7, 0),
        (-5.5, -high * 0.6),
        (-3, -high * 0.7),
        (-2, -high),
        (3, -high * dice.between(0.85, 1)),
        (5.5, -high * 0.5),
        (7, 0),
    ]
    mouth = [*arc((-2.6, 0), (-0.4, -high * 1.15), (2.2, 0)), ("Z", ())]
    hatches = [[(x, -high * 0.7 + (x - 3) * 1.1), (x + 0.2, -0.4)] for x in (3.2, 4.2, 5.2)]
    return [
        Shape(polyline(crag), Pen(width=0.7, fill="rock")),
        Shape(mouth, solid("ink")),
        Shape(strokes(hatches), FINE),
    ]


def dune(dice: Dice) -> list[Shape]:
    half, high = dice.between(8, 10), dice.between(3.6, 4.6)
    top = (dice.between(0.5, 2.5), -high)
    back = arc((-half, 0), (-half * 0.3, -high * 0.4), top)
    lee = [bend(top, (top[0] + 2.5, -high * 0.3), (half, -0.2))]
    crest = [("M", top), ("C", (top[0] - 2.4, -high * 0.4, top[0] + 2.4, -0.2, top[0] - 1.6, 1.8))]
    sand = [
        (
            top[0] + 0.7 + (depth := dice.fraction()) * dice.between(0, 5.5),
            -high * 0.65 + depth * high,
        )
        for _ in range(15)
    ]
    return [
        Shape([*back, *lee], Pen(width=0.6, fill="dunes")),
        Shape(crest, Pen(width=0.5)),
        Shape(dots(sand), Pen(width=0.5)),
    ]


def serac(dice: Dice) -> list[Shape]:
    """A block of ice, with a cliff below its flat top."""
    wide = dice.between(4.5, 6.5)
    rim = [
        (-wide, -3.2),
        (-wide * 0.4, dice.between(-2.6, -1.8)),
        (wide * 0.25, dice.between(-3, -2.2)),
        (wide, -3.6),
    ]
    roof = [*rim, (wide * 0.45, -5.6), (-wide * 0.5, -5.2)]
    foot = [(x, y + 2.6) for x, y in rim]
    flutes = [
        [p, (p[0], p[1] + 2.6)] for p in [rim[1], *(mix(rim[2], rim[3], n / 4) for n in range(4))]
    ]
    return [
        Shape(polygon(rim + foot[::-1]), Pen(width=0.45, fill="paper")),
        Shape(polygon(roof), Pen(width=0.55, fill="paper")),
        Shape(strokes(flutes), FINE),
    ]


def crevasse(dice: Dice) -> list[Shape]:
    shapes = []
    for y, half in ((-3.2, dice.between(5, 7)), (-0.4, dice.between(2.5, 4.5))):
        line = [(half * (n / 2 - 1), y - n * 0.45 + dice.between(-0.6, 0.6)) for n in range(5)]
        shapes.append(
            Shape(
                polygon(line + [(x, y + 0.6) for x, y in line[3:0:-1]]), Pen(width=0.3, fill="ink")
            )
        )
    return shapes


def stones(dice: Dice) -> list[Shape]:
    high = dice.between(2.2, 3.4)
    rock = [(-2.6, 0), (-1.8, -high * 0.8), (0.4, -high), (2.2, -high * 0.5), (2.7, 0)]
    return [
        Shape(polyline(rock), Pen(fill="rock")),
        Shape(polygon([rock[2], rock[3], rock[4], (0.9, 0)]), solid("ink")),
        Shape(strokes([[(-4, 0), (5, 0)]]), FINE),
    ]


def grit(dice: Dice) -> list[Shape]:
    return [
        Shape(
            dots((dice.between(-4.5, 4.5), dice.between(-4, 0)) for _ in range(9)), Pen(width=0.55)
        )
    ]


def cracks(dice: Dice) -> list[Shape]:
    fork = (dice.between(-1, 1), -1.8)
    tips = [(-4.5, -2.6), (3.2, -3.8), (4.5, -0.6), (-1.8, 0.2)]
    return [Shape(strokes(_ragged(fork, tip, dice, 3, 0.7) for tip in tips), FINE)]


def hummock(dice: Dice) -> list[Shape]:
    """Frost-heaved ground: a low dotted arch over a line."""
    wide = dice.between(2.6, 3.8)
    arch = [(wide * (n / 2 - 1), -1.2 - 1.5 * (1 - (n / 2 - 1) ** 2)) for n in range(5)]
    return [
        Shape(dots(arch), Pen(width=0.8)),
        Shape(strokes([[(-wide - 1.4, 0), (wide + 1.4, 0)]]), Pen(width=0.45)),
    ]


def wave(dice: Dice) -> list[Shape]:
    step = dice.between(2.2, 2.8)
    path = [
        s
        for n in range(3)
        for s in arc(((n - 1.5) * step, -1.2), ((n - 1) * step, 0.6), ((n - 0.5) * step, -1.2))
    ]
    return [Shape(path, Pen("ripple", 0.4))]
