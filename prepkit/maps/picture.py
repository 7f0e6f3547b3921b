"""A drawing, apart from any file format. It is written out as SVG here, and as PDF by `typeset`."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

Point = tuple[float, float]
Box = tuple[float, float, float, float]
# A path is a list of steps: two numbers after "M" or "L", six after "C", none after "Z".
Step = tuple[str, tuple[float, ...]]
Path = list[Step]


class Pen(NamedTuple):
    """Colours are names, which a style turns into ink."""

    stroke: str = "ink"
    width: float = 0.5
    fill: str = ""
    dash: tuple[float, ...] = ()
    square: bool = False


class Shape(NamedTuple):
    path: Path
    pen: Pen


class Stamp(NamedTuple):
    """A use of a drawing from `stamps`, which a file holds only once."""

    name: str
    x: float
    y: float
    scale: float = 1


class Lettering(NamedTuple):
    """`anchor` is how far along the text its x lies: 0, 0.5 or 1. The angle is clockwise."""

    text: str
    x: float
    y: float
    size: float
    font: str = "sans"
    anchor: float = 0.5
    angle: float = 0
    spacing: float = 0
    colour: str = "ink"
    halo: str = ""


class Group(NamedTuple):
    items: Sequence["Item"]
    clip: Path | None = None
    x: float = 0
    y: float = 0
    scale: float = 1
    layer: str = ""


Item = Shape | Stamp | Lettering | Group


@dataclass
class Picture:
    """`links` are the boxes that lead to anchors in a booklet."""

    width: float
    height: float
    items: list[Item]
    title: str = ""
    links: list[tuple[str, Box]] = field(default_factory=list)


def solid(colour: str) -> Pen:
    return Pen("", 0, colour)


def polyline(points: Sequence[Point], *, closed: bool = False) -> Path:
    path: Path = [("L", point) for point in points]
    path[0] = "M", points[0]
    return [*path, ("Z", ())] if closed else path


def polygon(points: Sequence[Point]) -> Path:
    return polyline(points, closed=True)


def strokes(lines: Iterable[Sequence[Point]]) -> Path:
    return [step for line in lines for step in polyline(line)]


def rectangle(left: float, top: float, right: float, bottom: float) -> Path:
    return polygon([(left, top), (right, top), (right, bottom), (left, bottom)])


def bend(start: Point, control: Point, end: Point) -> Step:
    """A quadratic curve, as the cubic that both SVG and PDF can draw."""
    (x0, y0), (x1, y1), (x2, y2) = start, control, end
    return "C", ((x0 + 2 * x1) / 3, (y0 + 2 * y1) / 3, (x2 + 2 * x1) / 3, (y2 + 2 * y1) / 3, x2, y2)


def arc(start: Point, control: Point, end: Point) -> Path:
    return [("M", start), bend(start, control, end)]


def ellipse(x: float, y: float, rx: float, ry: float = 0) -> Path:
    ry = ry or rx
    kx, ky = 0.5523 * rx, 0.5523 * ry
    return [
        ("M", (x + rx, y)),
        ("C", (x + rx, y + ky, x + kx, y + ry, x, y + ry)),
        ("C", (x - kx, y + ry, x - rx, y + ky, x - rx, y)),
        ("C", (x - rx, y - ky, x - kx, y - ry, x, y - ry)),
        ("C", (x + kx, y - ry, x + rx, y - ky, x + rx, y)),
        ("Z", ()),
    ]


def dots(points: Iterable[Point]) -> Path:
    """Strokes so short that their round ends make dots."""
    return strokes([(x, y), (x + 0.05, y)] for x, y in points)


def cropped(items: Iterable[Item], window: Box) -> list[Item]:
    """Without what lies well outside a window, so that one tile of a large map stays small."""
    left, top, right, bottom = window

    def near(xs: Sequence[float], ys: Sequence[float], reach: float) -> bool:
        return (
            min(xs) < right + reach
            and max(xs) > left - reach
            and min(ys) < bottom + reach
            and max(ys) > top - reach
        )

    kept: list[Item] = []
    for item in items:
        if isinstance(item, Group):
            shifts = (item.x, item.y) * 2
            x0, y0, x1, y1 = (
                (edge - shift) / item.scale for edge, shift in zip(window, shifts, strict=True)
            )
            kept.append(item._replace(items=cropped(item.items, (x0, y0, x1, y1))))
        elif isinstance(item, Shape):
            starts = [n for n, (op, _) in enumerate(item.path) if op == "M"]
            runs = (item.path[a:b] for a, b in zip(starts, [*starts[1:], None], strict=False))
            shown = (
                r for r in runs if near([n[-2] for _, n in r if n], [n[-1] for _, n in r if n], 10)
            )
            kept.append(item._replace(path=[step for run in shown for step in run]))
        else:
            reach = 20 if isinstance(item, Stamp) else item.size * len(item.text)
            if left - reach < item.x < right + reach and top - reach < item.y < bottom + reach:
                kept.append(item)
    return kept
