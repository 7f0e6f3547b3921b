import errno
import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from promises import check_faces_agree
from support import CLIMATES, edit, files_under, letters, page_texts, prose, run, view

import prepkit
from prepkit.campaign import changing
from prepkit.campaign.campaign import Campaign
from prepkit.campaign.disk import write_all
from prepkit.grid import SIDES

FACTS = ("name", "terrain", "tier", "trait", "river", "road", "crossing", "site")


@pytest.mark.parametrize("only", [None, "terrain", "site", "text"])
def test_a_reroll_keeps_other_hexes_facts_and_names(saved, only):
    for label in ("0101", "0304", "0405", "0505", "0603", "0708", "0803"):
        before = view(saved)
        changing.reroll(saved, [label], only)
        after = view(saved)
        assert all(
            after[k][fact] == before[k][fact] for k in before if k != label for fact in FACTS
        )
        if only == "text":
            assert prose(after[label]) != prose(before[label])
            assert all(after[label][fact] == before[label][fact] for fact in FACTS[1:])


def test_dry_run_changes_nothing_and_undo_takes_back_each_step(saved):
    original = (saved / "region.json").read_bytes()
    assert changing.reroll(saved, ["0101"], dry_run=True)[0].startswith("0101: was")
    assert (saved / "region.json").read_bytes() == original
    changing.reroll(saved, ["0101"])
    changing.extend(saved, "east")
    changing.reveal(saved, ["0102"])
    for _ in range(3):
        changing.undo(saved)
    assert (saved / "region.json").read_bytes() == original and not Campaign.open(saved).revealed
    with pytest.raises(prepkit.PrepkitError, match="nothing to undo"):
        changing.undo(saved)


def test_locked_and_visited_hexes_are_refused(saved):
    changing.reveal(edit(saved, "[hex.0101]\nlocked = true\n"), ["0102"])
    with pytest.raises(prepkit.PrepkitError, match=r"(?s)0101 is locked.*0102 has been visited"):
        changing.reroll(saved, ["0101", "0102", "0103"])


def test_reveal_keeps_comments_and_takes_a_pasted_list(saved):
    own = (
        b'\xef\xbb\xbf# mine\r\n[players]\r\nseen = [\r\n  "0203", # week one\r\n  "0204",\r\n]\r\n'
    )
    (saved / "campaign.toml").write_bytes(own)
    assert run("reveal", saved, "-", stdin="0101, 0102; 103\n- 0204 the ford\n").returncode == 0
    text = (saved / "campaign.toml").read_bytes()
    assert text.startswith(own[:54]) and b"\n" not in text.replace(b"\r\n", b"")
    players = Campaign.open(saved).settings.players
    assert (players.visited, players.seen) == (("0101", "0102", "0103", "0204"), ("0203",))


@pytest.mark.parametrize("n", range(8))
def test_a_new_sheet_carries_on_from_the_old(tmp_path, n):
    size, method = ["8x8", "7x6"][n % 2], "literal" if n == 7 else "shaped"
    folder = prepkit.save(prepkit.roll(n, size, CLIMATES[n % 4], method), tmp_path / "c")
    before = view(folder)
    changing.extend(folder, SIDES[n % 4])
    changing.extend(folder, SIDES[(n + 1) % 4], beside="B")
    after, region = view(folder), prepkit.load(folder)
    assert len(after) == 3 * len(before) == len({hex_["name"] for hex_ in after.values()})
    assert all(after[k][fact] == before[k][fact] for k in before for fact in (*FACTS, "text"))
    assert region.sheets[1].climate != region.sheets[0].climate
    check_faces_agree(region.cells)
    route = run(
        "route", folder, "home", region.cells[region.sheets[1].home].label, "--json", "--boat"
    )
    assert json.loads(route.stdout)["path"][-1].startswith("B")


def test_each_sheet_has_its_own_booklet(small):
    assert run("extend", small, "west", "--climate", "arid").returncode == 0
    assert "anaridhexcrawl" in letters(page_texts(small / "gm/sheet-B/booklet.pdf")[0])
    assert (small / "players/sheet-B/map.svg").exists()


def test_commands_at_once_lose_nothing(saved):
    labels = ["0101", "0102", "0103", "0104"]
    with ThreadPoolExecutor() as pool:
        assert all(
            done.returncode == 0
            for done in pool.map(lambda label: run("reveal", saved, label), labels)
        )
    assert sorted(Campaign.open(saved).settings.players.visited) == labels


@pytest.mark.parametrize(
    "failure",
    [OSError(errno.ENOSPC, "No space left"), PermissionError(13, "In use"), KeyboardInterrupt()],
)
def test_a_failure_in_mid_write_leaves_the_old_files(tmp_path, monkeypatch, failure):
    write_all({tmp_path / "a.pdf": b"old", tmp_path / "z.pdf": b"old"})
    before, replace = files_under(tmp_path), Path.replace

    def failing(self, target):
        if target.name == "z.pdf":
            raise failure
        return replace(self, target)

    monkeypatch.setattr(Path, "replace", failing)
    with pytest.raises((prepkit.PrepkitError, KeyboardInterrupt)):
        write_all({tmp_path / name: b"new" for name in ("a.pdf", "fresh/b.pdf", "z.pdf")})
    assert files_under(tmp_path) == before and not (tmp_path / "fresh").exists()


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: data[:5000], "is damaged"),
        (lambda data: data.replace(b'"format":1', b'"format":2'), "newer prepkit"),
        (lambda data: data.replace(b'"terrain":"plains"', b'"terrain":"cheese"'), "is damaged"),
        (lambda data: b"[" * 100_000, "is damaged"),
    ],
)
def test_a_bad_save_is_refused_and_left_alone(saved, damage, cause):
    path = saved / "region.json"
    path.write_bytes(bad := damage(path.read_bytes()))
    with pytest.raises(prepkit.PrepkitError, match=cause):
        changing.reroll(saved, ["0101"])
    assert path.read_bytes() == bad
