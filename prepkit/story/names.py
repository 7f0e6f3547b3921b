"""Names that suit the climate and never come twice."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count

from prepkit.dice import Dice
from prepkit.packs.pack import Pack
from prepkit.packs.prose import NameList

# For a pack that shuts out the bundled names and brings none.
_PLAIN = NameList(
    id="plain",
    women=("Person",),
    men=("Person",),
    families=("",),
    towns=("Settlement",),
    heads=("Settle",),
    tails=("ment",),
    stems=("Unnamed",),
    rivers=("River",),
    roads=("Road",),
    inns=("Inn",),
    leaders=("leader",),
    regions=("The Region",),
)


def _rotated(options: Sequence[str], dice: Dice) -> Sequence[str]:
    start = dice.roll(len(options)) - 1
    return [*options[start:], *options[:start]]


class Namer:
    def __init__(self, pack: Pack, climate: str, taken: Iterable[str]) -> None:
        climates = {climate, pack.climate_like(climate)}
        rows = [row for row in pack.tables.names if not row.climate or climates & set(row.climate)]
        rows = rows or list(pack.tables.names[:1])
        self.lists = rows[-1] if rows else _PLAIN
        self._qualifiers = pack.items("qualifiers")
        self._taken = {_key(name) for name in taken}

    def claim(self, options: Iterable[str]) -> str:
        """The first free option; failing that the first one qualified, and then numbered."""
        for name in chain(options, self._variants(tried := list[str]())):
            if _key(name) not in self._taken:
                self._taken.add(_key(name))
                return name
            tried.append(name)
        raise AssertionError("the numbered names never run out")

    def _variants(self, tried: list[str]) -> Iterator[str]:
        bases = [name.removeprefix("The ") for name in tried[:3]]
        if self.lists is not _PLAIN:
            yield from (f"{word} {base}" for word in self._qualifiers for base in bases)
        yield from (f"{tried[0]} {number}" for number in count(2))

    def settlements(self, dice: Dice) -> Iterator[str]:
        heads, tails = _rotated(self.lists.heads, dice), _rotated(self.lists.tails, dice)
        joined = (head + tail for tail in tails for head in heads if head[-1] != tail[0])
        return chain(_rotated(self.lists.towns, dice), joined)

    def given(self, dice: Dice, sex: str) -> str:
        return self._fresh(self.lists.women if sex == "f" else self.lists.men, dice)

    def person(self, dice: Dice, sex: str) -> tuple[str, str]:
        given = self.given(dice, sex)
        families = chain(
            [self._fresh(self.lists.families, dice)], _rotated(self.lists.families, dice)
        )
        full = self.claim(f"{given} {family}".strip() for family in families)
        return (given, full.removeprefix(given).strip()) if full.startswith(given) else (full, "")

    def patterned(self, dice: Dice, patterns: Sequence[str]) -> str:
        stems = chain([self._fresh(self.lists.stems, dice)], _rotated(self.lists.stems, dice))
        shapes = _rotated(patterns, dice)
        return self.claim(shape.replace("*", stem) for stem in stems for shape in shapes)

    def listed(self, dice: Dice, names: Sequence[str], pattern: str) -> str:
        """From a list while it lasts, then a stem in a pattern."""
        spares = (pattern.replace("*", stem) for stem in _rotated(self.lists.stems, dice))
        return self.claim(chain(_rotated(names, dice), spares))

    def _fresh(self, parts: Sequence[str], dice: Dice) -> str:
        """Part of a name. Parts come again only when the list is spent."""
        options = _rotated(parts, dice)
        part = next((p for p in options if _key(p) not in self._taken), options[0])
        self._taken.add(_key(part))
        return part


def _key(name: str) -> str:
    return name.lower().removeprefix("the ")
