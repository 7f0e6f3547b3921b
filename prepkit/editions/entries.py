"""The GM's key: an entry for every hex, and a full description of each site."""

from collections import defaultdict
from dataclasses import dataclass, replace

from prepkit.editions.charts import reaches
from prepkit.editions.text import Line, Span, Text, capitalised, joined, page, words
from prepkit.editions.voice import Voice
from prepkit.grid import FACE_NAMES, Hex
from prepkit.travel.costs import dice_range, figure
from prepkit.world.land import WAYS, Cell, Way
from prepkit.world.lore import GM, Chamber, Door, Entry, Passage, Plan

__all__ = ["Chamber", "Door", "KeyEntry", "Keyer", "Plan", "RoomEntry", "SiteEntry"]
_IN_KEY = ("arrival", "search", "person", "secret", "wayside", "trait", "sign", "clue", "note")
_OUTSIDE = ("arrival", "search", "clue", "note")
_ON_SITE_PAGE = (
    "was",
    "occupier",
    "livelihood",
    "trait",
    "rule",
    "noise",
    "trouble",
    "person",
    "wares",
    "talk",
    "secret",
    "clock",
    "after",
)
_IN_ROOM = ("room", "warning", "catch", "den", "trait", "clue", "person")
_COMPASS = {(0, -1): "N", (1, 0): "E", (0, 1): "S", (-1, 0): "W"}


@dataclass(frozen=True)
class RoomEntry:
    number: int
    lines: tuple[Line, ...]
    exits: str


@dataclass(frozen=True)
class SiteEntry:
    lines: tuple[Line, ...]
    rooms: tuple[RoomEntry, ...]
    figures: Text
    plan: Plan | None
    buildings: tuple[str, ...]
    waters: tuple[str, ...]
    population: int
    spread: bool

    def of(self, *kinds: str) -> list[Line]:
        return [line for line in self.lines if line.kind in kinds]


@dataclass(frozen=True)
class KeyEntry:
    at: Hex
    label: str
    name: str
    what: str
    figures: Text
    lines: tuple[Line, ...]
    brief: tuple[Line, ...]
    site: SiteEntry | None

    def prose(self) -> list[Line]:
        """All that the booklet prints for the hex, but its prices."""
        lines = list(self.lines)
        if self.site:
            lines += [*self.site.lines, *(line for room in self.site.rooms for line in room.lines)]
        return [line for line in lines if line.kind != "wares" and line.text]


def exits(plan: Plan, number: int) -> str:
    here, ways = plan.rooms[number - 1], []
    for door in plan.doors:
        if door.a == 0 and door.b == number:
            ways.append(f"{door.side} out")
        elif number in (door.a, door.b) and door.a:
            other = door.a + door.b - number
            there = plan.rooms[other - 1]
            climb = (
                " up" if there.level > here.level else " down" if there.level < here.level else ""
            )
            kind = " secret" * (door.kind == "secret") + climb
            ways.append(f"{_COMPASS[there.x - here.x, there.y - here.y]} {other}{kind}")
    return ", ".join(
        way.replace(" ", "\N{NO-BREAK SPACE}")
        for way in sorted(ways, key=lambda w: "NESW".index(w[0]))
    )


def _waters(entry: Entry) -> tuple[str, ...]:
    """What the inn, the workplace and the first sight each stand beside: "river", "shore" or nothing."""
    needs = {p.kind: p.where.needs for p in entry.passages if p.where}
    waters = (
        next((water for water in ("river", "shore") if water in needs.get(kind, ())), "")
        for kind in ("inn", "livelihood", "arrival")
    )
    return tuple(waters)[: len(entry.buildings)]


