"""The parts of the GM's booklet that look across the key: powers, troubles, creatures, the index."""

from dataclasses import dataclass

from prepkit.editions.almanac import ranges
from prepkit.editions.text import Line, Span, Text, capitalised, joined, page, words
from prepkit.editions.voice import Voice
from prepkit.grid import Hex
from prepkit.packs.prose import Creature
from prepkit.world.land import Overlord
from prepkit.world.lore import Encounters, Situation


@dataclass(frozen=True)
class Article:
    """A titled run of paragraphs, with the anchor that references to it use."""

    anchor: str
    title: str
    figures: Text
    lines: tuple[Line, ...]

    def of(self, *kinds: str) -> list[Line]:
        return [line for line in self.lines if line.kind in kinds]


def power(voice: Voice, lord: Overlord) -> Article:
    region, saved = voice.region, voice.powers[lord.id]
    who, domains, haven = region.people[lord.id], region.domains(lord.id), region.haven(lord.id)
    parts = [words(voice.rules.say("dead"))] * who.dead + [words(f"Domain level {len(domains)}")]
    parts += (
        [(Span(f"Trait: {voice.trait_name(lord.trait)}"), page(f"trait-{lord.trait}"))]
        if lord.trait
        else []
    )
    parts.append(
        (Span("Haven: "), *voice.place(haven), page(f"site-{region.cells[haven].label}", ", %s"))
        if haven
        else words("Haven not yet found")
    )
    if lesser := [(voice.number(cell.at),) for cell in domains if cell.at != haven]:
        parts.append((Span("Domains: "), *joined(lesser, ", ")))
    seen = {f"person {lord.id}"}
    lines = [voice.line(p, who.at, seen, here=False) for p in saved.passages if p.kind != "clock"]
    clock = [p for p in saved.passages if p.kind == "clock"]
    lines += [
        Line("clock", voice.text(p.words, who.at, seen), f"Level {len(domains) + n}")
        for n, p in enumerate(clock, 1)
    ]
    if minion := voice.creatures.get(saved.minion):
        text = (
            Span(capitalised(minion.plural)),
            page(f"creature-{minion.id}"),
            Span(". Weakness: "),
            *voice.text(minion.weakness, who.at, seen),
        )
        lines.append(Line("minions", text, "Minions"))
    signs = [
        e.at
        for e in region.lore.entries
        for p in e.passages
        if p.kind == "sign" and p.row.startswith(f"overlord/{saved.row}/")
    ]
    hints = [
        e.at
        for e in region.lore.entries
        for p in e.passages
        if p.kind == "clue" and haven and p.lead == haven
    ]
    for kind, label, hexes in (
        ("signs", "Signs in the land", signs),
        ("hints", "Hints lie in", hints),
    ):
        ordered = sorted(set(hexes), key=lambda at: (-at.distance(who.at), at))
        lines += [
            Line(kind, (*joined(((voice.number(at),) for at in ordered), ", "), Span(".")), label)
        ] * bool(hexes)
    return Article(f"power-{lord.id}", who.name, joined(parts, " · "), tuple(lines))


def situation(voice: Voice, saved: Situation) -> Article:
    anchor = saved.hexes[0]
    seen: set[str] = set()
    lines = tuple(voice.line(passage, anchor, seen, here=False) for passage in saved.passages)
    hexes = joined(((voice.number(at),) for at in saved.hexes), ", ")
    timed = (
        Span(" · Its clock is with "),
        *voice.place(anchor),
        page(f"site-{voice.region.cells[anchor].label}", ", %s"),
    )
    return Article(f"situation-{saved.id}", saved.title, (Span("Hexes: "), *hexes, *timed), lines)


def encounters(voice: Voice, table: Encounters, home: Hex) -> Article:
    region = voice.region
    title = (
        f"Lands of {region.people[table.area].name}"
        if table.area in voice.powers
        else voice.rules.terrains[table.area].name
    )
    lines = []
    spans = ranges((row.top for row in table.rows), 2)
    # The last row is open-ended, in case the GM raises a tier.
    spans[-1] = spans[-1].partition("–")[0] + "+"
    for span, row in zip(spans, table.rows, strict=True):
        creature = voice.creatures[row.creature]
        owner = next((p.id for p in voice.powers.values() if p.creature == creature.id), None)
        who = (
            region.people[owner].name
            if owner
            else f"1 {creature.name}"
            if creature.number == "1"
            else f"{creature.number} {creature.plural}"
        )
        doing = voice.text(row.doing, home, set(), opens=False)
        text = (
            Span(who, bold=True),
            page(f"creature-{creature.id}"),
            Span(", "),
            *doing,
            Span("."),
        )
        lines.append(
            Line(
                "meeting",
                text,
                span,
                tag="Fight" * row.fight,
                trail=(voice.number(row.lair),) if row.lair else (),
            )
        )
    return Article(f"encounters-{table.area}", title, (), tuple(lines))


def beast(voice: Voice, creature: Creature, home: Hex) -> Article:
    owner = next((p.id for p in voice.powers.values() if p.creature == creature.id), None)
    name = voice.region.people[owner].name if owner else capitalised(creature.name)
    armour = voice.rules.say(f"armour-{creature.armour}")
    attack, move = capitalised(creature.attack), capitalised(creature.move)
    stats = f"HD {creature.hd or '½'} · AC {armour} · {attack} · {move} · ML {creature.morale}"
    lines = [Line("text", voice.text(creature.text, home, set()))]
    lines += [Line("weakness", voice.text(creature.weakness, home, set()), "Weakness")] * bool(
        creature.weakness
    )
    return Article(f"creature-{creature.id}", name, words(stats), tuple(lines))


def index(voice: Voice, sheet: int) -> tuple[Text, ...]:
    """Places, people and named country, with sites in bold."""
    region = voice.region
    found: list[tuple[str, Text]] = []
    sites = set()
    for cell in region.hexes:
        name = region.entries[cell.at].name.removeprefix("The ")
        if cell.sheet == sheet and name:
            found.append(
                (
                    name,
                    (
                        voice.number(cell.at),
                        *[page(f"site-{cell.label}", ", %s")] * bool(cell.site),
                    ),
                )
            )
            sites.update([name] * bool(cell.site))
    for who in region.lore.people:
        if region.cells[who.at].sheet == sheet:
            found.append(
                (
                    who.name,
                    (
                        voice.number(who.at),
                        *[page(f"power-{who.id}", ", %s")] * (who.id in voice.powers),
                    ),
                )
            )
    for feature in region.lore.features:
        if hexes := sorted(at for at in feature.hexes if region.cells[at].sheet == sheet):
            found.append(
                (
                    feature.name + ", River" * (feature.kind == "river"),
                    (voice.number(hexes[len(hexes) // 2]),),
                )
            )
    found.sort(key=lambda item: item[0].casefold())
    return tuple((Span(f"{name} ", bold=name in sites), *where) for name, where in found)
