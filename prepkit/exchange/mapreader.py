"""Read a Text Mapper map as people really write them. An `include` is never followed."""

import re
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from difflib import get_close_matches
from itertools import pairwise
from pathlib import Path

from prepkit.errors import PrepkitError, quoted, unknown
from prepkit.exchange import mapwords
from prepkit.grid import Hex, neighbours
from prepkit.reading import one_line

MOST_STEPS = 50_000
LONGEST_LABEL = 400
LONGEST_LINE = 20_000
_POINT = r"(?:(-?\d{1,4})\.(-?\d{1,4})(?:\.(\d\d+))?|(-?\d\d)(-?\d\d)(\d\d)?)"
_PLACES = re.compile(rf"({_POINT}(?:-{_POINT})*)(?:\s+(.*))?")
_NEXT_POINT = re.compile(rf"{_POINT}-?")
_LABEL = re.compile(r"""(?:\b([a-z]+)=)?["“”„]([^"“”]*)["“”]\s*\d*(?:\s*[a-z]+\([^)]*\))*""", re.I)
_DRAWING = re.compile(
    r"<|\S+\s+(attributes|path|xml|lib)\b|(text|label|glow|license|other|url|include|option)\b",
    re.I,
)
_FENCE = re.compile(
    r"^[ \t>]*(```+|~~~+)[ \t]*text-mapper[ \t]*\n(.*?)(?:^[ \t>]*\1|\Z)", re.M | re.S | re.I
)
_ORDER = re.compile(r"#\s*prepkit\s+([a-z]+)\b\s*(.*)", re.I)
_ORDERS = ("word", "home", "fords", "complete")
_SAME_AS = {"decoration": "shadow", "settlement": "village", "dungeon": "ruin"}
_WALK = (6, 1, 2, 3, 4, 5)


@dataclass
class Spot:
    terrain: str = ""
    site: str = ""
    held: bool = False
    name: str = ""


@dataclass
class Trail:
    way: str
    hexes: list[Hex]
    name: str


@dataclass
class DrawnMap:
    """`shift` is 1 when odd columns are the low ones. `complete` asks for no further sites."""

    spots: dict[Hex, Spot] = field(default_factory=dict)
    trails: list[Trail] = field(default_factory=list)
    shift: int = 0
    home: Hex | None = None
    fords: list[Hex] | None = None
    complete: bool = False
    notes: list[str] = field(default_factory=list)

    def hex(self, x: int, y: int) -> Hex:
        return Hex.at(x - 1 + self.shift, y - 1)

    def number(self, at: Hex) -> tuple[int, int]:
        return at.q + 1 - self.shift, at.row + 1


def _points(text: str) -> list[tuple[int, int, int]]:
    found = (m.groups() for m in _NEXT_POINT.finditer(text))
    return [(int(g[0] or g[3]), int(g[1] or g[4]), int((g[2] or g[5] or "0")[:4])) for g in found]


def _walk(start: Hex, end: Hex) -> list[Hex]:
    """Across a gap, Text Mapper steps to whichever neighbour's column and row are nearest the goal."""
    steps = [start]
    while steps[-1] != end:
        options = (neighbours(steps[-1])[face - 1] for face in _WALK)
        steps.append(min(options, key=lambda at: (at.q - end.q) ** 2 + (at.row - end.row) ** 2))
    return steps[1:]


