"""The shape of campaign.toml."""

from collections.abc import Mapping
from typing import Annotated, Literal

from msgspec import Meta, convert, field, to_builtins

from prepkit.errors import PrepkitError
from prepkit.packs.rows import Name, Record, Tier
from prepkit.reading import problems_in

Markdown = Annotated[str, Meta(max_length=20_000)]
Title = Annotated[str, Meta(max_length=400)]
Faces = tuple[int | str, ...] | bool
MOST_PAGES = 4000


class Print(Record, frozen=True, kw_only=True):
    system: str = "usurper"
    paper: Literal["a5", "half-letter", "a4", "letter", "6x9"] = "a5"
    style: Literal["ink", "colour"] = "ink"
    text: Literal["full", "short", "none"] = "full"
    pages: Annotated[int, Meta(ge=0, le=MOST_PAGES)] = 0
    target: Literal["home", "shop"] = field(default="home", name="for")
    duplex: Literal["short", "long", "none"] = "short"
    signature: Annotated[int, Meta(ge=0, le=50)] = 0


class OwnPage(Record, frozen=True, kw_only=True):
    file: str
    after: str = "contents"
    title: Title = ""


class Publication(Record, frozen=True, kw_only=True):
    title: Title = ""
    author: Title = ""
    language: Annotated[str, Meta(pattern=r"^[A-Za-z]{2,3}(-\w+)*$")] = "en-GB"
    credits: Markdown = ""
    licence: Title = ""
    cover: str = ""
    order: tuple[str, ...] = ()
    omit: tuple[str, ...] = ()
    handout: tuple[str, ...] = ()
    stylesheet: str = ""
    fonts: dict[str, str] = {}  # noqa: RUF012
    page: tuple[OwnPage, ...] = ()


class HexEdit(Record, frozen=True, kw_only=True):
    name: Annotated[str, Meta(min_length=1, max_length=400)] | None = None
    terrain: Name | None = None
    tier: Tier | None = None
    river: Faces | None = None
    road: Faces | None = None
    ford: bool | None = None
    site: Literal["settlement", "dungeon", "none"] | None = None
    arrival: Markdown | None = None
    search: Markdown | None = None
    secret: Markdown | None = None
    note: Markdown | None = None
    text: dict[str, Markdown] = {}  # noqa: RUF012
    locked: bool = False


class People(Record, frozen=True, kw_only=True):
    dead: tuple[str, ...] = ()


class Players(Record, frozen=True, kw_only=True):
    visited: tuple[str | int, ...] = ()
    seen: tuple[str | int, ...] = ()
    rumoured: tuple[str | int, ...] = ()
    unknown: tuple[str | int, ...] = ()


class Settings(Record, frozen=True, kw_only=True):
    print: Print = Print()
    book: Publication = Publication()
    hex: dict[str, HexEdit] = {}  # noqa: RUF012
    rename: dict[str, Annotated[str, Meta(min_length=1, max_length=400)]] = {}  # noqa: RUF012
    people: People = People()
    players: Players = Players()


def given_options(options: Mapping[str, object]) -> dict[str, object]:
    """Print options from a command, checked, and spelt as campaign.toml has them."""
    tidy, problems = problems_in(
        {k.rstrip("_"): v for k, v in options.items() if v is not None}, Print
    )
    causes = [f"--{place[0]}: {cause}" for place, cause in problems]
    if "pages" in tidy and (cause := unfoldable(tidy["pages"] or 1)):
        causes.append(f"--pages: {cause}")
    if causes:
        raise PrepkitError(*causes)
    return dict(tidy)


def unfoldable(pages: int) -> str:
    fewer = max(4, pages // 4 * 4)
    return (
        f"a folded booklet has a multiple of 4 pages. Try {fewer} or {fewer + 4}."
        if pages % 4
        else ""
    )


def overridden(saved: Print, options: Mapping[str, object]) -> Print:
    return convert(to_builtins(saved) | given_options(options), Print)
