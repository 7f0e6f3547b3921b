import re
from math import dist

import pypdfium2 as pdfium
import pytest

import prepkit
from prepkit.editions.gm import Book
from prepkit.grid import FACES, ROOT3
from prepkit.maps.floorplan import PITCH, room_for
from prepkit.maps.geometry import OUTWARD
from prepkit.maps.picture import Group, Lettering, Shape
from prepkit.maps.siteplans import site_plan
from prepkit.maps.styles import Style
from prepkit.maps.townplan import town_plan
from prepkit.packs.load import load_rules
from prepkit.typeset.pages import blank_document
from prepkit.typeset.pdf import About, write_pdf

STEPS = {"N": (0, -1), "E": (1, 0), "S": (0, 1), "W": (-1, 0)}


def sites(seed):
    rules = load_rules()
    book = Book(prepkit.roll(seed), rules, rules.system("usurper"))
    return [(book, entry) for entry in book.entries if entry.site]


def flat(items):
    for item in items:
        yield from flat(item.items) if isinstance(item, Group) else [item]


def floor_of(picture):
    """Render just the floor, and say whether a point of the plan lies on it."""
    plan = picture.items[0]
    floor = [item for item in plan.items if isinstance(item, Shape) and item.pen.fill == "floor"]
    document = blank_document((picture.width, picture.height), Style("test", {"floor": "#000000"}))
    document.add_picture([plan._replace(items=floor)])
    image = (
        pdfium.PdfDocument(write_pdf(document, About("")))[0].render(scale=2).to_pil().convert("L")
    )

    def on_floor(x, y):
        spot = 2 * (x + plan.x), 2 * (y + plan.y)
        return (
            0 <= spot[0] < image.width
            and 0 <= spot[1] < image.height
            and image.getpixel(spot) < 128
        )

    return on_floor


@pytest.mark.parametrize("seed", range(5))
def test_the_plan_and_the_key_agree_on_every_exit(seed):
    for book, entry in sites(seed):
        if not entry.site.plan:
            continue
        picture = site_plan(book, entry)
        assert all(
            drawn <= room + 4
            for drawn, room in zip(
                (picture.width, picture.height), room_for(entry.site.plan), strict=True
            )
        )
        numbers = {
            i.text: (i.x, i.y - 2.6)
            for i in flat(picture.items)
            if isinstance(i, Lettering) and i.text.isdigit()
        }
        for players in (False, True):
            on_floor = floor_of(site_plan(book, entry, players=players))
            for room in entry.site.rooms:
                exits = dict(re.findall(r"([NESW])\s([^,]+)", room.exits))
                x, y = numbers[str(room.number)]
                for side, (dx, dy) in STEPS.items():
                    to = exits.get(side, "")
                    if to[:1].isdigit():
                        assert dist(numbers[to.split()[0]], (x + dx * PITCH, y + dy * PITCH)) < 1
                    reach = PITCH if to[:1].isdigit() else PITCH * 0.4 if to else PITCH * 0.55
                    open_ = all(on_floor(x + dx * t, y + dy * t) for t in range(int(reach)))
                    assert open_ == (bool(to) and not (players and "secret" in to)), (
                        entry.label,
                        room.number,
                        side,
                    )


def test_the_players_plan_has_no_numbers_or_secret_doors():
    book, entry = next((book, entry) for book, entry in sites(0) if entry.site.plan)
    texts = [
        i.text for i in flat(site_plan(book, entry, players=True).items) if isinstance(i, Lettering)
    ]
    assert texts == ["North is up. One square is 10 ft."]


@pytest.mark.parametrize("seed", range(8))
def test_a_town_plan_agrees_with_its_hex(seed):
    for book, entry in sites(seed):
        if entry.site.plan:
            continue
        picture, tile = site_plan(book, entry), book.chart.tiles[entry.at]
        items = list(flat(picture.items))
        edge = (picture.width - 2) / 2 * ROOT3 / 2

        def faces_reached(pen_test, items=items, edge=edge):
            points = [
                n[-2:]
                for i in items
                if isinstance(i, Shape) and pen_test(i.pen)
                for _, n in i.path
                if n
            ]
            return {
                f
                for f in FACES
                for x, y in points
                if x * OUTWARD[f][0] + y * OUTWARD[f][1] > edge * 1.02
            }

        assert faces_reached(lambda pen: pen.stroke == "road") == set(tile.road or ())
        assert faces_reached(lambda pen: pen.fill == "shore") == set(tile.river or ())
        assert [i.text for i in items if isinstance(i, Lettering)] == ["A", "B", "C"]


def test_a_jetty_stands_by_the_shore():
    shores = (
        (book.chart, entry.at, face)
        for seed in range(8)
        for book, entry in sites(seed)
        for face in FACES
        if getattr(book.chart.tiles.get(entry.at.across(face)), "art", "") == "water"
    )
    chart, at, face = next(shores)
    plan = town_plan(chart, chart.tiles[at], 200, ["", "", "shore"])
    [jetty] = [i for i in flat(plan.items) if isinstance(i, Lettering) and i.text == "C"]
    middle = jetty.y - jetty.size / 3
    assert jetty.x * OUTWARD[face][0] + middle * OUTWARD[face][1] > 0.5 * plan.height / 2
