from pathlib import Path
from typing import Annotated

import typer

from prepkit.cli import common


def gallery(
    count: Annotated[int, typer.Option(min=1, max=30, help="How many maps.")] = 12,
    out: Annotated[Path, typer.Option(metavar="FILE")] = Path("output/gallery.pdf"),
    size: common.Size = None,
    climate: common.Climate = None,
    method: common.Method = "shaped",
    pack: common.Packs = None,
    paper: common.Paper = None,
    style: common.Style = None,
) -> None:
    """Print one sheet of candidate maps with their seeds.

    \b
    Example:
      prepkit gallery --climate arid --count 6
    """
    from prepkit.campaign.creating import fresh_seed
    from prepkit.campaign.extras import write_gallery
    from prepkit.campaign.settings import Print, overridden

    chosen = overridden(Print(), {"paper": paper, "style": style})
    seeds: dict[str, None] = {}
    while len(seeds) < count:
        seeds[fresh_seed()] = None
    with common.progress() as report:
        report(f"Rolling and drawing {count} maps")
        names = write_gallery(list(seeds), size, climate, method, pack or [], chosen, out)
    print(
        *(f"{seed:<14} {name}" for seed, name in zip(seeds, names, strict=True)),
        f"Wrote {out}.",
        sep="\n",
    )
