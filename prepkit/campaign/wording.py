"""The GM's edits to names and words. Their own words are never rewritten."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

from msgspec import structs

from prepkit.campaign.settings import HexEdit
from prepkit.errors import as_key, unknown
from prepkit.reading import one_line, printable
from prepkit.world.lore import GM, Entry, Lore, Passage, Person
from prepkit.world.region import bare_name

T = TypeVar("T")
_OWN_KEYS = ("arrival", "search", "secret", "note")
_UNDERGROUND = ("was", "occupier", "rule", "noise", "after")
_PRINTED = {
    "wild": ("sign", "trait", "wayside"),
    "settlement": ("livelihood", "trait", "rule", "trouble", "wares", "talk", "clock"),
    "dungeon": _UNDERGROUND,
    "haven": _UNDERGROUND,
}


class Renamer:
    """Finds each old name wherever it is kept. Passages hold references, so they follow by themselves."""

    def __init__(self, renames: Mapping[str, str]) -> None:
        self._new = {bare_name(old): one_line(new) or old for old, new in renames.items()}
        self.found: set[str] = set()
        self.names: list[str] = []

    def __call__(self, name: str, *also: str) -> str:
        self.names.append(name)
        for key in map(bare_name, (name, *also)):
            if key in self._new:
                self.found.add(key)
                return self._new[key]
        return name

    def person(self, who: Person) -> Person:
        name = self(who.name, who.given)
        if name == who.name:
            return who
        if bare_name(who.name) not in self._new:
            return structs.replace(who, given=name)
        if name.startswith(f"{who.given} ") or name.endswith(f" {who.byname}"):
            given, _, byname = (
                name.partition(" ")
                if name.startswith(f"{who.given} ")
                else name.rpartition(f" {who.byname}")
            )
            return structs.replace(who, given=given, byname=byname or who.byname)
        return structs.replace(who, given=name, byname="")

    def lore(self, lore: Lore) -> Lore:
        entries = tuple(map(self._entry, lore.entries))
        features = (
            structs.replace(
                f, name=re.sub(r"(?i)^(the )?(river )?", "", self(f.name, f"River {f.name}"))
            )
            for f in lore.features
        )
        creatures = (
            structs.replace(
                c,
                name=name,
                plural=self(c.plural)
                if name == c.name or bare_name(c.plural) in self._new
                else f"{name}s",
            )
            for c in lore.creatures
            for name in [self(c.name)]
        )
        return structs.replace(
            lore,
            entries=entries,
            people=tuple(map(self.person, lore.people)),
            features=tuple(features),
            creatures=tuple(creatures),
            overviews=tuple(structs.replace(o, name=self(o.name)) for o in lore.overviews),
            situations=tuple(structs.replace(s, title=self(s.title)) for s in lore.situations),
            traits=tuple(structs.replace(kit, name=self(kit.name)) for kit in lore.traits),
        )

    def _entry(self, entry: Entry) -> Entry:
        passages = (
            structs.replace(p, label=self(p.label)) if p.kind in ("room", "trait") else p
            for p in entry.passages
        )
        buildings = tuple(
            name.removeprefix("The ").removeprefix("the ") for name in map(self, entry.buildings)
        )
        return structs.replace(
            entry, name=self(entry.name), buildings=buildings, passages=tuple(passages)
        )


def with_words(
    entry: Entry, edit: HexEdit, people: Iterable[Person], missing: Callable[[str, str], None]
) -> Entry:
    """An empty text removes the passage."""
    own = {kind: text for kind in _OWN_KEYS if (text := getattr(edit, kind)) is not None}
    passages, kinds = list(entry.passages), (*_OWN_KEYS, "brief", "clue", *_PRINTED[entry.kind])
    locals_ = {bare_name(who.name): who.id for who in people if who.at == entry.at}
    rooms = {f"room-{p.room}": p for p in passages if p.kind == "room"}
    for typed, written in (edit.text | own).items():
        key, text = as_key(typed), printable(written)
        if key in rooms:
            old = [
                p
                for p in passages
                if p.room == rooms[key].room and p.kind in ("room", "warning", "catch")
            ]
            new = Passage(
                kind="room", words=text, row=GM, room=rooms[key].room, label=rooms[key].label
            )
        elif who := locals_.get(bare_name(typed)):
            old = [p for p in passages if p.kind == "person" and who in p.label]
            new = Passage(
                kind="person",
                words=text,
                row=GM,
                room=old[0].room if old else 0,
                label=f"{{person {who}}}",
            )
        elif key in kinds:
            old = [p for p in passages if p.kind == key and not p.room]
            label = old[0].label if old and key in ("trait", "wayside") else ""
            new = Passage(kind=key, words=text, row=GM, label=label)
        else:
            choices = [*kinds, *(room.replace("-", " ") for room in rooms), *locals_]
            missing(typed, unknown("passage, room or person", typed, choices))
            continue
        place = passages.index(old[0]) if old else len(passages)
        passages = [
            *passages[:place],
            *[new] * bool(text.strip()),
            *(p for p in passages[place:] if p not in old),
        ]
    return structs.replace(
        entry, name=one_line(edit.name or "") or entry.name, passages=tuple(passages)
    )
