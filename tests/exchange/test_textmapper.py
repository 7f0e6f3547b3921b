from pathlib import Path

import pytest
from support import CLIMATES

import prepkit
from prepkit.campaign import creating
from prepkit.campaign.campaign import Campaign
from prepkit.campaign.exporting import exported
from prepkit.exchange.mapreader import read_map

MAP = """# A small map
0101 green forest "Old Wood" 20
0102 light-green village name="Ham & Eggs"
0103 hill tower
0201 mountain
0203 sea
0301 sand
0305 goo
0201-0203 river "The Wend"
0102-0402 road
include elsewhere.txt
"""


def imported(tmp_path, text, notes=None):
    (tmp_path / "map.txt").write_bytes(text.encode())
    region = creating.roll("x", None, None, "shaped", from_map=tmp_path / "map.txt", notes=notes)
    return {hex_["id"]: hex_ for hex_ in prepkit.as_dict(region)["hexes"]}


def test_what_is_drawn_is_kept_and_the_rest_is_rolled(tmp_path):
    hexes = imported(tmp_path, MAP, notes := [])
    assert [hexes[k]["terrain"] for k in ("0101", "0102", "0103", "0203", "0301")] == [
        "forest",
        "plains",
        "hills",
        "water",
        "desert",
    ]
    assert (hexes["0101"]["name"], hexes["0102"]["name"]) == ("Old Wood", "Ham & Eggs")
    assert (hexes["0102"]["site"]["kind"], hexes["0103"]["site"]["kind"]) == (
        "settlement",
        "dungeon",
    )
    assert (hexes["0201"]["river"], hexes["0202"]["river"], hexes["0203"]["river"]) == (
        [4],
        [1, 4],
        None,
    )
    assert hexes["0402"]["road"] and len(hexes) == 25 and all(h["text"] for h in hexes.values())
    assert "'goo'" in notes[0] and "# prepkit word" in notes[0]


@pytest.mark.parametrize(
    "typed",
    [
        "\ufeff" + MAP.replace("\n", " \r\n\r\n"),
        MAP.replace('"Old Wood"', "“Old Wood”")
        .replace("forest", "FOREST")
        .replace("0103 ", "  01.03\t"),
        f"# My note\n0101 is a fine hex\n```text-mapper\n{MAP}```\nMore prose.",
    ],
)
def test_maps_as_people_save_them(tmp_path, typed):
    assert imported(tmp_path, typed) == imported(tmp_path, MAP)


def test_a_word_can_be_given_a_meaning(tmp_path):
    assert imported(tmp_path, MAP + "# prepkit word goo = swamp")["0305"]["terrain"] == "swamp"


def test_odd_columns_can_be_the_low_ones(tmp_path):
    assert imported(tmp_path, "option swap-even-odd\n" + MAP)["0102"]["neighbours"][1:3] == [
        "0202",
        "0203",
    ]


def test_negative_and_large_numbers(tmp_path):
    hexes = imported(tmp_path, "-01.-01 forest\n00.00 hill\n")
    assert hexes["-1.-1"]["terrain"] == "forest" and hexes["0000"]["terrain"] == "hills"
    assert imported(tmp_path, "100.05 forest")["100.05"]["terrain"] == "forest"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Dear diary", "not a Text Mapper map"),
        ("0101 hill\n999.999 hill", "over the limit"),
        ('0101 hill "Open', "line 1: a label has no closing quote"),
        ("option horizontal\n0101 hill", "flat-topped"),
    ],
)
def test_refusals(tmp_path, text, cause):
    with pytest.raises(prepkit.PrepkitError, match=cause):
        imported(tmp_path, text)


@pytest.mark.parametrize("n", range(12))
def test_an_export_comes_back_the_same(tmp_path, n):
    region = prepkit.roll(n, "9x8", CLIMATES[n % 4], "literal" if n > 7 else "shaped")
    text = exported(
        Campaign.open(prepkit.save(region, tmp_path / "c")), "textmapper", players=False
    )

    def kept(hex_):
        site = hex_["site"] and (hex_["site"]["kind"], bool(hex_["site"]["overlord"]), hex_["name"])
        return hex_["id"], hex_["terrain"], hex_["river"], hex_["road"], hex_["crossing"], site

    assert list(map(kept, imported(tmp_path, text).values())) == list(
        map(kept, prepkit.as_dict(region)["hexes"])
    )


ISLE = '0101 grass village "Orm"\n0102 forest crypt\n# prepkit word crypt = dungeon\n'


def test_home_may_be_given_by_its_label():
    drawn = read_map(Path("m.txt"), ISLE + "# prepkit home orm\n# prepkit made this")
    assert drawn.home == drawn.hex(1, 1) and drawn.spots[drawn.hex(1, 2)].site == "ruin"


@pytest.mark.parametrize("order", ["home 0909", "home Nowhere", "hom 0101"])
def test_an_order_that_cannot_be_followed_is_refused(order):
    with pytest.raises(prepkit.PrepkitError, match=r"m\.txt, line 4"):
        read_map(Path("m.txt"), f"{ISLE}# prepkit {order}")
