"""An encounter table for each terrain and each overlord, thrown with hostility."""

from collections import Counter

from prepkit.grid import Hex
from prepkit.packs.prose import Creature
from prepkit.packs.rows import WATER
from prepkit.story import powers
from prepkit.story.telling import Telling
from prepkit.world.lore import Encounters, Meeting

FIGHT_FROM = 3


class _Stocker:
    def __init__(self, telling: Telling, sheet: int) -> None:
        self.telling, self.sheet = telling, sheet
        self.cells = [cell for cell in telling.cells.values() if cell.sheet == sheet]
        self.chart = telling.pack.charts["encounter"]
        rows = [row for table in telling.encounters if table.sheet == sheet for row in table.rows]
        self.printed = {row.doing for row in rows}
        self.lairs = {row.creature: row.lair for row in rows}
        for cell in self.cells:
            for passage in telling.entries[cell.at].passages:
                if passage.kind == "occupier":
                    self.lairs.setdefault(passage.references()[0][1], cell.at)

    def table(self, area: str, hexes: list[Hex], regulars: dict[int, Creature]) -> Encounters:
        """`regulars` claims some rows; the rest go to whatever lives on that ground."""
        telling = self.telling
        dice, setting = telling.dice(hexes[0], "encounters", area), telling.setting(hexes[0])
        locals_ = dice.ranked(
            c
            for c in telling.tables.creature
            if c.wild and c.allows(setting._replace(tier=c.tier[0]))
        )
        rows: list[Meeting] = []
        tiers = [telling.cells[at].tier for at in hexes]
        # Only the rows that this area's tiers can reach.
        for index in range(
            self.chart.index(1 + min(tiers)), self.chart.index(self.chart.die + max(tiers)) + 1
        ):
            top, danger = self.chart.rows[index].top, int(self.chart.rows[index].result)
            # Every other dangerous row is a fight, which keeps fights under half.
            fight = danger >= FIGHT_FROM and index % 2 == 1
            options = [
                c
                for c in locals_
                if self._lines(c, fight) and all(c.id != r.creature for r in rows)
            ]
            # Creatures already in the booklet come first, then those that belong to this ground.
            options.sort(
                key=lambda c: (abs(c.danger - danger), c.id not in self.lairs, not c.terrain)
            )
            if (regular := regulars.get(index)) and self._lines(regular, fight):
                options = [regular]
            if not options:
                return Encounters(area=area, sheet=self.sheet, rows=())
            doing = dice.choice(self._lines(options[0], fight))
            self.printed.add(doing)
            rows.append(
                Meeting(
                    top=top,
                    creature=options[0].id,
                    doing=doing,
                    fight=fight,
                    lair=self._lair(options[0], hexes),
                )
            )
        return Encounters(area=area, sheet=self.sheet, rows=tuple(rows))

    def _lines(self, creature: Creature, fight: bool) -> list[str]:
        return [
            line
            for line in (creature.fierce if fight else creature.calm)
            if line not in self.printed
        ]

    def _lair(self, creature: Creature, hexes: list[Hex]) -> Hex | None:
        if creature.id not in self.lairs:
            telling = self.telling
            if creature.kind == "folk" and creature.danger < FIGHT_FROM:
                homes = telling.nearest(hexes[0], telling.sites("settlement"))[:1]
            else:
                taken = set(self.lairs.values())
                free = [at for at in hexes if not telling.cells[at].site and at not in taken]
                homes = telling.dice(hexes[0], "lair", creature.id).shuffled(
                    free if creature.danger > 1 else []
                )
                homes.sort(key=lambda at: abs(telling.cells[at].tier - creature.danger))
            self.lairs[creature.id] = homes[0] if homes else None
        return self.lairs[creature.id]

    def trait_creature(self, trait: str | None) -> Creature | None:
        kit = self.telling.pack.traits.get(trait or "")
        return self.telling.pack.creatures.get(kit.creature or "") if kit else None


def stock_encounters(telling: Telling, sheet: int) -> None:
    stocker = _Stocker(telling, sheet)
    stocked = {table.area for table in telling.encounters if table.sheet == sheet}
    for terrain in dict.fromkeys(cell.terrain for cell in stocker.cells):
        if terrain not in stocked:
            cells = [cell for cell in stocker.cells if cell.terrain == terrain]
            traits = Counter(cell.trait for cell in cells if cell.trait and terrain != WATER)
            strange = stocker.trait_creature(traits.most_common(1)[0][0]) if traits else None
            regulars = {min(strange.danger, 4): strange} if strange else {}
            telling.encounters.append(stocker.table(terrain, [cell.at for cell in cells], regulars))
    for lord in telling.region.overlords:
        held = [cell.at for cell in stocker.cells if cell.overlord == lord.id]
        power, creatures = telling.powers[lord.id], telling.pack.creatures
        if held and lord.id not in stocked and power.minion in creatures:
            minion, strange = creatures[power.minion], stocker.trait_creature(lord.trait)
            for own in filter(None, (minion, strange, creatures[power.creature])):
                stocker.lairs[own.id] = powers.seat(telling, lord.id)
            regulars = {
                1: minion,
                2: strange or minion,
                3: minion,
                4: minion,
                5: creatures[power.creature],
            }
            telling.encounters.append(stocker.table(lord.id, held, regulars))
