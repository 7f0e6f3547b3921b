"""A region's story while it is being written. It starts from whatever is already told."""

from collections.abc import Iterable
from functools import cache
from typing import Any, Literal

from msgspec import structs

from prepkit.dice import Dice
from prepkit.grid import Hex
from prepkit.packs.pack import Pack
from prepkit.packs.rows import Setting
from prepkit.story.deck import Deck
from prepkit.story.names import Namer
from prepkit.world.land import setting_of
from prepkit.world.lore import Entry, Feature, Kit, Lore, Passage, Person
from prepkit.world.region import Region


class Telling:
    def __init__(self, region: Region, pack: Pack) -> None:
        lore = region.lore
        self.region, self.pack, self.tables = region, pack, pack.tables
        self.cells = region.cells
        self.entries = dict(region.entries)
        self.people = dict(region.people)
        self.features = list(lore.features)
        self.powers = {power.id: power for power in lore.powers}
        self.situations = list(lore.situations)
        self.encounters = list(lore.encounters)
        self.overviews = list(lore.overviews)
        self.creatures = {creature.id: creature for creature in lore.creatures}
        self.deck = Deck()
        self._remember()
        names = [
            thing.name for group in (lore.entries, lore.features, lore.overviews) for thing in group
        ]
        names += [name for p in lore.people for name in (p.name, p.given, p.byname)]
        names += [building for entry in lore.entries for building in entry.buildings]
        names += [cell.given_name for cell in region.hexes]
        self._namer = cache(lambda climate: Namer(pack, climate, names))
        self.sites = cache(lambda kind: [c.at for c in region.hexes if c.kind == kind])
        self.setting = cache(self._setting)
        self._named: dict[tuple[str, Hex], Feature] = {}

    def _remember(self) -> None:
        lore, home = self.region.lore, self.region.home
        held = [(entry.at, entry.passages) for entry in lore.entries]
        held += [
            (home, thing.passages) for group in (lore.powers, lore.situations) for thing in group
        ]
        held += [(home, overview.rumours) for overview in lore.overviews]
        for entry in lore.entries:
            # An emptied entry keeps its row, so that it is not told the same way again.
            self.deck.mark(entry.row, entry.at)
        for at, passages in held:
            for passage in passages:
                for row in passage.row.split():
                    self.deck.mark(row, at)

    def _setting(self, at: Hex) -> Setting:
        return setting_of(self.cells, at, self.climate(at), self.pack)

    def climate(self, at: Hex) -> str:
        return self.region.sheets[self.cells[at].sheet].climate

    def namer(self, at: Hex) -> Namer:
        return self._namer(self.climate(at))

    def dice(self, at: Hex, *purpose: object) -> Dice:
        return Dice(self.region.seed, self.climate(at), at.key, self.cells[at].rerolls, *purpose)

    def home_of(self, at: Hex) -> Hex:
        return self.region.sheets[self.cells[at].sheet].home

    def nearest(self, at: Hex, hexes: Iterable[Hex]) -> list[Hex]:
        """The others on this sheet, nearest first, so that a booklet stands by itself."""
        sheet = self.cells[at].sheet
        return sorted(
            (h for h in hexes if h != at and self.cells[h].sheet == sheet), key=at.distance
        )

    def feature(self, kind: str, at: Hex) -> Feature | None:
        if not self._named:
            self._named = {(f.kind, h): f for f in reversed(self.features) for h in f.hexes}
        return self._named.get((kind, at))

    def add(self, at: Hex, *passages: Passage) -> None:
        self.amend(at, passages=self.entries[at].passages + passages)

    def amend(self, at: Hex, **changes: Any) -> None:
        self.entries[at] = structs.replace(self.entries[at], **changes)

    def kept_name(self, at: Hex) -> str:
        """A name that a hex was given, or has kept, comes before any that is rolled."""
        return self.cells[at].given_name or (self.entries[at].name if at in self.entries else "")

    def begin(self, at: Hex, names: Iterable[str], **facts: Any) -> None:
        name = self.kept_name(at) or self.namer(at).claim(names)
        self.entries[at] = Entry(at=at, name=name, kind=self.cells[at].kind, **facts)

    def new_person(self, at: Hex, key: str, role: str, sex: Literal["f", "m"] | None = None) -> str:
        person = f"{at.key}/{key}/{self.cells[at].rerolls}"
        if person not in self.people:
            dice = self.dice(at, "person", key)
            sex = sex or ("f" if dice.chance(0.5) else "m")
            given, byname = self.namer(at).person(dice, sex)
            self.people[person] = Person(
                id=person, given=given, byname=byname, sex=sex, role=role, at=at
            )
        return person

    def lore(self) -> Lore:
        passages = [p for entry in self.entries.values() for p in entry.passages]
        passages += [p for power in self.powers.values() for p in power.passages]
        used = {key for p in passages for kind, key in p.references() if kind == "creature"}
        used.update(row.creature for table in self.encounters for row in table.rows)
        used.update(c for power in self.powers.values() for c in (power.minion, power.creature))
        known = self.pack.creatures | self.creatures
        kits = {
            t.id: Kit(id=t.id, name=t.name, gist=t.gist, mark=t.mark or t.id)
            for t in self.tables.trait
        }
        enthroned = {power.row for power in self.powers.values()}
        spare = [
            v
            for v in Dice(self.region.seed, "claimants").ranked(self.tables.overlord)
            if v.id not in enthroned
        ]
        return Lore(
            overviews=tuple(self.overviews),
            entries=tuple(self.entries[cell.at] for cell in self.region.hexes),
            people=tuple(self.people.values()),
            features=tuple(self.features),
            powers=tuple(self.powers.values()),
            situations=tuple(self.situations),
            encounters=tuple(self.encounters),
            creatures=tuple(known[name] for name in sorted(used) if name),
            traits=self.region.lore.traits or tuple(kits.values()),
            claimants=tuple(
                Kit(id=v.id, name=v.title, gist=v.manner) for v in spare[:4] if "{" not in v.manner
            ),
        )
