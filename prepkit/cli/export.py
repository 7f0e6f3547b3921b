from pathlib import Path
from typing import Annotated

import typer

from prepkit.cli import common
from prepkit.errors import choose


def export(
    folder: common.Folder,
    kind: Annotated[
        str, typer.Argument(metavar="FORMAT", help="json, markdown, html, textmapper or vtt.")
    ],
    players: Annotated[bool, typer.Option("--players", help="Only what the players know.")] = False,
    out: Annotated[
        Path | None,
        typer.Option(metavar="PATH", help="json and textmapper go to standard output without it."),
    ] = None,
) -> None:
    """Write the region in another format.

    \b
    Examples:
      prepkit export vale json > vale.json
      prepkit export vale html --players
    """
    from prepkit.campaign import exporting
    from prepkit.campaign.disk import write_all

    kind = choose("format", kind, exporting.FORMATS)
    campaign = common.opened(folder)
    if out is None and kind in exporting.DEFAULT_NAMES:
        out = folder / ("players" if players else "gm") / exporting.DEFAULT_NAMES[kind]
    if out:
        exporting.check_destination(campaign, out, players=players)
    result = exporting.exported(campaign, kind, players=players)
    if out is None:
        print(result, end="")
        return
    if isinstance(result, str):
        write_all({out: result.encode()})
    else:
        kept = exporting.write_folder(out, result, players=players)
        common.tell(f"Left as you changed it: {out / name}" for name in kept)
    common.tell([f"Wrote {out}."])
