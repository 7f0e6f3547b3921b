"""The players' pocket zine: one side of one sheet, folded into eight panels."""

from collections.abc import Callable
from dataclasses import replace

from prepkit.editions.players import Handout
from prepkit.maps import sheets
from prepkit.maps.hexmap import Land
from prepkit.maps.legend import legend
from prepkit.maps.picture import Pen, Shape, strokes
from prepkit.typeset import impose
from prepkit.typeset.atlas import Maps
from prepkit.typeset.compositors import Compositors
from prepkit.typeset.design import Design
from prepkit.typeset.handout import order_leaflet
from prepkit.typeset.markup import Typesetter
from prepkit.typeset.pages import Document, Page
from prepkit.typeset.paper import loose
from prepkit.typeset.pasteup import Galley, Section
from prepkit.typeset.sections import rule_galleys

PANELS = 8
PANEL_MARGIN = 15.0
MOST_HEXES, NEAR_COLUMNS, NEAR_ROWS = 100, 3, 4


def order_pocket(
    handout: Handout, design: Design, maps: Maps, compositors: Compositors
) -> Callable[[], Document]:
    """A cover, the map across the next two panels, then its legend, the rules in play, and notes."""
    sheet = design.paper.sheet[::-1]
    wide, high = panel = sheet[0] / 4, sheet[1] / 2
    setter, title = (
        Typesetter(design, loose(design.paper, panel, PANEL_MARGIN)),
        design.title or handout.name,
    )
    key = legend(handout.chart, design.style, setter.paper.width)
    clauses = [
        replace(g, html=g.html.replace('class="', 'class="small ', 1))
        for g in rule_galleys(setter, handout.rules)
    ]
    sections = [
        Section(
            "cover",
            "",
            [setter.galley("pocket", {"title": title, "rules": handout.rules})],
            ruled=False,
        ),
        *(
            Section(half, "", [Galley("<article>")], "page", ruled=False)
            for half in ("west", "east")
        ),
        Section("rules", "", [setter.plate("legend", lambda: key, key.height), *clauses], "page"),
    ]
    finish = order_leaflet(setter, compositors, sections, title, multiple=PANELS)

    def fold() -> Document:
        document = finish()
        panels, document.size, document.bookmarks = document.pages, sheet, []
        land = _near_home(maps)
        room = 2 * wide - 2 * PANEL_MARGIN, high - 2 * PANEL_MARGIN
        # A tall map is laid on its side, where it prints half as large again.
        tall = land.size[1] > land.size[0]
        picture = sheets.sheet(
            maps.surveyor(), land, room[::-1] if tall else room, keyed=False, least=0
        )
        x, y = picture.width / 2, picture.height / 2
        turn = (
            f"0 -1 1 0 {wide - y:.1f} {1.5 * high + x:.1f}"
            if tall
            else f"1 0 0 1 {wide - x:.1f} {1.5 * high - y:.1f}"
        )
        slit = document.upright(
            document.ink.draw(
                [Shape(strokes([[(wide, high), (3 * wide, high)]]), Pen(width=0.6, dash=(3, 3)))]
            )
        )
        document.pages = [
            Page(impose.pocket(panels[n : n + PANELS], panel).ops + slit)
            for n in range(0, len(panels), PANELS)
        ]
        document.pages[0].ops += document.upright(f"{turn} cm\n{document.ink.draw(picture.items)}")
        return document

    return fold


def _near_home(maps: Maps) -> Land:
    """The whole of a small map, or the part of a large one round home."""
    tiles = maps.chart.tiles
    if len(tiles) <= MOST_HEXES:
        return maps.land()
    home = maps.chart.home or next(iter(tiles))
    return maps.surveyor().land(
        [
            at
            for at in tiles
            if abs(at.q - home.q) <= NEAR_COLUMNS and abs(at.row - home.row) <= NEAR_ROWS
        ]
    )
