"""The region with none of the bundled prose or names: the rolled facts, and the GM's own words."""

from msgspec import structs

from prepkit.packs.pack import Pack
from prepkit.world.lore import GM, Kit, Lore, Overview, Passage, Power
from prepkit.world.region import Region


def _unlabelled(region: Region, passage: Passage) -> Passage:
    """The workbook has no people, so what the GM wrote of one becomes a note."""
    if passage.kind != "person":
        return structs.replace(passage, label="")
    name = region.people[passage.references()[0][1]].name
    return Passage(kind="note", words=f"**{name}.** {passage.words}", row=GM)


def without_prose(region: Region, rules: Pack) -> Region:
    lore = region.lore
    entries = tuple(
        structs.replace(
            entry,
            name=region.cells[entry.at].given_name,
            buildings=(),
            passages=tuple(_unlabelled(region, p) for p in entry.passages if p.row == GM),
        )
        for entry in lore.entries
    )
    lords = tuple(
        structs.replace(
            region.people[lord.id], given=f"Overlord {lord.id.removeprefix('o')}", byname=""
        )
        for lord in region.overlords
    )
    bare = Lore(
        overviews=tuple(Overview(name=rules.say("workbook")) for _ in lore.overviews),
        entries=entries,
        people=lords,
        powers=tuple(Power(id=power.id) for power in lore.powers),
        traits=tuple(Kit(id=kit.id, name=kit.name, mark=kit.mark) for kit in lore.traits),
    )
    return structs.replace(region, lore=bare)
