import json
from xml.etree import ElementTree

import pytest
from promises import check_faces_agree
from support import CLIMATES, check_booklet, edit, page_texts, prose, view

import prepkit
from prepkit.campaign.campaign import Campaign
from prepkit.campaign.checking import check_folder
from prepkit.dice import Dice
from prepkit.packs.load import load_rules
from prepkit.world.invariants import broken
from prepkit.world.land import setting_of


def first(folder, test):
    return next(hex_ for hex_ in view(folder).values() if test(hex_))


def test_a_rename_reaches_every_mention(saved, region):
    town, lord = region.entries[region.home].name, region.people["o1"].name
    text = f'[rename]\n"{town.upper()}" = "Mudwall"\n"{lord}" = "Old Scratch"\n[hex.0101]\nnote = "I like {town}."'
    prepkit.build(edit(saved, text))
    pages = " ".join(check_booklet(saved))
    assert pages.count(town) == 1, "only the GM's own words keep the old name"
    assert lord not in pages and "Old Scratch" in pages
    assert "Mudwall" in (saved / "players/map.svg").read_text("utf-8")


def test_the_gms_text_replaces_the_generated(saved):
    dungeon = first(saved, lambda h: h["site"] and h["site"]["kind"] == "dungeon")["id"]
    text = f'[hex.{dungeon}]\nname = "Pit"\narrival = "A **hole** <here> {{town}}."\ntext = {{ "room 1" = "Empty." }}'
    hex_ = view(edit(saved, text))[dungeon]
    assert hex_["name"] == "Pit" and hex_["text"][0]["words"] == "A hole <here> {town}."
    assert next(p["words"] for p in hex_["text"] if p["kind"] == "room").endswith(". Empty.")


def test_a_change_of_terrain_replaces_only_false_text(saved):
    before = view(saved)
    target = first(saved, lambda h: h["terrain"] == "forest" and not h["site"] and not h["refs"])[
        "id"
    ]
    after = view(edit(saved, f'[hex.{target}]\nterrain = "Glacier"'))
    assert (
        after[target]["terrain"] == "glacier"
        and after[target]["text"][0] != before[target]["text"][0]
    )
    assert view(saved) == after, "the same on every build"
    assert sum(prose(after[key]) != prose(before[key]) for key in before) <= 4
    assert any(
        f"{target} {before[target]['name']}" in notice for notice in Campaign.open(saved).notices
    )


def test_a_burnt_village_is_mentioned_no_more(saved, region):
    village = first(
        saved,
        lambda h: (
            h["site"]
            and h["site"]["kind"] == "settlement"
            and h["id"] != region.cells[region.home].label
        ),
    )
    after = view(edit(saved, f'[hex.{village["id"]}]\nsite = "none"'))
    assert after[village["id"]]["site"] is None
    assert f"{village['name']} (" not in json.dumps(after, ensure_ascii=False)


def test_the_dead(saved, region):
    who = next(p for p in region.lore.people if p.at == region.home)
    home = view(edit(saved, f'[people]\ndead = ["{who.name}"]'))[region.cells[who.at].label]
    assert f"{who.name}, {who.role}. Dead." in prose(home)


@pytest.mark.parametrize("seed", range(30))
def test_any_edits_leave_a_sound_region(tmp_path, seed):
    dice, rules = Dice(seed), load_rules()
    region = prepkit.roll(seed, "7x7", CLIMATES[seed % 4], "literal" if seed % 5 == 0 else "shaped")
    options = [
        'site = "none"',
        'site = "dungeon"',
        'site = "settlement"',
        "road = false",
        'river = ["N", 4]',
        "tier = 5",
    ]
    options += [f'terrain = "{name}"' for name in ("water", "water", "caves", "dunes")]
    cells = dice.shuffled([c for c in region.hexes if c.site])[:3] + dice.shuffled(region.hexes)[:4]
    cells = [c for n, c in enumerate(cells) if all(c.at.distance(d.at) > 1 for d in cells[:n])]
    text = "".join(
        f"[hex.{label}]\n{dice.choice(options)}\n"
        for label in dict.fromkeys(c.label for c in cells)
    )
    edited = prepkit.load(edit(prepkit.save(region, tmp_path / "c"), text))
    assert list(broken(edited, rules)) == []
    check_faces_agree(edited.cells)
    for entry in edited.lore.entries:
        setting = setting_of(edited.cells, entry.at, edited.sheets[0].climate, rules)
        assert entry.kind == edited.cells[entry.at].kind
        assert all(p.where.allows(setting, afloat=True) for p in entry.passages if p.where)
    assert all(prose(hex_) for hex_ in prepkit.as_dict(edited)["hexes"])