class _Reader:
    def __init__(self, path: Path, own: Collection[str]) -> None:
        self.path, self.own, self.drawn = path, own, DrawnMap()
        self.words: dict[Hex, list[str]] = {}
        self.names: dict[Hex, str] = {}
        self.aliases: dict[str, str] = {}
        self.skipped: dict[str, list[int]] = defaultdict(list)
        self.placings: list[tuple[int, str, str]] = []
        self.steps = 0

    def fail(self, number: int, cause: str) -> PrepkitError:
        return PrepkitError(f"{self.path}, line {number}: {cause}")

    def order(self, number: int, order: str, rest: str) -> None:
        if order not in _ORDERS:
            # Anything less like an order is an ordinary comment.
            if get_close_matches(order, _ORDERS, cutoff=0.75):
                raise self.fail(number, unknown("order", order, _ORDERS))
        elif order == "word":
            word, _, meaning = (part.strip() for part in rest.lower().partition("="))
            allowed = [
                *self.own,
                *mapwords.table("terrain"),
                *mapwords.table("sites"),
                "river",
                "road",
                *_SAME_AS,
            ]
            if meaning not in allowed:
                raise self.fail(number, unknown("meaning", meaning, allowed))
            self.aliases[word] = _SAME_AS.get(meaning, meaning)
        elif order == "complete":
            self.drawn.complete = True
        else:
            self.placings.append((number, order, rest))

    def place(self, number: int, order: str, rest: str) -> None:
        """Home and the fords, once the hexes are known."""
        drawn = self.drawn
        hexes = [at for at, name in self.names.items() if name and name.lower() == rest.lower()]
        hexes = hexes or [drawn.hex(x, y) for word in rest.split() for x, y, _ in _points(word)]
        if order == "home":
            if len(hexes) != 1 or hexes[0] not in self.words:
                raise self.fail(number, f"home must be one hex of this map, not {quoted(rest)}.")
            drawn.home = hexes[0]
        else:
            drawn.fords = [*(drawn.fords or ()), *hexes]
            rivers = {at for trail in drawn.trails if trail.way == "river" for at in trail.hexes}
            if not rivers.issuperset(hexes):
                self.skipped["put a ford where no river is drawn"].append(number)

    def statement(self, number: int, line: str) -> None:
        found = _PLACES.fullmatch(line)
        if not found:
            if not _DRAWING.match(line):
                self.skipped["could not be read"].append(number)
            return
        points, rest = _points(found[1]), found.groups()[-1] or ""
        if any(level for _, _, level in points):
            self.skipped["are on another level"].append(number)
            return
        labels = [
            one_line(m[2])[:LONGEST_LABEL]
            for m in _LABEL.finditer(rest)
            if (m[1] or "name").lower() == "name"
        ]
        rest = _LABEL.sub(" ", rest).partition("#")[0]
        if re.search('["“”]', rest):
            raise self.fail(number, "a label has no closing quote.")
        words = [self.aliases.get(word, word) for word in rest.lower().split()]
        hexes = [self.drawn.hex(x, y) for x, y, _ in points]
        if len(hexes) == 1:
            self.words.setdefault(hexes[0], []).extend(words)
            self.names[hexes[0]] = self.names.get(hexes[0]) or next(iter(labels), "")
        elif (way := mapwords.first_meaning("other", words[:1])) in ("river", "road"):
            self.steps += sum(a.distance(b) for a, b in pairwise(hexes))
            if self.steps > MOST_STEPS:
                raise self.fail(number, f"the paths are over the limit of {MOST_STEPS:,} steps.")
            walked = [hexes[0], *(step for a, b in pairwise(hexes) for step in _walk(a, b))]
            self.drawn.trails.append(Trail(way, walked, next(iter(labels), "")))
        else:
            self.skipped[
                f"draw {quoted(words[0] if words else '')}, which is no river or road"
            ].append(number)

    def finish(self) -> DrawnMap:
        drawn, strange = self.drawn, dict[str, None]()
        for at, words in self.words.items():
            site, held = mapwords.first_meaning("sites", words), mapwords.DOMAIN in words
            drawn.spots[at] = Spot(
                mapwords.terrain_of(words, self.own),
                "haven" if held and "castle" in words else site,
                held,
                self.names[at],
            )
            strange |= dict.fromkeys(
                w
                for w in words
                if w not in mapwords.known()
                and w not in self.own
                and not re.fullmatch(r"arrow\d|height\d+|\d+", w)
            )
        if strange:
            drawn.notes.append(
                f"{self.path}: these words are not known and were passed over, "
                f"with terrain rolled where a hex had no other: "
                f"{', '.join(quoted(word) for word in list(strange)[:40])}. "
                f"To give one a meaning, add a line such as: # prepkit word lava = mountains"
            )
        for why, numbers in self.skipped.items():
            drawn.notes.append(
                f"{self.path}: skipped the lines that {why}: "
                f"{', '.join(map(str, numbers[:12]))}{'…' * (len(numbers) > 12)}."
            )
        return drawn


def read_map(path: Path, text: str, own_terrains: Collection[str] = ()) -> DrawnMap:
    fence = _FENCE.search(text)
    first = text.count("\n", 0, fence.start(2)) + 1 if fence else 1
    lines = [
        (n, line.strip().lstrip("> "))
        for n, line in enumerate((fence[2] if fence else text).split("\n"), first)
    ]
    reader = _Reader(path, own_terrains)
    for number, line in lines:
        option = line.lower().split()
        if len(line) > LONGEST_LINE and not _DRAWING.match(line):
            raise reader.fail(number, f"over the limit of {LONGEST_LINE:,} letters in a line.")
        if option == ["option", "horizontal"]:
            raise reader.fail(
                number,
                "'option horizontal' makes pointy-topped hexes, and prepkit's are flat-topped. "
                "Remove it, or swap each hex's column and row.",
            )
        reader.drawn.shift |= option == ["option", "swap-even-odd"]
    for number, line in lines:
        if order := _ORDER.fullmatch(line):
            reader.order(number, order[1].lower(), order[2])
    for number, line in lines:
        if line and not line.startswith("#"):
            reader.statement(number, line)
    for placing in reader.placings:
        reader.place(*placing)
    drawn = reader.finish()
    if not any(spot.terrain or spot.site for spot in drawn.spots.values()):
        raise PrepkitError(
            *drawn.notes[:1] * bool(drawn.spots),
            f"{path} is not a Text Mapper map: no line gives a hex and its terrain, such as 0101 forest.",
        )
    return drawn
