import html
import io
import json
import os
import re
import shutil
import subprocess
from math import sqrt

import jsonschema
import pytest
from PIL import Image
from support import edit, run

import prepkit
from prepkit.campaign.campaign import Campaign
from prepkit.campaign.exporting import exported
from prepkit.campaign.schemas import schema_files
from prepkit.editions.charts import Chart, Tile
from prepkit.exchange.tabletop import to_tabletop
from prepkit.grid import rectangle
from prepkit.maps.styles import style


def test_json_is_the_apis_view_and_fits_its_schema(saved, region):
    schema = json.loads(schema_files()["export.schema.json"])
    gm, players = (
        json.loads(run("export", saved, "JSON", *flag).stdout) for flag in ([], ["--players"])
    )
    assert gm == prepkit.as_dict(region) and "seed" not in players
    jsonschema.validate(gm, schema)
    jsonschema.validate(players, schema)


def test_the_vaults_links_resolve_and_its_names_are_safe(saved, region, tmp_path):
    edit(
        saved,
        f'[hex.0101]\nname = "../a: [b]|c?"\n[rename]\n"{region.lore.people[3].name}" = "CON"',
    )
    vault = tmp_path / "vault"
    assert run("export", saved, "markdown", "--out", vault).returncode == 0
    files = [path for path in vault.rglob("*") if path.is_file()]
    targets = {path.name.removesuffix(".md") for path in files}
    assert len(list((vault / "Hexes").iterdir())) == 64
    assert len(list((vault / "People").iterdir())) == len(region.lore.people) - len(
        region.overlords
    )
    assert not any(re.search(r'[<>:"|?*\[\]]|^CON\.', path.name) for path in files)
    for note in vault.rglob("*.md"):
        text = note.read_text("utf-8")
        assert text.startswith("---\ntitle: ") and set(re.findall(r"\[\[([^]|]+)", text)) <= targets


def test_the_vault_never_writes_over_a_changed_note(saved, tmp_path):
    vault = tmp_path / "vault"
    run("export", saved, "markdown", "--out", vault)
    mine, other = (next(vault.glob(f"Hexes/{label}*")) for label in ("0101", "0102"))
    mine.write_text("mine")
    edit(saved, '[hex.0101]\nnote = "new"\n[hex.0102]\nnote = "Fresh note."')
    for _ in range(2):
        assert mine.name in run("export", saved, "markdown", "--out", vault).stderr
    assert mine.read_text() == "mine" and "Fresh note." in other.read_text("utf-8")
    assert "must not mix" in run("export", saved, "markdown", "--players", "--out", vault).stderr


@pytest.mark.parametrize("first_column", [0, 1])
def test_tabletop_hexes_line_up_with_a_grid_from_the_corner(first_column):
    hexes = rectangle(5, 4, first_column)
    chart = Chart("", {at: Tile(at, " ") for at in hexes})
    files = to_tabletop(chart, style("ink"))
    size = int(re.search(r"grid size (\d+)", files["settings.txt"].decode())[1])
    gridded, plain = (
        Image.open(io.BytesIO(files[name])).convert("L") for name in ("map.png", "map-gridless.png")
    )
    for at in hexes:
        # The centre of a cell in Foundry's even columns, and in Roll20's Hex (H).
        x, y = (0.75 * at.q + 0.5) * size * 2 / sqrt(3), (at.row + 0.5 + at.q % 2 / 2) * size
        faces = [
            (x, y - size / 2),
            (x + size * sqrt(3) / 4, y + size / 4),
            (x - size * sqrt(3) / 4, y + size / 4),
        ]
        for px, py in faces:
            assert gridded.crop((px - 2, max(py - 2, 0), px + 2, py + 2)).getextrema()[0] < 200
    assert plain.getextrema() == (255, 255)


PROBE = """<script>
const seen = (id) => {
  const top = document.getElementById(id).getBoundingClientRect().top;
  return top >= 0 && top < innerHeight / 2;
};
const count = () => [...document.querySelectorAll("article")].filter((node) => !node.hidden).length;
const result = { fits: document.documentElement.scrollWidth <= innerWidth, all: count() };
search.value = "zebra crossing"; search.dispatchEvent(new Event("input")); result.searched = count();
document.querySelector('.map a[href="#hex-0607"]').click(); result.tapped = seen("hex-0607");
document.querySelector('#hex-0607 a[href="#hex-0608"]').click(); result.followed = seen("hex-0608");
parent.document.title = JSON.stringify(result);
</script>"""


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")
@pytest.mark.parametrize("width", [390, 1280])
def test_the_web_page_in_a_browser(saved, tmp_path, width):
    page = exported(
        Campaign.open(edit(saved, '[hex.0101]\nnote = "A zebra <i>crossing"')),
        "html",
        players=False,
    )
    assert not re.search(r'(src|href)="(?!#|data:)', page) and "<i>crossing" not in page
    (tmp_path / "page.html").write_text(page.replace("</body>", f"{PROBE}</body>"), "utf-8")
    (tmp_path / "frame.html").write_text(
        f'<title></title><iframe src="page.html" width="{width}" height="700"></iframe>'
    )
    flags = "--headless --disable-gpu --no-first-run --disable-background-networking --disable-component-update"
    flags += (
        " --disable-sync --disable-quic --allow-file-access-from-files --dump-dom"
        + " --no-sandbox" * (os.geteuid() == 0)
    )
    command = [
        "chromium",
        *flags.split(),
        f"--user-data-dir={tmp_path}/profile",
        (tmp_path / "frame.html").as_uri(),
    ]
    dom = subprocess.run(command, capture_output=True, text=True, timeout=120).stdout
    result = json.loads(html.unescape(re.search("<title>(.*)</title>", dom)[1]))
    assert result.pop("all") > 100
    assert result == {"fits": True, "searched": 1, "tapped": True, "followed": True}
