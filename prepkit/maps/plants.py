"""Drawings of trees and grasses. Each stands on (0, 0), and is lit from the upper left."""

from itertools import pairwise
from math import cos, pi, sin, tau

from prepkit.dice import Dice
from prepkit.maps.geometry import mix, moved, normal, polar
from prepkit.maps.picture import (
    Path,
    Pen,
    Point,
    Shape,
    arc,
    bend,
    dots,
    ellipse,
    polygon,
    solid,
    strokes,
)

FINE = Pen(width=0.4)


def _scalloped(points: list[Point], bulge: float) -> Path:
    return [
        ("M", points[0]),
        *(bend(a, moved(mix(a, b, 0.5), normal(a, b), -bulge), b) for a, b in pairwise(points)),
    ]


def _crown(
    dice: Dice, y: float, rx: float, ry: float, lobes: int, leaf: str, shade: float
) -> list[Shape]:
    angles = [tau * (n + dice.between(-0.2, 0.2)) / lobes - 0.5 for n in range(lobes)]
    rim = [(rx * cos(a) * dice.between(0.9, 1.05), y + ry * sin(a)) for a in angles]
    dark = rim[: lobes // 2 + 1]
    inner = [(x - shade * 0.8, y - shade) for x, y in dark[-2:0:-1]]
    shadow = [*_scalloped(dark, 1.1), *_scalloped([dark[-1], *inner, dark[0]], -0.8)[1:], ("Z", ())]
    return [
        Shape([*_scalloped([*rim, rim[0]], 1.1), ("Z", ())], Pen(fill=leaf)),
        Shape(shadow, solid("ink")),
    ]


def broadleaf(dice: Dice) -> list[Shape]:
    crown = _crown(
        dice, -4.9, dice.between(2.8, 3.3), dice.between(2.6, 3), 7 + dice.roll(2), "leaf", 0.62
    )
    return [
        Shape(strokes([[(0, -3), (0, 0)]]), Pen(width=0.85)),
        Shape(strokes([[(0, 0), (2.2, 0)]]), FINE),
        *crown,
    ]


def conifer(dice: Dice) -> list[Shape]:
    high, wide = dice.between(8.6, 10.2), dice.between(2.6, 3.1)
    side = [(0.42, 0.63), (0.2, 0.65), (0.72, 0.38), (0.4, 0.41), (1, 0.15)]
    right = [(0.0, -high), *((wide * x, -high * y) for x, y in side), (0.0, -high * 0.19)]
    left = [(-x, y) for x, y in right[-2:0:-1]]
    return [
        Shape(strokes([[(0, -2), (0, 0)]]), Pen(width=0.8)),
        Shape(polygon(right + left), Pen(width=0.45, fill="dark-leaf")),
        Shape(polygon([*right[:-1], (0.7, -high * 0.18), (0.3, -high * 0.6)]), solid("ink")),
    ]


def canopy(dice: Dice) -> list[Shape]:
    crown = _crown(
        dice,
        -3.3,
        dice.between(4.6, 5.6),
        dice.between(2.8, 3.3),
        10 + dice.roll(2),
        "dark-leaf",
        0.7,
    )
    x = dice.between(-2.6, -1)
    tufts = _scalloped([(x, -3.9), (x + 1.5, -4.5), (x + 3, -4.1)], 0.8)
    return [*crown, Shape(tufts, FINE)]


def _fronds(middle: Point, reach: float, angles: tuple[float, ...], dice: Dice) -> Path:
    path: Path = []
    for angle in angles:
        tip = polar(middle, reach * dice.between(0.85, 1.1), -angle)
        tip = (tip[0], tip[1] + reach * 0.28 * abs(cos(angle)))
        x, y = mix(middle, tip, 0.55)
        path += [
            *arc(middle, (x + 0.9 * sin(angle) ** 4, y - 1.8), tip),
            bend(tip, (x - 0.3, y - 0.4), middle),
            ("Z", ()),
        ]
    return path


def palm(dice: Dice) -> list[Shape]:
    top = (dice.between(-1.4, 1.4), -dice.between(5.6, 7.2))
    leaves = _fronds(top, 4.2, (-0.3, 0.4, 1.15, 2.0, 2.75, 3.45), dice)
    return [
        Shape(leaves, Pen("jungle", 1.4)),
        Shape(arc((0, 0), (-top[0] * 0.6, -3), top), Pen(width=0.7)),
        Shape(leaves, Pen(width=0.2, fill="ink")),
    ]


def fern(dice: Dice) -> list[Shape]:
    return [
        Shape(
            _fronds((0, -0.3), 3.8, (0.35, 2.8, 0.95, 2.2, 1.57), dice),
            Pen(width=0.38, fill="leaf"),
        )
    ]


def acacia(dice: Dice) -> list[Shape]:
    wide, high = dice.between(4, 5.2), dice.between(4.6, 5.6)
    limbs = [
        [(0, 0), (0.3, -high * 0.45), (-wide * 0.5, -high)],
        [(0.3, -high * 0.45), (wide * 0.5, -high)],
    ]
    top = _scalloped(
        [(-wide, -high), (-wide * 0.45, -high - 1.2), (wide * 0.35, -high - 1.3), (wide, -high)],
        0.6,
    )
    return [
        Shape(strokes(limbs), Pen(width=0.6)),
        Shape([*top, ("Z", ())], Pen(width=0.4, fill="ink")),
        Shape(strokes([[(-1.5, 0), (3.5, 0)]]), FINE),
    ]


def thorn(dice: Dice) -> list[Shape]:
    spikes = [
        polar((0, -0.3), dice.between(3.2, 4.2) if n % 2 else 2.2, pi + pi * n / 14)
        for n in range(15)
    ]
    twigs = [[(0, 0), polar((0, 0), 2, -angle)] for angle in (0.3, 0.65, 1.0, 1.5)]
    return [Shape(polygon(spikes), Pen(width=0.42, fill="leaf")), Shape(strokes(twigs), FINE)]


def cactus(dice: Dice) -> list[Shape]:
    high, low = dice.between(4.6, 5.8), dice.between(1.6, 2.4)
    arms = arc((0, -low), (-2, -low), (-1.7, -low - 2.2)) + arc(
        (0, -low - 0.7), (2, -low - 0.7), (1.7, -low - 2.6)
    )
    return [
        Shape(strokes([[(0, 0), (0, -high)]]) + arms, Pen(width=0.85)),
        Shape(strokes([[(-2, 0.2), (3, 0.2)]]), FINE),
    ]


def _blades(dice: Dice, count: int, high: float) -> Path:
    path: Path = []
    for n in range(count):
        fan = 2 * n / (count - 1) - 1
        tall = high * (1 - 0.4 * fan * fan) * dice.between(0.8, 1.1)
        path += arc((fan * 1.1, 0), (fan * 1.2, -tall * 0.6), (fan * 2.2, -tall))
    return path


def tuft(dice: Dice) -> list[Shape]:
    specks = [(side * dice.between(2.6, 4.6), 0.0) for side in (-1, 1, 1)]
    return [Shape(_blades(dice, 2 + dice.roll(2), 2.3), FINE), Shape(dots(specks), Pen(width=0.5))]


def windgrass(dice: Dice) -> list[Shape]:
    half = dice.between(4.5, 6.5)
    ground: Path = [("M", (-half, 0.2)), ("C", (-half / 3, -1, half / 3, 1, half, -0.2))]
    blades = [
        s
        for n in range(4)
        for s in arc(
            (n * 1.2 - 3, -0.2), (n * 1.2 - 2.7, -2.2), (n * 1.2 - 0.6, -dice.between(2.4, 3.2))
        )
    ]
    return [Shape(ground + blades, FINE)]


def _slack_water(dice: Dice, half: float) -> Path:
    shift = dice.between(-2, 2)
    return strokes(
        [
            [(-half, 0), (half, 0)],
            [(shift - half * 0.6, 1.2), (shift + half * 0.6, 1.2)],
            [(-shift - 1.2, 2.3), (1.2 - shift, 2.3)],
        ]
    )


def reeds(dice: Dice) -> list[Shape]:
    heads = [
        [(x, -y), (x * 1.2, -y - 1.1)]
        for x, y in ((-0.8, dice.between(2.8, 3.4)), (0.7, dice.between(3.4, 4.2)))
    ]
    stalks = strokes([(head[0][0] * 0.5, 0), head[0]] for head in heads)
    return [
        Shape(_blades(dice, 4, 3) + stalks + _slack_water(dice, dice.between(3.6, 5)), FINE),
        Shape(strokes(heads), Pen(width=0.9)),
    ]


def puddle(dice: Dice) -> list[Shape]:
    return [Shape(_slack_water(dice, dice.between(2.6, 4.2)), Pen("shore", 0.4))]


def mangrove(dice: Dice) -> list[Shape]:
    roots = [s for x in (-2.4, -0.9, 0.9, 2.4) for s in arc((0, -2.8), (x, -2.4), (x, 0))]
    moss = strokes([(x, -5.4), (x, -dice.between(2.6, 3.8))] for x in (-3.3, -2.3, 2.2, 3.2))
    trunk = Shape(strokes([[(0, -2.6), (0, -5)]]), Pen(width=0.9))
    return [
        Shape(roots + moss + _slack_water(dice, 4.6), FINE),
        trunk,
        *_crown(dice, -6.2, 3.7, 1.5, 8, "dark-leaf", 0.45),
    ]


def pool(dice: Dice) -> list[Shape]:
    wide = dice.between(3, 4.4)
    return [
        Shape(ellipse(0, -0.6, wide, 0.9), solid("shore")),
        Shape(strokes([[(-wide * 0.3, 1.3), (wide * 1.1, 1.3)]]) + _blades(dice, 3, 3.6), FINE),
    ]
