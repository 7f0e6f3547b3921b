"""The region with none of the bundled prose or names: the rolled facts, and the GM's own words."""

from msgspec import structs

from prepkit.packs.pack import Pack
from prepkit.world.lore import GM, Kit, Lore, Overview, Power
from prepkit.world.region import Region


def without_prose(region: Region, rules: Pack) -> Region:
    lore = region.lore
    entries = tuple(
        structs.replace(
            entry,
            name=region.cells[entry.at].given_name,
            buildings=(),
            passages=tuple(
                structs.replace(p, label="")
                for p in entry.passages
                if p.row == GM and p.kind != "person"
            ),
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
