"""Every small drawing that is used again and again, by name: "hill-3", "site-ruin", "mark-fog"."""

import re
from functools import cache
from pathlib import Path as File
from typing import Any, NamedTuple

import rtoml

from prepkit.dice import Dice
from prepkit.maps import plants, relief
from prepkit.maps.geometry import bounds
from prepkit.maps.picture import Box, Path, Pen, Shape, bend, dots, ellipse, solid

VARIANTS = 8
_DRAWN = {
    draw.__name__: draw
    for draw in (
        relief.mountain,
        relief.hill,
        relief.cave,
        relief.dune,
        relief.serac,
        relief.crevasse,
        relief.stones,
        relief.grit,
        relief.cracks,
        relief.hummock,
        relief.wave,
        plants.broadleaf,
        plants.conifer,
        plants.canopy,
        plants.palm,
        plants.fern,
        plants.acacia,
        plants.thorn,
        plants.cactus,
        plants.tuft,
        plants.windgrass,
        plants.reeds,
        plants.puddle,
        plants.mangrove,
        plants.pool,
    )
}
_PENS = {
    "wall": Pen(width=0.6, fill="paper"),
    "roof": Pen(width=0.5, fill="roof"),
    "black": Pen(width=0.3, fill="ink"),
    "white": solid("paper"),
    "pond": Pen("shore", 0.5, "water"),
    "bold": Pen(width=0.9),
    "line": Pen(width=0.55),
    "fine": Pen(width=0.4),
    "scratch": Pen("paper", 0.4),
}
_PIP = 2.15


class Drawing(NamedTuple):
    shapes: list[Shape]
    box: Box


@cache
def _symbols() -> dict[str, Any]:
    return rtoml.load(File(__file__).with_name("symbols.toml"))


def _parsed(data: str) -> Path:
    path: Path = []
    for op, text in re.findall(r"([A-Z])([^A-Z]*)", data):
        numbers = tuple(map(float, text.split()))
        if op == "O":
            path += ellipse(*numbers)
        elif op == "Q":
            x, y = path[-1][1][-2:]
            path.append(bend((x, y), (numbers[0], numbers[1]), (numbers[2], numbers[3])))
        else:
            path.append((op, numbers))
    return path


def _symbol(group: str, name: str) -> list[Shape]:
    table = _symbols()[group]
    shapes = [Shape(_parsed(data), _PENS[pen]) for pen, data in table.get(name) or table["other"]]
    if group == "mark":
        return [Shape(ellipse(0, 0, 3.5), Pen(width=0.45, fill="paper")), *shapes]
    halo = [step for shape in shapes for step in shape.path]
    return [Shape(halo, Pen("paper", 1.8)), *shapes] if group == "site" else shapes


def mark_name(mark: str) -> str:
    return f"mark-{mark if mark in _symbols()['mark'] else 'other'}"


@cache
def stamp(name: str) -> Drawing:
    group, _, which = name.partition("-")
    if group == "pips":
        rows = [int(which)] if int(which) < 4 else [int(which) - 2, 2]
        spots = [
            (_PIP * (n - (count - 1) / 2), _PIP * (row - (len(rows) - 1) / 2))
            for row, count in enumerate(rows)
            for n in range(count)
        ]
        shapes = [Shape(dots(spots), Pen(width=1.65))]
    else:
        shapes = _DRAWN[group](Dice(name)) if group in _DRAWN else _symbol(group, which)
    ends = [(n[-2], n[-1]) for shape in shapes for _, n in shape.path if n]
    return Drawing(shapes, bounds(ends, 0.4))
