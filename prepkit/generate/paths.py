"""Cheapest paths over the draft, for rivers and roads alike."""

from collections.abc import Callable, Iterable, Iterator
from heapq import heapify, heappop, heappush

from prepkit.grid import Hex, neighbours


def outward(
    starts: Iterable[Hex], cost: Callable[[Hex, Hex], float | None]
) -> Iterator[tuple[Hex, Hex]]:
    """Each hex with the one it was reached from, cheapest first. A start comes from itself."""
    queue = [(0.0, at, at) for at in starts]
    heapify(queue)
    seen = set()
    while queue:
        total, at, before = heappop(queue)
        if at not in seen:
            seen.add(at)
            yield at, before
            for other in neighbours(at):
                if other not in seen and (step := cost(at, other)) is not None:
                    heappush(queue, (total + step, other, at))


def trace(back: dict[Hex, Hex], at: Hex) -> list[Hex]:
    """From a hex back to its start."""
    path = [at]
    while back[path[-1]] != path[-1]:
        path.append(back[path[-1]])
    return path
