"""What many tests do: run the command, edit a campaign, read a PDF back."""

import os
import re
import subprocess
import sys

import pypdfium2 as pdfium
from pypdf import PdfReader

from prepkit.campaign.campaign import Campaign
from prepkit.editions.public import public_view

CLIMATES = ["temperate", "subarctic", "tropical", "arid"]


def run(*args, cwd=None, stdin=None, **environment):
    command = [sys.executable, "-m", "prepkit", *map(str, args)]
    env = os.environ | environment
    return subprocess.run(
        command, cwd=cwd, env=env, input=stdin, capture_output=True, encoding="utf-8"
    )


def edit(folder, text):
    (folder / "campaign.toml").write_text(text, "utf-8")
    return folder


def view(folder, system=None):
    campaign = Campaign.open(folder).checked()
    hexes = public_view(campaign.region, campaign.rules, campaign.system(system))["hexes"]
    return {hex_["id"]: hex_ for hex_ in hexes}


def prose(hex_):
    return " ".join(passage["words"] for passage in hex_["text"])


def files_under(folder):
    return {
        p.relative_to(folder).as_posix(): p.read_bytes() for p in folder.rglob("*") if p.is_file()
    }


def page_texts(path):
    return [
        " ".join(page.get_textpage().get_text_bounded().split())
        for page in pdfium.PdfDocument(path)
    ]


def letters(text):
    """Without spaces, punctuation or page references, which depend on the layout."""
    return re.sub(r"[\W_]", "", re.sub(r"\bp\s?\.\s*\d(?: ?\d)*", "", text)).lower()


def check_booklet(folder, *, whole=True, system=None):
    """No lost word, no dead link, and nothing outside the margins."""
    path = folder / "gm/booklet.pdf"
    pages = page_texts(path)
    printed = letters(" ".join(pages))
    assert len(pages) % 4 == 0
    for hex_ in view(folder, system).values():
        assert hex_["id"] in printed
        for words in [hex_["name"], *(passage["words"] for passage in hex_["text"])] * whole:
            # Labels and exits may stand between a passage's sentences.
            for sentence in re.split(r"(?<=[.”])\s", words):
                assert letters(sentence) in printed, (hex_["id"], sentence)
    reader = PdfReader(path)
    numbers = {page.indirect_reference.idnum for page in reader.pages}
    links = [link.get_object() for page in reader.pages for link in page.get("/Annots", [])]
    assert links and all(link["/Dest"][0].idnum in numbers for link in links if "/Dest" in link)
    for number, page in enumerate(pdfium.PdfDocument(path), 1):
        text = page.get_textpage()
        boxes = [text.get_rect(n) for n in range(text.count_rects())]
        width, height = page.get_size()
        assert all(
            b[0] > 18 and b[1] > 17 and b[2] < width - 18 and b[3] < height - 17 for b in boxes
        ), number
    return pages
