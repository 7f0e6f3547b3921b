"""Print a campaign's kit from its saved region. Nothing is rolled here."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import msgspec

from prepkit.campaign.campaign import Campaign
from prepkit.campaign.disk import PRIVATE, locked, write_all
from prepkit.campaign.savefile import read_region
from prepkit.campaign.settings import overridden
from prepkit.typeset.compositors import Compositors

Report = Callable[[str], None]
PROOFS, LAST_PRINT = f"{PRIVATE}/proofs", f"{PRIVATE}/last-print"


@dataclass
class Printed:
    folder: Path
    files: dict[Path, bytes] = field(default_factory=dict)
    private: dict[Path, bytes] = field(default_factory=dict)
    stale: list[Path] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    advice: str = ""


def quiet(_step: str) -> None:
    """Report nothing."""


def _kept(path: Path) -> bytes:
    with suppress(OSError):
        return path.read_bytes()
    return b""


def typeset(
    campaign: Campaign,
    options: dict[str, object],
    compositors: Compositors,
    report: Report,
    *,
    changed: bool = False,
) -> Printed:
    # Imported only now, while the typesetting processes are loading too.
    from prepkit.campaign.lastprint import LastPrint
    from prepkit.campaign.options import check_letters, design_of, handout_systems
    from prepkit.editions.gm import Book
    from prepkit.editions.players import handout
    from prepkit.editions.workbook import without_prose
    from prepkit.maps.fonts import using_fonts
    from prepkit.typeset.kit import Run, print_kit

    folder, rules = campaign.folder, campaign.rules
    chosen = overridden(campaign.settings.print, options)
    design = design_of(campaign, chosen)
    check_letters(campaign, design)
    systems = handout_systems(campaign)
    region, system = campaign.checked().region, campaign.system(chosen.system)
    region = without_prose(region, rules) if chosen.text == "none" else region
    last, now = (
        LastPrint.read(_kept(folder / LAST_PRINT)),
        LastPrint(layout=f"{chosen.paper} {chosen.text}"),
    )
    printed = Printed(folder, notes=campaign.unapplied + campaign.notices)
    for index, sheet in enumerate(region.sheets):
        before = last.booklet(index, now.layout) if changed else None
        run = Run(chosen.target == "shop", chosen.duplex, chosen.signature, before)
        book = Book(region, rules, system, index, worded=chosen.text != "none")
        known = handout(region, rules, system, systems, campaign.revealed, index)
        with using_fonts(design.fonts.values()):
            kit = print_kit(book, known, design, run, compositors, report)
        for name, data in kit.files.items():
            printed.files[
                folder / (name.replace("/", f"/sheet-{sheet.prefix}/", 1) if index else name)
            ] = data
        printed.notes += [f"Sheet {sheet.prefix}: " * bool(index) + note for note in kit.notes]
        printed.advice = printed.advice or kit.advice
        now.booklets.append(kit.record)
    now.files = [path.relative_to(folder).as_posix() for path in printed.files]
    printed.stale = [folder / name for name in last.written() - set(now.files)]
    printed.private = {
        folder / PROOFS: compositors.saved(),
        folder / LAST_PRINT: msgspec.json.encode(now),
    }
    return printed


def build(
    folder: Path, options: dict[str, object], report: Report = quiet, *, changed: bool = False
) -> Printed:
    with Compositors(_kept(folder / PROOFS)) as compositors:
        if not (folder / PRIVATE).is_dir():
            read_region(folder)
        with locked(folder):
            printed = typeset(Campaign.open(folder), options, compositors, report, changed=changed)
            write_all(printed.files | printed.private, printed.stale)
    return printed
