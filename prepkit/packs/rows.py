"""What all table rows share: an id, a weight, and the closed list of conditions."""

from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct

Id = Annotated[str, Meta(pattern=r"^[A-Za-z0-9][A-Za-z0-9_-]*$", max_length=80)]
Name = Annotated[str, Meta(min_length=1, max_length=80)]
Words = Annotated[str, Meta(max_length=4000)]
Lines = Annotated[tuple[Words, ...], Meta(min_length=1)]
Names = Annotated[tuple[Name, ...], Meta(min_length=1)]
Tier = Annotated[int, Meta(ge=1, le=5)]
Need = Literal["river", "road", "bridge", "ford", "shore", "dry"]
WATER = "water"


class Record(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """Immutable, and strict about misspelt keys."""


class Setting(NamedTuple):
    """The facts about a hex that wording may depend on."""

    terrain: str
    like: str
    climate: str
    tier: int
    has: frozenset[str]


class Where(Record, frozen=True, kw_only=True):
    """Conditions. With no terrain named, any land will do."""

    terrain: tuple[str, ...] = ()
    climate: tuple[str, ...] = ()
    needs: tuple[Need, ...] = ()
    tier: tuple[Tier, Tier] = (1, 5)

    def allows(self, setting: Setting, *, afloat: bool = False) -> bool:
        """`afloat` lets a row that names no terrain stand on Water too."""
        if self.terrain:
            fits = setting.terrain in self.terrain or setting.like in self.terrain
        else:
            fits = afloat or setting.terrain != WATER
        return (
            fits
            and (not self.climate or setting.climate in self.climate)
            and self.tier[0] <= setting.tier <= self.tier[1]
            and setting.has.issuperset(self.needs)
        )

    def conditions(self) -> "Where":
        return Where(terrain=self.terrain, climate=self.climate, needs=self.needs, tier=self.tier)


class Row(Where, frozen=True, kw_only=True):
    id: Id
    weight: Annotated[int, Meta(ge=1, le=1000)] = 1
