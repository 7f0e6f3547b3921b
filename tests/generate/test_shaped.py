from statistics import mean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from promises import check_promises, pairs

from prepkit.errors import PrepkitError
from prepkit.generate.regions import roll_land
from prepkit.packs.load import load

CLIMATES = ["temperate", "subarctic", "tropical", "arid"]


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(st.text(max_size=8), st.integers(5, 14), st.integers(5, 14), st.sampled_from(CLIMATES))
def test_promises_hold(seed, columns, rows, climate):
    check_promises(roll_land(seed, load(), f"{columns}x{rows}", climate, "shaped"))


@pytest.mark.parametrize("size", ["5x5", "5x99", "99x5", "20x20", "60x60"])
def test_promises_hold_at_the_limits(size):
    check_promises(roll_land(size, load(), size, "temperate", "shaped"))


@pytest.mark.parametrize("size", ["5x5", "8x8", "12x10"])
def test_terrain_clumps(size):
    maps = [roll_land(str(n), load(), size, CLIMATES[n % 4], "shaped") for n in range(40)]
    assert mean(mean(a.terrain == b.terrain for a, b in pairs(m.cells)) for m in maps) >= 0.55


@pytest.mark.parametrize("size", ["4x9", "100x5", "61x60", "big", "8", "8x", "-8x8"])
def test_a_bad_size_names_the_allowed_values(size):
    with pytest.raises(PrepkitError, match="5 to 99, and at most 3,600"):
        roll_land("x", load(), size, "temperate", "shaped")
