"""JSON Schemas for editors, made from the types that read the files; and the example pack."""

import json
from pathlib import Path

import msgspec

from prepkit.campaign.disk import write_all
from prepkit.campaign.settings import Settings
from prepkit.editions.public import PublicRegion
from prepkit.errors import PrepkitError
from prepkit.packs.load import CORE
from prepkit.packs.pack import Tables

_DIALECT = {"$schema": "https://json-schema.org/draft/2020-12/schema"}


def schema_files() -> dict[str, bytes]:
    kinds = {"pack": Tables, "campaign": Settings, "export": PublicRegion}
    return {
        f"{name}.schema.json": (json.dumps(_DIALECT | msgspec.json.schema(kind)) + "\n").encode()
        for name, kind in kinds.items()
    }


def write_example_pack(folder: Path) -> None:
    if folder.is_file() or (folder.exists() and any(folder.iterdir())):
        raise PrepkitError(
            f"{folder} is not empty, and prepkit never writes over your files. Choose another folder."
        )
    files = {
        folder / path.name: path.read_bytes()
        for path in sorted((CORE.parent / "example").iterdir())
    }
    write_all(files | {folder / "pack.schema.json": schema_files()["pack.schema.json"]})
