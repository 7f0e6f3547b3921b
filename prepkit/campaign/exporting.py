"""Exports: choose the edition, hand it to a format, and write the result without losing anyone's work."""

import json
from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

import msgspec

from prepkit.campaign.campaign import SETTINGS, Campaign
from prepkit.campaign.disk import write_all
from prepkit.campaign.savefile import REGION
from prepkit.editions.gm import Book
from prepkit.editions.players import Handout, handout
from prepkit.editions.public import players_view, public_view
from prepkit.errors import PrepkitError

FORMATS = ("json", "markdown", "html", "textmapper", "vtt")
DEFAULT_NAMES = {"markdown": "vault", "html": "region.html", "vtt": "vtt"}
MANIFEST = ".prepkit-export.json"


class Manifest(msgspec.Struct):
    """What an earlier export wrote, by which a user's own changes are told apart."""

    players: bool
    files: dict[str, str]


def _books(campaign: Campaign) -> list[Book]:
    return [
        Book(campaign.region, campaign.rules, campaign.system(), n)
        for n in range(len(campaign.region.sheets))
    ]


def _handouts(campaign: Campaign) -> list[Handout]:
    region = campaign.region
    return [
        handout(region, campaign.rules, campaign.system(), (), campaign.revealed, n)
        for n in range(len(region.sheets))
    ]


def exported(campaign: Campaign, kind: str, *, players: bool) -> str | dict[str, bytes]:
    """One text, or several files by name."""
    if kind == "json":
        view = (
            players_view(_handouts(campaign))
            if players
            else public_view(campaign.region, campaign.rules, campaign.system())
        )
        return json.dumps(view, ensure_ascii=False, indent=1) + "\n"
    books, handouts = [] if players else _books(campaign), _handouts(campaign)
    charts = [edition.chart for edition in books or handouts]
    if kind == "textmapper":
        from prepkit.exchange.mapwriter import to_textmapper

        return to_textmapper(charts, complete=not players)
    from prepkit.campaign.options import design_of
    from prepkit.exchange import outline, vault, webpage
    from prepkit.maps.fonts import using_fonts
    from prepkit.maps.svg import to_svg
    from prepkit.typeset.atlas import Maps

    design = design_of(campaign, campaign.settings.print)
    sheets = [
        f"sheet-{sheet.prefix}-" * bool(sheet.prefix) for sheet in campaign.checked().region.sheets
    ]
    with using_fonts(design.fonts.values()):
        if kind == "vtt":
            from prepkit.exchange.tabletop import to_tabletop

            sides: dict[str, Sequence[Book | Handout]] = (
                {"": handouts} if players else {"gm/": books, "players/": handouts}
            )
            return {
                f"{folder}{sheet}{name}": data
                for folder, editions in sides.items()
                for sheet, edition in zip(sheets, editions, strict=True)
                for name, data in to_tabletop(edition.chart, design.style).items()
            }
        notes = outline.player_notes(handouts) if players else outline.gm_notes(books)
        maps = [Maps(chart, design.style).whole() for chart in charts]
        if kind == "html":
            return webpage.to_webpage(notes, maps, design.style)
        drawn = {
            f"{sheet}map": to_svg(picture, design.style)
            for sheet, picture in zip(sheets, maps, strict=True)
        }
        if not players:
            drawn |= {
                f"{s}players-map": to_svg(Maps(h.chart, design.style).whole(), design.style)
                for s, h in zip(sheets, handouts, strict=True)
            }
        return vault.to_vault(notes, drawn, design.style)


def check_destination(campaign: Campaign, out: Path, *, players: bool) -> None:
    target = out.resolve()
    if target.name.lower() in (REGION, SETTINGS) and (target.parent / REGION).exists():
        raise PrepkitError(f"{out} is a campaign's own file. Choose another name.")
    if not players and target.is_relative_to(campaign.folder.resolve() / "players"):
        raise PrepkitError(
            f"{out} is under players/, which must hold no secret. Choose another place."
        )


def write_folder(out: Path, files: dict[str, bytes], *, players: bool) -> list[str]:
    """Returns the names of the files that were left alone because the user has changed them."""
    if out.is_file():
        raise PrepkitError(f"{out} is a file, and this export needs a folder.")
    before = Manifest(players, {})
    with suppress(OSError, msgspec.DecodeError):
        before = msgspec.json.decode((out / MANIFEST).read_bytes(), type=Manifest)
    if before.players != players:
        raise PrepkitError(
            f"{out} holds the {'players’' if before.players else 'GM’s'} export, "
            f"and the two must not mix. Choose another --out."
        )
    wanted = {name: sha256(data).hexdigest() for name, data in files.items()}
    inside = (
        name
        for name in before.files | wanted
        if (out / name).resolve().is_relative_to(out.resolve())
    )
    found = {
        name: sha256((out / name).read_bytes()).hexdigest()
        for name in inside
        if (out / name).is_file()
    }
    changed = [
        name
        for name, digest in found.items()
        if digest not in (before.files.get(name), wanted.get(name))
    ]
    record = Manifest(players, wanted | {name: before.files.get(name, "") for name in changed})
    fresh = {out / name: data for name, data in files.items() if name not in changed}
    write_all(
        fresh | {out / MANIFEST: msgspec.json.encode(record)},
        [out / name for name in found if name not in files and name not in changed],
    )
    return changed
