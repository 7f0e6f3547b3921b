"""Ground cover: which drawings each terrain is scattered with, and where they stand."""

from collections.abc import Callable, Iterator
from functools import cache
from math import dist
from typing import NamedTuple

from prepkit.dice import Dice
from prepkit.maps.geometry import HALF, OUTWARD, SIDE
from prepkit.maps.picture import Box, Point, Stamp
from prepkit.maps.stamps import VARIANTS, stamp


class Cover(NamedTuple):
    """`across` drawings span a hex, `full` of the places are taken, and `inset` keeps off a border."""

    drawings: tuple[str, ...]
    across: int
    full: float = 1.0
    sizes: tuple[float, float] = (0.9, 1.1)
    inset: float = 3.0
    jitter: float = 0.22


COVERS = {
    "plains": Cover(("tuft",), 4, 0.6),
    "steppe": Cover(("windgrass",), 4, 0.6),
    "savannah": Cover(("acacia", "tuft", "tuft"), 4, 0.95),
    "desert": Cover(("grit", "grit", "grit", "grit", "cracks", "cactus", "grit"), 5, 0.95),
    "dunes": Cover(("dune",), 4, sizes=(0.8, 1.1), jitter=0.15),
    "tundra": Cover(("hummock", "hummock", "hummock", "hummock", "stones"), 4, 0.95),
    "glacier": Cover(("serac", "crevasse"), 4, 0.75, (0.8, 1), 5, 0.12),
    "forest": Cover(("broadleaf",), 6, 1, (0.88, 1.12), jitter=0.18),
    "taiga": Cover(("conifer",), 7, 0.92, (0.75, 1), jitter=0.18),
    "rain-forest": Cover(("canopy",), 6, sizes=(0.85, 1.1), inset=3.5, jitter=0.16),
    "jungle": Cover(("palm", "palm", "fern"), 5, 1, (0.85, 1.05), jitter=0.18),
    "thickets": Cover(("thorn",), 5, 0.85, (0.8, 1.15)),
    "marsh": Cover(("reeds", "reeds", "puddle"), 4, 0.95, jitter=0.16),
    "swamp": Cover(("mangrove", "mangrove", "pool"), 4, 1, jitter=0.15),
    "hills": Cover(("hill",), 4, 0.78, (0.8, 1.1), 4, 0.18),
    "mountains": Cover(("mountain",), 3, sizes=(0.85, 1.25), inset=3, jitter=0.16),
    "caves": Cover(("cave", "cave", "stones"), 3, inset=4),
    "water": Cover(("wave",), 3, 0.55, inset=11),
}
SMALLEST = 0.62
_NUDGES = (
    (0, 0, 1),
    (0, 2.5, 0.9),
    (2.5, 0, 0.85),
    (-2.5, 0, 0.85),
    (0, -2, 0.85),
    (3, 2, 0.72),
    (-3, 2, 0.72),
    (0, 0, 0.66),
)


def cover_of(art: str, climate: str) -> Cover:
    return COVERS["taiga" if (art, climate) == ("forest", "subarctic") else art]


@cache
def _lattice(across: int) -> list[Point]:
    """Points of a lattice that repeats from hex to hex, so that a wood runs on without a seam."""
    step = 2 * HALF / across
    points = (
        (i * 1.5 * SIDE / across, (j + i / 2) * step)
        for i in range(-across, across + 1)
        for j in range(-across, across + 1)
    )
    return [
        (x, y)
        for x, y in points
        if all((x + 0.01) * dx + (y + 0.003) * dy < HALF for dx, dy in OUTWARD.values())
    ]


def boxes_of(item: Stamp) -> tuple[Box, ...]:
    """The room that a drawing takes. A peak or a hill is narrower at the top."""
    left, top, right, bottom = stamp(item.name).box
    _, x, y, scale = item
    if right - left < 12 or bottom - top < 6.5:
        return ((x + left * scale, y + top * scale, x + right * scale, y + bottom * scale),)
    waist = y + top * scale * 0.45
    return (x + left * scale * 0.9, waist, x + right * scale * 0.9, y), (
        x + left * scale * 0.5,
        y + top * scale,
        x + right * scale * 0.5,
        waist,
    )


def scatter(
    cover: Cover, middle: Point, borders: list[int], dice: Dice, blocked: Callable[[Box], bool]
) -> list[Stamp]:
    """One hex's drawings. `borders` are its faces with other ground beyond them."""
    placed = list(_strew(cover, middle, borders, dice, blocked))
    wanted = min(5, cover.across**2 * cover.full / 3)
    if len(placed) < wanted and cover.inset < HALF / 2:
        # A crowded hex must still show its terrain, so small drawings go wherever they fit.
        small = cover._replace(across=9, full=1, sizes=(SMALLEST * cover.sizes[0],) * 2, jitter=0.1)
        for item in _strew(small, middle, list(OUTWARD), dice, blocked, ((0, 0, 1),)):
            if len(placed) < wanted + 2 and all(
                dist(item[1:3], other[1:3]) > stamp(item.name).box[2] * 1.2 + 1 for other in placed
            ):
                placed.append(item)
    return placed


def _strew(
    cover: Cover,
    middle: Point,
    borders: list[int],
    dice: Dice,
    blocked: Callable[[Box], bool],
    nudges: tuple[tuple[float, float, float], ...] = _NUDGES,
) -> Iterator[Stamp]:
    play = cover.jitter * 2 * HALF / cover.across
    for x, y in _lattice(cover.across):
        x, y = x + dice.between(-play, play), y + dice.between(-play, play)
        name = f"{dice.choice(cover.drawings)}-{dice.roll(VARIANTS)}"
        size, taken = dice.between(*cover.sizes), dice.chance(cover.full)
        for face in borders:
            dx, dy = OUTWARD[face]
            over = x * dx + y * dy + cover.inset - HALF
            taken = taken and over < 2.5
            x, y = x - dx * max(over, 0), y - dy * max(over, 0)
        rise = -stamp(name).box[1] * 0.42
        for dx, dy, shrink in nudges if taken else ():
            item = Stamp(
                name, middle[0] + x + dx, middle[1] + y + dy + rise * size * shrink, size * shrink
            )
            if not any(map(blocked, boxes_of(item))):
                yield item
                break
