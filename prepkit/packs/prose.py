"""The tables of wording. docs/packs.md describes each field."""

from typing import Annotated, Literal

from msgspec import Meta

from prepkit.packs.rows import Id, Lines, Name, Names, Record, Row, Tier, Where, Words

Shape = Literal["hall", "tomb", "tower", "cave"]
Role = Literal["entrance", "back", "hazard", "treasure", "plain", "guard", "throne"]
Furnishing = Literal[
    "pillars",
    "water",
    "pit",
    "altar",
    "statue",
    "tombs",
    "shelves",
    "table",
    "rubble",
    "well",
    "hearth",
]


class Line(Row, frozen=True, kw_only=True):
    text: Words


class Vassalage(Line, frozen=True, kw_only=True):
    site: Literal["settlement", "dungeon"] | None = None


class Rumour(Record, frozen=True, kw_only=True):
    says: Words
    true: bool = True
    truth: Words = ""


class Landmark(Row, frozen=True, kw_only=True):
    name: Name
    arrival: Words
    search: Words
    secret: Words = ""
    brief: Words = ""
    rumour: Rumour | None = None


class Creature(Row, frozen=True, kw_only=True):
    name: Name
    plural: Name
    kind: Literal["folk", "beast", "monster", "dead", "made"]
    danger: Tier
    wild: bool = True
    number: Name
    hd: Annotated[int, Meta(ge=0, le=40)]
    armour: Literal["none", "leather", "chain", "plate"]
    attack: Words
    move: Name
    morale: Annotated[int, Meta(ge=2, le=12)]
    text: Words
    weakness: Words = ""
    calm: tuple[Words, ...] = ()
    fierce: tuple[Words, ...] = ()


class Outpost(Record, frozen=True, kw_only=True):
    doing: Words
    den: Words
    speaker: Name
    voice: Words
    noise: Lines
    after: Words
    brief: Words = ""


class Occupier(Row, frozen=True, kw_only=True):
    creature: Id
    doing: Words
    den: Words
    speaker: Name
    voice: Words
    noise: Lines
    after: Words
    brief: Words = ""


class Room(Record, frozen=True, kw_only=True):
    role: Role = "plain"
    name: Name
    text: Words
    warning: Words = ""
    catch: Words = ""
    feature: Furnishing | None = None
    always: bool = False


class Use(Row, frozen=True, kw_only=True):
    kind: Literal["ruin", "lair", "temple"]
    shape: Shape
    names: Names
    arrival: Words
    search: Words
    was: Words
    brief: Words = ""
    clues: Lines
    rumours: tuple[Rumour, ...] = ()
    rooms: Annotated[tuple[Room, ...], Meta(min_length=5)]


class Trait(Row, frozen=True, kw_only=True):
    name: Name
    gist: Words = ""
    creature: Id | None = None
    mark: Words = ""
    far: tuple[Words, ...] = ()
    near: tuple[Words, ...] = ()
    heart: tuple[Words, ...] = ()
    afloat: tuple[Words, ...] = ()
    town: tuple[Words, ...] = ()
    hazards: tuple[Words, ...] = ()
    treasures: tuple[Words, ...] = ()
    words: tuple[Name, ...] = ()


class Downfall(Record, frozen=True, kw_only=True):
    way: Words
    hint: Words


class Haven(Record, frozen=True, kw_only=True):
    name: Name
    shape: Shape
    arrival: Words
    search: Words
    was: Words
    brief: Words = ""
    noise: Lines
    speaker: Name
    voice: Words
    after: Words
    rooms: Annotated[tuple[Room, ...], Meta(min_length=5)]


class Villain(Row, frozen=True, kw_only=True):
    title: Name
    sex: Literal["f", "m"]
    traits: tuple[str, ...] = ()
    self: Id
    minion: Id
    manner: Words
    goal: Words
    fear: Words
    rival: Words
    clock: Lines
    far: tuple[Words, ...] = ()
    near: tuple[Words, ...] = ()
    close: tuple[Words, ...] = ()
    rule: tuple[Words, ...] = ()
    outposts: tuple[Outpost, ...] = ()
    downfalls: tuple[Downfall, ...] = ()
    rumours: tuple[Rumour, ...] = ()
    haven: Haven


class Part(Where, frozen=True, kw_only=True):
    """One place in a situation, and what is written there."""

    kind: Literal["settlement", "dungeon", "wild"]
    between: tuple[str, ...] = ()
    upstream_of: str = ""
    near: str = ""
    within: Annotated[int, Meta(ge=1, le=8)] | None = None
    trouble: Words = ""
    talk: tuple[Rumour, ...] = ()
    room: Room | None = None
    after: Words = ""
    name: Words = ""
    arrival: Words = ""
    search: Words = ""
    secret: Words = ""
    brief: Words = ""


class Actor(Record, frozen=True, kw_only=True):
    at: str
    role: Name
    text: Words
    sex: Literal["f", "m"] | None = None


class Plot(Row, frozen=True, kw_only=True):
    title: Name
    main: bool = False
    hook: Words
    cause: Words
    choice: Words
    clock: Lines
    places: dict[str, Part]
    people: dict[str, Actor] = {}  # noqa: RUF012


class Livelihood(Row, frozen=True, kw_only=True):
    name: Name
    text: Words
    worker: Name
    building: Name
    wares: tuple[Name, ...] = ()
    lacks: Words = ""


class Sight(Row, frozen=True, kw_only=True):
    arrival: Words
    search: Words
    building: Name


class Trouble(Line, frozen=True, kw_only=True):
    brief: Words = ""
    talk: tuple[Rumour, ...] = ()
    clock: Lines


class NameList(Row, frozen=True, kw_only=True):
    women: Names
    men: Names
    families: Names
    towns: Names
    heads: Names
    tails: Names
    stems: Names
    rivers: Names
    roads: Names
    inns: Names
    leaders: Names
    regions: Names
