"""Change all that the players do not know, and their files keep their bytes."""

from msgspec import structs
from support import edit, files_under, page_texts, run

import prepkit
from prepkit.campaign.exporting import FORMATS
from prepkit.editions.players import knowledge

KNOWN = '[players]\nvisited = ["0101"]\nseen = ["0808"]\nrumoured = ["0801"]\n'


def with_other_secrets(region):
    levels, _ = knowledge(
        region,
        {
            region.find(k): v
            for k, v in {"0101": "visited", "0808": "seen", "0801": "rumoured"}.items()
        },
    )
    cells, entries = [], []
    for cell in region.hexes:
        entry, level = region.entries[cell.at], levels.get(cell.at)
        cell = structs.replace(cell, tier=cell.tier % 5 + 1, trait="rust", rolls=("other",))
        if level not in ("visited", "seen"):
            cell = structs.replace(
                cell, terrain="caves", river=None, ford=False, flow=None, volume=0
            )
        if level not in ("visited", "rumoured") and (cell.kind != "settlement" or cell.overlord):
            entry = structs.replace(
                entry, name=f"Elsewhere {cell.label}", form=entry.form and "temple"
            )
        passages = (
            p
            if p.kind == "arrival" and level == "visited"
            else structs.replace(p, words="Other words.")
            for p in entry.passages
        )
        cells.append(cell)
        entries.append(structs.replace(entry, passages=tuple(passages)))
    people = tuple(structs.replace(who, given="Other") for who in region.lore.people)
    overviews = tuple(structs.replace(o, beyond={}, rumours=()) for o in region.lore.overviews)
    wet = {cell.at for cell in cells if cell.river}
    features = tuple(
        structs.replace(f, hexes=tuple(at for at in f.hexes if f.kind != "river" or at in wet))
        for f in region.lore.features
    )
    lore = structs.replace(
        region.lore, features=features, entries=tuple(entries), people=people, overviews=overviews
    )
    return structs.replace(region, seed="another seed", hexes=tuple(cells), lore=lore)


def players_files(region, folder):
    prepkit.build(edit(prepkit.save(region, folder), KNOWN), system="ilhdeinia")
    for kind in FORMATS:
        assert (
            run("export", folder, kind, "--players", "--out", folder / "players" / kind).returncode
            == 0
        )
    return files_under(folder / "players")


def test_the_players_files_keep_their_bytes(region, tmp_path):
    ours, theirs = (
        players_files(region, tmp_path / "a"),
        players_files(with_other_secrets(region), tmp_path / "b"),
    )
    assert len(ours) > 12 and ours.keys() == theirs.keys()
    assert [name for name in ours if ours[name] != theirs[name]] == []
    text = " ".join(page_texts(tmp_path / "a/players/handout.pdf"))
    assert all(
        region.entries[region.find(label)].name in text for label in ("home", "0101", "0801")
    )


def test_no_secret_and_not_the_seed(kit, region):
    text = " ".join(
        page_texts(kit / "players/handout.pdf") + page_texts(kit / "players/pocket-zine.pdf")
    )
    text += (kit / "players/map.svg").read_text("utf-8")
    hidden = [
        region.entries[c.at].name for c in region.hexes if c.kind != "settlement" or c.overlord
    ]
    assert not [
        name for name in [*hidden, *(p.name for p in region.lore.people), "heron"] if name in text
    ]


def test_the_gms_export_is_refused_under_players(saved):
    done = run("export", saved, "html", "--out", saved / "players/all.html")
    assert done.returncode == 1 and "must hold no secret" in done.stderr
