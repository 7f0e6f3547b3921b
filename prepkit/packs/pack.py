"""A pack file's shape, and the merged tables that the engine reads."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

from msgspec import structs

from prepkit.errors import choose
from prepkit.packs import prose
from prepkit.packs.rows import Record
from prepkit.packs.rules import Chart, Climate, Phrase, Rulebook, System, Terrain


class Manifest(Record, frozen=True, kw_only=True):
    name: str = ""
    replace: tuple[str, ...] = ()
    bundled_prose: bool = True


class Tables(Rulebook, frozen=True, kw_only=True):
    """One pack file. Any file may hold rows of any table."""

    pack: Manifest | None = None
    lists: dict[str, tuple[prose.Line, ...]] = {}  # noqa: RUF012
    landmark: tuple[prose.Landmark, ...] = ()
    wayside: tuple[prose.Line, ...] = ()
    beyond: tuple[prose.Line, ...] = ()
    creature: tuple[prose.Creature, ...] = ()
    occupier: tuple[prose.Occupier, ...] = ()
    use: tuple[prose.Use, ...] = ()
    trait: tuple[prose.Trait, ...] = ()
    overlord: tuple[prose.Villain, ...] = ()
    situation: tuple[prose.Plot, ...] = ()
    livelihood: tuple[prose.Livelihood, ...] = ()
    sight: tuple[prose.Sight, ...] = ()
    trouble: tuple[prose.Trouble, ...] = ()
    secret: tuple[prose.Line, ...] = ()
    manner: tuple[prose.Line, ...] = ()
    want: tuple[prose.Line, ...] = ()
    tie: tuple[prose.Line, ...] = ()
    vassalage: tuple[prose.Vassalage, ...] = ()
    names: tuple[prose.NameList, ...] = ()


RULE_TABLES = Rulebook.__struct_fields__
TABLES = tuple(name for name in Tables.__struct_fields__ if name not in ("pack", "lists"))
PROSE_TABLES = tuple(name for name in TABLES if name not in RULE_TABLES)


def merged(files: Iterable[Rulebook]) -> Tables:
    """Later rows replace earlier ones with the same id, and otherwise add to them."""
    rows: dict[str, dict[str, Any]] = {name: {} for name in TABLES}
    lists: dict[str, tuple[prose.Line, ...]] = {}
    for file in files:
        for name in TABLES:
            rows[name].update((row.id, row) for row in getattr(file, name, ()))
        for name, lines in getattr(file, "lists", {}).items():
            lists[name] = lists.get(name, ()) + lines
    return structs.replace(Tables(lists=lists), **{n: tuple(r.values()) for n, r in rows.items()})


class Pack:
    """Merged tables, with look-ups by id. `house` is the rules that differ from the bundled ones."""

    def __init__(self, tables: Tables, house: Rulebook | None = None) -> None:
        self.tables = tables
        self.house = house or Rulebook()
        self.terrains: dict[str, Terrain] = {row.id: row for row in tables.terrain}
        self.climates: dict[str, Climate] = {row.id: row for row in tables.climate}
        self.charts: dict[str, Chart] = {row.id: row for row in tables.chart}
        self.systems: dict[str, System] = {row.id: row for row in tables.system}
        self.phrases: dict[str, Phrase] = {row.id: row for row in tables.phrase}

    @cached_property
    def creatures(self) -> dict[str, prose.Creature]:
        return {row.id: row for row in self.tables.creature}

    @cached_property
    def traits(self) -> dict[str, prose.Trait]:
        return {row.id: row for row in self.tables.trait}

    def like(self, terrain: str) -> str:
        """The bundled terrain whose art, costs and wording a pack's own terrain borrows."""
        return self.terrains[terrain].like or terrain

    def climate_like(self, climate: str) -> str:
        return self.climates[climate].like or climate

    def system(self, name: str) -> System:
        return self.systems[choose("travel system", name, self.systems)]

    def say(self, phrase: str, **values: object) -> str:
        """Fixed wording, with its <angle> blanks filled in."""
        text = self.phrases[phrase].text
        for name, value in values.items():
            text = text.replace(f"<{name}>", str(value))
        return text

    def items(self, phrase: str) -> tuple[str, ...]:
        return self.phrases[phrase].items
