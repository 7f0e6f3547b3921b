"""Every input to the readers that we wrote gives a result or a clear error."""

from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import prepkit
from prepkit.campaign.campaign import Campaign
from prepkit.campaign.checking import check_folder
from prepkit.editions.text import from_markdown, plain, styled
from prepkit.exchange.mapreader import read_map
from prepkit.packs.load import CORE

FUZZ = settings(
    max_examples=120,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
EXAMPLE = (CORE.parent / "example/pack.toml").read_text("utf-8")


def soup(*pieces):
    return st.lists(st.sampled_from(pieces) | st.text(max_size=3), max_size=30).map("".join)


def fails_clearly(call):
    try:
        call()
    except prepkit.PrepkitError as error:
        assert error.problems and all(error.problems)


@FUZZ
@given(
    soup(
        "\n0101 ",
        "\n0304 ",
        "\n-01.02 ",
        "\n0101-0403",
        "-0000",
        " river",
        " road",
        "water ",
        "town ",
        "chaos castle ",
        "hill ",
        '"A"',
        '"',
        "\n# prepkit home 0101",
    )
)
def test_maps(tmp_path, text):
    (tmp_path / "map.txt").write_text(text, "utf-8")
    fails_clearly(lambda: prepkit.as_dict(prepkit.roll("x", from_map=tmp_path / "map.txt")))


@FUZZ
@given(
    st.sampled_from(["wants.txt", "landmarks.csv", "smells.csv"]),
    soup(
        "text",
        "name",
        ",",
        ";",
        "\n",
        '"',
        "1-3 ",
        "4 ",
        "d6",
        "weight",
        "{",
        "}",
        "{town}",
        "{list.smells}",
    ),
)
def test_simple_tables(tmp_path_factory, name, text):
    folder = tmp_path_factory.mktemp("pack")
    (folder / name).write_text(text, "utf-8")
    assert all(name in problem for problem in check_folder(folder)[0])


@FUZZ
@given(
    st.integers(0, len(EXAMPLE)),
    st.integers(0, 12),
    soup("[", "]", "=", '"', "{", "}", ".", "1", "\n", "{a.b}", "tier = ", "true"),
)
def test_packs_and_slots(tmp_path, start, cut, text):
    (tmp_path / "a.toml").write_text(EXAMPLE[:start] + text + EXAMPLE[start + cut :], "utf-8")
    assert all("a.toml" in problem for problem in check_folder(tmp_path)[0])


KEYS = [
    "print",
    "hex",
    "0101",
    "rename",
    "players",
    "people",
    "book",
    "name",
    "tier",
    "road",
    "text",
    "seen",
    "dead",
    "site",
    "pages",
    "page",
]
VALUES = [
    '"x"',
    '""',
    "3",
    "-1",
    "1.5",
    "true",
    "[]",
    '["N"]',
    "[[1]]",
    "{}",
    "2027-01-01",
    '"none"',
]


@FUZZ
@given(
    st.lists(
        st.tuples(st.lists(st.sampled_from(KEYS), min_size=1, max_size=4), st.sampled_from(VALUES)),
        max_size=3,
    )
)
def test_settings(region, lines):
    text = "\n".join(f"{'.'.join(keys)} = {value}" for keys, value in lines)
    fails_clearly(lambda: Campaign(Path("vale"), region, text).checked())


@FUZZ
@given(soup("0", "4", "7", ".", ",", "-", "b", " ", "9" * 5000))
def test_hex_names(region, text):
    with suppress(prepkit.PrepkitError):
        assert region.find(text) in region.cells


@FUZZ
@given(soup("*", "**", "word", " ", "<b>", "[a](b)", "\n", "- "))
def test_markup_loses_no_word(text):
    assert plain(styled(text)).count("word") == text.count("word")
    assert plain(from_markdown(f"x {text}")).count("word") == text.count("word")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a = " + "[" * 100_000, "a.toml"),
        ("a" + ".a" * 100_000 + " = 1", "a.toml"),
        ("#" * 2_000_001, "over the limit of 2 MB"),
    ],
    ids=["nested", "dotted", "large"],
)
def test_input_past_a_limit_is_refused(tmp_path, text, cause):
    (tmp_path / "a.toml").write_text(text)
    assert cause in check_folder(tmp_path)[0][0]


def test_endless_paths_are_refused():
    with pytest.raises(prepkit.PrepkitError, match="over the limit"):
        read_map(Path("m"), "0101 hill\n" + "-".join(["01.01", "9999.9999"] * 50) + " river")
