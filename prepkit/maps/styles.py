"""The two styles: black ink, and the same drawing over soft washes."""

from functools import cache
from pathlib import Path

import rtoml

PAPER = "#ffffff"


class Style:
    def __init__(self, name: str, colours: dict[str, str]) -> None:
        self.name, self._colours = name, colours

    def __getitem__(self, colour: str) -> str:
        return self._colours.get(colour, PAPER)

    def paints(self, colour: str) -> bool:
        return colour in self._colours


@cache
def style(name: str) -> Style:
    return Style(name, rtoml.load(Path(__file__).with_suffix(".toml"))[name])
