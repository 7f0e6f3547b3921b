"""After facts change: take out only the wording that has become false, and tell what is then missing."""

from collections.abc import Collection, Iterable, Iterator

from msgspec import structs

from prepkit.grid import Hex
from prepkit.packs.pack import Pack
from prepkit.packs.rows import Where
from prepkit.story.features import name_features
from prepkit.story.scene import Scene
from prepkit.story.settlements import refresh
from prepkit.story.tell import finish
from prepkit.story.telling import Telling
from prepkit.world.lore import Encounters, Entry, Lore, Passage
from prepkit.world.region import Region

_CORE = ("arrival", "search", "room", "was")


class _Judge:
    """Knows what has changed, and so which passages still hold."""

    def __init__(self, before: Region, after: Region, pack: Pack, reset: Collection[Hex]) -> None:
        self.before, self.cells = before, after.cells
        self.now = Telling(after, pack)
        name_features(self.now)
        self.changed = {at for at, cell in before.cells.items() if cell.kind != self.cells[at].kind}
        self.emptied = {*reset, *self.changed}
        self.emptied |= {
            at for at, cell in before.cells.items() if cell.site != self.cells[at].site
        }
        self.dissolved = {
            s.id for s in before.lore.situations if not all(self._cast(at, s.id) for at in s.hexes)
        }
        self.emptied |= {entry.at for entry in before.lore.entries if self._core_is_false(entry)}
        # These are rewritten for another hex's sake, and so keep their names.
        self.keeps_name = {
            at for at in self.emptied - set(reset) if before.cells[at] == self.cells[at]
        }
        self.people = {p.id: p for p in before.lore.people if self._stays(p.id, p.at)}

    def _fits(self, passage: Passage, at: Hex) -> bool:
        setting = self.now.setting(at)
        if passage.where is None and setting.terrain == self.before.cells[at].terrain:
            return True
        return (passage.where or Where()).allows(
            setting, afloat=bool(self.cells[at].site) or passage.kind == "person"
        )

    def _cast(self, at: Hex, situation: str) -> bool:
        keeps_role = at not in self.changed or self.before.cells[at].kind == "wild"
        return keeps_role and all(
            self._fits(p, at) for p in self.before.entries[at].passages if p.situation == situation
        )

    def _core_is_false(self, entry: Entry) -> bool:
        core = [p for p in entry.passages if p.kind in _CORE and entry.kind != "settlement"]
        return any(not self._fits(p, entry.at) or p.situation in self.dissolved for p in core)

    def _stays(self, who: str, at: Hex) -> bool:
        lines = [
            p for p in self.before.entries[at].passages if p.kind == "person" and who in p.label
        ]
        if lines and lines[0].situation:
            return lines[0].situation not in self.dissolved
        return at not in self.emptied or any(power.id == who for power in self.before.lore.powers)

    def mended(self, passage: Passage, at: Hex) -> Passage | None:
        """The passage, pointed at the next nearest town, ruin or person if need be; or None if it is false."""
        if passage.situation in self.dissolved or passage.lead in self.emptied:
            return None
        for kind, key in passage.references():
            other = self._stand_in(kind, key, at)
            if other is None or (other != key and key in passage.label):
                return None
            if other != key:
                words, aside = (
                    text.replace(f"{{{kind} {key}}}", f"{{{kind} {other}}}").replace(
                        f"{{{kind} {key} ", f"{{{kind} {other} "
                    )
                    for text in (passage.words, passage.aside)
                )
                passage = structs.replace(passage, words=words, aside=aside)
        return passage

    def _stand_in(self, kind: str, key: str, at: Hex) -> str | None:
        if kind == "hex" and (there := Hex.from_key(key)) in self.changed:
            was = self.before.cells[there].kind
            others = self.now.nearest(at, self.now.sites(was)) if was != "haven" else []
            return key if was == "wild" else others[0].key if others else None
        if kind == "person" and key not in self.people:
            return (
                min(self.people.values(), key=lambda p: (p.at == at, at.distance(p.at))).id
                if self.people
                else None
            )
        if kind == "feature" and all(feature.id != key for feature in self.now.features):
            feature = self.now.feature(key.partition("/")[0], at)
            return feature.id if feature else None
        return key

    def kept(self, passages: Iterable[Passage], at: Hex) -> tuple[Passage, ...]:
        return tuple(filter(None, (self.mended(passage, at) for passage in passages)))

    def entry(self, entry: Entry) -> Entry:
        at, cell = entry.at, self.cells[entry.at]
        passages = self.kept((p for p in entry.passages if self._fits(p, at)), at)
        lost_core = sum(p.kind in _CORE for p in passages) < sum(
            p.kind in _CORE for p in entry.passages
        )
        if at not in self.emptied and (not lost_core or entry.kind != "wild"):
            return structs.replace(entry, passages=passages)
        name = entry.name if at in self.keeps_name or at not in self.emptied else ""
        return Entry(
            at=at,
            name=name,
            kind="",
            row=entry.row,
            passages=tuple(_share(passages, entry.kind, cell.kind)),
        )

    def encounters(self, table: Encounters) -> Encounters:
        def lair(at: Hex | None) -> Hex | None:
            moved = at and (
                self.before.cells[at].terrain != self.cells[at].terrain
                or (at in self.emptied and self.before.cells[at].site)
                or at in self.changed
            )
            return None if moved else at

        return structs.replace(
            table, rows=tuple(structs.replace(row, lair=lair(row.lair)) for row in table.rows)
        )


