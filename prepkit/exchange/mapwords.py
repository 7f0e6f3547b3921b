"""What Text Mapper's words mean here."""

from collections.abc import Collection
from functools import cache
from pathlib import Path
from typing import Any

import rtoml

DOMAIN = "chaos"


@cache
def table(name: str) -> dict[str, Any]:
    return dict(rtoml.load(Path(__file__).with_name("textmapper.toml"))[name])


def first_meaning(name: str, words: Collection[str]) -> str:
    return next(
        (key for key, others in table(name).items() if any(word in words for word in others)), ""
    )


def terrain_of(words: Collection[str], own: Collection[str]) -> str:
    """`own` is the terrains that packs add; a terrain's own name is always a word for it."""
    ground = set(words) - {word for site in table("sites").values() for word in site}
    for terrain, written in table("written").items():
        if ground == set(written.split()):
            return terrain
    named = (
        key
        for key in [*own, *table("terrain")]
        if key in words or set(table("terrain").get(key, ())) & ground
    )
    return next(named, "") or first_meaning("fills", words)


@cache
def known() -> frozenset[str]:
    groups = (table(name) for name in ("terrain", "fills", "sites", "other"))
    return frozenset(
        [
            *table("terrain"),
            *(word for group in groups for words in group.values() for word in words),
        ]
    )
