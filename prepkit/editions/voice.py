"""Fills saved references with today's names, hex numbers, bearings and days."""

import re
from typing import Literal

from prepkit.editions.text import (
    Line,
    Span,
    Text,
    capitalised,
    from_markdown,
    page,
    plain,
    styled,
    words,
)
from prepkit.grid import Hex, bearing
from prepkit.packs.pack import Pack
from prepkit.packs.rules import System
from prepkit.travel.costs import Tariff
from prepkit.travel.routes import Router
from prepkit.world.lore import GM, REFERENCE, Passage
from prepkit.world.region import Region

_PRONOUNS = {
    "f": {"he": "she", "him": "her", "his": "her"},
    "m": {"he": "he", "him": "him", "his": "his"},
}
_SENTENCE_START = re.compile(r"""(^|[.!?]["”’]?\s+)["“‘]?$""")
_SPOKEN = ("talk", "rumour", "lead")
_SECRET = ("secret", "was", "catch", "clock", "after", "note")
Manner = Literal["written", "spoken"]


class Voice:
    def __init__(self, region: Region, rules: Pack, system: System) -> None:
        self.region, self.rules, self.system = region, rules, system
        self.tariff = Tariff(rules, system)
        self.router = Router(region.cells, self.tariff)
        self.features = {feature.id: feature for feature in region.lore.features}
        self.creatures = {creature.id: creature for creature in region.lore.creatures}
        self.powers = {power.id: power for power in region.lore.powers}
        self.traits = {kit.id: kit for kit in region.lore.traits}

    def number(self, at: Hex) -> Span:
        label = self.region.cells[at].label
        return Span(label, link=f"hex-{label}", kind="hex")

    def numbered(self, name: str, at: Hex) -> Text:
        return (Span(f"{name} ("), self.number(at), Span(")")) if name else (self.number(at),)

    def place_name(self, at: Hex) -> str:
        """As it reads inside a sentence."""
        return re.sub(r"^The ", "the ", self.region.entries[at].name)

    def place(self, at: Hex) -> Text:
        return self.numbered(self.place_name(at), at)

    def days(self, start: Hex, end: Hex) -> str:
        days, numbers = self.router.days(start, end), self.rules.items("numbers")
        if days is None:
            return self.rules.say("no-way")
        days = max(days, 1)
        return f"{numbers[days] if days < len(numbers) else days} day{'s' * (days > 1)}"

    def directions(self, start: Hex, end: Hex) -> Text:
        """A hex number, with how far and which way it lies."""
        way = f", {self.days(start, end)} {bearing(start, end)}" if start != end else ""
        return (self.number(end), *words(way))

    def trait_name(self, trait: str) -> str:
        return self.traits[trait].name if trait in self.traits else trait.title()

    def tier(self, tier: int) -> str:
        return self.rules.items("tiers")[tier - 1]

    def line(
        self, passage: Passage, at: Hex, seen: set[str] | None = None, *, here: bool = True
    ) -> Line:
        """`seen` holds what already has its reference nearby. `here` is false outside a hex's entry."""
        kind = passage.kind
        seen = set() if seen is None else seen
        phrase = self.rules.phrases.get(f"label-{kind}")
        label = (
            passage.label.title()
            if kind == "wayside"
            else passage.label
            if kind in ("trait", "clock")
            else ""
        )
        label = label or (phrase.text if phrase else "")
        shown = "arrival" if kind == "arrival" else "secret" if kind in _SECRET else "search"
        own = {f"hex {at.key}"} | {
            f"person {p}" for k, p in passage.references() if k == "person" and self._lives(p, at)
        }
        seen |= own if here else set()
        if kind in _SPOKEN and passage.row != GM:
            return self._speech(passage, at, own if here else set())
        lead: Text = ()
        if passage.row == GM:
            text = from_markdown(passage.words)
        else:
            text = self.text(
                passage.words,
                at,
                seen,
                "spoken" if kind == "arrival" else "written",
                opens=kind != "noise",
            )
        if kind == "person":
            who = self.region.people[passage.references()[0][1]]
            lead = (Span(f"{who.name}, {who.role}.", bold=True),)
            text = words(self.rules.say("dead")) if who.dead else text
        elif kind == "room" and passage.label:
            lead = (Span(f"{passage.label}.", bold=True),)
        return Line(kind, text, label, lead, shown=shown, own=passage.row == GM)

    def _lives(self, who: str, at: Hex) -> bool:
        return self.region.people[who].at == at

    def _speech(self, passage: Passage, at: Hex, own: set[str]) -> Line:
        """Nobody says a hex number aloud, so the references follow the line."""
        said = (Span("“"), *self.text(passage.words, at, set(), "spoken"), Span("”"))
        aside = self.text(passage.aside, at, set(own), "written")
        named = [
            self.whereabouts(kind, key)
            for kind, key in passage.references()
            if f"{kind} {key}" not in own
        ]
        goals = [
            g for g in dict.fromkeys([passage.lead, *named]) if g and self.number(g) not in aside
        ]
        trail: list[Span] = []
        for goal in goals:
            trail += [Span("; ")] * bool(trail) + list(
                self.directions(at, goal) if goal == goals[0] else [self.number(goal)]
            )
        return Line(
            passage.kind,
            said,
            tag="True" if passage.true else "False",
            aside=aside,
            trail=tuple(trail),
        )

    def whereabouts(self, kind: str, key: str) -> Hex | None:
        return (
            Hex.from_key(key)
            if kind == "hex"
            else self.region.people[key].at
            if kind == "person"
            else None
        )

    def text(
        self, saved: str, at: Hex, seen: set[str], manner: Manner = "written", *, opens: bool = True
    ) -> Text:
        spans: list[Span] = []
        owed: list[Span] = []
        named = REFERENCE.findall(saved)
        places = {key for kind, key, form in named if kind == "hex" and not form}
        # Someone named beside their own hex needs no second number.
        seen.update(
            f"person {key}"
            for kind, key, _ in named
            if kind == "person"
            and key not in self.powers
            and self.region.people[key].at.key in places
        )
        for span in styled(saved):
            parts = REFERENCE.split(span.text)
            for n in range(0, len(parts), 4):
                if parts[n]:
                    # A reference waits until after a possessive: "Col’s (0405) barn".
                    possessive = parts[n][:2] if owed and parts[n].startswith("’s") else ""
                    spans += [span._replace(text=possessive)] * bool(possessive) + owed
                    spans.append(span._replace(text=parts[n].removeprefix(possessive)))
                    owed = []
                if n + 1 < len(parts):
                    kind, key, form = parts[n + 1], parts[n + 2], parts[n + 3] or ""
                    name, pointer = self._fill(kind, key, form, at)
                    if (spans or opens) and _SENTENCE_START.search(plain(spans[-3:])):
                        name = capitalised(name)
                    spans += [*owed, span._replace(text=name)]
                    owed = (
                        list(pointer) if manner == "written" and f"{kind} {key}" not in seen else []
                    )
                    seen.update([f"{kind} {key}"] * bool(owed))
        return _merged(spans + owed)

    def _fill(self, kind: str, key: str, form: str, at: Hex) -> tuple[str, Text]:
        """The words for a reference, and what tells the reader where to find the thing."""
        if kind == "feature":
            return f"the {self.features[key].name}", ()
        if kind == "creature":
            creature = self.creatures[key]
            return creature.plural if form == "many" else creature.name, (page(f"creature-{key}"),)
        if kind == "hex":
            there = Hex.from_key(key)
            if form:
                return self.days(at, there) if form == "days" else bearing(at, there) or "near", ()
            return self.place_name(there), (Span(" ("), self.number(there), Span(")"))
        who = self.region.people[key]
        if form in _PRONOUNS[who.sex]:
            return _PRONOUNS[who.sex][form], ()
        name = who.given if form else who.name
        pointer = (
            (page(f"power-{key}"),)
            if key in self.powers
            else (Span(" ("), self.number(who.at), Span(")"))
        )
        return self.rules.say("late", name=name) if who.dead else name, pointer


def _merged(spans: list[Span]) -> Text:
    merged: list[Span] = []
    for span in spans:
        if merged and span.kind == "words" and merged[-1][1:] == span[1:]:
            merged[-1] = span._replace(text=merged[-1].text + span.text)
        elif span.text:
            merged.append(span)
    return tuple(merged)
