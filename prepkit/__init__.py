"""prepkit: from a seed to a printed hexcrawl. Each function loads only what it needs."""

from __future__ import annotations

from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from prepkit.errors import PrepkitError

if TYPE_CHECKING:
    from prepkit.world.region import Region

__all__ = ["PrepkitError", "as_dict", "build", "load", "roll", "save"]
Location = str | PathLike[str]


def roll(
    seed: str | int,
    size: str | None = None,
    climate: str | None = None,
    method: str = "shaped",
    *,
    packs: Location | Iterable[Location] = (),
    from_map: Location | None = None,
) -> Region:
    """Roll and key a region: 8x8 and temperate, unless told otherwise or given a map."""
    from prepkit.campaign import creating

    return creating.roll(
        str(seed),
        None if size is None else str(size),
        climate,
        method,
        [Path(p) for p in ([packs] if isinstance(packs, str | PathLike) else packs)],
        Path(from_map) if from_map else None,
    )


def as_dict(region: Region) -> dict[str, Any]:
    """What `prepkit export DIR json` writes."""
    from prepkit.editions.public import public_view
    from prepkit.packs.load import load_rules

    rules = load_rules(region.house)
    return public_view(region, rules, rules.tables.system[0])


def save(region: Region, folder: Location) -> Path:
    """Make a campaign folder. One that already holds a campaign is refused."""
    from prepkit.campaign import creating

    return creating.create(region, Path(folder)).folder


def load(folder: Location) -> Region:
    """A campaign's region, with the GM's edits applied."""
    from prepkit.campaign.campaign import Campaign

    return Campaign.open(Path(folder)).checked().region


def build(folder: Location, *, changed: bool = False, **options: object) -> list[Path]:
    """Print the kit, and return the paths written. `options` are the print options; `--for` is `for_`."""
    from prepkit.campaign import printing

    return list(printing.build(Path(folder), options, changed=changed).files)
