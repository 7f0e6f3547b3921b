import io
import re
import shutil

import pytest
from PIL import Image
from pypdf import PdfReader
from support import edit, page_texts

import prepkit
from prepkit.maps import fonts
from prepkit.typeset import impose


def folded_and_read(sides):
    """Nest each gathering's sheets, fold them, and read the pages from front to back."""
    read = []
    sheets = list(zip(sides[::2], sides[1::2], strict=True))
    starts = [n for n, (front, _) in enumerate(sheets) if front.depth == 0]
    for start, end in zip(starts, [*starts[1:], None], strict=True):
        read += [page for front, back in sheets[start:end] for page in (front.right, back.left)]
        read += [
            page for front, back in reversed(sheets[start:end]) for page in (back.right, front.left)
        ]
    return read


@pytest.mark.parametrize("signature", [0, 1, 5])
def test_every_page_count_folds_into_reading_order(signature):
    for pages in range(4, 800, 4):
        sides = impose.sides(pages, signature)
        assert folded_and_read(sides) == list(range(pages))
        assert max(side.depth for side in sides) < (signature or 16)


def test_the_outer_sheet_of_32_pages():
    assert [(side.left + 1, side.right + 1) for side in impose.sides(32)[:2]] == [(32, 1), (2, 31)]


def test_the_folded_file_holds_the_same_pages(kit):
    pages, sheets = page_texts(kit / "gm/booklet.pdf"), page_texts(kit / "gm/booklet-folded.pdf")
    assert len(sheets) == len(pages) / 2
    assert (
        "Contents" in sheets[1] and "Start here" in sheets[2] and "at a glance" in sheets[0].lower()
    )
    box = PdfReader(kit / "gm/booklet-folded.pdf").pages[0].mediabox
    assert (round(box.width / 72 * 25.4), round(box.height / 72 * 25.4)) == (297, 210)


def test_the_handout_gives_each_system_a_page_with_the_chosen_one_first(small):
    prepkit.build(small, system="ilhdeinia", paper="half-letter", duplex="none")
    ilhdeinia, usurper, demon_idol, *rest = page_texts(small / "players/handout.pdf")
    assert all(
        word in ilhdeinia
        for word in ("Unconscious", "Tired", "half dice", "Severe weather × ½ 2", "Finley Vorden")
    )
    assert all(
        word in usurper
        for word in (
            "Full digression",
            "Explore",
            "Scout",
            "Difficult 3",
            "To leave 1 2 2 2 3 boat",
        )
    )
    assert all(
        word in demon_idol
        for word in ("Light mount 12", "Heavy burden", "To enter 1 2 3 2 3 boat", "House rulings")
    )
    assert "Travel log" in rest[-1]
    halves = [
        len(page_texts(small / f"gm/booklet-{name}.pdf")) for name in ("fronts", "backs", "folded")
    ]
    assert halves[0] == halves[1] == halves[2] / 2
    assert (
        len(page_texts(small / "players/pocket-zine.pdf"))
        == len(page_texts(small / "gm/test-sheet.pdf")) / 2
        == 1
    )


def test_shop_files(small):
    prepkit.build(small, for_="shop", paper="half-letter")
    page = PdfReader(small / "shop/interior.pdf").pages[3]
    assert list(page.trimbox) == [9, 9, 405, 621] and list(page.bleedbox) == [0, 0, 414, 630]
    assert not re.search(rb"\b(rg|RG|gs)\b", page.get_contents().get_data()), (
        "black ink alone, and no transparency"
    )
    assert PdfReader(small / "shop/cover.pdf").pages[0].trimbox.width == 792
    assert Image.open(small / "shop/cover.png").size == (630, 500)
    report = (small / "shop/preflight.txt").read_text()
    assert "NOT embedded" not in report and "Transparency: none" in report
    assert min(map(float, re.findall(r"Thinnest line: ([\d.]+)", report))) >= 0.25


BOOK = """
[book]
title = "Mud & <b>Thunder</b>"
author = "A. Writer"
licence = "CC BY 4.0"
cover = "art.png"
omit = ["bestiary", "Log"]
order = ["contents", "index"]
handout = ["demon-idol"]
stylesheet = "extra.css"
fonts = { display = "own.ttf" }
page = [{ file = "foreword.md", after = "contents" }, { file = "art.png", after = "key" }]
"""


def test_the_authors_own_book(small):
    Image.new("RGB", (600, 600), "grey").save(small / "art.png")
    shutil.copy(fonts.FOLDER / fonts.FILES["bold-italic"], small / "own.ttf")
    (small / "extra.css").write_text(".own h1::after { content: ' (revised)' }")
    (small / "foreword.md").write_text(
        "# Foreword\n\n<script>kept</script> as *text*\n\n![](art.png)\n"
    )
    prepkit.build(edit(small, BOOK), for_="shop")
    pages = page_texts(small / "gm/booklet.pdf")
    assert (
        "Mud & <b>Thunder</b>" in pages[0] and "A. Writer" in pages[0] and "CC BY 4.0" in pages[-1]
    )
    assert "Foreword (revised)" in pages[2] and "<script>kept</script> as text" in pages[2]
    assert "Index" in pages[3] + pages[2] and not any("AC is descending" in page for page in pages)
    assert "Travel: Usurper" not in " ".join(page_texts(small / "players/handout.pdf"))
    assert re.search(
        r"Images: 3, the coarsest at 1\d\d dpi", (small / "shop/preflight.txt").read_text()
    )


@pytest.mark.parametrize(
    ("setting", "file", "cause"),
    [
        ('cover = "gone.png"', "", "there is no file gone.png"),
        ('cover = "../outside.png"', "", "outside the campaign"),
        (
            'page = [{ file = "own.md" }]',
            "![](file:///outside.png)",
            r"own.md, line 1: .* is an address",
        ),
        (
            'stylesheet = "own.md"',
            "h1 { background: url(../outside.png) }",
            "only files in the campaign",
        ),
        ('cover = "own.md"', "not a picture", "own.md"),
    ],
)
def test_files_come_only_from_the_campaign(small, setting, file, cause):
    picture = io.BytesIO()
    Image.new("RGB", (9, 9)).save(picture, "PNG")
    (small.parent / "outside.png").write_bytes(picture.getvalue())
    (small / "own.md").write_text(file)
    with pytest.raises(prepkit.PrepkitError, match=cause):
        prepkit.build(edit(small, f"[book]\n{setting}"))
