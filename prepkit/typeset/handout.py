"""What the players are given: the travel handout, and its one-sheet pocket zine."""

from collections.abc import Callable
from dataclasses import replace

from prepkit.editions.players import Handout
from prepkit.maps import sheets
from prepkit.maps.picture import Group, Pen, Picture, Shape, strokes
from prepkit.typeset import impose
from prepkit.typeset.atlas import Maps
from prepkit.typeset.compositors import Compositors
from prepkit.typeset.design import Design
from prepkit.typeset.markup import Typesetter
from prepkit.typeset.pages import Document, Finisher, Page
from prepkit.typeset.paper import loose
from prepkit.typeset.pasteup import Galley, PasteUp, Section
from prepkit.typeset.sections import days_galleys, log_section, rule_galleys

PANELS = 8
PANEL_MARGIN = 15.0
POCKET_REACH = 5


def _bound(
    setter: Typesetter, compositors: Compositors, sections: list[Section], title: str
) -> Callable[[], Document]:
    collect = setter.order(compositors, sections, apart=True)

    def finish() -> Document:
        pages = PasteUp(setter.paper, collect())
        for section in sections:
            pages.add(section)
        return Finisher(setter.document, setter.paper, setter.drawn, title).finish(pages.finished())

    return finish


def order_handout(
    handout: Handout, design: Design, maps: Maps, compositors: Compositors
) -> Callable[[], Document]:
    """Each system starts a page of its own, so that a GM can print just one."""
    setter, title = Typesetter(design), design.title or handout.name
    setter.present = lambda anchor: False
    halves = 1 + design.paper.wide
    sections = []
    for rules in handout.systems:
        opening = setter.galley("system", {"rules": rules, "handout": handout})
        sections.append(
            Section(
                rules.id,
                f"Travel: {rules.name}",
                [
                    opening,
                    *rule_galleys(setter, rules, halves),
                    setter.galley("source", {"rules": rules}),
                ],
                "page",
            )
        )
    sections.append(Section("map", "The map", maps.galleys(setter, title), "page", ruled=False))
    places = [
        setter.galley("place", {"place": place}, halves, gap=3) for place in handout.gazetteer
    ]
    heading = setter.galley(
        "heading", {"title": "What you know", "section": "gazetteer"}, keep=True
    )
    credits = setter.galley("sources", {"credits": handout.credits}, gap=10)
    sections.append(
        Section(
            "gazetteer",
            "What you know",
            [heading, *places, *days_galleys(setter, handout.days), credits],
            "page",
        )
    )
    return _bound(setter, compositors, [*sections, log_section(setter, handout.rules)], title)


def order_pocket(
    handout: Handout, design: Design, maps: Maps, compositors: Compositors
) -> Callable[[], Document]:
    """A cover, the map across the next two panels, and the rules in play on the other five."""
    sheet = design.paper.sheet[::-1]
    panel = sheet[0] / 4, sheet[1] / 2
    setter, rules = Typesetter(design, loose(design.paper, panel, PANEL_MARGIN)), handout.rules
    setter.present = lambda anchor: False
    title = design.title or handout.name
    cover = setter.galley("pocket", {"title": title, "rules": rules})
    clauses = [
        replace(g, html=f'<div class="small">{g.html}</div>') for g in rule_galleys(setter, rules)
    ]
    spread = [Section(name, "", [Galley("")], "page", ruled=False) for name in ("west", "east")]
    finish = _bound(
        setter,
        compositors,
        [
            Section("cover", "", [cover], ruled=False),
            *spread,
            Section("rules", "", clauses, "page"),
        ],
        title,
    )

    def fold() -> Document:
        document = finish()
        panels = [*document.pages, *[Page(b"")] * PANELS]
        if len(document.pages) > PANELS:
            panels[PANELS - 1] = Page(b"")
        land = _near_home(maps, (2 * panel[0] - 2 * PANEL_MARGIN, panel[1] - 2 * PANEL_MARGIN))
        folds = strokes([[(panel[0], panel[1]), (3 * panel[0], panel[1])]])
        face = [
            Group(land.items, x=panel[0] - land.width / 2, y=1.5 * panel[1] - land.height / 2),
            Shape(folds, Pen(width=0.6, dash=(3, 3))),
        ]
        document.size, document.bookmarks = sheet, []
        document.pages = [
            Page(impose.pocket(panels, panel).ops + document.upright(document.ink.draw(face)))
        ]
        return document

    return fold


def _near_home(maps: Maps, room: tuple[float, float]) -> Picture:
    """The whole of a small map, or the part of a large one round home."""
    tiles = maps.chart.tiles
    home = maps.chart.home or next(iter(tiles))
    near = [
        at
        for at in tiles
        if abs(at.q - home.q) <= POCKET_REACH + 2 and abs(at.row - home.row) <= POCKET_REACH - 1
    ]
    land = maps.land() if len(tiles) <= 1.3 * len(near) + 20 else maps.surveyor().land(near)
    return sheets.sheet(maps.surveyor(), land, room, keyed=False, least=0)
