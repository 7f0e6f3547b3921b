from collections import Counter
from typing import NamedTuple

import pytest

from prepkit.dice import Dice, stable_hash
from prepkit.errors import PrepkitError
from prepkit.grid import Hex, bearing, line, neighbours


class Row(NamedTuple):
    id: str
    weight: int = 1


def test_the_hash_is_blake2b_of_eight_bytes():
    # From `printf heron | b2sum -l 64`.
    assert stable_hash("heron") == 0x4BC2D548CEB37A6D


def test_rolls_are_pinned():
    """Saved seeds must give the same region in every Python version."""
    dice = Dice("heron", "3,4", "terrain")
    assert [dice.roll(20) for _ in range(6)] == [18, 7, 19, 18, 5, 8]


def test_a_new_row_changes_few_picks():
    rows = [Row(str(n)) for n in range(20)]
    moved = sum(Dice(n).draw(rows) != Dice(n).draw([*rows, Row("new")]) for n in range(2000))
    assert 0.03 < moved / 2000 < 0.07


def test_weights_set_the_odds():
    picks = Counter(Dice(n).draw([Row("a", 3), Row("b")]).id for n in range(4000))
    assert picks["a"] / 4000 == pytest.approx(0.75, abs=0.03)


def test_even_columns_sit_lower(region):
    labels = [region.cells[n].label for n in neighbours(region.find("0405"))]
    assert labels == ["0404", "0505", "0506", "0406", "0306", "0305"]


def test_bearings():
    ends = [Hex(0, -2), Hex(1, -1), Hex(2, -1), Hex(1, 0), Hex(-2, 1)]
    assert [bearing(Hex(0, 0), end) for end in ends] == [
        "north",
        "north-east",
        "east",
        "south-east",
        "west",
    ]
    assert len(line(Hex(0, 0), Hex(3, 2))) == 6


@pytest.mark.parametrize("typed", ["0407", "407", "04.07", "4,7", " 4, 7 "])
def test_hex_spellings(region, typed):
    assert region.cells[region.find(typed)].label == "0407"


def test_hexes_by_name(region):
    assert (
        region.find(region.entries[region.home].name.upper()) == region.find("Home") == region.home
    )
    with pytest.raises(PrepkitError, match="off the map, which runs from 0101 to 0808"):
        region.find("0909")
