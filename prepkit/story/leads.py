"""Clues and rumours: every dungeon is led to from elsewhere, and leads on."""

from collections import defaultdict
from collections.abc import Collection

from msgspec import structs

from prepkit.grid import Hex
from prepkit.packs.prose import Rumour
from prepkit.packs.rows import WATER
from prepkit.story import powers
from prepkit.story.dungeons import quiet_rooms
from prepkit.story.scene import Scene, place
from prepkit.story.telling import Telling
from prepkit.world.lore import Passage

LEADS, LEAD_HEXES = 3, 2
TALK, TALK_AT_HOME = 4, 6
OPENING_LEADS, RUMOURS = 3, 10
CLUE_REACH = 3
NEAREST_TRIED = 40


def _lied_enough(said: Collection[Passage]) -> bool:
    """Players stop listening when most of what they hear is false."""
    return sum(not passage.true for passage in said) >= max(2, (len(said) + 1) / 2)


class Weaver:
    def __init__(self, telling: Telling) -> None:
        self.telling = telling
        self._uses = {f"use/{row.id}": row for row in telling.tables.use}
        self._landmarks = {
            f"landmark/{r.id}": r.rumour for r in telling.tables.landmark if r.rumour
        }
        self._delves = telling.sites("dungeon") + telling.sites("haven")
        self._leads: dict[Hex, list[Hex]] = defaultdict(list)
        for at, entry in telling.entries.items():
            for passage in entry.passages:
                if passage.lead:
                    self._leads[passage.lead].append(at)

    def weave(self, fresh: Collection[Hex]) -> None:
        telling = self.telling
        for at in self._delves:
            if not any(p.kind == "clue" and p.room for p in telling.entries[at].passages):
                self._lead_onward(at)
        for at in telling.sites("settlement"):
            self._gossip(at)
        land = [at for at, cell in telling.cells.items() if not cell.site and cell.terrain != WATER]
        for goal in self._delves:
            self._scatter(
                goal, land, everything=goal in fresh and telling.cells[goal].kind == "haven"
            )

    def _source(self, goal: Hex, at: Hex) -> tuple[Scene, list[str], list[Rumour]]:
        """What can be found or said about one hex, as told in another."""
        telling, entry = self.telling, self.telling.entries[goal]
        lord = telling.cells[goal].overlord
        if entry.kind == "haven" and lord and (villain := powers.villain(telling, lord)):
            return (
                powers.court(telling, lord, at),
                [d.hint for d in villain.downfalls],
                list(villain.rumours),
            )
        if use := self._uses.get(entry.row):
            return Scene(telling, at, site=place(goal)), list(use.clues), list(use.rumours)
        # A landmark's rumour means the landmark's own town and ruin, so it is bound there.
        return Scene(telling, goal), [], list(filter(None, [self._landmarks.get(entry.row)]))

    def _key(self, goal: Hex, what: str) -> str:
        return f"{self.telling.entries[goal].row}/{goal.key}/{what}"

    def _clue(self, goal: Hex, at: Hex, room: int = 0) -> bool:
        scene, clues, _ = self._source(goal, at)
        if clue := scene.take(self._key(goal, "clues"), clues):
            self.telling.add(at, scene.passage("clue", clue[1], clue[0], lead=goal, room=room))
            self._leads[goal].append(at)
        return bool(clue)

    def _rumour(self, goal: Hex, at: Hex, kind: str, *, only_true: bool = False) -> Passage | None:
        scene, _, rumours = self._source(goal, at)
        line = scene.take(self._key(goal, "rumours"), rumours, lambda r: r.true or not only_true)
        return scene.rumour(line[1], line[0], kind, lead=goal) if line else None

    def _lead_onward(self, at: Hex) -> None:
        telling = self.telling
        plan, lord = telling.entries[at].plan, telling.cells[at].overlord
        if plan is None:
            return
        near = telling.nearest(at, self._delves)[:4]
        goals = sorted(
            near,
            key=lambda goal: (
                len(self._leads[goal]),
                at in self._leads[goal] or goal in self._leads[at],
            ),
        )
        if (
            lord
            and (haven := telling.region.haven(lord))
            and haven != at
            and not self._hinted(haven)
        ):
            goals.insert(0, haven)
        rooms = quiet_rooms(plan, telling.dice(at, "onward"))
        room = min(
            rooms,
            key=lambda n: sum(len(p.words) for p in telling.entries[at].passages if p.room == n),
        )
        any(self._clue(goal, at, room) for goal in goals + telling.nearest(at, self._delves)[4:])

    def _hinted(self, haven: Hex) -> bool:
        return any(self.telling.cells[at].site for at in self._leads[haven])

    def _gossip(self, at: Hex) -> None:
        telling = self.telling
        told = sum(passage.kind == "talk" for passage in telling.entries[at].passages)
        wanted = (TALK_AT_HOME if at == telling.home_of(at) else TALK) - told
        if wanted <= 0:
            return
        near = telling.nearest(at, self._delves)[:NEAREST_TRIED]
        near[:5] = sorted(near[:5], key=lambda goal: len(self._leads[goal]))
        for goal in near[:5] + self._landmarks_near(at)[:NEAREST_TRIED] + near:
            said = [passage for passage in telling.entries[at].passages if passage.kind == "talk"]
            if wanted and (talk := self._rumour(goal, at, "talk", only_true=_lied_enough(said))):
                telling.add(at, talk)
                self._leads[goal].append(at)
                wanted -= 1

    def _landmarks_near(self, at: Hex) -> list[Hex]:
        entries = self.telling.entries
        return self.telling.nearest(at, (h for h in entries if entries[h].row in self._landmarks))

    def _scatter(self, goal: Hex, land: list[Hex], *, everything: bool) -> None:
        """Leave clues in the wilds until the site has its leads. A haven's hints are all placed."""
        telling, leads = self.telling, self._leads[goal]

        def enough() -> bool:
            return not everything and len(leads) >= LEADS and len(set(leads)) >= LEAD_HEXES

        if enough():
            return
        near = telling.dice(goal, "clues").shuffled(telling.nearest(goal, land)[:NEAREST_TRIED])
        near.sort(key=lambda at: (at.distance(goal) > CLUE_REACH, powers.burden(telling, at)))
        for at in near:
            if enough() or not self._clue(goal, at):
                return

    def opening_leads(self, home: Hex, kept: Collection[Passage]) -> list[Passage]:
        """True ones, toward the nearest sites. They are drawn first, so as to get the best lines."""
        delves, landmarks = self.telling.nearest(home, self._delves), self._landmarks_near(home)
        leads = [passage for passage in kept if passage.kind == "lead"]
        main = {s.id for s in self.telling.situations if s.main}
        passages = self.telling.entries[home].passages
        talk = sorted(
            (p for p in passages if p.kind == "talk" and p.situation in main),
            key=lambda p: not p.true,
        )
        if talk and not leads:
            # The first is about the main trouble, and moves here from the talk at home.
            self.telling.amend(home, passages=tuple(p for p in passages if p is not talk[0]))
            leads.append(structs.replace(talk[0], kind="lead"))
        for goal in sorted(
            delves + landmarks,
            key=lambda at: home.distance(at) + 3 * (self.telling.cells[at].kind != "dungeon"),
        ):
            if len(leads) < OPENING_LEADS and (
                lead := self._rumour(goal, home, "lead", only_true=True)
            ):
                leads.append(lead)
        return leads

    def rumour_table(self, home: Hex, kept: Collection[Passage]) -> list[Passage]:
        """Whatever is still unsaid, cut to a length that a die can throw."""
        delves, landmarks = self.telling.nearest(home, self._delves), self._landmarks_near(home)
        rumours = [passage for passage in kept if passage.kind == "rumour"]
        for goal in self.telling.dice(home, "rumours").shuffled(delves + landmarks) * 2:
            if len(rumours) < RUMOURS and (
                rumour := self._rumour(goal, home, "rumour", only_true=_lied_enough(rumours))
            ):
                rumours.append(rumour)
        return rumours[: max((die for die in (4, 6, 8, 10) if die <= len(rumours)), default=0)]
