"""Rolls with an address: the same address gives the same rolls on every machine."""

from collections.abc import Iterable, Sequence
from functools import cache
from hashlib import blake2b
from random import Random
from typing import Protocol, TypeVar

_MASK = 2**64 - 1
_MIX = 0x9E3779B97F4A7C15


class Ticketed(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def weight(self) -> int: ...


T = TypeVar("T")
R = TypeVar("R", bound=Ticketed)


def stable_hash(text: str) -> int:
    return int.from_bytes(blake2b(text.encode("utf-8", "replace"), digest_size=8).digest(), "big")


_row_hash = cache(stable_hash)


class Dice:
    """A stream of rolls for one subject and purpose."""

    def __init__(self, *address: object) -> None:
        self._address = "\x1f".join(map(str, address))
        self._key = stable_hash(self._address)
        # Only random() is the same in every Python version, so every roll is built on it.
        self.fraction = Random(self._key).random

    def sub(self, *address: object) -> "Dice":
        return Dice(self._address, *address)

    def roll(self, sides: int) -> int:
        return int(self.fraction() * sides) + 1

    def between(self, low: float, high: float) -> float:
        return low + (high - low) * self.fraction()

    def chance(self, share: float) -> bool:
        return self.fraction() < share

    def choice(self, options: Sequence[T]) -> T:
        return options[int(self.fraction() * len(options))]

    def shuffled(self, options: Iterable[T]) -> list[T]:
        return sorted(options, key=lambda _: self.fraction())

    def ticket(self, row: Ticketed) -> float:
        """Each row hashes its own ticket, so adding a row to a table changes few picks."""
        mixed = (self._key ^ _row_hash(row.id)) * _MIX & _MASK
        share = ((mixed ^ mixed >> 32) * _MIX & _MASK) / _MASK
        return share if row.weight == 1 else float(share ** (1 / row.weight))

    def draw(self, rows: Iterable[R]) -> R:
        return max(rows, key=self.ticket)

    def ranked(self, rows: Iterable[R]) -> list[R]:
        return sorted(rows, key=self.ticket, reverse=True)
