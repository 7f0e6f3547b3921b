"""Weather, forage, and the Usurper tables for rolling on past the edge of the map."""

from collections.abc import Iterable, Sequence

from prepkit.dice import Dice
from prepkit.editions.text import Table, span_of, styled
from prepkit.editions.travel import Clause
from prepkit.packs.pack import Pack
from prepkit.packs.rows import Setting
from prepkit.packs.rules import Chart, Climate, Sky, Weather

MONTH = 28
_STARS, _GRADES = {"poor": "*", "severe": "**"}, {"poor": " (poor)", "severe": " (severe)"}


def ranges(tops: Iterable[int], lowest: int) -> list[str]:
    spans = []
    for top in tops:
        spans.append(span_of(lowest, top))
        lowest = top + 1
    return spans


def chart_ranges(chart: Chart, lowest: int) -> list[str]:
    return ranges((row.top for row in chart.rows), lowest)


def _seasons(rules: Pack, climate: str) -> list[Weather]:
    rows = rules.tables.weather
    own = [row for row in rows if climate in row.climate]
    return (
        own or [row for row in rows if rules.climate_like(climate) in row.climate] or list(rows[:4])
    )


def _sky(sky: Sky, worded: bool, marks: dict[str, str]) -> str:
    return sky.text + marks.get(sky.grade, "") if worded else sky.grade.title()


def weather(rules: Pack, climate: str, *, worded: bool) -> Table:
    seasons, spans = _seasons(rules, climate), chart_ranges(rules.charts["weather"], 2)
    rows = (
        (span, *(_sky(season.days[n], worded, _STARS) for season in seasons))
        for n, span in enumerate(spans)
    )
    return Table(("2d6", *(season.season for season in seasons)), tuple(rows))


def month(rules: Pack, climate: str, seed: str, *, worded: bool) -> tuple[str, tuple[str, ...]]:
    """A season's name, and a month thrown on its column."""
    dice, chart = Dice(seed, climate, "weather"), rules.charts["weather"]
    season = dice.choice(_seasons(rules, climate))
    throws = (dice.roll(chart.die) + dice.roll(chart.die) for _ in range(MONTH))
    return season.season, tuple(
        _sky(season.days[chart.index(total)], worded, _GRADES) for total in throws
    )


def forage(
    rules: Pack, climate: str, terrains: Sequence[str], *, worded: bool, odds: bool
) -> Table:
    rows = []
    for terrain in terrains:
        setting = Setting(terrain, rules.like(terrain), rules.climate_like(climate), 1, frozenset())
        native = [row for row in rules.tables.forage if row.allows(setting)]
        options = native[::-1] or [
            row for row in rules.tables.forage if setting.like in row.terrain
        ]
        for row in options[:1]:
            finds = (row.food, row.water) if worded else ("", "")
            plenty = rules.items("plenty")[row.plenty - 1] + f", {row.plenty}-in-6" * odds
            rows.append((rules.terrains[terrain].name, plenty, *finds))
    return Table(("Terrain", "Forage", "Food", "Water"), tuple(rows))


def beyond_the_edge(rules: Pack, climate: Climate, overlords: Sequence[str]) -> tuple[Clause, ...]:
    """Printed from the very tables that the generator reads."""
    charts, tiers = rules.charts, rules.items("tiers")

    def clause(title: str, phrase: str, table: Table | None = None, **values: str) -> Clause:
        return Clause(title, styled(rules.say(f"edge-{phrase}", **values)), table)

    def split(name: str, lowest: int) -> str:
        pairs = zip(chart_ranges(charts[name], lowest), charts[name].rows, strict=True)
        return ", ".join(f"{span} {row.result}" for span, row in pairs)

    def names(terrains: Iterable[str]) -> tuple[str, ...]:
        return tuple(rules.terrains[terrain].name for terrain in terrains)

    hostility = tuple(
        f"{tier} {row.result}" for tier, row in zip(tiers, charts["hostility"].rows, strict=False)
    )
    spans = ranges((row.top for row in climate.chart), 1)
    terrain = tuple(
        (span, *names(row.results)) for span, row in zip(spans, climate.chart, strict=True)
    )
    feature_spans = chart_ranges(charts["feature"], 2)
    feature_spans[-1] = feature_spans[-1].split("–")[0] + "+"
    features = tuple(rules.say(f"feature-{row.result}") for row in charts["feature"].rows)
    onward = tuple(rules.climates[name].name for name in climate.next)
    others = tuple(
        (c.name, *names(c.terrains))
        for name in dict.fromkeys(climate.next)
        if len((c := rules.climates[name]).terrains) == len(climate.terrains)
    )
    return (
        clause(
            "1. Hostility",
            "hostility",
            Table(("Total", *chart_ranges(charts["hostility"], 2)), (("Tier", *hostility),)),
        ),
        clause("2. Terrain", "terrain", Table(("d20", *names(climate.terrains)), terrain)),
        clause(
            "",
            "climate",
            Table((climate.name, *names(climate.terrains)), others),
            throws=", ".join(f"{n} {name}" for n, name in enumerate(onward, 1)),
        ),
        clause(
            "3. Features", "feature", Table(("Total", *feature_spans), (("Feature", *features),))
        ),
        clause("4. Rivers and roads", "ways", split=split("way", 1)),
        clause(
            "5. Domains",
            "domains",
            Table(("d4", "Overlord"), tuple((str(n), o) for n, o in enumerate(overlords, 1))),
            split=split("domain", 2),
        ),
    )
