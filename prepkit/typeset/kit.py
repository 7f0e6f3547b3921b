"""Every printed file of one sheet's kit, as bytes by name. Nothing here touches the disk."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from prepkit.editions.gm import Book
from prepkit.editions.players import Handout
from prepkit.maps import sheets
from prepkit.maps.picture import Picture
from prepkit.maps.siteplans import site_plan
from prepkit.typeset import changes
from prepkit.typeset.atlas import Maps
from prepkit.typeset.booklet import Binder
from prepkit.typeset.compositors import Compositors
from prepkit.typeset.design import Design
from prepkit.typeset.handout import order_handout
from prepkit.typeset.pocket import order_pocket

SVG_MARGIN = 10
Report = Callable[[str], None]


class Run(NamedTuple):
    """How this kit will be printed. `last` is the last print, if changes are wanted."""

    shop: bool = False
    duplex: str = "short"
    signature: int = 0
    last: changes.Record | None = None


@dataclass
class Kit:
    files: dict[str, bytes] = field(default_factory=dict)
    record: changes.Record = field(default_factory=changes.Record)
    notes: list[str] = field(default_factory=list)
    advice: str = ""


def print_kit(
    book: Book, handout: Handout, design: Design, run: Run, compositors: Compositors, report: Report
) -> Kit:
    kit, title = Kit(), design.title or book.name
    maps, known = Maps(book.chart, design.style), Maps(handout.chart, design.style)

    report("Setting the text")
    finish_handout = order_handout(handout, design, known, compositors)
    binder = Binder(book, design, maps, compositors, run.last.breaks if run.last else ())
    finish_pocket = order_pocket(handout, design, known, compositors)
    # These are slow to load, and so wait until the typesetting processes have their work.
    from prepkit.maps.svg import to_svg
    from prepkit.typeset import folding
    from prepkit.typeset.pdf import About, write_pdf

    def about(what: str = "") -> About:
        return About(f"{title}: {what}" if what else title, design.author, design.language)

    def svg(picture: Picture) -> bytes:
        return to_svg(sheets.padded(picture, SVG_MARGIN), design.style).encode()

    report("Drawing the maps")
    kit.files["gm/map.svg"] = svg(maps.whole(None, title))
    kit.files["gm/map.pdf"] = write_pdf(
        maps.loose(design.paper.sheet, title), about("the GM’s map")
    )
    kit.files["players/map.svg"] = svg(known.whole(None, title))
    kit.files["players/blank-map.svg"] = svg(Maps(handout.chart.blank(), design.style).bare())
    for entry in book.entries:
        if plan := entry.site and binder.sections.key_galleys.plan(entry.at):
            kit.files[f"gm/plans/{entry.label}.svg"] = svg(plan)
            kit.files[f"gm/plans/{entry.label}-players.svg"] = svg(
                site_plan(book, entry, players=True) or plan
            )
    kit.files["players/handout.pdf"] = write_pdf(finish_handout(), about("travel handout"))
    report("Pasting up the booklet")
    booklet = binder.bind()
    document = booklet.document
    kit.notes += [
        f"To fit {len(document.pages)} pages, these were left out: {'; '.join(booklet.cuts)}."
    ] * bool(booklet.cuts)
    kit.files["gm/booklet.pdf"] = write_pdf(document, about())
    kit.record = changes.Record([changes.digest(page) for page in document.pages], booklet.breaks)
    report("Imposing")
    kit.files |= folding.home_files(document, design, about(), run.duplex, run.signature)
    kit.files["players/pocket-zine.pdf"] = write_pdf(finish_pocket(), about("pocket zine"))
    kit.advice = folding.advice(len(document.pages), design.paper, run.duplex, run.signature)
    if run.last is not None:
        numbers, lines = changes.changed_sheets(
            document, kit.record.digests, run.last.digests, run.signature
        )
        kit.files["gm/changed.txt"] = "".join(f"{line}\n" for line in lines).encode()
        kit.notes += lines
        if numbers:
            sides = folding.imposed(document, design.paper, run.duplex, run.signature)
            pages = (side for n, side in enumerate(sides) if n // 2 in numbers)
            kit.files["gm/changed.pdf"] = write_pdf(
                document, about("changed sheets"), pages, design.paper.folds_from[::-1]
            )
    if run.shop:
        from prepkit.typeset.shop import shop_files

        kit.files |= shop_files(document, design, about())
    return kit
