"""Irregular outlines round groups of hexes: coasts, the edges of ice, and washes of colour."""

from collections.abc import Collection
from typing import NamedTuple

from prepkit.dice import Dice
from prepkit.grid import Hex, turned
from prepkit.maps.geometry import OUTWARD, borders, centre, face_ends, mix, moved, rounded
from prepkit.maps.picture import Group, Item, Path, Pen, Point, Shape, polygon, polyline, solid

# How far from the shore each line lies, and how heavy it is.
_SHORE_LINES = ((6.4, 0.3), (3.7, 0.3), (1.7, 0.36))


class Outline(NamedTuple):
    """`shore` leaves out the stretches that border unknown hexes."""

    area: Path
    shore: Path
    points: list[Point]


def _corner(at: Hex, face: int, art: int, inside: Collection[Hex]) -> Point:
    """The far corner of a face, drawn in toward whichever of its three hexes is the odd one out."""
    ahead = at.across(turned(face, 1))
    odd = at.across(face) if ahead in inside else at
    dice = Dice(art, *sorted([at, at.across(face), ahead]))
    x, y = mix(face_ends(at, face)[1], centre(odd), dice.between(0.02, 0.17))
    return x + dice.between(-1.2, 1.2), y + dice.between(-1.2, 1.2)


def outline(inside: Collection[Hex], known: Collection[Hex], art: int, rough: float = 1) -> Outline:
    area: Path = []
    shore: Path = []
    along: list[Point] = []
    for loop in borders(inside):
        ring: list[Point] = []
        start = _corner(*loop[-1], art, inside)
        for at, face in loop:
            end = _corner(at, face, art, inside)
            dice = Dice(art, *sorted([at, at.across(face)]))
            # A hex's figures sit against its north and south faces, so those have less play.
            flat = face in (1, 4)
            line, play = (
                face_ends(at, face) if flat else (start, end),
                (0.7 if flat else 3.4) * rough,
            )
            sign = 1 if face < 4 else -1
            sways = [dice.between(-play, play) * sign for _ in range(4)][::sign]
            inner = [
                moved(mix(*line, (n + 1) / 5), OUTWARD[face], sway) for n, sway in enumerate(sways)
            ]
            stretch = rounded([start, *inner, end], 2 if rough == 1 else 1)
            ring += stretch[:-1]
            if at.across(face) in known:
                joined = bool(shore) and shore[-1][1] == start
                shore += polyline(stretch)[joined:]
                along += stretch[::2]
            start = end
        area += polygon(ring)
    return Outline(area, shore, along)


def sea(coast: Outline) -> list[Item]:
    """Each shore line is a broad stroke of the coast, with a slightly narrower one of water over it."""
    lines = [
        Shape(coast.shore, pen)
        for distance, weight in _SHORE_LINES
        for pen in (Pen("ripple", 2 * distance + weight), Pen("water", 2 * distance - weight))
    ]
    return (
        [
            Shape(coast.area, solid("water")),
            Group(lines, clip=coast.area),
            Shape(coast.shore, Pen("shore", 0.95)),
        ]
        if coast.area
        else []
    )
