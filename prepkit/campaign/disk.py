"""Writing files so that a crash, a full disk or a second command loses nothing."""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from prepkit.errors import PrepkitError

PRIVATE = ".prepkit"
PATIENCE = 300


def _beside(path: Path, what: str) -> Path:
    return path.with_name(f".{path.name}.{what}")


def write_all(files: Mapping[Path, bytes], remove: Iterable[Path] = ()) -> None:
    """All or none: everything is written aside first, and a failure puts the old files back."""
    made: list[Path] = []
    swapped: dict[Path, bytes | None] = {}
    path = Path()
    try:
        for path, data in files.items():
            for folder in reversed([p for p in path.parents if not p.exists()]):
                folder.mkdir(exist_ok=True)
                made.append(folder)
            with _beside(path, "new").open("wb") as file:
                file.write(data)
                if path.suffix in (".json", ".toml"):
                    file.flush()
                    os.fsync(file.fileno())
        for path in files:
            old = path.read_bytes() if path.exists() else None
            _beside(path, "new").replace(path)
            swapped[path] = old
    except BaseException as error:
        _roll_back(files, swapped, made)
        if isinstance(error, OSError):
            hint = (
                " If it is open in a viewer, close it."
                * isinstance(error, PermissionError)
                * path.exists()
            )
            raise PrepkitError(
                f"{path}: cannot be written: {error.strerror}.{hint} Nothing was changed."
            ) from None
        raise
    for path in remove:
        with suppress(OSError):
            path.unlink()
            path.parent.rmdir()


def _roll_back(
    files: Iterable[Path], swapped: Mapping[Path, bytes | None], made: list[Path]
) -> None:
    for path in files:
        with suppress(OSError):
            _beside(path, "new").unlink()
    for path, old in swapped.items():
        with suppress(OSError):
            if old is None:
                path.unlink()
            else:
                _beside(path, "new").write_bytes(old)
                _beside(path, "new").replace(path)
    for folder in reversed(made):
        with suppress(OSError):
            folder.rmdir()


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Commands that write take turns. The system frees the lock if one is killed."""
    from filelock import FileLock, Timeout

    lock = FileLock(folder / PRIVATE / "lock", timeout=PATIENCE)
    try:
        lock.acquire()
    except Timeout:
        raise PrepkitError(f"{folder}: another prepkit command is still at work here.") from None
    except OSError as error:
        raise PrepkitError(
            f"{folder}: cannot be written: {error.strerror}. Nothing was changed."
        ) from None
    try:
        yield
    finally:
        lock.release()
