"""One hex's view of the story: it draws the rows that fit there, and binds their slots."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import Any, TypeVar

import msgspec

from prepkit.grid import Hex
from prepkit.packs.prose import Rumour
from prepkit.packs.rows import Row, Where
from prepkit.packs.slots import SLOT
from prepkit.story.telling import Telling
from prepkit.world.lore import Passage, reference

R = TypeVar("R", bound=Row)
T = TypeVar("T")
Bound = tuple[str, str]
Role = Bound | Callable[[], Bound]
_OPTIONAL = {"town", "ruin", "overlord"}
_COIN = {"purse": (10, 25), "hoard": (50, 250)}


def mentions(row: object, role: str) -> bool:
    return b"{" + role.encode() in msgspec.json.encode(row)


def place(at: Hex) -> Bound:
    return "hex", at.key


def person(key: str) -> Bound:
    return "person", key


def creature(key: str) -> Bound:
    return "creature", key


class Scene:
    def __init__(self, telling: Telling, at: Hex, /, **roles: Role) -> None:
        self.telling, self.at, self.roles = telling, at, roles
        self.cell = telling.cells[at]

    def having(self, /, **roles: Role) -> "Scene":
        return Scene(self.telling, self.at, **(self.roles | roles))

    @cached_property
    def _surroundings(self) -> dict[str, Bound]:
        telling, at = self.telling, self.at
        found = {"here": place(at), "home": place(telling.home_of(at))}
        for role, kind in (("town", "settlement"), ("ruin", "dungeon")):
            if near := telling.nearest(at, telling.sites(kind)):
                found[role] = place(near[0])
        lords = [p for p in map(telling.people.get, telling.powers) if p]
        if lords:
            found["overlord"] = person(
                self.cell.overlord or min(lords, key=lambda p: at.distance(p.at)).id
            )
        for way in ("river", "road"):
            if feature := telling.feature(way, at):
                found[way] = "feature", feature.id
        return found

    def can_fill(self, row: object) -> bool:
        """A map with no town, ruin or overlord cannot use a row that names one."""
        return all(role in self._surroundings or not mentions(row, role) for role in _OPTIONAL)

    @property
    def town_distance(self) -> int:
        town = self._surroundings.get("town")
        return self.at.distance(Hex.from_key(town[1])) if town else 0

    def draw(
        self,
        table: str,
        rows: Sequence[R],
        wanted: Callable[[R], bool] | None = None,
        *,
        purpose: object = "",
        reuse: bool = True,
    ) -> R | None:
        telling = self.telling
        options = telling.deck.fitting(table, rows, telling.setting(self.at), bool(self.cell.site))
        if wanted or not self._surroundings.keys() >= _OPTIONAL:
            options = [row for row in options if (not wanted or wanted(row)) and self.can_fill(row)]
        return telling.deck.draw(
            table, options, self.at, telling.dice(self.at, table, purpose), reuse=reuse
        )

    def take(
        self, table: str, lines: Iterable[T], wanted: Callable[[T], bool] = bool
    ) -> tuple[str, T] | None:
        """One of a row's own lines that is not yet printed anywhere."""
        options = self.telling.deck.unused(table, lines, lambda x: wanted(x) and self.can_fill(x))
        if not options:
            return None
        taken = self.telling.dice(self.at, table).choice(options)
        self.telling.deck.mark(taken[0], self.at)
        return taken

    def words(self, text: str) -> str:
        return SLOT.sub(self._bind, text) if "{" in text else text

    def _bind(self, slot: re.Match[str]) -> str:
        role, form = slot[1], slot[2] or ""
        if role in _COIN:
            bound = self.roles.get(role)
            return bound[1] if isinstance(bound, tuple) else self._coin(role, slot.string)
        if role == "list":
            rows = self.telling.tables.lists[form]
            line = self.draw(f"list/{form}", rows, purpose=(slot.string, slot.start())) or rows[0]
            return self.words(line.text)
        bound = self.roles.get(role) or self._surroundings.get(role) or place(self.at)
        return reference(*(bound() if callable(bound) else bound), form)

    def _coin(self, role: str, purpose: str) -> str:
        step, per_tier = _COIN[role]
        tier, dice = self.cell.tier, self.telling.dice(self.at, role, purpose)
        return (
            f"{round(per_tier * tier * (1 + tier / 12) * dice.between(0.7, 1.1) / step) * step:,}"
        )

    def shared(self) -> dict[str, Bound]:
        """The roles that must read the same wherever one story is told."""
        sums = {role: ("number", self._coin(role, "")) for role in _COIN}
        return sums | {
            role: bound for role, bound in self._surroundings.items() if role == "overlord"
        }

    def passage(
        self, kind: str, text: str, row: str = "", where: Where | None = None, **more: Any
    ) -> Passage:
        """`where` is saved with the words, so that an edit can tell when it has made them false."""
        limits = where.conditions() if where else None
        return Passage(
            kind=kind,
            words=self.words(text),
            row=row,
            where=None if limits == Where() else limits,
            **more,
        )

    def passages(self, source: Where, row: str, *fields: str, **more: Any) -> list[Passage]:
        """A passage for each of some fields that a row has filled in."""
        return [
            self.passage(f, getattr(source, f), row, source, **more)
            for f in fields
            if getattr(source, f)
        ]

    def rumour(self, rumour: Rumour, row: str, kind: str = "talk", **more: Any) -> Passage:
        return self.passage(
            kind, rumour.says, row, true=rumour.true, aside=self.words(rumour.truth), **more
        )
