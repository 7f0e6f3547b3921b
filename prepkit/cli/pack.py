from pathlib import Path
from typing import Annotated

import typer

app = typer.Typer(
    no_args_is_help=True,
    rich_markup_mode=None,
    help="Start a pack of your own tables, or get JSON Schemas.",
)


@app.command()
def new(folder: Annotated[Path, typer.Argument(metavar="DIR")] = Path("my-pack")) -> None:
    """Write a small working pack to start from."""
    from prepkit.campaign.schemas import write_example_pack

    write_example_pack(folder)
    print(f"Wrote {folder}. Try: prepkit new --pack {folder}")


@app.command()
def schemas(folder: Annotated[Path, typer.Argument(metavar="DIR")]) -> None:
    """Write JSON Schemas for pack files, campaign.toml and `export json`."""
    from prepkit.campaign.disk import write_all
    from prepkit.campaign.schemas import schema_files

    files = {folder / name: data for name, data in schema_files().items()}
    write_all(files)
    print(*files, sep="\n")
