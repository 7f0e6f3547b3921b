"""The saved story: wording with typed references, and the things that it refers to."""

import re
from typing import Literal

from prepkit.grid import Hex
from prepkit.packs.prose import Creature
from prepkit.packs.rows import Record, Where

DoorKind = Literal["door", "open", "stairs", "secret"]
GM = "gm"  # The `row` of a passage that the GM wrote: Markdown, never rewritten.
# {hex 3,4 dir}: the type, the id and the form. Names, bearings and pages are filled in at build time.
REFERENCE = re.compile(r"\{(hex|person|creature|feature) ([^ {}]+)(?: (\w+))?\}")


def reference(kind: str, key: str, form: str = "") -> str:
    return f"{{{kind} {key} {form}}}" if form else f"{{{kind} {key}}}"


class Passage(Record, frozen=True, kw_only=True):
    kind: str
    words: str
    row: str = ""
    label: str = ""
    room: int = 0
    true: bool | None = None
    aside: str = ""
    where: Where | None = None
    lead: Hex | None = None
    situation: str = ""

    def references(self) -> list[tuple[str, str]]:
        text = self.label if self.row == GM else f"{self.label} {self.words} {self.aside}"
        return [(kind, key) for kind, key, _ in REFERENCE.findall(text)]


class Chamber(Record, frozen=True, kw_only=True):
    """A room's place on its plan's lattice. Rooms are numbered from 1, in order."""

    x: int
    y: int
    level: int = 0
    role: str
    feature: str | None = None


class Door(Record, frozen=True, kw_only=True):
    """Joins two rooms. Room 0 is outside, and then `side` says which wall it is in."""

    a: int
    b: int
    kind: DoorKind
    side: str = ""


class Plan(Record, frozen=True, kw_only=True):
    shape: str
    rooms: tuple[Chamber, ...]
    doors: tuple[Door, ...]


class Entry(Record, frozen=True, kw_only=True):
    """The key for one hex. `form` is what its site looks like: town, ruin, temple and so on."""

    at: Hex
    name: str
    kind: str
    form: str = ""
    row: str = ""
    population: int = 0
    buildings: tuple[str, ...] = ()
    passages: tuple[Passage, ...] = ()
    plan: Plan | None = None


class Person(Record, frozen=True, kw_only=True):
    id: str
    given: str
    byname: str
    sex: Literal["f", "m"]
    role: str
    at: Hex
    dead: bool = False

    @property
    def name(self) -> str:
        return f"{self.given} {self.byname}".strip()


class Feature(Record, frozen=True, kw_only=True):
    """A river, road or stretch of one terrain, under one name for its whole extent."""

    id: str
    kind: Literal["river", "road", "area"]
    name: str
    hexes: tuple[Hex, ...]


class Power(Record, frozen=True, kw_only=True):
    """An overlord's story. Their person has the same id."""

    id: str
    row: str = ""
    minion: str = ""
    creature: str = ""
    passages: tuple[Passage, ...] = ()


class Situation(Record, frozen=True, kw_only=True):
    id: str
    title: str
    sheet: int = 0
    main: bool = False
    hexes: tuple[Hex, ...]
    passages: tuple[Passage, ...]


class Meeting(Record, frozen=True, kw_only=True):
    """`top` is the highest total that brings it."""

    top: int
    creature: str
    doing: str
    fight: bool = False
    lair: Hex | None = None


class Encounters(Record, frozen=True, kw_only=True):
    """The table for a terrain, or for an overlord's land."""

    area: str
    sheet: int = 0
    rows: tuple[Meeting, ...]


class Kit(Record, frozen=True, kw_only=True):
    """What the booklet says about a trait, or about an overlord who is not yet on the map."""

    id: str
    name: str
    gist: str = ""
    mark: str = ""


class Overview(Record, frozen=True, kw_only=True):
    """What belongs to a whole sheet."""

    name: str
    beyond: dict[str, str] = {}  # noqa: RUF012
    rumours: tuple[Passage, ...] = ()


class Lore(Record, frozen=True, kw_only=True):
    overviews: tuple[Overview, ...] = ()
    entries: tuple[Entry, ...] = ()
    people: tuple[Person, ...] = ()
    features: tuple[Feature, ...] = ()
    powers: tuple[Power, ...] = ()
    situations: tuple[Situation, ...] = ()
    encounters: tuple[Encounters, ...] = ()
    creatures: tuple[Creature, ...] = ()
    traits: tuple[Kit, ...] = ()
    claimants: tuple[Kit, ...] = ()
