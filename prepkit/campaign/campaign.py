"""An opened campaign: the saved region, with the GM's edits laid over it."""

from contextlib import suppress
from functools import cached_property
from pathlib import Path

from msgspec import structs

from prepkit.campaign.facts import with_facts
from prepkit.campaign.savefile import read_region
from prepkit.campaign.settings import HexEdit, Settings, unfoldable
from prepkit.campaign.wording import Renamer, with_words
from prepkit.editions.players import LEVELS
from prepkit.errors import PrepkitError, unknown
from prepkit.grid import Hex
from prepkit.packs.load import load, load_rules
from prepkit.packs.pack import Pack
from prepkit.packs.rules import System
from prepkit.reading import Place, locate, parse_toml, read_text, salvage
from prepkit.world.lore import Person
from prepkit.world.region import Region, bare_name

SETTINGS = "campaign.toml"


class Campaign:
    """`problems` stop a command. `unapplied` edits have no target, and `notices` say what edits rewrote."""

    def __init__(self, folder: Path, saved: Region, text: str) -> None:
        self.folder, self.saved, self.text = folder, saved, text
        self.path = folder / SETTINGS
        self.rules = load_rules(saved.house)
        self.settings, self.problems = salvage(
            self.path, text, parse_toml(self.path, text), Settings
        )
        self.notices: list[str] = []
        self.unapplied: list[str] = []
        self._keys: dict[Hex, str] = {}
        self.edits = self._edits()
        self.region = self._worded(self._with_deaths(self._with_facts()))
        self.revealed = self._revealed()
        try:
            self.rules.system(self.settings.print.system)
        except PrepkitError as error:
            self.complain(("print", "system"), str(error))
        if cause := unfoldable(self.settings.print.pages):
            self.complain(("print", "pages"), cause)

    def system(self, name: str | None = None) -> System:
        return self.rules.system(name or self.settings.print.system)

    @classmethod
    def open(cls, folder: Path) -> "Campaign":
        saved = read_region(folder)
        return cls(
            folder, saved, read_text(folder / SETTINGS) if (folder / SETTINGS).exists() else ""
        )

    def checked(self) -> "Campaign":
        if self.problems:
            raise PrepkitError(*dict.fromkeys(self.problems))
        return self

    def at(self, place: Place) -> str:
        return locate(self.path, self.text, place)

    def complain(self, place: Place, cause: str) -> None:
        self.problems.append(f"{self.at(place)}: {cause}")

    @property
    def pack_folders(self) -> list[Path]:
        return [(self.folder / name).resolve() for name in self.saved.packs]

    @cached_property
    def pack(self) -> Pack:
        if gone := [folder for folder in self.pack_folders if not folder.is_dir()]:
            raise PrepkitError(f"{gone[0]}: this campaign's pack is gone. Put it back there first.")
        return load(self.pack_folders, self.saved.house)

    def _edits(self) -> dict[Hex, HexEdit]:
        edits = {}
        for key, edit in self.settings.hex.items():
            try:
                at = self.saved.find(key)
            except PrepkitError as error:
                self.complain(("hex", key), str(error))
                continue
            if at in edits:
                self.complain(
                    ("hex", key), f"is the same hex as [hex.{self._keys[at]}]. Join the two."
                )
            edits[at], self._keys[at] = edit, key
        return edits

    def _with_facts(self) -> Region:
        saved = self.saved
        changed = with_facts(
            saved,
            self.rules,
            self.edits,
            lambda at, key, why: self.complain(("hex", self._keys[at], key), why),
        )
        for at, edit in self.edits.items():
            if edit.ford and changed.cells[at].river is None:
                self._not_applied(("hex", self._keys[at], "ford"), "this hex has no river.")
        if changed.hexes == saved.hexes or self.problems:
            return saved
        from prepkit.story.mend import mend

        return self._noted(saved, mend(saved, changed, self._tables_at_hand()))

    def _tables_at_hand(self) -> Pack:
        if gone := [folder for folder in self.pack_folders if not folder.is_dir()]:
            note = f"The pack {gone[0]} is gone, so text that an edit has made false is left out."
            self.notices += [note] * (note not in self.notices)
        return self.rules if gone else self.pack

    def _noted(self, before: Region, after: Region) -> Region:
        from prepkit.story.mend import differences

        self.notices += [f"After your edits: {note}" for note in differences(before, after)]
        return after

    def _not_applied(self, place: Place, cause: str) -> None:
        self.unapplied.append(f"{self.at(place)}: not applied: {cause}")

    def _known_as(self, region: Region) -> list[Person]:
        """Everyone twice: by the name that was rolled, and by today's."""
        people = region.lore.people
        return [*people, *map(Renamer(self.settings.rename).person, people)]

    def _with_deaths(self, region: Region) -> Region:
        for name in self.settings.people.dead:
            from prepkit.story.deaths import bury

            people = self._known_as(region)
            found = {p.id for p in people if bare_name(name) in map(bare_name, (p.name, p.given))}
            if len(found) == 1:
                who = region.people[found.pop()]
                region = self._noted(region, bury(region, who, self._tables_at_hand))
            else:
                cause = unknown("person", name, (p.name for p in people))
                self._not_applied(
                    ("people", "dead"), "several people have that name." if found else cause
                )
        return region

    def _worded(self, region: Region) -> Region:
        settings, lore = self.settings, region.lore
        if not (self.edits or settings.rename):
            return region
        entries, people = {}, self._known_as(region)
        for at, edit in self.edits.items():

            def missing(key: str, cause: str, at: Hex = at) -> None:
                self._not_applied(("hex", self._keys[at], "text", key), cause)

            entries[at] = with_words(region.entries[at], edit, people, missing)
        renamer = Renamer(settings.rename)
        renamed = renamer.lore(
            structs.replace(lore, entries=tuple(entries.get(e.at, e) for e in lore.entries))
        )
        for old in settings.rename:
            if bare_name(old) not in renamer.found:
                self._not_applied(("rename", old), unknown("name", old, renamer.names))
        cells = (
            structs.replace(cell, given_name=new.name) if new.name != old.name else cell
            for cell, old, new in zip(region.hexes, lore.entries, renamed.entries, strict=True)
        )
        return structs.replace(region, hexes=tuple(cells), lore=renamed)

    def find(self, typed: str) -> Hex:
        """By today's name, or by the one that it was rolled with."""
        with suppress(PrepkitError):
            return self.region.find(typed)
        with suppress(PrepkitError):
            return self.saved.find(typed)
        return self.region.find(typed)

    def _revealed(self) -> dict[Hex, str]:
        """A hex listed twice takes the fuller knowledge."""
        revealed = {}
        for level in reversed(LEVELS):
            for typed in getattr(self.settings.players, level):
                try:
                    revealed[self.find(str(typed))] = level
                except PrepkitError as error:
                    self.complain(("players", level), str(error))
        return revealed
