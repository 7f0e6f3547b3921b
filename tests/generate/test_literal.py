import json
from collections import Counter
from math import sqrt
from pathlib import Path
from statistics import mean

import pytest
from promises import pairs

from prepkit.generate.literal import with_entries
from prepkit.generate.regions import roll_land
from prepkit.grid import spread
from prepkit.packs.load import load
from prepkit.world.land import linked

EXPECTED = json.loads((Path(__file__).parents[1] / "data/literal-stats.json").read_text())["12x10"]
COLUMNS = ["plains", "forest", "marsh", "hills", "mountains", "water"]
MAPS = 400


def loops(cells, way):
    carrying = {at for at, cell in cells.items() if cell.faces(way) is not None}
    total = sum(len(linked(cells, at, way)) for at in carrying) // 2 - len(carrying)
    while carrying:
        carrying -= set(spread([min(carrying)], lambda at: linked(cells, at, way)))
        total += 1
    return total


def measure(region):
    counts = Counter()
    for cell in region.hexes:
        counts.update([f"tier{cell.tier}", f"terrain_col{COLUMNS.index(cell.terrain) + 1}"])
        counts["domain" if cell.overlord else cell.kind] += 1
        counts["haven"] += cell.kind == "haven"
        for fact in ("trait", "river", "road"):
            counts[fact] += getattr(cell, fact) is not None
    touching = pairs(region.cells)
    return {name: count / len(region.hexes) for name, count in counts.items()} | {
        "same_terrain": mean(a.terrain == b.terrain for a, b in touching),
        "tier_jump2plus": mean(abs(a.tier - b.tier) >= 2 for a, b in touching),
        "n_overlords": len(region.overlords),
        "river_loops": loops(region.cells, "river"),
        "road_loops": loops(region.cells, "road"),
    }


def test_matches_the_independent_simulation():
    pack = load()
    maps = [measure(roll_land(str(n), pack, "12x10", "temperate", "literal")) for n in range(MAPS)]
    for name, figure in EXPECTED.items():
        allowed = 4 * figure["sd"] * sqrt(1 / figure["n"] + 1 / MAPS)
        assert abs(mean(m.get(name, 0) for m in maps) - figure["mean"]) <= allowed, name


def test_starts_on_bare_plains_in_the_middle():
    region = roll_land("x", load(), "12x10", "temperate", "literal")
    start = region.cells[region.home]
    assert (start.label, start.terrain, start.tier, start.site) == ("0706", "plains", 1, None)


@pytest.mark.parametrize(
    ("thrown", "entries", "faces"),
    [([2, 6], [1], {1, 6}), ([3, 3], [1], {1}), ([1], [1, 4], {1, 4}), ([4, 6], [1], {1, 4})],
)
def test_an_entry_replaces_the_nearest_face_and_ties_go_clockwise(thrown, entries, faces):
    assert with_entries(thrown, entries) == faces
