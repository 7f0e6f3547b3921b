import json
import os
import signal
import subprocess
import sys

import pytest
from support import files_under, page_texts, run


def test_new_writes_the_whole_folder_and_says_how_to_print(tmp_path):
    done = run(
        "new", "../龍 <b>\x07" + "x" * 300, "--size", "5X5", "--paper", "Half-Letter", cwd=tmp_path
    )
    [folder] = (tmp_path / "output").iterdir()
    names = "region.json campaign.toml gm/booklet.pdf gm/booklet-folded.pdf gm/map.svg gm/map.pdf"
    names += " players/handout.pdf players/map.svg"
    assert all(name in done.stdout and (folder / name).is_file() for name in names.split())
    assert "short edge" in done.stdout and list(tmp_path.iterdir()) == [tmp_path / "output"]
    assert '\npaper = "half-letter"' in (folder / "campaign.toml").read_text()
    assert "\\u9f8d <b>" in page_texts(folder / "gm/booklet.pdf")[1]


def test_the_same_seed_gives_the_same_bytes(tmp_path):
    run("new", "İris", "--no-build", "--out", tmp_path / "a", PYTHONHASHSEED="1", LC_ALL="C.UTF-8")
    run(
        "new",
        "İris",
        "--no-build",
        "--out",
        tmp_path / "b",
        "--system",
        "ilhdeinia",
        PYTHONHASHSEED="2",
        LC_ALL="C",
    )
    assert (tmp_path / "a/region.json").read_bytes() == (tmp_path / "b/region.json").read_bytes()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--size", "3x3"], "5 to 99"),
        (["--climate", "artic"], "temperate, subarctic, tropical, arid"),
        (["--system", "dnd"], "usurper, demon-idol, ilhdeinia"),
        (["--paper", "a6"], "half-letter"),
        (["--pages", "30"], "Try 28 or 32"),
        (["--size", "5x5", "--pages", "4"], "The least is"),
        (["--pack", "nowhere"], "no such pack folder"),
        (["--from-map", "nothing.txt"], "nothing.txt: cannot be read"),
    ],
)
def test_a_mistake_gets_a_message_and_leaves_no_folder(tmp_path, options, cause):
    done = run("new", "x", "--out", "deep/vale", *options, cwd=tmp_path)
    assert done.returncode == 1 and cause in done.stderr and "Traceback" not in done.stderr
    assert list(tmp_path.iterdir()) == []


def test_new_never_writes_over_a_campaign(saved):
    before = files_under(saved)
    assert "never writes over" in run("new", "x", "--out", saved).stderr
    assert "is a file" in run("new", "x", "--out", saved / "region.json/inside").stderr
    assert files_under(saved) == before


def test_without_pango_one_message_says_what_to_install(tmp_path):
    (tmp_path / "weasyprint.py").write_text('print("banner")\nraise OSError("cannot load library")')
    done = run("new", "x", "--size", "5x5", "--out", tmp_path / "c", PYTHONPATH=str(tmp_path))
    assert (
        done.returncode == 1
        and done.stderr.count("prepkit:") == 1
        and "needs the Pango library" in done.stderr
    )
    assert "banner" not in done.stdout + done.stderr and not (tmp_path / "c").exists()


@pytest.mark.skipif(os.name != "posix", reason="sends a signal")
def test_ctrl_c_leaves_the_last_good_kit(printed):
    before = files_under(printed)
    command = [sys.executable, "-m", "prepkit", "build", str(printed), "--paper", "a4"]
    with subprocess.Popen(
        command,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as process:
        process.stderr.readline()
        process.send_signal(signal.SIGINT)
        said = process.stderr.read()
    assert process.returncode == 130 and "stopped" in said and "Traceback" not in said
    assert files_under(printed) == before


def test_show_lists_the_dice(saved, region):
    shown = run("show", saved, "1,2", "--dice").stdout
    assert shown.startswith(f"0102 {region.entries[region.find('0102')].name}")
    assert (
        "Terrain: d20s" in shown
        and "Hostility: d8" in shown
        and region.entries[region.find("0102")].row in shown
    )


def test_route(saved, tmp_path):
    journey = json.loads(run("route", saved, "home", "0101", "--boat", "--json").stdout)
    assert list(journey) == ["days", "path", "camps"] and len(journey["camps"]) == journey["days"]
    told = run(
        "route", saved, "home", "0101", "--boat", "--safest", "--pdf", tmp_path / "way.pdf"
    ).stdout
    assert "Day 1 (4 points)" in told and "Veer 10%" in told and "Encounter" in told
    [page] = page_texts(tmp_path / "way.pdf")
    assert "Day 1" in page
    (saved / "campaign.toml").write_text(
        '[hex.0102]\nterrain = "water"\n[hex.0201]\nterrain = "water"'
    )
    barred = run("route", saved, "home", "0101")
    assert barred.returncode == 1 and "Water needs a boat" in barred.stderr


def test_gallery(tmp_path):
    done = run("gallery", "--count", "3", "--size", "5x5", cwd=tmp_path)
    [page] = page_texts(tmp_path / "output/gallery.pdf")
    assert all(line.split()[0] in page for line in done.stdout.splitlines()[:3])
