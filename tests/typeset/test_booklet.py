import re

import pytest
from markupsafe import Markup
from pypdf import PdfReader
from support import CLIMATES, check_booklet, edit, files_under, letters, page_texts, view

import prepkit
from prepkit.maps import fonts
from prepkit.maps.styles import style
from prepkit.typeset.compositors import Compositors
from prepkit.typeset.design import Design
from prepkit.typeset.markup import Typesetter
from prepkit.typeset.pages import Finisher
from prepkit.typeset.paper import PAPERS
from prepkit.typeset.pasteup import Galley, PasteUp, Section

DESIGN = Design(PAPERS["a5"], style("ink"))


def test_every_word_reaches_the_pdf(kit):
    assert 44 <= len(check_booklet(kit)) <= 56


def test_it_is_fit_for_the_screen(kit):
    reader = PdfReader(kit / "gm/booklet.pdf")
    assert reader.metadata.title == prepkit.load(kit).name and reader.metadata.author
    assert reader.root_object["/Lang"] == "en-GB"
    assert {"Start here", "The hexes", "Index"} <= {
        item.title for item in reader.outline if not isinstance(item, list)
    }
    assert [round(float(n) / 72 * 25.4) for n in reader.pages[0].mediabox[2:]] == [148, 210]
    assert (kit / "gm/booklet.pdf").stat().st_size < 3_000_000
    assert len(reader.pages[3]["/Annots"]) == 64, "each hex of the map is a link"


def test_entries_give_their_sites_page_and_sites_face_their_plans(kit):
    pages = page_texts(kit / "gm/booklet.pdf")
    for hex_ in (h for h in view(kit).values() if h["site"]):
        name = re.escape(hex_["name"])
        number = int(
            re.search(rf"{hex_['id']} {name} [a-z]+(?: of [\d,]+)?, p\. ?(\d+)", " ".join(pages))[1]
        )
        spread = pages[number - 1 : number + 1 - number % 2]
        assert hex_["name"] in pages[number - 1]
        inside = [
            p["words"]
            for p in hex_["text"]
            if p["kind"] in ("after", "livelihood", "secret", "catch")
        ]
        assert all(letters(words) in letters(" ".join(spread)) for words in inside)


@pytest.mark.parametrize(
    ("n", "options"),
    list(
        enumerate(
            [
                {"paper": "half-letter", "system": "ilhdeinia"},
                {"paper": "a4", "system": "demon-idol", "style": "Color"},
                {"paper": "letter", "text": "short"},
                {"paper": "6x9", "text": "none"},
            ]
        )
    ),
)
def test_other_papers_systems_and_lengths(tmp_path, n, options):
    folder = prepkit.save(
        prepkit.roll(n, "9x6", CLIMATES[n], ["shaped", "literal"][n % 2]), tmp_path / "c"
    )
    prepkit.build(folder, **options)
    check_booklet(folder, whole="text" not in options, system=options.get("system"))


def test_short_text_keeps_to_24_pages(saved):
    prepkit.build(saved, text="short")
    assert len(check_booklet(saved, whole=False)) <= 24


def test_the_workbook_has_none_of_the_bundled_names(small):
    prepkit.build(edit(small, '[hex.0101]\nnote = "My own words."'), text="none")
    text = " ".join(
        page_texts(small / "gm/booklet.pdf") + page_texts(small / "players/handout.pdf")
    )
    text += (small / "gm/map.svg").read_text("utf-8")
    lore = prepkit.load(small).lore
    assert not [
        thing.name
        for thing in lore.entries + lore.people + lore.features + lore.overviews
        if thing.name in text
    ]
    assert "My own words." in text


def test_a_6x6_region_fits_32_pages_with_its_sites_whole(tmp_path):
    folder = prepkit.save(prepkit.roll("exact", "6x6"), tmp_path / "c")
    prepkit.build(folder, pages=32)
    pages = check_booklet(folder, whole=False)
    assert len(pages) == 32
    text = letters(" ".join(pages))
    passages = [p["words"] for hex_ in view(folder).values() if hex_["site"] for p in hex_["text"]]
    sentences = [sentence for words in passages for sentence in re.split(r"(?<=[.”])\s", words)]
    assert [sentence for sentence in sentences if letters(sentence) not in text] == []


def test_a_length_that_cannot_be_met_says_the_least_and_keeps_the_old_files(small):
    prepkit.build(small, pages=48)
    assert len(page_texts(small / "gm/booklet.pdf")) == 48
    before = files_under(small)
    with pytest.raises(prepkit.PrepkitError, match=r"The least is (\d+)") as refusal:
        prepkit.build(small, pages=8)
    assert files_under(small) == before
    least = int(re.search(r"least is (\d+)", str(refusal.value))[1])
    prepkit.build(small, pages=least)
    assert len(page_texts(small / "gm/booklet.pdf")) == least


def test_a_missing_glyph_fails_the_build(small):
    with pytest.raises(prepkit.PrepkitError, match=r"no font has the letter '龍'.*book.fonts"):
        prepkit.build(edit(small, '[hex.0101]\nnote = "A 龍 sleeps."'))


def test_a_missing_font_fails_the_build(small, monkeypatch):
    monkeypatch.setitem(fonts.FILES, "spare", "Gone.ttf")
    with pytest.raises(prepkit.PrepkitError, match=r"Gone\.ttf is missing"):
        prepkit.build(small)


def set_alone(galleys):
    setter, section = Typesetter(DESIGN), Section("test", "", galleys)
    with Compositors() as compositors:
        return setter, section, setter.order(compositors, [section])()


def test_a_dead_link_fails_the_build():
    setter, section, proofs = set_alone([Galley('<article><a href="to:nowhere">x</a>')])
    pages = PasteUp(DESIGN.paper, proofs)
    pages.add(section)
    with pytest.raises(prepkit.PrepkitError, match="leads nowhere"):
        Finisher(setter.document, DESIGN.paper, setter.drawn, "").finish(pages.finished())


def test_no_word_is_stranded_when_only_a_space_overflows():
    lines = (f"<p>A {'mm ' * 18}{'i' * n} <b>end</b></p>" for n in range(40))
    _, _, proofs = set_alone(
        [Typesetter(DESIGN).galley("own", {"html": Markup(line)}) for line in lines]
    )
    assert max(proof.pieces[0].height for proof in proofs.values()) < 3 * 11.3
