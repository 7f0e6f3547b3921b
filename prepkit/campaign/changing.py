"""Commands that change a campaign: reroll, reveal, extend, and undo for each of them."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import msgspec
from msgspec import structs

from prepkit.campaign.campaign import SETTINGS, Campaign
from prepkit.campaign.disk import PRIVATE, locked, write_all
from prepkit.campaign.savefile import REGION, encoded, read_region
from prepkit.editions.players import LEVELS
from prepkit.errors import PrepkitError, choose, quoted
from prepkit.generate.extend import extend_land
from prepkit.generate.reroll import reroll_land
from prepkit.grid import Hex
from prepkit.story.mend import differences, mend
from prepkit.story.tell import tell
from prepkit.world.region import Region

UNDO_STEPS = 20
PARTS = ("terrain", "site", "text")
_RANGE = re.compile(r"(?<![\w–-])[A-Za-z]?\d{4}[-–][A-Za-z]?\d{4}(?![\w–-])")
_NUMBERS = re.compile(r"(?<![\w.])[A-Za-z]?(?:\d{3,4}|-?\d{1,3}[.,]-?\d{1,2})(?!\w|\.\d)")


class Step(msgspec.Struct):
    """What a change replaced: the saved region, or what the players knew."""

    what: str
    region: bytes | None = None
    revealed: dict[str, list[str]] | None = None


@contextmanager
def _opened(folder: Path) -> Iterator[Campaign]:
    read_region(folder)
    with locked(folder):
        yield Campaign.open(folder).checked()


def _history(folder: Path) -> list[Path]:
    return sorted((folder / PRIVATE / "undo").glob("[0-9]" * 6))


def _commit(folder: Path, step: Step, name: str, data: bytes) -> None:
    history = _history(folder)
    path = folder / PRIVATE / "undo" / f"{int(history[-1].name) + 1 if history else 1:06}"
    write_all({path: msgspec.msgpack.encode(step), folder / name: data}, history[: 1 - UNDO_STEPS])


def _save(campaign: Campaign, region: Region, what: str) -> None:
    _commit(campaign.folder, Step(what, region=encoded(campaign.saved)), REGION, encoded(region))


def find_all(campaign: Campaign, typed: Sequence[str]) -> list[Hex]:
    """Hexes given one by one or as a pasted list, with every mistake reported at once."""
    found, problems = [], list[str]()
    for line in filter(str.strip, (line for text in typed for line in text.splitlines())):
        try:
            found.append(campaign.find(line))
        except PrepkitError:
            if span := _RANGE.search(line):
                problems.append(f"{quoted(span[0])} could be a range or a path. Give each hex.")
            for item in _NUMBERS.findall(line) or filter(str.strip, re.split("[,;]", line)):
                try:
                    found.append(campaign.find(item.strip(" -*•")))
                except PrepkitError as error:
                    problems += error.problems
    if problems or not found:
        raise PrepkitError(*problems or ["no hexes were given."])
    return list(dict.fromkeys(found))


def reroll(
    folder: Path, typed: Sequence[str], only: str | None = None, *, dry_run: bool = False
) -> list[str]:
    part = choose("part", only, PARTS) if only else ""
    with _opened(folder) as campaign:
        hexes, region = find_all(campaign, typed), campaign.saved
        labels = {at: region.cells[at].label for at in hexes}
        refusals = [
            f"hex {labels[at]} is locked in {campaign.path}."
            for at in hexes
            if at in campaign.edits and campaign.edits[at].locked
        ]
        refusals += [
            f"hex {labels[at]} has been visited. To reroll it, first reveal it --as seen."
            for at in hexes
            if campaign.revealed.get(at) == "visited"
        ]
        if refusals:
            raise PrepkitError(*refusals)
        for at in hexes:
            rolled = reroll_land(region, campaign.pack, at, part)
            region = mend(region, rolled, campaign.pack, [] if part == "terrain" else [at])
        after = Campaign(folder, region, campaign.text).checked()
        notes = [_summary(campaign.region, after.region, at) for at in hexes]
        notes += differences(campaign.saved, region)
        notes += [notice for notice in after.unapplied if notice not in campaign.unapplied]
        notes += [
            f"Your edits to {labels[at]} are kept in {SETTINGS}, and lie over the new roll."
            for at in hexes
            if at in campaign.edits
        ]
        if not dry_run:
            _save(campaign, region, f"the reroll of {', '.join(labels.values())}")
    return notes


def _summary(before: Region, after: Region, at: Hex) -> str:
    states = (
        f"{r.entries[at].name} ({c.terrain}, tier {c.tier}, {c.kind})"
        for r in (before, after)
        for c in [r.cells[at]]
    )
    return "{}: was {}, and is now {}.".format(before.cells[at].label, *states)


def extend(
    folder: Path, side: str, climate: str | None = None, beside: str | None = None
) -> list[str]:
    with _opened(folder) as campaign:
        saved = campaign.saved
        letters = [sheet.prefix.lower() or "a" for sheet in saved.sheets]
        start = letters.index(choose("sheet", beside or "a", letters))
        # The border is the one that the GM has, edits and all; the saved hexes stay as they were rolled.
        land = extend_land(
            structs.replace(saved, hexes=campaign.region.hexes), campaign.pack, side, climate, start
        )
        region = tell(
            structs.replace(land, hexes=saved.hexes + land.hexes[len(saved.hexes) :]), campaign.pack
        )
        sheet = region.sheets[-1]
        _save(campaign, region, f"sheet {sheet.prefix}")
    first, last = region.hexes[len(saved.hexes)].label, region.hexes[-1].label
    return [
        f"Sheet {sheet.prefix}, {region.lore.overviews[-1].name}, is {sheet.climate}: hexes {first} to {last}."
    ]


def _with_players(campaign: Campaign, lists: dict[str, list[str]]) -> bytes:
    """campaign.toml with only these lists changed. Comments, layout and line endings stay."""
    import tomlkit

    raw = campaign.path.read_bytes() if campaign.path.exists() else b""
    document = tomlkit.parse(campaign.text)
    key = next((key for key in document if key.lower() == "players"), "players")
    table = document.setdefault(key, tomlkit.table())
    for level, labels in lists.items():
        name = next((name for name in table if choose("level", name, LEVELS) == level), level)
        if name not in table or not isinstance(table[name], list):
            table.update({name: labels} if labels or name in table else {})
            continue
        for item in [item for item in table[name] if str(item) not in labels]:
            table[name].remove(item)
        table[name].extend(label for label in labels if label not in map(str, table[name]))
    text = tomlkit.dumps(document).replace("\n", "\r\n" if b"\r\n" in raw else "\n")
    return text.encode("utf-8-sig" if raw.startswith(b"\xef\xbb\xbf") else "utf-8")


def _lists(campaign: Campaign) -> dict[str, list[str]]:
    return {
        level: [str(item) for item in getattr(campaign.settings.players, level)] for level in LEVELS
    }


def reveal(folder: Path, typed: Sequence[str], level: str = "visited") -> list[str]:
    level = choose("level", level, LEVELS)
    with _opened(folder) as campaign:
        hexes, before = find_all(campaign, typed), _lists(campaign)
        labels = [campaign.region.cells[at].label for at in hexes]
        after = {
            name: [item for item in items if campaign.find(item) not in hexes]
            for name, items in before.items()
        }
        after[level] += labels
        _commit(
            folder,
            Step(f"the reveal of {', '.join(labels)}", revealed=before),
            SETTINGS,
            _with_players(campaign, after),
        )
    return [f"Marked as {level}: {', '.join(labels)}."]


def undo(folder: Path) -> list[str]:
    read_region(folder)
    with locked(folder):
        if not (history := _history(folder)):
            raise PrepkitError(f"{folder}: there is nothing to undo.")
        try:
            step = msgspec.msgpack.decode(history[-1].read_bytes(), type=Step)
        except msgspec.DecodeError:
            raise PrepkitError(
                f"{history[-1]} is damaged, so that change cannot be undone."
            ) from None
        if step.region is not None:
            write_all({folder / REGION: step.region}, history[-1:])
        else:
            write_all(
                {
                    folder / SETTINGS: _with_players(
                        Campaign.open(folder).checked(), step.revealed or {}
                    )
                },
                history[-1:],
            )
    return [f"Took back {step.what}."]
