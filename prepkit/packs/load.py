"""Read pack folders. The bundled pack goes through the same loader as a user's."""

from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from msgspec import structs

from prepkit.errors import PrepkitError
from prepkit.packs.pack import PROSE_TABLES, RULE_TABLES, TABLES, Pack, Tables, merged
from prepkit.packs.rules import Rulebook
from prepkit.reading import convert, parse_toml, read_text

CORE = Path(__file__).parent / "core"
MOST_FILES = 500
SUFFIXES = (".toml", ".csv", ".txt")


class Source(NamedTuple):
    path: Path
    text: str
    tables: Tables


def read_file(path: Path) -> Source:
    text = read_text(path)
    if path.suffix.lower() == ".toml":
        raw = parse_toml(path, text)
    else:
        from prepkit.packs.simple import parse_simple

        raw, text = parse_simple(path, text)
    return Source(path, text, convert(path, text, raw, Tables))


def files_in(folder: Path) -> list[Path]:
    if not folder.is_dir():
        raise PrepkitError(f"{folder}: no such pack folder.")
    paths = []
    for path in folder.rglob("*"):
        hidden = any(part.startswith((".", "~$")) for part in path.relative_to(folder).parts)
        notes = path.stem.lower() in ("readme", "license", "licence")
        if path.suffix.lower() in SUFFIXES and path.is_file() and not hidden and not notes:
            paths.append(path)
        if len(paths) > MOST_FILES:
            raise PrepkitError(f"{folder}: over the limit of {MOST_FILES} files in a pack.")
    if not paths:
        raise PrepkitError(f"{folder}: holds no .toml, .csv or .txt tables.")
    return sorted(paths, key=Path.as_posix)


def read_files(paths: Iterable[Path]) -> tuple[list[Source], list[str]]:
    """The files that could be read, and the problems of those that could not."""
    sources, problems = [], list[str]()
    for path in paths:
        try:
            sources.append(read_file(path))
        except PrepkitError as error:
            problems += error.problems
    return sources, problems


@cache
def _bundled(folder: Path) -> Tables:
    sources, problems = read_files(files_in(folder))
    if problems:
        raise PrepkitError(*problems)
    return merged(source.tables for source in sources)


def load_rules(house: Rulebook | None = None) -> Pack:
    """Rules alone, which is all that printing and routes need."""
    return Pack(merged([_bundled(CORE / "rules"), house or Rulebook()]), house)


def layered(sources: Sequence[Source], house: Rulebook | None = None) -> Pack:
    """The bundled tables under some pack files."""
    own = merged([house or Rulebook(), *(source.tables for source in sources)])
    emptied = set[str]()
    for manifest in filter(None, (source.tables.pack for source in sources)):
        emptied.update(manifest.replace, () if manifest.bundled_prose else PROSE_TABLES)
    bundled = structs.replace(_bundled(CORE), **{name: () for name in TABLES if name in emptied})
    rules = Rulebook(**{name: getattr(own, name) for name in RULE_TABLES})
    return Pack(merged([bundled, own]), rules)


def load(folders: Sequence[Path] = (), house: Rulebook | None = None) -> Pack:
    if not folders:
        return layered([], house)
    from prepkit.packs.faults import faults

    sources, problems = read_files(path for folder in folders for path in files_in(folder))
    pack = layered(sources, house)
    if problems := problems + faults(sources, pack):
        raise PrepkitError(*problems)
    return pack
