"""Slots: `{role}` or `{role.form}` in a row, and which of them each field may use."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from msgspec import Struct

from prepkit.packs.prose import Part, Plot
from prepkit.packs.rows import Where

SLOT = re.compile(r"\{([A-Za-z][\w-]*)(?:\.([\w-]+))?\}")
FORMS = {
    "place": ("", "dir", "days"),
    "person": ("", "first", "he", "him", "his"),
    "creature": ("", "many"),
    "feature": ("",),
    "number": ("",),
}
ANYWHERE = {
    "here": "place",
    "home": "place",
    "town": "place",
    "ruin": "place",
    "overlord": "person",
    "river": "feature",
    "road": "feature",
    "purse": "number",
    "hoard": "number",
}
_VILLAGERS = {"a": "person", "b": "person", "c": "person"}
BY_TABLE: dict[str, dict[str, str]] = {
    "occupier": {"foe": "creature", "a": "person"},
    "use": {"site": "place"},
    "trait": {"foe": "creature"},
    "overlord": {
        "lord": "person",
        "rival": "person",
        "a": "person",
        "haven": "place",
        "foe": "creature",
    },
    "livelihood": _VILLAGERS,
    "sight": _VILLAGERS,
    "trouble": _VILLAGERS,
    "secret": _VILLAGERS,
    "want": {"self": "person"},
    "tie": {"self": "person", "other": "person"},
}
_NOT_WORDING = {"id", "terrain", "climate", "needs", "mark", "self", "minion", "creature", "traits"}
_NOT_WORDING |= {"kind", "shape", "feature", "between", "upstream_of", "at", "site", "move"}


def roles_of(table: str, row: object) -> Mapping[str, str]:
    """The type of each role that a row may name."""
    own = BY_TABLE.get(table, {})
    if isinstance(row, Plot):
        own = dict.fromkeys(row.places, "place") | dict.fromkeys(row.people, "person")
    return ANYWHERE | own


def wording(
    value: Any, path: tuple[str, ...], where: Where
) -> Iterator[tuple[tuple[str, ...], str, Where]]:
    """Every string of wording in a row, with its keys and the conditions that govern it."""
    if isinstance(value, str):
        yield path, value, where
    elif isinstance(value, Struct):
        if isinstance(value, Where) and value is not where:
            climate = value.climate or where.climate
            where = Where(terrain=value.terrain, climate=climate, needs=value.needs)
        for name in value.__struct_fields__:
            if name not in _NOT_WORDING and (name != "near" or not isinstance(value, Part)):
                yield from wording(getattr(value, name), (*path, name), where)
    elif isinstance(value, dict):
        for name, item in value.items():
            yield from wording(item, (*path, name), where)
    elif isinstance(value, tuple):
        for item in value:
            yield from wording(item, path, where)
