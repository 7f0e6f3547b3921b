import json
from pathlib import Path
from typing import Annotated

import typer

from prepkit.cli import common
from prepkit.errors import PrepkitError


def route(
    folder: common.Folder,
    hexes: Annotated[
        list[str],
        typer.Argument(metavar="HEX HEX [HEX]...", help="The start, any stops, and the goal."),
    ],
    exact: Annotated[
        bool, typer.Option("--exact", help="Walk just these hexes, each next to the last.")
    ] = False,
    safest: Annotated[
        bool, typer.Option("--safest", help="Avoid hostile hexes, even if it takes longer.")
    ] = False,
    system: common.System = None,
    mode: Annotated[
        str | None,
        typer.Option(
            help="Demon Idol: foot, foot-light, foot-heavy, mount-light, mount-medium, "
            "mount-heavy, mount-draft, cart, wagon or flying."
        ),
    ] = None,
    mv: Annotated[int | None, typer.Option(help="The flying rate, for --mode flying.")] = None,
    boat: Annotated[
        bool, typer.Option("--boat", help="Water costs what Plains cost (house rule).")
    ] = False,
    conditions: Annotated[
        str,
        typer.Option(
            help="Ilhdeinia: good, poor, severe, night, lost. "
            "Usurper: detour, circles, digression. Commas join them; slashes part the days."
        ),
    ] = "",
    turn: Annotated[
        int | None, typer.Option(min=1, max=5, help="The d6 of a first day's digression.")
    ] = None,
    json_: Annotated[
        bool, typer.Option("--json", help="Print days, path and camps as JSON.")
    ] = False,
    pdf: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Also write the itinerary and its map as a PDF."),
    ] = None,
) -> None:
    """Find the way with the fewest days.

    \b
    Examples:
      prepkit route vale home 0802
      prepkit route vale 0405 0604 --system ilhdeinia --conditions poor,night
    """
    from prepkit.editions.itinerary import itinerary
    from prepkit.editions.voice import Voice
    from prepkit.travel.costs import Tariff
    from prepkit.travel.party import muster
    from prepkit.travel.routes import Router

    if len(hexes) < 2:
        raise PrepkitError("a route needs at least two hexes: where it starts, and where it ends.")
    campaign = common.opened(folder)
    rules, cells = campaign.system(system), campaign.region.cells
    tariff = Tariff(
        campaign.rules, rules, muster(rules, mode, mv, boat=boat, conditions=conditions)
    )
    journey = Router(cells, tariff).journey(
        [campaign.find(name) for name in hexes], exact=exact, safest=safest, turn=turn
    )
    told = itinerary(Voice(campaign.region, campaign.rules, rules), tariff, journey)
    if pdf:
        from prepkit.campaign.extras import write_itinerary

        write_itinerary(campaign, rules, told, pdf)
        common.tell([f"Wrote {pdf}."])
    if json_:
        path, camps = ([cells[at].label for at in group] for group in (journey.path, journey.camps))
        print(json.dumps({"days": journey.days, "path": path, "camps": camps}))
        return
    print(told.title, told.party, sep="\n")
    for day in told.days:
        print(f"\nDay {day.number} ({day.budget}){f': {day.idle}' * bool(day.idle)}")
        for name, cost, why in day.steps:
            print(f"  {name:<32} {cost:>2}  {why}")
        print(f"  Camp: {day.camp}. {', '.join(day.chances)}")
