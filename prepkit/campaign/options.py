"""From campaign.toml and a command's options to the design of one printing."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TypeVar

from msgspec import structs

from prepkit.campaign.campaign import Campaign
from prepkit.campaign.settings import Print
from prepkit.errors import PrepkitError, as_key, unknown
from prepkit.maps import fonts
from prepkit.maps.styles import style
from prepkit.packs.rules import System
from prepkit.reading import Place, one_line, printable, read_text
from prepkit.typeset.design import SECTIONS, Design, Insert, own_file
from prepkit.typeset.paper import PAPERS

T = TypeVar("T")


def _known(
    campaign: Campaign, place: Place, what: str, names: Iterable[str], allowed: Iterable[str]
) -> tuple[str, ...]:
    choices = list(allowed)
    for name in names:
        if as_key(name) not in choices:
            campaign.complain(place, unknown(what, name, choices))
    return tuple(dict.fromkeys(as_key(name) for name in names if as_key(name) in choices))


def handout_systems(campaign: Campaign) -> list[System]:
    systems = campaign.rules.systems
    names = _known(
        campaign, ("book", "handout"), "travel system", campaign.settings.book.handout, systems
    ) or tuple(systems)
    return [systems[name] for name in names]


def design_of(campaign: Campaign, chosen: Print) -> Design:
    """Problems are added to the campaign's, to be reported all at once."""
    book = campaign.settings.book
    folders = (campaign.folder.resolve(), *campaign.pack_folders)

    def file(name: str, place: Place, read: Callable[[Path], T]) -> T | None:
        try:
            return read(own_file(name, folders, campaign.at(("book", *place)))) if name else None
        except PrepkitError as error:
            campaign.problems += error.problems
            return None

    def font(path: Path) -> Path:
        return fonts.Face(path).path

    own_fonts = {
        role: path
        for typed, name in book.fonts.items()
        for role in _known(campaign, ("book", "fonts", typed), "font role", [typed], fonts.FILES)
        if (path := file(name, ("fonts", typed), font))
    }
    inserts = (
        Insert(path, after, page.title)
        for page in book.page
        for after in _known(
            campaign, ("book", "page", "after"), "section", [page.after], ("cover", *SECTIONS)
        )
        if (path := file(page.file, ("page", "file"), Path))
    )
    return Design(
        PAPERS[chosen.paper],
        style(chosen.style),
        chosen.text,
        chosen.pages,
        one_line(book.title),
        one_line(book.author),
        book.language,
        printable(book.credits),
        one_line(book.licence),
        cover=file(book.cover, ("cover",), Path),
        order=_known(campaign, ("book", "order"), "section", book.order, SECTIONS),
        omit=_known(
            campaign,
            ("book", "omit"),
            "optional section",
            book.omit,
            [s for s in SECTIONS if s not in ("key", "credits")],
        ),
        inserts=tuple(inserts),
        fonts=own_fonts,
        folders=folders,
        stylesheet=file(book.stylesheet, ("stylesheet",), read_text) or "",
    )


def check_letters(campaign: Campaign, design: Design) -> None:
    """Find the GM's letters that no font has, while their place in the file can still be given."""
    settings = campaign.settings
    texts: dict[Place, object] = {("rename", old): new for old, new in settings.rename.items()}
    texts |= {
        ("book", key): getattr(design, key) for key in ("title", "author", "credits", "licence")
    }
    for label, edit in settings.hex.items():
        texts |= {
            ("hex", label, key): text for key, text in (structs.asdict(edit) | edit.text).items()
        }
    typed = {place: one_line(text) for place, text in texts.items() if isinstance(text, str)}
    if all(text.isascii() for text in typed.values()):
        return
    known = fonts.letters_of(design.fonts.values())
    for place, text in typed.items():
        if not known.issuperset(text):
            campaign.complain(place, str(fonts.missing_letter(text, known)))
