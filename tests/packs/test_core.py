from support import CLIMATES

from prepkit.campaign.checking import check_folder
from prepkit.packs.load import CORE, load
from prepkit.packs.rows import Setting


def drawable(rows, terrain, climate, afloat=False):
    settings = [Setting(terrain, terrain, climate, tier, frozenset()) for tier in range(1, 6)]
    return sum(any(row.allows(setting, afloat=afloat) for setting in settings) for row in rows)


def test_the_bundled_pack_passes_its_own_check():
    assert check_folder(CORE) == ([], [])


def test_the_tables_are_deep_in_every_climate():
    pack = load()
    tables = pack.tables
    least = {
        "situation": 40,
        "trait": 24,
        "overlord": 16,
        "creature": 120,
        "manner": 200,
        "want": 100,
    }
    assert all(len(getattr(tables, name)) >= size for name, size in least.items())
    assert len({line for c in tables.creature for line in c.calm + c.fierce}) >= 150
    assert all(len(use.rooms) == 12 for use in tables.use)
    for climate in CLIMATES:
        terrains = pack.climates[climate].terrains
        assert all(
            drawable(tables.landmark, terrain, climate) >= 100 for terrain in (*terrains, "caves")
        )
        for name, size in {
            "use": 45,
            "livelihood": 40,
            "sight": 60,
            "trouble": 60,
            "secret": 60,
        }.items():
            assert drawable(getattr(tables, name), terrains[0], climate) >= size


def test_the_charts_are_as_printed():
    temperate, arid = load().climates["temperate"], load().climates["arid"]
    assert [temperate.terrain("marsh", n) for n in (10, 11, 17, 19, 20)] == [
        "marsh",
        "water",
        "forest",
        "plains",
        "hills",
    ]
    assert [arid.terrain("dunes", n) for n in (1, 16, 18, 19, 20)] == [
        "dunes",
        "desert",
        "mountains",
        "savannah",
        "hills",
    ]
    assert temperate.next == ("tropical", "tropical", "subarctic", "subarctic", "tropical", "arid")
