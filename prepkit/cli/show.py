import textwrap
from typing import Annotated

import typer

from prepkit.cli import common

WIDTH = 88


def show(
    folder: common.Folder,
    hex_: Annotated[
        str, typer.Argument(metavar="HEX", help="A number such as 0407, a name, or home.")
    ],
    dice: Annotated[
        bool, typer.Option("--dice", help="List the rolls and table rows that made it.")
    ] = False,
    system: common.System = None,
) -> None:
    """Print one hex's entry.

    \b
    Example:
      prepkit show vale 0407 --dice
    """
    from prepkit.editions.gm import Book
    from prepkit.editions.text import plain
    from prepkit.exchange.outline import paragraphs

    campaign = common.opened(folder)
    at, region = campaign.find(hex_), campaign.region
    cell = region.cells[at]
    entry = Book(region, campaign.rules, campaign.system(system), cell.sheet).entry(at)
    print(f"{entry.label} {entry.name}{f', {entry.what}' * bool(entry.what)}")
    for text in [
        entry.figures,
        *(paragraph for part in paragraphs(entry).values() for paragraph in part),
    ]:
        print(
            "",
            *(
                textwrap.fill(line, WIDTH, break_on_hyphens=False)
                for line in plain(text).splitlines()
            ),
            sep="\n",
        )
    if dice:
        rows = dict.fromkeys(
            row for passage in region.entries[at].passages for row in passage.row.split()
        )
        print(
            "\nRolls",
            *(f"  {roll}" for roll in cell.rolls),
            "Table rows",
            *(f"  {row}" for row in rows),
            sep="\n",
        )
