"""Single printed sheets outside the kit: an itinerary, and the gallery of candidate maps."""

from collections.abc import Sequence
from pathlib import Path

from prepkit.campaign.campaign import Campaign
from prepkit.campaign.creating import roll
from prepkit.campaign.disk import write_all
from prepkit.campaign.exporting import check_destination
from prepkit.campaign.options import design_of
from prepkit.campaign.settings import Print
from prepkit.editions.gm import Book
from prepkit.editions.itinerary import Itinerary
from prepkit.maps.fonts import using_fonts
from prepkit.maps.styles import style
from prepkit.packs.load import load_rules
from prepkit.packs.rules import System
from prepkit.typeset.paper import PAPERS
from prepkit.typeset.singles import gallery_pdf, itinerary_pdf


def write_itinerary(campaign: Campaign, system: System, itinerary: Itinerary, out: Path) -> None:
    design, region = design_of(campaign, campaign.settings.print), campaign.checked().region
    check_destination(campaign, out, players=False)
    sheets = dict.fromkeys(region.cells[at].sheet for at in itinerary.path)
    with using_fonts(design.fonts.values()):
        write_all(
            {
                out: itinerary_pdf(
                    itinerary,
                    [Book(region, campaign.rules, system, n).chart for n in sheets],
                    design,
                )
            }
        )


def write_gallery(
    seeds: Sequence[str],
    size: str | None,
    climate: str | None,
    method: str,
    packs: Sequence[Path],
    chosen: Print,
    out: Path,
) -> list[str]:
    """Returns the regions' names."""
    regions = [roll(seed, size, climate, method, packs) for seed in seeds]
    rules = load_rules(regions[0].house)
    charts = {region.seed: Book(region, rules, rules.tables.system[0]).chart for region in regions}
    options = {"size": size, "climate": climate, "method": method != "shaped" and method}
    command = " ".join(
        ["prepkit new SEED", *(f"--{key} {value}" for key, value in options.items() if value)]
    )
    write_all({out: gallery_pdf(charts, command, PAPERS[chosen.paper], style(chosen.style))})
    return [region.name for region in regions]
