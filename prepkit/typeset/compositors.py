"""Shares galleys among typesetting processes, and keeps their proofs for the next build."""

import gc
import os
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from hashlib import blake2b
from itertools import accumulate, groupby
from math import ceil
from pathlib import Path
from queue import SimpleQueue
from typing import NamedTuple, Self

import msgspec

from prepkit.errors import PrepkitError
from prepkit.typeset.proofs import Batch, Job, Piece, receive, send

MOST_WORKERS = 2
# In letters of HTML: small enough to bound memory, and large enough to be worth a set of fonts.
LARGEST_BATCH, SMALLEST_BATCH = 110_000, 15_000
Shelf = list[tuple[list[str], Batch]]


class Proof(NamedTuple):
    pieces: list[Piece]
    batch: Batch


def _digest(*texts: str) -> str:
    return blake2b("\0".join(texts).encode(), digest_size=12).hexdigest()


def _unchanged(batch: Batch) -> bool:
    return all(
        Path(name).is_file() and Path(name).stat().st_mtime_ns == time
        for name, time in batch.files.items()
    )


def _shares(galleys: list[str]) -> Iterator[list[str]]:
    """Runs of neighbouring galleys, so that a page uses few sets of fonts; each dealt evenly to the workers."""
    size = sum(map(len, galleys))
    hands = 1 if size < SMALLEST_BATCH else MOST_WORKERS
    per_run = size / max(1, ceil(size / LARGEST_BATCH / hands))
    starts = zip(accumulate(map(len, galleys), initial=0), galleys, strict=False)
    for _, run in groupby(starts, lambda pair: pair[0] // per_run):
        texts = [text for _, text in run]
        yield from (texts[hand::hands] for hand in range(hands))


class Compositors:
    """Start this early: the processes load WeasyPrint while the region is still being rolled."""

    def __init__(self, saved: bytes = b"") -> None:
        self._workers: list[subprocess.Popen[bytes]] = []
        self._idle: SimpleQueue[subprocess.Popen[bytes]] = SimpleQueue()
        self._threads = ThreadPoolExecutor(MOST_WORKERS)
        self._hire(1 if saved else MOST_WORKERS)
        try:
            shelf = msgspec.msgpack.decode(saved, type=Shelf)
        except msgspec.DecodeError:
            shelf = []
        self._done: dict[str, tuple[Future[Batch], int, list[str]]] = {}
        for keys, batch in shelf:
            if _unchanged(batch) and len(keys) == len(batch.galleys):
                future: Future[Batch] = Future()
                future.set_result(batch)
                self._done |= {key: (future, n, keys) for n, key in enumerate(keys)}
        self._used: dict[int, tuple[list[str], Batch]] = {}

    def __enter__(self) -> Self:
        # Drawing makes millions of small tuples and no cycles: frequent collections only cost time.
        self._thresholds = gc.get_threshold()
        gc.set_threshold(200_000)
        return self

    def __exit__(self, *_: object) -> None:
        gc.set_threshold(*self._thresholds)
        for worker in self._workers:
            worker.kill()
        self._threads.shutdown(cancel_futures=True)
        for worker in self._workers:
            worker.communicate()

    def _hire(self, count: int) -> None:
        environment = os.environ | {
            "PYTHONPATH": os.pathsep.join(filter(None, sys.path)),
            "SOURCE_DATE_EPOCH": "0",
        }
        while len(self._workers) < min(count, MOST_WORKERS, os.cpu_count() or 1):
            command = [sys.executable, "-P", "-m", "prepkit.typeset.worker"]
            self._workers.append(
                subprocess.Popen(
                    command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment
                )
            )
            self._idle.put(self._workers[-1])

    def _run(self, job: Job) -> Batch:
        worker = self._idle.get()
        try:
            assert worker.stdin and worker.stdout
            send(worker.stdin, job)
            batch = receive(worker.stdout, Batch)
        except BrokenPipeError:
            batch = None
        finally:
            self._idle.put(worker)
        if batch is None:
            raise PrepkitError(
                "the typesetting process stopped early. It may have run out of memory."
            )
        if batch.problems:
            raise PrepkitError(*dict.fromkeys(batch.problems))
        return batch

    def order(
        self, css: str, galleys: Iterable[str], folders: Sequence[Path], *, apart: bool = False
    ) -> Callable[[], dict[str, Proof]]:
        """Start setting whatever is new, and return the call that waits for it.

        Galleys set `apart` share no font subset with any others, so nothing else can touch their bytes.
        """
        texts = list(dict.fromkeys(galleys))
        setting = _digest(css, *(texts if apart else ()))
        keys = {text: _digest(setting, text) for text in texts}
        fresh = [text for text in texts if keys[text] not in self._done]
        shares = [fresh] if apart else list(_shares(fresh))
        self._hire(len(shares))
        for share in filter(None, shares):
            future = self._threads.submit(
                self._run, Job(css, share, [str(folder) for folder in folders])
            )
            names = [keys[text] for text in share]
            self._done |= {name: (future, n, names) for n, name in enumerate(names)}
        return lambda: {text: self._proof(key) for text, key in keys.items()}

    def _proof(self, key: str) -> Proof:
        future, index, keys = self._done[key]
        batch = future.result()
        self._used[id(batch)] = keys, batch
        return Proof(batch.galleys[index], batch)

    def saved(self) -> bytes:
        return msgspec.msgpack.encode(list(self._used.values()))
