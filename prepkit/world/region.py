"""A whole region, as region.json holds it."""

import re
from functools import cached_property

from prepkit.errors import PrepkitError, quoted, unknown
from prepkit.grid import Hex
from prepkit.packs.rows import Record
from prepkit.packs.rules import Rulebook
from prepkit.world.land import Cell, Overlord, Sheet
from prepkit.world.lore import Entry, Lore, Person

FORMAT = 1
_NUMBER = re.compile(r"([a-z]{0,2})(?:(\d{1,2})(\d\d)|(-?\d{1,4})\s*[.,]\s*(-?\d{1,4}))")


def label_for(column: int, row: int, prefix: str = "") -> str:
    plain = 0 <= column < 100 and 0 <= row < 100
    return f"{prefix}{column:02}{'' if plain else '.'}{row:02}"


class Region(Record, frozen=True, kw_only=True, dict=True):
    format: int
    seed: str
    method: str
    packs: tuple[str, ...] = ()
    house: Rulebook = Rulebook()
    sheets: tuple[Sheet, ...]
    overlords: tuple[Overlord, ...]
    hexes: tuple[Cell, ...]
    lore: Lore = Lore()

    @cached_property
    def cells(self) -> dict[Hex, Cell]:
        return {cell.at: cell for cell in self.hexes}

    @cached_property
    def entries(self) -> dict[Hex, Entry]:
        return {entry.at: entry for entry in self.lore.entries}

    @cached_property
    def people(self) -> dict[str, Person]:
        return {person.id: person for person in self.lore.people}

    @cached_property
    def labels(self) -> dict[str, Hex]:
        return {cell.label.lower(): cell.at for cell in self.hexes}

    @property
    def name(self) -> str:
        return self.lore.overviews[0].name

    @property
    def home(self) -> Hex:
        return self.sheets[0].home

    def domains(self, overlord: str) -> list[Cell]:
        return [cell for cell in self.hexes if cell.overlord == overlord]

    def haven(self, overlord: str) -> Hex | None:
        return next((cell.at for cell in self.domains(overlord) if cell.kind == "haven"), None)

    def find(self, typed: str) -> Hex:
        """A hex from its number in any usual spelling, its name, or 'home'."""
        text = " ".join(typed.lower().split())
        if text == "home":
            return self.home
        if number := _NUMBER.fullmatch(text):
            column, row = (int(part) for part in number.groups()[1:] if part)
            if (label := label_for(column, row, number[1])) in self.labels:
                return self.labels[label]
            first, last = self.hexes[0].label, self.hexes[-1].label
            raise PrepkitError(
                f"hex {quoted(typed)} is off the map, which runs from {first} to {last}."
            )
        names = {bare_name(entry.name): entry.at for entry in self.lore.entries}
        if bare_name(text) in names:
            return names[bare_name(text)]
        hint = " Give a number such as 0407, a place's name, or home."
        raise PrepkitError(unknown("hex", typed, names) + hint)


def bare_name(name: str) -> str:
    """A name as people type it: in any case, and with or without "The"."""
    return " ".join(name.lower().replace("’", "'").split()).removeprefix("the ")
