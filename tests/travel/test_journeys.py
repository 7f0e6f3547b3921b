import json
import re
from fractions import Fraction
from pathlib import Path

import pytest

from prepkit.dice import Dice
from prepkit.errors import PrepkitError
from prepkit.grid import Hex, neighbours, rectangle
from prepkit.packs.load import load_rules
from prepkit.travel.costs import Tariff, chance, dice_range
from prepkit.travel.party import muster
from prepkit.travel.routes import NoWayError, Router
from prepkit.world.land import Cell

EXAMPLES = json.loads((Path(__file__).parents[1] / "data/travel-examples.json").read_text())
RULES = load_rules()


def router(cells, system, *args, **options):
    rules = RULES.system(system)
    return Router(cells, Tariff(RULES, rules, muster(rules, *args, **options)))


def column(hexes):
    """A line of hexes running south, from the notation of the worked examples."""
    steps = []
    for part in hexes.split(", "):
        marks, name, times = re.fullmatch(r"([=~]*)([A-Za-z ]+?)(?: x(\d+))?", part).groups()
        steps += [(marks, name.lower())] * int(times or 1)
    cells = {}
    for n, (marks, terrain) in enumerate(steps):
        road = (1,) * ("=" in marks) + (4,) * any("=" in m for m, _ in steps[n + 1 : n + 2])
        river = (2, 5) if "~" in marks else None
        cells[Hex(0, n)] = Cell(
            at=Hex(0, n), label=str(n), terrain=terrain, road=road or None, river=river
        )
    return cells


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example["id"])
def test_worked_example(example):
    cells = column(example["hexes"])
    mode, _, mv = example["mode"].replace(" avg", "").replace("party", "foot").partition(" MV ")
    conditions = example["conditions"].strip("-").replace("+", ",").replace("on course", "good")
    way = router(cells, example["system"], mode, int(mv) if mv else None, conditions=conditions)
    if isinstance(example["expected"], str):
        with pytest.raises(NoWayError) as barred:
            way.route(list(cells), exact=True)
        assert f"blocked at {barred.value.at.r}" == example["expected"]
    else:
        assert [at.r for at in way.route(list(cells), exact=True).camps] == example["expected"]


def test_worked_example_u11_a_full_digression():
    cells = {at: Cell(at=at, label=at.key, terrain="plains") for at in rectangle(12, 14)}
    start, goal = Hex(2, 5), Hex(2, 1)
    way = router(cells, "usurper")
    [camp] = way.digress(start, 1, 2).camps
    assert camp == Hex(6, 5)
    assert [at.distance(goal) for at in way.route([camp, goal]).camps] == [4, 0]


def simple_paths(cells, path, goal):
    if path[-1] == goal:
        yield path
        return
    for step in neighbours(path[-1]):
        if step in cells and step not in path:
            yield from simple_paths(cells, [*path, step], goal)


def days_or_none(way, stops, **options):
    try:
        return way.route(stops, **options).days
    except NoWayError:
        return None


PARTIES = [
    ("usurper",),
    ("ilhdeinia",),
    ("demon-idol", "foot-heavy"),
    ("demon-idol", "mount-light"),
    ("demon-idol", "cart"),
    ("demon-idol", "flying", 5),
]


@pytest.mark.parametrize("party", PARTIES, ids=str)
def test_fewest_days_matches_brute_force(party):
    for seed in range(25):
        dice = Dice(seed)
        terrains = ["plains", "plains", "forest", "mountains", "marsh", "water"]
        cells = {
            at: Cell(
                at=at,
                label=at.key,
                terrain=dice.choice(terrains),
                road=(1, 4) if at.q == seed % 4 else None,
                river=(2, 5) if dice.chance(0.15) else None,
            )
            for at in rectangle(3, 3)
        }
        way = router(cells, *party, boat=seed % 5 == 0)
        start, goal = Hex.at(0, 0), Hex.at(2, 2)
        walked = [days_or_none(way, p, exact=True) for p in simple_paths(cells, [start], goal)]
        assert days_or_none(way, [start, goal]) == min(filter(None, walked), default=None)


def test_a_boat_pays_what_plains_cost_and_camps_aboard():
    cells = column("Plains, Water x5, Plains")
    assert [at.r for at in router(cells, "demon-idol", boat=True).route(list(cells)).camps] == [
        4,
        6,
    ]


def test_chances_follow_the_printed_checks():
    veer, encounter = RULES.system("usurper").checks
    assert [chance(encounter, tier) * 100 for tier in range(1, 6)] == [10, 19, 28, 37, 46]
    assert chance(veer, 3) == Fraction(3, 10)
    assert [dice_range(encounter, t) for t in (1, 2, 3)] == [
        "doubles",
        "1 or doubles",
        "1–2 or doubles",
    ]


@pytest.mark.parametrize(
    ("system", "options", "cause"),
    [
        ("demon-idol", {"mode": "flying"}, "needs --mv"),
        ("demon-idol", {"mode": "wagen"}, "Did you mean 'wagon'"),
        ("ilhdeinia", {"conditions": "poor,severe"}, "same day"),
        ("usurper", {"conditions": "circles"}, "never moves"),
    ],
)
def test_a_party_that_cannot_be(system, options, cause):
    with pytest.raises(PrepkitError, match=cause):
        muster(RULES.system(system), **options)
