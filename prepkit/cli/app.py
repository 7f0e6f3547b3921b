"""The commands, in the order that --help lists them."""

from typing import Annotated

import typer

from prepkit.cli import build, change, check, export, gallery, new, pack, route, show

app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


def _version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(version("prepkit-hexcrawl"))
        raise typer.Exit


@app.callback()
def prepkit(
    _: Annotated[
        bool, typer.Option("--version", callback=_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """From a seed to a printed hexcrawl: maps, a keyed booklet and a travel handout.

    \b
    Examples:
      prepkit new heron --out vale
      prepkit show vale home
      prepkit route vale home 0101 --boat
      prepkit build vale --paper half-letter --system demon-idol
    """


for command in (
    new.new,
    build.build,
    show.show,
    route.route,
    change.reroll,
    change.reveal,
    change.extend,
    change.undo,
    export.export,
    check.check,
    gallery.gallery,
):
    app.command()(command)
app.add_typer(pack.app, name="pack")