class Keyer:
    def __init__(self, voice: Voice) -> None:
        self.voice, self.region = voice, voice.region
        lore = self.region.lore
        self.lands = reaches(self.region)
        self._features = {(f.kind, at): f.name for f in lore.features for at in f.hexes}
        self._ranks = {feature.name: rank for rank, feature in enumerate(lore.features)}
        self._tables = {(table.sheet, table.area) for table in lore.encounters if table.rows}
        self._situations = {situation.id: situation for situation in lore.situations}
        self._lairs: dict[Hex, dict[str, None]] = defaultdict(dict)
        for row in (row for table in lore.encounters for row in table.rows):
            if row.lair:
                self._lairs[row.lair][row.creature] = None
        self.leads: dict[Hex, dict[Hex, None]] = defaultdict(dict)
        for entry in lore.entries:
            for passage in entry.passages:
                if passage.lead:
                    self.leads[passage.lead][entry.at] = None

    def entry(self, at: Hex) -> KeyEntry:
        cell, entry = self.region.cells[at], self.region.entries[at]
        in_key = _OUTSIDE if cell.site else _IN_KEY
        lines = self._lines(entry.passages, in_key, at, set())
        brief = self._brief(cell, entry)
        return KeyEntry(
            at,
            cell.label,
            entry.name,
            self.what(at),
            self._figures(cell),
            lines,
            brief,
            self._site(cell, entry) if cell.site else None,
        )

    def _brief(self, cell: Cell, entry: Entry) -> tuple[Line, ...]:
        """The gist, and then whatever else the GM wrote, which is never cut."""
        own = [p for p in entry.passages if p.row == GM]
        written = {p.kind for p in own}
        gist: tuple[str, ...] = ("arrival", "brief")
        if cell.kind == "settlement" and "brief" not in written:
            gist = ("arrival", "trouble")
        elif not cell.site and "arrival" in written:
            # The rolled summary is of the words that the GM replaced.
            gist = ("arrival",)
        elif not cell.site and any(p.kind == "brief" for p in entry.passages):
            gist = ("brief",)
        rest = (self.voice.line(p, cell.at) for p in own if p.kind not in gist)
        return (*self._lines(entry.passages, gist, cell.at, set()), *rest)

    def what(self, at: Hex) -> str:
        entry = self.region.entries[at]
        return f"{entry.form} of {entry.population:,}" if entry.population else entry.form

    def _lines(
        self,
        passages: tuple[Passage, ...],
        kinds: tuple[str, ...],
        at: Hex,
        seen: set[str],
        room: int = 0,
    ) -> tuple[Line, ...]:
        lines = []

        chosen = (p for p in passages if p.kind in kinds and p.room == room)
        for passage in sorted(chosen, key=lambda passage: kinds.index(passage.kind)):
            line = self.voice.line(passage, at, seen)
            if passage.kind in ("trouble", "room", "search", "clue") and passage.situation:
                title = self._situations[passage.situation].title
                line = replace(
                    line, trail=(Span(title), page(f"situation-{passage.situation}", ", %s"))
                )
            elif passage.kind == "clock" and passage.situation:
                line = replace(line, about=self._situations[passage.situation].title)
            elif passage.kind == "occupier" and not any(key.startswith("creature") for key in seen):
                line = replace(line, trail=self.voice.text(passage.label, at, seen))
            lines.append(line)
        return tuple(lines)

    def _figures(self, cell: Cell) -> Text:
        voice, system = self.voice, self.voice.system
        area = self._features.get(("area", cell.at))
        terrain = voice.rules.terrains[cell.terrain].name
        parts = [
            words(f"{terrain} ({area})" if area else terrain),
            words(f"Hostility {voice.tier(cell.tier)}"),
        ]
        parts.append(words(self._cost(cell)))
        parts += [words(f"{check.name} {dice_range(check, cell.tier)}") for check in system.checks]
        lord = self.lands.get(cell.at)
        table = lord if (cell.sheet, lord) in self._tables else cell.terrain
        if (cell.sheet, table) in self._tables:
            whose = f"{self.region.people[lord].given}’s lands, " if lord and table == lord else ""
            parts[-1] += (
                page(
                    f"encounters-{table}",
                    f" ({whose.replace('%', '%%')}%s)" if whose else ",\N{NO-BREAK SPACE}%s",
                ),
            )
        parts += [words(self._way(cell, way)) for way in WAYS if cell.faces(way) is not None]
        if trait := (cell.site.trait if cell.site else None) or cell.trait:
            parts.append((Span(f"Trait: {voice.trait_name(trait)}"), page(f"trait-{trait}")))
        for creature in () if cell.site else self._lairs.get(cell.at, ()):
            parts.append(
                (Span(f"Haunt of {voice.creatures[creature].plural}"), page(f"creature-{creature}"))
            )
        return joined(parts, " · ")

    def _cost(self, cell: Cell) -> str:
        tariff = self.voice.tariff
        cost, by_road = tariff.hex(cell).cost, tariff.hex(cell, by_road=True).cost
        if cost is None:
            return "Boat only"
        verb = capitalised(self.voice.system.verb)
        cheaper = (
            f", by road {figure(by_road)}" if cell.road and by_road and by_road != cost else ""
        )
        return f"{verb} {figure(cost)}{cheaper}"

    def _way(self, cell: Cell, way: Way) -> str:
        faces = cell.faces(way) or ()
        if not faces:
            return "Pool" if way == "river" else "Ruined road"
        if way == "river":
            inward = ", ".join(FACE_NAMES[face] for face in faces if face != cell.flow)
            course = (
                f"{inward or 'rises here'}{' to' if inward else ', flows'} {FACE_NAMES[cell.flow]}"
                if cell.flow
                else inward
            )
            name = self._features.get((way, cell.at), "")
            return " ".join(
                filter(None, ["River", name, f"{course}, {cell.crossing or 'no ford'}"])
            )
        # At a fork, each face takes the name of the lesser road that uses it.
        roads: dict[str, list[str]] = defaultdict(list)
        for face in faces:
            names = (self._features.get((way, at), "") for at in (cell.at, cell.at.across(face)))
            roads[max(names, key=lambda name: self._ranks.get(name, -1)) or "Road"].append(
                FACE_NAMES[face]
            )
        return "; ".join(f"{name} {', '.join(sides)}" for name, sides in roads.items())

    def _site(self, cell: Cell, entry: Entry) -> SiteEntry:
        voice, at = self.voice, cell.at
        parts: list[Text] = []
        if cell.overlord:
            lord = self.region.people[cell.overlord]
            held = f"{'Once held' if lord.dead else 'Held'} by {lord.name}"
            parts.append((Span(held), page(f"power-{lord.id}")))
        parts += [
            words(f"Lives by {p.label}")
            for p in entry.passages
            if p.kind == "livelihood" and p.label
        ]
        parts.append(words(f"Hostility {voice.tier(cell.tier)}"))
        if trait := cell.site and cell.site.trait:
            parts.append((Span(f"Trait: {voice.trait_name(trait)}"), page(f"trait-{trait}")))
        if leads := sorted(self.leads.get(at, ())):
            parts.append((Span("Leads here: "), *joined(((voice.number(h),) for h in leads), ", ")))
        seen: set[str] = set()
        lines = self._lines(entry.passages, _ON_SITE_PAGE, at, seen) + self._borrowed_clocks(entry)
        rooms = (
            tuple(
                RoomEntry(
                    n, self._lines(entry.passages, _IN_ROOM, at, seen, n), exits(entry.plan, n)
                )
                for n in range(1, len(entry.plan.rooms) + 1)
            )
            if entry.plan
            else ()
        )
        spread = cell.kind == "haven" or at == self.region.sheets[cell.sheet].home
        buildings = tuple(map(capitalised, entry.buildings))
        return SiteEntry(
            lines,
            rooms,
            joined(parts, " · "),
            entry.plan,
            buildings,
            _waters(entry),
            entry.population,
            spread,
        )

    def _borrowed_clocks(self, entry: Entry) -> tuple[Line, ...]:
        """A settlement whose trouble is timed in another says where."""
        timed = {p.situation for p in entry.passages if p.kind == "clock"}
        others = [
            self._situations[p.situation]
            for p in entry.passages
            if p.kind == "trouble" and p.situation and p.situation not in timed
        ]
        return tuple(
            Line(
                "clock",
                (),
                trail=(Span("See the clock in "), *self.voice.place(s.hexes[0])),
                about=s.title,
            )
            for s in others
        )
