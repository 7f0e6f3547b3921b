from pathlib import Path
from typing import Annotated

import typer

from prepkit.errors import PrepkitError


def check(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A campaign or a pack.")],
) -> None:
    """Report all the problems of a campaign or a pack at once.

    \b
    Example:
      prepkit check vale
    """
    from prepkit.campaign.checking import check_folder

    problems, notices = check_folder(folder)
    for notice in notices:
        print(notice)
    if problems:
        raise PrepkitError(*problems)
    print(f"{folder}: no problems.")
