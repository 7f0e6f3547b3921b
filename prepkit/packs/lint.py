"""Wording that could contradict the map: a river, a terrain or a bearing with no condition."""

import re
from collections.abc import Iterator, Sequence

from prepkit.packs.faults import rows_of
from prepkit.packs.load import CORE, Source
from prepkit.packs.pack import Pack
from prepkit.packs.rows import Record, Row, Where
from prepkit.packs.slots import SLOT, wording
from prepkit.reading import convert, locate, parse_toml, read_text

LONGEST_ARRIVAL = 40
_UNPLACED = ("names", "manner", "weather")


class Claim(Record, frozen=True, kw_only=True):
    """Words that are true only under one of these conditions."""

    words: str
    terrain: tuple[str, ...] = ()
    climate: tuple[str, ...] = ()
    needs: tuple[str, ...] = ()

    def holds(self, where: Where, pack: Pack) -> bool:
        terrains = {pack.like(t) for t in where.terrain if t in pack.terrains}
        climates = set(where.climate) or {
            c.id for c in pack.climates.values() if not terrains or terrains & set(c.terrains)
        }
        return bool(
            set(self.needs) & set(where.needs)
            or (terrains and terrains <= set(self.terrain))
            or (climates and climates <= set(self.climate))
        )

    def remedy(self) -> str:
        given = {"needs": self.needs, "terrain": self.terrain, "climate": self.climate}
        options = [
            f"{key} = one of [{', '.join(values)}]" for key, values in given.items() if values
        ]
        if not options:
            return "may be the wrong way on the map. Use a slot such as {town.dir}"
        return "needs the condition " + ", or ".join(options)


def _claims() -> tuple[Claim, ...]:
    path = CORE.parent / "claims.toml"
    text = read_text(path)
    return convert(path, text, parse_toml(path, text)["claim"], tuple[Claim, ...])


def contradictions(sources: Sequence[Source], pack: Pack) -> list[str]:
    claims = [(re.compile(rf"\b(?:{c.words})(?:e?s)?\b", re.I), c) for c in _claims()]

    def in_row(row: Row) -> Iterator[tuple[tuple[str, ...], str]]:
        for place, text, where in wording(row, (), row):
            plain = SLOT.sub("", text)
            for pattern, claim in claims:
                if (found := pattern.search(plain)) and not claim.holds(where, pack):
                    yield place, f"{found[0]!r} {claim.remedy()}."
            if place[-1] == "arrival" and len(text.split()) > LONGEST_ARRIVAL:
                yield place, f"over {LONGEST_ARRIVAL} words, too long to read aloud."

    return [
        f"{locate(source.path, source.text, (table, row.id, *place))}: {cause}"
        for source in sources
        for table, row in rows_of(source)
        if isinstance(row, Row) and table not in _UNPLACED
        for place, cause in in_row(row)
    ]
