"""region.json: written only by prepkit, and checked before it is trusted."""

from pathlib import Path

import msgspec

from prepkit.errors import PrepkitError
from prepkit.packs.load import load_rules
from prepkit.world.invariants import broken
from prepkit.world.region import FORMAT, Region

REGION = "region.json"
LARGEST = 300_000_000


class _Version(msgspec.Struct):
    format: int


def encoded(region: Region) -> bytes:
    return msgspec.json.encode(region) + b"\n"


def read_region(folder: Path) -> Region:
    path = folder / REGION
    if not path.is_file():
        raise PrepkitError(
            f"{folder} is not a campaign folder: it has no {REGION}. Make one with `prepkit new`."
        )
    damaged = f"{path} is damaged, and was left untouched. Restore it from a copy. Cause: "
    try:
        if path.stat().st_size > LARGEST:
            raise PrepkitError(f"{path}: over the limit of {LARGEST // 10**6} MB.")
        text = path.read_text("utf-8-sig")
        if (version := msgspec.json.decode(text, type=_Version).format) > FORMAT:
            raise PrepkitError(
                f"{path} was saved by a newer prepkit (format {version}; this one reads {FORMAT}). Upgrade prepkit."
            )
        region = msgspec.json.decode(text, type=Region)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise PrepkitError(f"{damaged}{error}.") from None
    except OSError as error:
        raise PrepkitError(f"{path}: cannot be read: {error.strerror}.") from None
    if fault := next(broken(region, load_rules(region.house)), None):
        raise PrepkitError(f"{damaged}{fault}.")
    return region
