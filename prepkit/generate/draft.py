"""A map while it is being rolled."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from msgspec import structs

from prepkit.dice import Dice
from prepkit.grid import Hex, neighbours, opposite
from prepkit.packs.pack import Pack
from prepkit.packs.rows import WATER
from prepkit.packs.rules import Climate
from prepkit.world.land import Cell, Overlord, Way


@dataclass
class Draft:
    """`area` labels the hexes of the sheet in hand. `cells` also holds those of earlier sheets."""

    pack: Pack
    dice: Dice
    climate: Climate
    area: dict[Hex, str]
    sheet: int = 0
    cells: dict[Hex, Cell] = field(default_factory=dict)
    overlords: list[Overlord] = field(default_factory=list)

    def dice_for(self, at: Hex, purpose: str) -> Dice:
        return self.dice.sub(at.key, purpose)

    def add(self, at: Hex, terrain: str, *rolls: str) -> None:
        self.cells[at] = Cell(
            at=at, label=self.area[at], sheet=self.sheet, terrain=terrain, rolls=rolls
        )

    def set(self, at: Hex, *rolls: str, **facts: Any) -> None:
        cell = self.cells[at]
        self.cells[at] = structs.replace(cell, rolls=cell.rolls + rolls, **facts)

    def around(self, at: Hex) -> list[Cell]:
        return [self.cells[n] for n in neighbours(at) if n in self.cells]

    def is_water(self, at: Hex) -> bool:
        return at in self.cells and self.cells[at].terrain == WATER

    def land(self) -> list[Hex]:
        return [at for at in self.area if not self.is_water(at)]

    def off_map(self, at: Hex) -> list[int]:
        return [face for face, n in enumerate(neighbours(at), 1) if n not in self.cells]

    def carry(self, at: Hex, way: Way, faces: Iterable[int]) -> None:
        self.set(at, **{way: tuple(sorted({*(self.cells[at].faces(way) or ()), *faces}))})

    def join(self, at: Hex, way: Way, face: int) -> None:
        """Lay a river or road across a face, in the hexes on both sides of it."""
        self.carry(at, way, [face])
        other = at.across(face)
        if other in self.cells and not self.is_water(other):
            self.carry(other, way, [opposite(face)])

    def entries(self, at: Hex, way: Way) -> list[int]:
        """The faces by which a neighbour's river or road points at this hex."""
        return [
            face
            for face, n in enumerate(neighbours(at), 1)
            if n in self.cells and opposite(face) in (self.cells[n].faces(way) or ())
        ]
