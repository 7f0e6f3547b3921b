"""Page sizes and margins, in points."""

from dataclasses import dataclass

MM = 72 / 25.4
A4 = (210 * MM, 297 * MM)
LETTER = (612.0, 792.0)
GUTTER = 13.0
PLATE_MARGIN = 24.0


@dataclass(frozen=True)
class Paper:
    """`sheet` is what a home printer holds, and `folds_from` what two pages are imposed on."""

    name: str
    size: tuple[float, float]
    inner: float
    outer: float
    sheet: tuple[float, float]
    sheet_name: str
    folds_from: tuple[float, float]
    folds_from_name: str
    bleed: float
    top: float = 38
    bottom: float = 34
    wide: bool = False

    @property
    def width(self) -> float:
        return self.size[0] - self.inner - self.outer

    @property
    def height(self) -> float:
        return self.size[1] - self.top - self.bottom

    @property
    def plate(self) -> tuple[float, float]:
        """The room for a map, which may be wider than the text."""
        return max(self.width, min(348, self.size[0] - 2 * PLATE_MARGIN)), self.height - 1

    def column(self, columns: int) -> float:
        return (self.width - GUTTER * (columns - 1)) / columns

    def left(self, number: int) -> float:
        return self.inner if number % 2 else self.outer


PAPERS = {
    paper.name: paper
    for paper in (
        Paper("a5", (148 * MM, 210 * MM), 37, 30, A4, "A4", A4, "A4", 3 * MM),
        Paper(
            "half-letter",
            (396, 612),
            32,
            26,
            LETTER,
            "Letter",
            LETTER,
            "Letter",
            9,
            top=37,
            bottom=33,
        ),
        Paper("a4", A4, 52, 40, A4, "A4", (297 * MM, 420 * MM), "A3", 3 * MM, 52, 48, wide=True),
        Paper(
            "letter", LETTER, 54, 42, LETTER, "Letter", (792, 1224), "Tabloid", 9, 52, 48, wide=True
        ),
        Paper("6x9", (432, 648), 42, 36, LETTER, "Letter", (792, 1224), "Tabloid", 9, 46, 44),
    )
}


def loose(paper: Paper, size: tuple[float, float], margin: float) -> Paper:
    """A single sheet or panel with even margins."""
    return Paper(
        "loose",
        size,
        margin,
        margin,
        paper.sheet,
        paper.sheet_name,
        paper.folds_from,
        paper.folds_from_name,
        0,
        margin,
        margin,
    )
