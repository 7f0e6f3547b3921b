import json
import shutil
from pathlib import Path

import jsonschema
import pytest
import rtoml
from support import check_booklet, edit, page_texts, prose, run, view

import prepkit
from prepkit.campaign.checking import check_folder
from prepkit.campaign.schemas import schema_files, write_example_pack
from prepkit.packs.load import load
from prepkit.packs.simple import parse_simple

LANDMARK = '[[landmark]]\nid = "mine"\nname = "Mine"\nterrain = ["plains"]\narrival = "A post."\nsearch = "{}"\n{}'
STRIDER = """
[[system]]
id = "strider"
name = "Strider"
unit = "paces"
pays = "entering"
modes = [{ id = "foot", name = "Walking", budget = "7" }]
grounds = { any = { name = "Any", cost = "7/2" } }
[system.terrains]
""" + "".join(f'{name} = {{ ground = "any" }}\n' for name in load().terrains if name != "water")


def pack(tmp_path, **files):
    folder = tmp_path / "pack"
    folder.mkdir()
    for name, text in files.items():
        (folder / name.replace("_", ".")).write_bytes(text.encode())
    return folder


def test_the_example_pack_works_and_fits_its_schema(tmp_path):
    write_example_pack(tmp_path / "mine")
    assert check_folder(tmp_path / "mine") == ([], [])
    jsonschema.validate(
        rtoml.load(tmp_path / "mine/pack.toml"), json.loads(schema_files()["pack.schema.json"])
    )
    text = json.dumps(prepkit.as_dict(prepkit.roll("x", packs=[tmp_path / "mine"])))
    assert "rocks on a pivot" in text and "everyone as captain" in text and "{list" not in text


@pytest.mark.parametrize(
    ("search", "more", "cause"),
    [
        ("It stands by the river.", "", "'river' needs the condition needs = one of [river"),
        ("It faces north.", "", "'north' may be the wrong way"),
        ("Deep in the forest.", "", "'forest' needs the condition terrain"),
        ("Ask in {twon}.", "", "unfilled slot: unknown role 'twon'. Did you mean 'town'?"),
        ("Ask at {river}.", "", "{river} needs the condition"),
        ("Fine.", 'climate = ["arid"]', "can never be drawn"),
        (
            "Fine.",
            'serch = "x"',
            "line 7 (landmark.mine.serch): unknown key 'serch'. Did you mean 'search'?",
        ),
        ("Fine.", "secret = “x”", "line 7: curly quotes"),
    ],
)
def test_check_names_the_file_the_place_and_the_cause(tmp_path, search, more, cause):
    text = LANDMARK.replace("{}", search, 1).replace("{}", more)
    [problem], _ = check_folder(pack(tmp_path, a_toml=text))
    assert "a.toml, line" in problem and cause in problem


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("wants_txt", "\ufeff1-3 Wants a hat.\r\n\r\n4 Wants a dog. \r\n"),
        ("wants_txt", "3x Wants a hat.\n- Wants a dog.\n"),
        ("Wants_CSV", "My table;\n D4 ; Text \n1–3;Wants a hat.\n;\n4;Wants a dog.\n"),
        ("wants_txt", "1-3\tWants\xa0a hat.\n4\tWants a dog.\n"),
        ("wants_csv", 'text,weight,notes\n"Wants a hat.",3\nWants a dog.,\n'),
    ],
)
def test_simple_tables_as_people_save_them(tmp_path, name, text):
    rows = load([pack(tmp_path, **{name: text})]).tables.want[-2:]
    assert [(row.text, row.weight) for row in rows] == [("Wants a hat.", 3), ("Wants a dog.", 1)]


def test_all_problems_come_at_once(tmp_path):
    files = {
        "wants_txt": "1-2 One\n4-6 Two\n",
        "a_txt": "{list.b}",
        "b_txt": "{list.a}",
        "ties_csv": "text\na,b\n",
    }
    problems = "\n".join(check_folder(pack(tmp_path, **files))[0])
    assert (
        "no row has 3" in problems
        and "without end" in problems
        and "no heading above it" in problems
    )


def test_runaway_expansion_is_refused(tmp_path):
    files = {f"l{n}_txt": f"{{list.l{n + 1}}}" * 9 for n in range(15)} | {"l15_txt": "ha"}
    with pytest.raises(prepkit.PrepkitError, match="past the limit"):
        load([pack(tmp_path, **files)])


def test_a_fourth_system_routes_and_prints_even_when_its_pack_is_gone(tmp_path):
    folder = prepkit.save(
        prepkit.roll("x", "5x5", "arid", packs=[pack(tmp_path, s_toml=STRIDER)]), tmp_path / "c"
    )
    shutil.rmtree(tmp_path / "pack")
    journey = run(
        "route", folder, "0101", "0102", "0103", "0104", "--exact", "--json", "--system", "strider"
    )
    assert json.loads(journey.stdout)["camps"] == ["0103", "0104"]
    prepkit.build(folder, system="strider")
    assert "Enter 3½" in " ".join(check_booklet(folder, system="strider"))
    assert "Travel: Strider" in page_texts(folder / "players/handout.pdf")[0]


def test_without_its_pack_false_text_is_left_out(tmp_path):
    folder = prepkit.save(
        prepkit.roll("x", packs=[pack(tmp_path, wants_txt="Wants a hat.")]), tmp_path / "c"
    )
    shutil.rmtree(tmp_path / "pack")
    label = next(h["id"] for h in view(folder).values() if not h["site"] and not h["refs"])
    assert prose(view(edit(folder, f'[hex.{label}]\nterrain = "dunes"'))[label]) == ""
    assert "left out" in " ".join(check_folder(folder)[1])


def test_the_bundled_prose_can_be_shut_out(tmp_path):
    text = "[pack]\nbundled_prose = false\n" + LANDMARK.format("It leans.", "")
    folder = prepkit.save(
        prepkit.roll("x", "5x5", packs=[pack(tmp_path, a_toml=text)]), tmp_path / "c"
    )
    assert {prose(h) for h in view(folder).values()} == {"A post. It leans.", ""}
    prepkit.build(folder)
    check_booklet(folder)


def test_a_pack_adds_a_terrain_and_a_climate(tmp_path):
    columns = '["plains", "lava", "hills", "mountains"]'
    text = (
        'terrain = [{ id = "lava", name = "Lava", like = "desert" }]\n'
        f'[[climate]]\nid = "volcanic"\nname = "Volcanic"\nlike = "arid"\nnext = ["arid"]\n'
        f"chart = [{{ top = 10, results = {columns} }},"
        '{ top = 20, results = ["lava", "hills", "mountains", "plains"] }]'
    )
    folder = prepkit.save(
        prepkit.roll("x", "6x6", "volcanic", packs=[pack(tmp_path, a_toml=text)]), tmp_path / "c"
    )
    assert any(h["terrain"] == "lava" and prose(h) for h in view(folder).values())
    prepkit.build(folder)
    assert "Lava" in " ".join(check_booklet(folder))


def test_a_lone_number_is_a_roll_only_in_a_dice_table():
    def weights(text):
        rows = parse_simple(Path("omens.txt"), text)[0]["lists"]["omens"]
        return [(row.get("weight", 1), row["text"]) for row in rows]

    assert weights("1-3 a crow\n4 a ring") == [(3, "a crow"), (1, "a ring")]
    assert weights("a crow\n4 wolves") == [(1, "a crow"), (1, "4 wolves")]
