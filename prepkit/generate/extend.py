"""Roll a neighbouring sheet that carries on from the border."""

from string import ascii_uppercase

from msgspec import structs

from prepkit.dice import Dice
from prepkit.errors import PrepkitError, choose
from prepkit.generate.draft import Draft
from prepkit.generate.regions import roll_sheet
from prepkit.grid import SIDE_STEPS, SIDES, neighbours, rectangle
from prepkit.packs.pack import Pack
from prepkit.packs.rows import WATER
from prepkit.world.land import Sheet
from prepkit.world.region import Region, label_for


def extend_land(
    region: Region, pack: Pack, side: str, climate: str | None, start: int = 0
) -> Region:
    """The new sheet lies on the first free place that way from sheet `start`."""
    if len(region.sheets) == len(ascii_uppercase):
        raise PrepkitError(f"this campaign is at the limit of {len(ascii_uppercase)} sheets.")
    (dx, dy), places = (
        SIDE_STEPS[choose("direction", side, SIDES)],
        {sheet.place: sheet for sheet in region.sheets},
    )
    place = region.sheets[start].place
    while place in places:
        beside, place = places[place], (place[0] + dx, place[1] + dy)
    first = [cell.at for cell in region.hexes if cell.sheet == 0]
    columns, rows = (
        range(min(h.q for h in first), max(h.q for h in first) + 1),
        range(min(h.row for h in first), max(h.row for h in first) + 1),
    )
    left, top = columns[0] + place[0] * len(columns), rows[0] + place[1] * len(rows)
    prefix = ascii_uppercase[len(region.sheets)]
    # Even columns must sit lower on every sheet, so one that starts on a low column starts at 02.
    area = {
        at: label_for(at.q - left + 1 + left % 2, at.row - top + 1, prefix)
        for at in rectangle(len(columns), len(rows), left, top)
    }
    dice = Dice(region.seed, "sheet", *place)
    chart = pack.climates[
        choose(
            "climate",
            climate or dice.sub("climate").choice(pack.climates[beside.climate].next),
            pack.climates,
        )
    ]
    draft = Draft(
        pack, dice, chart, area, len(region.sheets), dict(region.cells), list(region.overlords)
    )
    if region.method != "literal":
        _carry_border(draft, region)
    draft, home = roll_sheet(draft, region.method)
    sheet = Sheet(climate=chart.id, home=home, art=region.sheets[0].art, prefix=prefix, place=place)
    hexes = region.hexes + tuple(draft.cells[at] for at in sorted(area))
    return structs.replace(
        region, sheets=(*region.sheets, sheet), overlords=tuple(draft.overlords), hexes=hexes
    )


def _carry_border(draft: Draft, region: Region) -> None:
    """The first row is more of what the old edge shows, as its printed note promised."""
    for at in draft.area:
        old = [region.cells[n] for n in neighbours(at) if n in region.cells]
        if draft.entries(at, "road") or draft.entries(at, "river"):
            old = [cell for cell in old if cell.terrain != WATER]
        if old:
            source = draft.dice_for(at, "border").choice(old)
            draft.add(
                at, source.terrain, f"Terrain: {source.terrain}, carried on from {source.label}"
            )
