import time
from pathlib import Path
from typing import Annotated

import typer

from prepkit.cli import common
from prepkit.errors import PrepkitError

WATCH_SECONDS = 0.4


def build(
    folder: common.Folder,
    system: common.System = None,
    paper: common.Paper = None,
    style: common.Style = None,
    text: common.Text = None,
    pages: common.Pages = None,
    for_: common.For = None,
    duplex: common.Duplex = None,
    signature: common.Signature = None,
    changed: Annotated[
        bool,
        typer.Option(
            "--changed", help="Also write just the sheets that differ from the last print."
        ),
    ] = False,
    watch: Annotated[
        bool, typer.Option("--watch", help="Build again whenever you save, until Ctrl-C.")
    ] = False,
) -> None:
    """Print the kit again from the saved region. Options hold for this run only.

    \b
    Examples:
      prepkit build vale --style colour
      prepkit build vale --changed
    """
    options: dict[str, object] = {
        "system": system,
        "paper": paper,
        "style": style,
        "text": text,
        "pages": pages,
        "for_": for_,
        "duplex": duplex,
        "signature": signature,
    }
    while True:
        seen = _sources(folder) if watch else {}
        try:
            print_kit(folder, options, changed)
        except PrepkitError as error:
            if not seen:
                raise
            common.tell(error.problems)
        if not watch:
            return
        common.tell(["Watching for changes…"])
        while _sources(folder) == seen:
            time.sleep(WATCH_SECONDS)


def print_kit(folder: Path, options: dict[str, object], changed: bool = False) -> None:
    from prepkit.campaign import printing

    with common.progress() as report:
        printed = printing.build(folder, options, report, changed=changed)
    common.list_files(printed)


def _sources(folder: Path) -> dict[Path, int]:
    """When each of the author's files was last saved."""
    times = {}
    for path in folder.rglob("*"):
        parts = path.relative_to(folder).parts
        if parts[0] not in ("gm", "players", "shop") and not any(
            part.startswith(".") for part in parts
        ):
            try:
                times[path] = path.stat().st_mtime_ns
            except FileNotFoundError:
                continue
    return times
