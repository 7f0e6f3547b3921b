"""After a death: the living get a new trouble or secret in place of one that needed the dead."""

from collections.abc import Callable

from msgspec import structs

from prepkit.packs.pack import Pack
from prepkit.story.scene import Scene
from prepkit.story.settlements import refresh
from prepkit.story.telling import Telling
from prepkit.world.lore import Person
from prepkit.world.region import Region

_REDRAWN = ("trouble/", "secret/")


def bury(region: Region, who: Person, pack: Callable[[], Pack]) -> Region:
    """Situations and overlords span many hexes, so they stay, and speak of "the late" person."""
    lore, entry = region.lore, region.entries[who.at]
    ended = {
        p.row
        for p in entry.passages
        if p.row.startswith(_REDRAWN) and ("person", who.id) in p.references()
    }
    left = structs.replace(entry, passages=tuple(p for p in entry.passages if p.row not in ended))
    lore = structs.replace(
        lore,
        people=tuple(structs.replace(p, dead=True) if p.id == who.id else p for p in lore.people),
        entries=tuple(left if e is entry else e for e in lore.entries),
    )
    if ended:
        telling = Telling(structs.replace(region, lore=lore), pack())
        for row in ended:
            telling.deck.mark(row, who.at)
        refresh(Scene(telling, who.at))
        lore = structs.replace(telling.lore(), claimants=lore.claimants)
    return structs.replace(region, lore=lore)
