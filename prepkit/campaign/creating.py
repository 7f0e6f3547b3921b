"""Roll a region, and make its campaign folder."""

import os
import re
import secrets
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from msgspec import structs

from prepkit.campaign.campaign import SETTINGS, Campaign
from prepkit.campaign.disk import PRIVATE, locked, write_all
from prepkit.campaign.printing import Printed, Report, quiet, typeset
from prepkit.campaign.savefile import REGION, encoded
from prepkit.editions.filenames import file_name
from prepkit.errors import PrepkitError
from prepkit.generate.regions import roll_land
from prepkit.packs.load import load, load_rules
from prepkit.story.tell import tell
from prepkit.typeset.compositors import Compositors
from prepkit.world.region import Region


def fresh_seed() -> str:
    stems = [stem.lower() for names in load().tables.names for stem in names.stems]
    return f"{secrets.choice(stems)}-{secrets.randbelow(90) + 10}"


def roll(
    seed: str,
    size: str | None,
    climate: str | None,
    method: str,
    packs: Sequence[Path] = (),
    from_map: Path | None = None,
    notes: list[str] | None = None,
) -> Region:
    """`notes` is given whatever the user should hear about an imported map."""
    pack = load(packs)
    if from_map:
        from prepkit.campaign.importing import imported

        if size:
            raise PrepkitError("--size cannot be given with --from-map: the map sets its own size.")
        land = imported(seed, pack, from_map, climate, [] if notes is None else notes)
    else:
        land = roll_land(
            seed,
            pack,
            "8x8" if size is None else size,
            "temperate" if climate is None else climate,
            method,
        )
    return structs.replace(tell(land, pack), packs=tuple(str(folder.resolve()) for folder in packs))


def default_folder(region: Region, *, spare: bool) -> Path:
    """With `spare`, a name that another region has taken gets the seed after it."""
    folder = Path("output") / file_name(region.name)
    return (
        folder.with_name(file_name(f"{region.name} {region.seed}"))
        if spare and folder.exists()
        else folder
    )


def refuse_if_taken(folder: Path) -> None:
    if blocker := next(
        (p for p in (folder, *folder.parents) if os.path.lexists(p) and not p.is_dir()), None
    ):
        raise PrepkitError(f"{blocker} is a file, not a folder. Choose another folder with --out.")
    if held := next(
        (
            name
            for name in (REGION, SETTINGS, "gm", "players", "shop")
            if os.path.lexists(folder / name)
        ),
        None,
    ):
        raise PrepkitError(
            f"{folder} already holds a campaign ({held}), and prepkit never writes over one. "
            "Choose another folder with --out, or print this one again with `prepkit build`."
        )


def _starter(options: dict[str, object]) -> str:
    """The commented examples, with any print options that were given set in their place."""
    text = Path(__file__).with_name("starter.toml").read_text("utf-8")
    for key, value in options.items():
        line = f'{key} = "{value}"' if isinstance(value, str) else f"{key} = {value}"
        text, count = re.subn(rf"^# {key} = \S+", line, text, count=1, flags=re.M)
        text = text if count else text.replace("[print]\n", f"[print]\n{line}\n")
    return text


def create(
    region: Region,
    folder: Path,
    options: dict[str, object] | None = None,
    compositors: Compositors | None = None,
    report: Report = quiet,
) -> Printed:
    """Everything is made in memory first, so a failure leaves no folder. Without compositors, nothing is printed."""
    refuse_if_taken(folder)
    region = structs.replace(
        region, packs=tuple(_relative(Path(name), folder) for name in region.packs)
    )
    options = dict(options or {})
    if "system" in options:
        options["system"] = load_rules(region.house).system(str(options["system"])).id
    text = _starter(options)
    printed = Printed(folder)
    if compositors:
        printed = typeset(Campaign(folder, region, text), {}, compositors, report)
    printed.files = {
        folder / REGION: encoded(region),
        folder / SETTINGS: text.encode(),
    } | printed.files
    made = [path for path in (folder / PRIVATE, folder, *folder.parents) if not path.exists()]
    try:
        with locked(folder):
            refuse_if_taken(folder)
            write_all(printed.files | printed.private)
    except BaseException:
        with suppress(OSError):
            if made and not (folder / REGION).exists():
                (folder / PRIVATE / "lock").unlink(missing_ok=True)
                for path in made:
                    path.rmdir()
        raise
    return printed


def _relative(pack: Path, folder: Path) -> str:
    """So that a campaign and its packs can move together. On Windows, another drive has no relative path."""
    home = folder.resolve()
    return Path(os.path.relpath(pack, home) if pack.anchor == home.anchor else pack).as_posix()
