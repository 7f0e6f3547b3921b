from dataclasses import replace
from itertools import combinations
from math import dist
from xml.etree import ElementTree

import pytest
from support import CLIMATES

import prepkit
from prepkit.editions.gm import Book
from prepkit.maps import sheets
from prepkit.maps.cover import boxes_of, cover_of
from prepkit.maps.geometry import HALF, centre
from prepkit.maps.hexmap import Surveyor
from prepkit.maps.labels import label_boxes
from prepkit.maps.styles import style
from prepkit.maps.svg import to_svg
from prepkit.packs.load import load_rules
from prepkit.typeset.atlas import Maps
from prepkit.typeset.paper import MM, PAPERS

RULES, INK = load_rules(), style("ink")


def chart_of(seed, size="8x8", climate="temperate"):
    return Book(prepkit.roll(seed, size, climate), RULES, RULES.system("ilhdeinia")).chart


def overlap(a, b):
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]


@pytest.mark.parametrize("seed", range(12))
def test_nothing_touches_a_label_or_a_number(seed):
    chart = chart_of(seed, climate=CLIMATES[seed % 4])
    if seed % 3 == 0:
        long = {
            at: replace(t, name=t.name and f"{t.name} under the Weeping Mountain")
            for at, t in chart.tiles.items()
        }
        chart = replace(chart, tiles=long)
    layers = Surveyor(chart, INK).land().layers
    names, numbers = (
        [label_boxes(item) for item in layers[name]] for name in ("Names", "Hex numbers")
    )
    art = [
        box
        for name in ("Terrain", "Sites", "Traits")
        for item in layers[name]
        for box in boxes_of(item)
    ]
    for first, second in combinations(names + numbers, 2):
        assert not any(overlap(a, b) for a in first for b in second)
    assert not any(overlap(a, b) for boxes in names + numbers for a in boxes for b in art)
    said = " ".join(item.text for item in layers["Names"])
    assert all(tile.name[:6] in said for tile in chart.tiles.values() if tile.site)


@pytest.mark.parametrize("seed", range(8))
def test_rivers_and_roads_keep_off_the_numbers(seed):
    surveyor = Surveyor(chart_of(seed, "12x10", CLIMATES[seed % 4]), INK)
    for at in surveyor.tiles:
        x, y = centre(at)
        points = [p for c in surveyor.rivers(at) for p in c.points] + [
            p for road in surveyor.roads(at) for p in road
        ]
        assert not any(abs(px - x) < 7 and 1 < py - y + HALF < 7 for px, py in points)


def test_each_terrain_has_its_own_drawing():
    drawings = [cover_of(terrain, "temperate").drawings[0] for terrain in RULES.terrains]
    assert len(set(drawings)) == len(drawings) == 17


def test_changing_a_hex_leaves_distant_art_alone():
    chart = chart_of("local")
    at = next(
        at for at, tile in chart.tiles.items() if at.q == 3 and not tile.river and not tile.road
    )
    changed = replace(chart, tiles=chart.tiles | {at: replace(chart.tiles[at], art="dunes")})
    before, after = (
        set(Surveyor(c, INK).land(names=False).layers["Terrain"]) for c in (chart, changed)
    )
    assert before != after
    assert all(dist((item.x, item.y), centre(at)) < 3.6 * HALF for item in before ^ after)


def test_the_svg_is_small_layered_and_self_contained():
    svg = to_svg(Maps(chart_of("size", "12x10", "tropical"), INK).whole(), INK)
    root = ElementTree.fromstring(svg)
    layers = {g.get("{http://www.inkscape.org/namespaces/inkscape}label") for g in root}
    assert len(svg.encode()) < 600_000
    assert layers >= {"Terrain", "Grid", "Roads", "Sites", "Names", "Hex numbers", "Legend"}
    assert "@font-face" in svg and "<image" not in svg


@pytest.mark.parametrize("paper", PAPERS.values(), ids=PAPERS)
def test_atlas_pages_cover_the_map_at_15_mm_or_more(paper):
    chart = chart_of("atlas", "17x13")
    surveyor, windows = Surveyor(chart, INK), sheets.windows(chart, paper.plate)
    assert sorted(at for hexes in windows.values() for at in hexes) == sorted(chart.tiles)
    for hexes in windows.values():
        picture = sheets.sheet(surveyor, surveyor.land(hexes), paper.plate, keyed=False)
        _, (_, top, _, bottom) = picture.links[0]
        assert bottom - top >= 15 * MM and picture.height <= paper.plate[1] + 0.01
