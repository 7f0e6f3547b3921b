"""The choices that shape a printed kit."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

from prepkit.errors import PrepkitError
from prepkit.maps.styles import Style
from prepkit.typeset.paper import Paper

SECTIONS = (
    "contents",
    "credits",
    "start",
    "map",
    "rumours",
    "days",
    "atlas",
    "travel",
    "powers",
    "troubles",
    "encounters",
    "key",
    "sites",
    "bestiary",
    "traits",
    "beyond",
    "index",
    "log",
    "blank",
)


@dataclass(frozen=True)
class Insert:
    """An author's page of Markdown, or a picture, and the section that it follows."""

    path: Path
    after: str
    title: str = ""


@dataclass(frozen=True)
class Design:
    """Files are read only from `folders`. The first is the campaign's."""

    paper: Paper
    style: Style
    text: str = "full"
    pages: int = 0
    title: str = ""
    author: str = ""
    language: str = "en-GB"
    credits: str = ""
    licence: str = ""
    cover: Path | None = None
    order: tuple[str, ...] = ()
    omit: tuple[str, ...] = ()
    inserts: tuple[Insert, ...] = ()
    fonts: dict[str, Path] = field(default_factory=dict)
    stylesheet: str = ""
    folders: tuple[Path, ...] = ()

    def sections(self) -> list[str]:
        """The author's order, and then the rest in the usual one."""
        usual = list(SECTIONS)
        if self.paper.wide:
            # A large page holds the rumours and days along with the opening, so the map waits.
            usual.remove("map")
            usual.insert(usual.index("atlas"), "map")
        return list(dict.fromkeys([*self.order, *usual]))


def own_file(name: str, folders: Sequence[Path], named_in: str, beside: Path | None = None) -> Path:
    roots = [folder.resolve() for folder in folders]
    if len(urlsplit(name).scheme) > 1:
        raise PrepkitError(
            f"{named_in}: {name} is an address. Save the file into {folders[0]}, and give its name."
        )
    options = [(base / name).resolve() for base in filter(None, [beside, *roots])]
    allowed = [path for path in options if any(map(path.is_relative_to, roots))]
    if not allowed:
        raise PrepkitError(
            f"{named_in}: {name} is outside the campaign's and the packs' folders. Copy it into {folders[0]}."
        )
    if found := next((path for path in allowed if path.is_file()), None):
        return found
    raise PrepkitError(
        f"{named_in}: there is no file {name}. Put it in {folders[0]}, or correct the name."
    )
