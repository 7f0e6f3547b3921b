from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

from prepkit.cli import common


def new(
    seed: Annotated[str | None, typer.Argument(help="Any text. With none, one is chosen.")] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="[default: output/<region name>]")
    ] = None,
    no_build: common.NoBuild = False,
    size: common.Size = None,
    climate: common.Climate = None,
    method: common.Method = "shaped",
    pack: common.Packs = None,
    from_map: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Key a Text Mapper map.")
    ] = None,
    system: common.System = None,
    paper: common.Paper = None,
    style: common.Style = None,
    text: common.Text = None,
    pages: common.Pages = None,
    for_: common.For = None,
    duplex: common.Duplex = None,
    signature: common.Signature = None,
) -> None:
    """Roll a region, save it, and print the kit.

    \b
    Examples:
      prepkit new heron
      prepkit new "cold iron" --size 12x10 --climate subarctic --out north
      prepkit new --size 6x6 --pages 32 --paper half-letter
    """
    from prepkit.typeset.compositors import Compositors

    with nullcontext() if no_build else Compositors() as compositors, common.progress() as report:
        from prepkit.campaign import creating
        from prepkit.campaign.settings import given_options

        options = given_options(
            {
                "system": system,
                "paper": paper,
                "style": style,
                "text": text,
                "pages": pages,
                "for_": for_,
                "duplex": duplex,
                "signature": signature,
            }
        )
        if out:
            creating.refuse_if_taken(out)
        report("Rolling the region")
        notes: list[str] = []
        region = creating.roll(
            creating.fresh_seed() if seed is None else seed,
            size,
            climate,
            method,
            pack or [],
            from_map,
            notes,
        )
        folder = out or creating.default_folder(region, spare=seed is None)
        printed = creating.create(region, folder, options, compositors, report)
    common.tell(notes)
    print(f"{region.name}, from the seed {region.seed!r}.")
    common.list_files(printed)
