"""Flat-topped hexes in axial coordinates. Faces are 1 to 6, clockwise from north."""

from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cache
from typing import NamedTuple

FACES = (1, 2, 3, 4, 5, 6)
FACE_NAMES = dict(zip(FACES, ("N", "NE", "SE", "S", "SW", "NW"), strict=True))
SIDES = ("north", "east", "south", "west")
SIDE_STEPS = dict(zip(SIDES, ((0, -1), (1, 0), (0, 1), (-1, 0)), strict=True))
ROOT3 = 1.7320508075688772
_STEPS = ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0))


class Hex(NamedTuple):
    q: int
    r: int

    @classmethod
    def at(cls, column: int, row: int) -> "Hex":
        """From a column and row counted from zero, with odd columns half a hex lower."""
        return cls(column, row - column // 2)

    @property
    def row(self) -> int:
        return self.r + self.q // 2

    @property
    def key(self) -> str:
        return f"{self.q},{self.r}"

    @classmethod
    def from_key(cls, key: str) -> "Hex":
        q, r = key.split(",")
        return cls(int(q), int(r))

    def across(self, face: int) -> "Hex":
        return neighbours(self)[face - 1]

    def face_to(self, other: "Hex") -> int:
        return neighbours(self).index(other) + 1

    def distance(self, other: "Hex") -> int:
        dq, dr = self[0] - other[0], self[1] - other[1]
        return (abs(dq) + abs(dr) + abs(dq + dr)) // 2

    def centre(self) -> tuple[float, float]:
        """On a plane where a hex's side is 1 and y runs south."""
        return 1.5 * self.q, ROOT3 * (self.r + self.q / 2)


@cache
def neighbours(at: Hex) -> tuple[Hex, ...]:
    return tuple(Hex(at.q + dq, at.r + dr) for dq, dr in _STEPS)


def turned(face: int, clockwise: int) -> int:
    return (face - 1 + clockwise) % 6 + 1


def opposite(face: int) -> int:
    return turned(face, 3)


def rectangle(columns: int, rows: int, left: int = 0, top: int = 0) -> list[Hex]:
    return [Hex.at(left + c, top + r) for c in range(columns) for r in range(rows)]


def within(at: Hex, reach: int) -> Iterator[Hex]:
    for dq in range(-reach, reach + 1):
        for dr in range(max(-reach, -dq - reach), min(reach, reach - dq) + 1):
            yield Hex(at.q + dq, at.r + dr)


def line(start: Hex, end: Hex) -> list[Hex]:
    """The straightest chain of touching hexes, with both ends."""
    (x0, y0), (x1, y1) = start.centre(), end.centre()

    def drift(at: Hex) -> tuple[int, float]:
        x, y = at.centre()
        return at.distance(end), round(abs((x - x0) * (y1 - y0) - (y - y0) * (x1 - x0)), 6)

    chain = [start]
    while chain[-1] != end:
        chain.append(min(neighbours(chain[-1]), key=drift))
    return chain


def bearing(start: Hex, end: Hex) -> str:
    """The nearest of the eight compass points."""
    (x0, y0), (x1, y1) = start.centre(), end.centre()
    east, south = x1 - x0, y1 - y0
    half_point = 0.41421356  # tan 22.5°
    parts = []
    if abs(south) > abs(east) * half_point:
        parts.append("south" if south > 0 else "north")
    if abs(east) > abs(south) * half_point:
        parts.append("east" if east > 0 else "west")
    return "-".join(parts)


def spread(starts: Iterable[Hex], onward: Callable[[Hex], Iterable[Hex]]) -> dict[Hex, int]:
    """Steps from the nearest start to everything that can be reached, nearest first."""
    steps = dict.fromkeys(starts, 0)
    queue = deque(steps)
    while queue:
        at = queue.popleft()
        for other in onward(at):
            if other not in steps:
                steps[other] = steps[at] + 1
                queue.append(other)
    return steps


def flood(starts: Iterable[Hex], allowed: Collection[Hex]) -> dict[Hex, int]:
    return spread(starts, lambda at: (n for n in neighbours(at) if n in allowed))


def patches(hexes: Iterable[Hex]) -> list[list[Hex]]:
    """The touching groups among some hexes, largest first."""
    ordered = sorted(hexes)
    left = set(ordered)
    found = []
    for at in ordered:
        if at in left:
            found.append(sorted(flood([at], left)))
            left.difference_update(found[-1])
    return sorted(found, key=len, reverse=True)


def edge_of(hexes: Iterable[Hex], side: str) -> list[Hex]:
    """The outermost hex of each column or row, on one side of a map."""
    lanes: dict[int, list[Hex]] = {}
    for at in sorted(hexes):
        lanes.setdefault(at.q if side in ("north", "south") else at.row, []).append(at)
    return [lanes[lane][0 if side in ("north", "west") else -1] for lane in sorted(lanes)]
