"""Roll the land of a new region."""

import re

from prepkit.dice import Dice
from prepkit.errors import PrepkitError, choose, quoted
from prepkit.generate.draft import Draft
from prepkit.generate.literal import roll_literal
from prepkit.generate.shaped import roll_shaped
from prepkit.grid import Hex, rectangle
from prepkit.packs.pack import Pack
from prepkit.world.land import Sheet
from prepkit.world.region import FORMAT, Region, label_for

METHODS = ("shaped", "literal")
SHORTEST_SIDE, LONGEST_SIDE, MOST_HEXES = 5, 99, 3600
LONGEST_SEED = 1000


def parse_size(size: str) -> tuple[int, int]:
    found = re.fullmatch(r"\s*(\d{1,6})\s*[x×]\s*(\d{1,6})\s*", size, re.I)
    allowed = (
        f"Give columns x rows, such as 8x8: each {SHORTEST_SIDE} to {LONGEST_SIDE}, "
        f"and at most {MOST_HEXES:,} hexes."
    )
    if not found:
        raise PrepkitError(f"size {quoted(size)} cannot be read. {allowed}")
    sides = int(found[1]), int(found[2])
    if min(sides) < SHORTEST_SIDE:
        raise PrepkitError(f"size {quoted(size)} is too small. {allowed}")
    if max(sides) > LONGEST_SIDE or sides[0] * sides[1] > MOST_HEXES:
        raise PrepkitError(f"size {quoted(size)} is too large. {allowed}")
    return sides


def blank_draft(seed: str, pack: Pack, climate: str, area: dict[Hex, str]) -> Draft:
    if len(seed) > LONGEST_SEED:
        raise PrepkitError(f"the seed is over the limit of {LONGEST_SEED:,} letters.")
    chart = pack.climates[choose("climate", climate, pack.climates)]
    return Draft(pack, Dice(seed, chart.id), chart, area)


def roll_sheet(draft: Draft, method: str) -> tuple[Draft, Hex]:
    return (draft, roll_literal(draft)) if method == "literal" else roll_shaped(draft)


def finished(seed: str, method: str, draft: Draft, home: Hex) -> Region:
    return Region(
        format=FORMAT,
        seed=seed.encode("utf-8", "replace").decode(),
        method=method,
        house=draft.pack.house,
        sheets=(Sheet(climate=draft.climate.id, home=home, art=draft.dice.sub("art").roll(9999)),),
        overlords=tuple(sorted(draft.overlords, key=lambda lord: lord.id)),
        hexes=tuple(draft.cells[at] for at in sorted(draft.area)),
    )


def roll_land(seed: str, pack: Pack, size: str, climate: str, method: str) -> Region:
    area = {at: label_for(at.q + 1, at.row + 1) for at in rectangle(*parse_size(size))}
    method = choose("method", method, METHODS)
    return finished(seed, method, *roll_sheet(blank_draft(seed, pack, climate, area), method))
