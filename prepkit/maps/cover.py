"""Ground cover: which drawings each terrain is scattered with, and where they stand."""

from collections.abc import Callable, Iterator
from functools import cache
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
    "plains": Cover(("tuft",), 4, 0.72),
    "steppe": Cover(("windgrass",), 4, 0.85),
    "savannah": Cover(("acacia", "tuft", "tuft"), 4, 0.95),
    "desert": Cover(("grit", "grit", "grit", "grit", "cracks", "cactus", "grit"), 5, 0.95),
    "dunes": Cover(("dune",), 4, sizes=(0.8, 1.1), jitter=0.15),
    "tundra": Cover(("hummock", "hummock", "hummock", "hummock", "stones"), 4, 0.95),
    "glacier": Cover(("serac", "crevasse"), 4, inset=3.5),
    "forest": Cover(("broadleaf",), 7, 0.97, (0.85, 1.15)),
    "taiga": Cover(("conifer",), 8, 0.9, (0.75, 1.05)),
    "rain-forest": Cover(("canopy",), 7, sizes=(0.85, 1.2), inset=3.5),
    "jungle": Cover(("palm", "palm", "fern"), 6, 0.97),
    "thickets": Cover(("thorn",), 6, 0.8, (0.8, 1.15)),
    "marsh": Cover(("reeds", "reeds", "puddle"), 5, 0.92),
    "swamp": Cover(("mangrove", "mangrove", "pool"), 5, 0.92, jitter=0.15),
    "hills": Cover(("hill",), 4, 0.95, (0.85, 1.2), 4, 0.2),
    "mountains": Cover(("mountain",), 4, sizes=(0.8, 1.35), inset=4, jitter=0.2),
    "caves": Cover(("cave", "cave", "stones"), 3, inset=4),
    "water": Cover(("wave",), 3, 0.55, inset=11),
}
_NUDGES = ((0, 0, 1), (0, 2.5, 0.9), (2.5, 0, 0.85), (-2.5, 0, 0.85), (0, -2, 0.85), (0, 0, 0.68))


def cover_of(art: str, climate: str) -> Cover:
    return COVERS["taiga" if (art, climate) == ("forest", "subarctic") else art]


@cache
def _lattice(across: int) -> list[Point]:
    """Points of a lattice that repeats from hex to hex, so that a wood runs on without a seam."""
    step = 2 * HALF / across
    points = ((i * 1.5 * SIDE / across, (j + i / 2) * step) for i in range(-across, across + 1) for j in range(-across, across + 1))
    return [(x, y) for x, y in points if all((x + 0.01) * dx + (y + 0.003) * dy < HALF for dx, dy in OUTWARD.values())]


def boxes_of(item: Stamp) -> tuple[Box, ...]:
    """The room that a drawing takes. A peak or a hill is narrower at the top."""
    left, top, right, bottom = stamp(item.name).box
    _, x, y, scale = item
    if right - left < 12 or bottom - top < 6.5:
        return ((x + left * scale, y + top * scale, x + right * scale, y + bottom * scale),)
    waist = y + top * scale * 0.45
    return (x + left * scale * 0.9, waist, x + right * scale * 0.9, y), (x + left * scale * 0.5, y + top * scale, x + right * scale * 0.5, waist)


def scatter(cover: Cover, middle: Point, borders: list[int], dice: Dice, blocked: Callable[[Box], bool]) -> Iterator[Stamp]:
    """One hex's drawings. `borders` are its faces with other ground beyond them."""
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
        for dx, dy, shrink in _NUDGES if taken else ():
            item = Stamp(name, middle[0] + x + dx, middle[1] + y + dy + rise * size * shrink, size * shrink)
            if not any(map(blocked, boxes_of(item))):
                yield item
                break