def _share(passages: Iterable[Passage], was: str, kind: str) -> Iterator[Passage]:
    """What an emptied hex still owes to others. A situation's trace stays there as a clue."""
    opening = ""
    for passage in passages:
        if was != "wild":
            yield from [passage] * bool(passage.situation)
        elif passage.situation and passage.kind == "arrival":
            opening = passage.words + " "
        elif passage.situation and passage.kind == "search":
            yield structs.replace(passage, kind="clue", words=opening + passage.words)
        elif (
            passage.kind == "clue"
            or (passage.kind == "sign" and kind == "wild")
            or (passage.situation and passage.kind != "brief")
        ):
            yield passage


def mend(before: Region, after: Region, pack: Pack, reset: Collection[Hex] = ()) -> Region:
    """`after` has new facts and the old story. Hexes in `reset` are told afresh whatever has changed."""
    judge, lore = _Judge(before, after, pack, reset), before.lore
    areas = {(c.sheet, area) for c in after.hexes for area in (c.terrain, c.overlord)}
    kept = Lore(
        overviews=tuple(
            structs.replace(o, rumours=judge.kept(o.rumours, s.home))
            for o, s in zip(lore.overviews, before.sheets, strict=True)
        ),
        entries=tuple(map(judge.entry, lore.entries)),
        people=tuple(judge.people.values()),
        features=tuple(judge.now.features),
        powers=tuple(
            structs.replace(p, passages=judge.kept(p.passages, judge.people[p.id].at))
            for p in lore.powers
        ),
        situations=tuple(
            structs.replace(s, passages=judge.kept(s.passages, s.hexes[0]))
            for s in lore.situations
            if s.id not in judge.dissolved
        ),
        encounters=tuple(
            judge.encounters(table)
            for table in lore.encounters
            if (table.sheet, table.area) in areas
        ),
        creatures=lore.creatures,
        traits=lore.traits,
    )
    telling = Telling(structs.replace(after, lore=kept), pack)
    for entry in kept.entries:
        if entry.kind == "settlement" and entry != before.entries[entry.at]:
            refresh(Scene(telling, entry.at))
    return structs.replace(
        after, lore=structs.replace(finish(telling).lore(), claimants=lore.claimants)
    )


def differences(before: Region, after: Region) -> list[str]:
    """Which passages went, and whether others took their place."""
    notes = []
    for cell in before.hexes:
        old, new = before.entries[cell.at], after.entries[cell.at]
        if old.passages != new.passages:
            gone = dict.fromkeys(p.kind for p in old.passages if p not in new.passages)
            fresh = dict.fromkeys(p.kind for p in new.passages if p not in old.passages)
            fates = {
                "replaced": [k for k in gone if k in fresh],
                "left out": [k for k in gone if k not in fresh],
                "added": [k for k in fresh if k not in gone],
            }
            told = "; ".join(f"{', '.join(kinds)} {fate}" for fate, kinds in fates.items() if kinds)
            notes += [
                f"{cell.label} {old.name}{f' (now {new.name})' * (new.name != old.name)}: {told}."
            ] * bool(told)
    left = {situation.id for situation in after.lore.situations}
    notes += [
        f'The situation "{s.title}" has lost one of its places, and is left out.'
        for s in before.lore.situations
        if s.id not in left
    ]
    if [o.rumours for o in before.lore.overviews] != [
        o.rumours for o in after.lore.overviews[: len(before.sheets)]
    ]:
        notes.append("Some leads or rumours are replaced.")
    return notes