def test_every_problem_is_reported_at_once(saved):
    text = '[print]\npaper = "a6"\n[hex.0909]\nname = "x"\n[hex.0101]\nterain = "marsh"\ntier = 9\n'
    text += '[hex.0102]\nterrain = "marhs"\n[rename]\nNobody = "x"'
    problems = "\n".join(check_folder(edit(saved, text))[0])
    for part in (
        "line 2 (print.paper)",
        "off the map",
        "line 6",
        "Did you mean 'terrain'",
        "from 1 to 5",
        "Did you mean 'marsh'",
        "line 11 (rename.Nobody): not applied",
    ):
        assert part in problems


def test_settings_as_windows_saves_them(saved):
    (saved / "campaign.toml").write_bytes(
        b'\xef\xbb\xbf[Print]\r\nPaper = " Half Letter "\r\n\r\n[HEX."1,1"]\r\nName = "Hut"\r\ntier = "2"\r\n'
    )
    assert Campaign.open(saved).checked().settings.print.paper == "half-letter"
    assert view(saved)["0101"]["name"] == "Hut"


def test_a_small_edit_reprints_few_sheets(printed):
    assert not (printed / "gm/changed.pdf").exists()
    prepkit.build(printed, changed=True)
    assert "Nothing has changed" in (printed / "gm/changed.txt").read_text()
    prepkit.build(
        edit(printed, '[hex.0503]\narrival = "A quiet field, and nothing in it."'), changed=True
    )
    sides = page_texts(printed / "gm/changed.pdf")
    assert len(sides) == 2 and "A quiet field" in " ".join(sides)
    notes = "".join(f'[hex.{label}]\nnote = "Visited in week one."\n' for label in ("0201", "0707"))
    prepkit.build(
        edit(printed, (printed / "campaign.toml").read_text() + "\n" + notes), changed=True
    )
    assert len(page_texts(printed / "gm/changed.pdf")) <= 4


def test_awkward_names_stay_text(small):
    names = ["<svg onload=x>&amp; 100%s", "Bell\\u0007 Ἀθῆναι Москва", "../../up", "W" * 300]
    sites = [hex_["id"] for hex_ in view(small).values() if hex_["site"]]
    text = "".join(
        f'[hex.{label}]\nname = "{name}"\n' for label, name in zip(sites, names, strict=False)
    )
    text += f'[rename]\n"{prepkit.load(small).name}" = "{"<i>Long</i> " * 27}"\n'
    prepkit.build(edit(small, text))
    pages = " ".join(check_booklet(small))
    assert "<svg onload=x>&amp; 100%s" in pages and "Bell Ἀθῆναι Москва" in pages
    assert ElementTree.parse(small / "gm/map.svg").getroot().tag.endswith("svg")
    assert list(small.parent.iterdir()) == [small]


PASSAGES = "brief clue sign trait wayside livelihood rule trouble wares talk clock was occupier noise after"


@pytest.mark.parametrize("text", ["full", "short", "none"])
def test_the_gms_words_are_printed_or_reported(small, text):
    region = prepkit.load(small)
    by_kind = {cell.kind: cell for cell in region.hexes} | {"home": region.cells[region.home]}
    kinds = PASSAGES.split()[text != "short" :]
    edits, typed = "", []
    for cell in by_kind.values():
        keys = kinds + [p.name for p in region.lore.people if p.at == cell.at and p.id[0] != "o"]
        edits += f"[hex.{cell.label}]\n"
        for key in keys:
            typed.append((cell.label, key, f"Mine{len(typed)}x"))
            edits += f'text."{key}" = "{typed[-1][2]}"\n'
    prepkit.build(edit(small, edits), text=text)
    pages, reported = " ".join(page_texts(small / "gm/booklet.pdf")), Campaign.open(small).unapplied
    for label, key, words in typed:
        told = any(f"hex.{label}.text.{key})" in line for line in reported)
        assert (words in pages) != told, (label, key)


def test_a_trouble_that_needed_the_dead_is_replaced(saved, region):
    town, old = next(
        (e, p) for e in region.lore.entries for p in e.passages if p.row.startswith("trouble/")
    )
    who = next(region.people[key] for kind, key in old.references() if kind == "person")
    campaign = Campaign.open(edit(saved, f'[people]\ndead = ["{who.name}"]'))
    [new] = [p for p in campaign.region.entries[town.at].passages if p.kind == "trouble"]
    assert new.row != old.row and ("person", who.id) not in new.references()
    assert any(town.name in notice and "trouble" in notice for notice in campaign.notices)
    others = [e for e in campaign.region.lore.entries if e.at != town.at]
    assert others == [e for e in region.lore.entries if e is not town]
    assert not list(broken(campaign.region, load_rules()))


def test_check_places_a_letter_that_no_font_has(saved):
    [problem], _ = check_folder(edit(saved, '[hex.0101]\nname = "東京"'))
    assert "line 2" in problem and "U+6771" in problem
