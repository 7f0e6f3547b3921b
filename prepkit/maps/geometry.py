"""Hexes on the page, and the curves drawn among them."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import pairwise
from math import cos, hypot, sin

from prepkit.grid import ROOT3, Hex, neighbours, turned
from prepkit.maps.picture import Box, Point

SIDE = 25.0  # 15.3 mm across the flats, the least that a map is printed at
HALF = SIDE * ROOT3 / 2
# Face n runs clockwise from corner n - 1 to corner n.
CORNERS = (
    (-0.5, -ROOT3 / 2),
    (0.5, -ROOT3 / 2),
    (1.0, 0.0),
    (0.5, ROOT3 / 2),
    (-0.5, ROOT3 / 2),
    (-1.0, 0.0),
)
OUTWARD = {
    n + 1: (x / ROOT3, y / ROOT3)
    for n, (x, y) in enumerate(h.centre() for h in neighbours(Hex(0, 0)))
}
Edge = tuple[Hex, int]


def centre(at: Hex, side: float = SIDE) -> Point:
    x, y = at.centre()
    return x * side, y * side


def hexagon(middle: Point, side: float = SIDE) -> list[Point]:
    return [(middle[0] + x * side, middle[1] + y * side) for x, y in CORNERS]


def face_ends(at: Hex, face: int) -> tuple[Point, Point]:
    corners = hexagon(centre(at))
    return corners[face - 1], corners[face % 6]


def bounds(points: Iterable[Point], margin: float = 0) -> Box:
    xs, ys = zip(*points, strict=True)
    return min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin


def extent(hexes: Iterable[Hex], margin: float = 0) -> Box:
    left, top, right, bottom = bounds(map(centre, hexes), margin)
    return left - SIDE, top - HALF, right + SIDE, bottom + HALF


def mix(a: Point, b: Point, share: float) -> Point:
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share


def moved(point: Point, direction: Point, distance: float) -> Point:
    return point[0] + direction[0] * distance, point[1] + direction[1] * distance


def polar(middle: Point, radius: float, angle: float) -> Point:
    return middle[0] + radius * cos(angle), middle[1] + radius * sin(angle)


def normal(a: Point, b: Point) -> Point:
    length = hypot(b[0] - a[0], b[1] - a[1]) or 1
    return (a[1] - b[1]) / length, (b[0] - a[0]) / length


def rounded(points: Sequence[Point], passes: int = 2, *, closed: bool = False) -> list[Point]:
    """Cut every corner, again and again. An open line keeps its ends."""
    line = list(points)
    for _ in range(passes):
        sides = pairwise([*line, line[0]] if closed else line)
        cut = [mix(a, b, share) for a, b in sides for share in (0.25, 0.75)]
        line = cut if closed else [line[0], *cut[1:-1], line[-1]]
    return line


def ribbon(points: Sequence[Point], widths: Sequence[float]) -> list[Point]:
    """The outline of a line whose width changes."""
    last = len(points) - 1
    across = [normal(points[max(n - 1, 0)], points[min(n + 1, last)]) for n in range(last + 1)]
    left = [moved(p, a, w / 2) for p, a, w in zip(points, across, widths, strict=True)]
    right = [moved(p, a, -w / 2) for p, a, w in zip(points, across, widths, strict=True)]
    return left + right[::-1]


def borders(hexes: Collection[Hex]) -> Iterator[list[Edge]]:
    """Each closed loop of faces round a set of hexes, clockwise round the outside."""
    left = {
        (at, face): None
        for at in sorted(hexes)
        for face, n in enumerate(neighbours(at), 1)
        if n not in hexes
    }
    while left:
        edge, loop = next(iter(left)), []
        while edge in left:
            del left[edge]
            loop.append(edge)
            at, face = edge
            ahead = at.across(turned(face, 1))
            edge = (ahead, turned(face, -1)) if ahead in hexes else (at, turned(face, 1))
        yield loop


class Clearances:
    """Boxes that other things must keep out of, sorted into squares for quick look-up."""

    SQUARE, REACH = 16, 8

    def __init__(self, boxes: Iterable[Box] = ()) -> None:
        self._squares: dict[tuple[int, int], list[Box]] = defaultdict(list)
        for box in boxes:
            self.add(box)

    def add(self, box: Box) -> None:
        """It is filed under every square within reach, so that a small box needs only one look-up."""
        size, reach = self.SQUARE, self.REACH
        rows = range(int((box[1] - reach) // size), int((box[3] + reach) // size) + 1)
        for x in range(int((box[0] - reach) // size), int((box[2] + reach) // size) + 1):
            for y in rows:
                self._squares[x, y].append(box)

    def hit(self, box: Box) -> bool:
        left, top, right, bottom = box
        x, y = (left + right) / 2, (top + bottom) / 2
        if right - x > self.REACH:
            return self.hit((left, top, x, bottom)) or self.hit((x, top, right, bottom))
        if bottom - y > self.REACH:
            return self.hit((left, top, right, y)) or self.hit((left, y, right, bottom))
        for a, b, c, d in self._squares.get((int(x // self.SQUARE), int(y // self.SQUARE)), ()):
            if a < right and left < c and b < bottom and top < d:
                return True
        return False
