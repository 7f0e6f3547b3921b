import sys
from typing import Annotated

import typer

from prepkit.cli import common
from prepkit.cli.build import print_kit

Hexes = Annotated[
    list[str], typer.Argument(metavar="HEX...", help="Numbers or names; - reads a pasted list.")
]


def _pasted(hexes: list[str]) -> list[str]:
    return [sys.stdin.read().removeprefix("\ufeff") if item == "-" else item for item in hexes]


def reroll(
    folder: common.Folder,
    hexes: Hexes,
    only: Annotated[str | None, typer.Option(help="terrain, site or text.")] = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Say what would change, and change nothing.")
    ] = False,
) -> None:
    """Roll hexes again against their saved neighbours.

    \b
    Example:
      prepkit reroll vale 0203 --only text
    """
    from prepkit.campaign import changing

    notes = changing.reroll(folder, _pasted(hexes), only, dry_run=dry_run)
    print(
        *notes,
        "Nothing was changed." if dry_run else common.rebuild_hint(folder, " --changed"),
        sep="\n",
    )


def reveal(
    folder: common.Folder,
    hexes: Hexes,
    level: Annotated[
        str, typer.Option("--as", help="visited, seen, rumoured or unknown.")
    ] = "visited",
) -> None:
    """Mark what the players know, for their map and gazetteer.

    \b
    Example:
      prepkit reveal vale 0404 0505 --as seen
    """
    from prepkit.campaign import changing

    print(*changing.reveal(folder, _pasted(hexes), level), common.rebuild_hint(folder), sep="\n")


def extend(
    folder: common.Folder,
    direction: Annotated[str, typer.Argument(help="north, south, east or west.")],
    climate: common.Climate = None,
    beside: Annotated[
        str | None,
        typer.Option(
            "--from",
            metavar="SHEET",
            help="The letter of the sheet to extend. [default: A, the first]",
        ),
    ] = None,
    no_build: common.NoBuild = False,
) -> None:
    """Roll a neighbouring sheet, with its own booklet.

    \b
    Example:
      prepkit extend vale east
    """
    from prepkit.campaign import changing

    print(*changing.extend(folder, direction, climate, beside), sep="\n")
    if no_build:
        print(common.rebuild_hint(folder))
    else:
        print_kit(folder, {})


def undo(folder: common.Folder) -> None:
    """Take back the last reroll, reveal or extend."""
    from prepkit.campaign import changing

    print(*changing.undo(folder), common.rebuild_hint(folder), sep="\n")
