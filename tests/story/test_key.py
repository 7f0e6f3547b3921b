import re
from collections import Counter
from functools import cache

import pytest
import repeats
from support import CLIMATES, prose

import prepkit
from prepkit.grid import Hex, bearing
from prepkit.packs.load import load_rules
from prepkit.world.invariants import broken

SEEDS = [(f"key {n}", CLIMATES[n % 4]) for n in range(12)]


@cache
def rolled(seed, climate, size="8x8"):
    region = prepkit.roll(seed, size, climate)
    return region, prepkit.as_dict(region)


def count(hex_, *kinds):
    return sum(len(p["words"].split()) for p in hex_["text"] if not kinds or p["kind"] in kinds)


@pytest.mark.parametrize(("seed", "climate"), SEEDS)
def test_every_hex_is_keyed(seed, climate):
    region, view = rolled(seed, climate)
    hexes = view["hexes"]
    assert list(broken(region, load_rules())) == []
    names = (
        [h["name"] for h in hexes]
        + [p.name for p in region.lore.people]
        + [f.name for f in region.lore.features]
    )
    assert len(set(names)) == len(names)
    assert all(count(h, "arrival") <= 40 and count(h, "arrival", "search") >= 30 for h in hexes)
    assert 0.3 <= sum(bool(count(h, "secret")) for h in hexes) / 64 <= 0.7
    assert sum(bool(h["refs"]) for h in hexes) >= 32
    assert not any(re.search(r"[{}*]", prose(h)) for h in hexes)
    least = {"settlement": 180, "dungeon": 200, "haven": 400}
    assert all(count(h) >= least[h["site"]["kind"]] for h in hexes if h["site"])


@pytest.mark.parametrize(("seed", "climate"), SEEDS)
def test_situations_span_the_map_and_cross(seed, climate):
    region, _ = rolled(seed, climate)
    situations = region.lore.situations
    assert 4 <= len(situations) <= 6
    assert all(3 <= len(s.hexes) <= 6 for s in situations)
    assert situations[0].main and situations[0].hexes[0] == region.home
    assert max(Counter(at for s in situations for at in s.hexes).values()) > 1


@pytest.mark.parametrize(
    ("seed", "climate", "size"), [*((s, c, "8x8") for s, c in SEEDS), ("big", "arid", "30x20")]
)
def test_every_dungeon_is_led_to_and_leads_on(seed, climate, size):
    region, _ = rolled(seed, climate, size)
    for cell in region.hexes:
        if cell.kind in ("dungeon", "haven"):
            sources = [e.at for e in region.lore.entries for p in e.passages if p.lead == cell.at]
            assert len(sources) >= 3 and len(set(sources) - {cell.at}) >= 2, cell.label
            assert any(p.lead and p.room for p in region.entries[cell.at].passages), cell.label


@pytest.mark.parametrize(("seed", "climate"), SEEDS)
def test_sites_have_their_parts(seed, climate):
    region, _ = rolled(seed, climate)
    for entry in region.lore.entries:
        kinds = Counter(p.kind for p in entry.passages)
        if entry.kind == "settlement":
            assert kinds["person"] >= 3 and kinds["talk"] >= 4
            assert all(kinds[kind] for kind in ("livelihood", "wares", "trouble", "secret"))
            assert bool(kinds["rule"]) == bool(region.cells[entry.at].overlord)
        elif entry.plan:
            rooms, doors = entry.plan.rooms, entry.plan.doors
            assert len(rooms) >= 10 if entry.kind == "haven" else 5 <= len(rooms) <= 8
            assert len({door.b for door in doors if not door.a}) == 2
            assert sum(bool(door.a) for door in doors) >= len(rooms), (
                "a loop needs as many ways as rooms"
            )
            assert kinds["warning"] >= sum(room.role == "hazard" for room in rooms) >= 1
            assert kinds["catch"] and kinds["person"] and kinds["after"]


def test_bearings_in_the_text_are_the_maps():
    checked = 0
    for seed, climate in SEEDS:
        region, view = rolled(seed, climate)
        for cell, hex_ in zip(region.hexes, view["hexes"], strict=True):
            for passage in region.entries[cell.at].passages:
                for key in re.findall(r"\{hex (\S+) dir\}", passage.words) * (
                    passage.kind != "wares"
                ):
                    assert bearing(cell.at, Hex.from_key(key)) in prose(hex_).lower()
                    checked += 1
    assert checked > 10


def test_at_most_half_of_each_encounter_table_is_a_fight():
    for seed, climate in SEEDS:
        region, _ = rolled(seed, climate)
        assert {t.area for t in region.lore.encounters} >= {cell.terrain for cell in region.hexes}
        assert all(
            0 < 2 * sum(r.fight for r in t.rows) <= len(t.rows) for t in region.lore.encounters
        )


@pytest.mark.parametrize("climate", CLIMATES)
@pytest.mark.parametrize(
    ("size", "sentences", "phrases"),
    [("8x8", 0.01, 0.08), ("12x10", 0.04, 0.15), ("30x20", 0.3, 0.45)],
)
def test_the_key_does_not_repeat(climate, size, sentences, phrases):
    key = repeats.key_of(rolled("first", climate, size)[1])
    assert repeats.repeated(key) <= sentences
    assert repeats.repeated(repeats.phrases(key)) <= phrases


@pytest.mark.parametrize("climate", CLIMATES)
def test_a_second_region_is_mostly_new(climate):
    first, second = (repeats.key_of(rolled(seed, climate)[1]) for seed in ("first", "second"))
    assert repeats.already_seen(first, second) <= 0.22


def test_the_literal_method_is_keyed_whatever_it_lacks():
    for n in range(40):
        region = prepkit.roll(n, "5x5", CLIMATES[n % 4], "literal")
        assert list(broken(region, load_rules())) == []
        assert all(
            count(hex_, "arrival", "search") >= 30 for hex_ in prepkit.as_dict(region)["hexes"]
        )
