"""Options and output that several commands share."""

from __future__ import annotations

import shlex
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from prepkit.campaign.campaign import Campaign
    from prepkit.campaign.printing import Printed

Folder = Annotated[Path, typer.Argument(metavar="DIR", help="A campaign folder.")]
Size = Annotated[
    str | None,
    typer.Option(help="Columns x rows, each 5 to 99, at most 3,600 hexes. [default: 8x8]"),
]
Climate = Annotated[str | None, typer.Option(help="temperate, subarctic, tropical or arid.")]
Method = Annotated[
    str, typer.Option(help="shaped, or literal for the printed procedure roll for roll.")
]
Packs = Annotated[
    list[Path] | None,
    typer.Option("--pack", metavar="DIR", help="A folder of your own tables. May be repeated."),
]
NoBuild = Annotated[bool, typer.Option("--no-build", help="Save the region without printing.")]
System = Annotated[str | None, typer.Option(help="usurper, demon-idol or ilhdeinia.")]
Paper = Annotated[str | None, typer.Option(help="a5, half-letter, a4, letter or 6x9.")]
Style = Annotated[str | None, typer.Option(help="ink or colour.")]
Text = Annotated[str | None, typer.Option(help="full, short, or none for a workbook.")]
Pages = Annotated[
    int | None, typer.Option(help="An exact length, covers included: a multiple of 4.")
]
For = Annotated[str | None, typer.Option("--for", help="home, or shop for press files as well.")]
Duplex = Annotated[
    str | None, typer.Option(help="The edge that your printer flips on: short, long, or none.")
]
Signature = Annotated[int | None, typer.Option(help="The most sheets to fold together.")]


def tell(lines: Iterable[str]) -> None:
    for line in lines:
        print(line, file=sys.stderr)


def opened(folder: Path) -> Campaign:
    from prepkit.campaign.campaign import Campaign

    campaign = Campaign.open(folder).checked()
    tell(campaign.unapplied)
    return campaign


@contextmanager
def progress() -> Iterator[Callable[[str], None]]:
    """A spinner at a terminal, and plain lines in a log."""
    if not sys.stderr.isatty():
        yield lambda step: tell([f"{step}…"])
        return
    from rich.console import Console

    with Console(stderr=True).status("Starting…") as status:
        yield lambda step: status.update(f"{step}…")


def list_files(printed: Printed) -> None:
    names = [path.relative_to(printed.folder) for path in printed.files]
    plans = [name for name in names if name.parent.name == "plans"]
    print(f"Wrote {printed.folder}:")
    for name in sorted(set(names) - set(plans), key=lambda name: (len(name.parts) > 1, name)):
        print(f"  {name.as_posix()}")
    for folder in sorted({plan.parent for plan in plans}):
        print(f"  {folder.as_posix()}/ ({sum(plan.parent == folder for plan in plans)} plans)")
    for note in printed.notes:
        print(note)
    print(
        f"{printed.advice} Everything under players/ can be handed out."
        if printed.advice
        else rebuild_hint(printed.folder)
    )


def rebuild_hint(folder: Path, options: str = "") -> str:
    return f"To print: prepkit build {shlex.quote(str(folder))}{options}"
