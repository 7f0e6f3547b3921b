"""Drawing rows without replacement. When a table is spent, its rows return as far off as can be."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from prepkit.dice import Dice
from prepkit.grid import Hex
from prepkit.packs.rows import Row, Setting

R = TypeVar("R", bound=Row)
T = TypeVar("T")
FAR_ENOUGH = 12
CONSIDERED = 16


class Deck:
    def __init__(self) -> None:
        self._uses: dict[str, dict[str, list[Hex]]] = defaultdict(dict)
        self._fitting: dict[tuple[str, Setting, bool], list[Any]] = {}

    def mark(self, row: str, at: Hex) -> None:
        """`row` is a table and an id, as in landmark/lime-kiln."""
        table, _, name = row.rpartition("/")
        places = self._uses[table].setdefault(name, [])
        if at not in places:
            places.append(at)

    def fitting(self, table: str, rows: Sequence[R], setting: Setting, afloat: bool) -> list[R]:
        key = table, setting, afloat
        if key not in self._fitting:
            self._fitting[key] = [row for row in rows if row.allows(setting, afloat=afloat)]
        return self._fitting[key]

    def least_used(self, table: str, rows: Sequence[R]) -> list[R]:
        uses = self._uses[table]
        if fresh := [row for row in rows if row.id not in uses]:
            return fresh
        least = min((len(uses[row.id]) for row in rows), default=0)
        return [row for row in rows if len(uses[row.id]) == least]

    def draw(
        self, table: str, rows: Sequence[R], at: Hex, dice: Dice, *, reuse: bool = True
    ) -> R | None:
        uses, options = self._uses[table], self.least_used(table, rows)
        if not options or (options[0].id in uses and not reuse):
            return None
        if options[0].id in uses:
            some = dice.ranked(options)[:CONSIDERED]
            row = max(some, key=lambda row: min(FAR_ENOUGH, *map(at.distance, uses[row.id])))
        else:
            row = dice.draw(options)
        self.mark(f"{table}/{row.id}", at)
        return row

    def unused(
        self, table: str, lines: Iterable[T], wanted: Callable[[T], bool] = bool
    ) -> list[tuple[str, T]]:
        """The lines inside a row that have not been printed, each with the name to mark it by."""
        uses = self._uses[table]
        return [
            (f"{table}/{n}", x) for n, x in enumerate(lines) if str(n) not in uses and wanted(x)
        ]
