"""The collision pass: each name takes the best place that touches no other name or symbol."""

from collections.abc import Iterable, Iterator, Sequence
from math import atan2, cos, degrees, dist, radians, sin

from prepkit.editions.charts import Named, Tile
from prepkit.grid import Hex
from prepkit.maps.fonts import fitted, measure
from prepkit.maps.geometry import HALF, Clearances, bounds, centre, mix, moved, normal
from prepkit.maps.picture import Box, Lettering, Point

Label = tuple[Lettering, ...]
# Between one column's figures and the next column's runs a clear lane, this far from a hex's centre.
LANE = 12.7
STEEPEST = 68
MOST_TRIED = 10
LONGEST_NAME = 110
WORD_GAP = 2.2  # Two names in one lane must not read as one.


def label_boxes(letters: Lettering) -> list[Box]:
    """One box for level text; a row of small ones for text on a slant."""
    width = measure(letters.text, letters.font, letters.size, letters.spacing)
    up, down = letters.size * 0.66, letters.size * (0.04 if letters.text.isupper() else 0.19)
    start = -letters.anchor * width
    if not letters.angle:
        return [
            (
                letters.x + start - 0.8,
                letters.y - up,
                letters.x + start + width + 0.8,
                letters.y + down,
            )
        ]
    dx, dy = cos(radians(letters.angle)), sin(radians(letters.angle))
    count = int(width / 3.5) + 1
    stops = [start + width * n / count for n in range(count + 1)]
    return [
        bounds(
            (letters.x + t * dx - h * dy, letters.y + t * dy + h * dx)
            for t in stops[n : n + 2]
            for h in (-up, down)
        )
        for n in range(count)
    ]


def _halves(text: str) -> list[str]:
    cuts = [n for n, letter in enumerate(text) if letter == " "]
    cut = min(cuts, key=lambda n: abs(n - len(text) / 2), default=0)
    return [text[:cut], text[cut + 1 :]] if cut else [text]


def _stacked(look: Lettering, x: float, y: float) -> Label:
    lines = _halves(look.text)
    top = y + look.size * (0.3 - 0.5 * (len(lines) - 1))
    return tuple(
        look._replace(text=line, x=x, y=top + n * look.size) for n, line in enumerate(lines)
    )


def _slant(a: Point, b: Point) -> float:
    return (degrees(atan2(b[1] - a[1], b[0] - a[0])) + 90) % 180 - 90


class Labeller:
    """Nothing may touch `taken`. Crossing `lines`, the rivers, roads and borders, is only frowned on."""

    def __init__(self, frame: Box, taken: Clearances, lines: Sequence[Clearances]) -> None:
        self.frame, self.taken, self.lines = frame, taken, lines
        self.placed: list[Lettering] = []

    def _place(self, options: Iterable[tuple[float, Label]], crossing: float) -> bool:
        left, top, right, bottom = self.frame
        best: tuple[float, Label, list[Box]] | None = None
        for cost, label in sorted(options, key=lambda option: option[0]):
            if best and cost >= best[0]:
                break
            boxes = [box for letters in label for box in label_boxes(letters)]
            if any(
                b[0] < left + 2
                or b[1] < top + 2
                or b[2] > right - 2
                or b[3] > bottom - 2
                or self.taken.hit(b)
                for b in boxes
            ):
                continue
            cost += crossing * sum(any(map(lines.hit, boxes)) for lines in self.lines)
            if best is None or cost < best[0]:
                best = cost, label, boxes
        if best:
            self.placed += best[1]
            for west, north, east, south in best[2]:
                self.taken.add((west - WORD_GAP, north, east + WORD_GAP, south))
        return bool(best)

    def site(self, tile: Tile) -> None:
        x, y = centre(tile.at)
        font = "bold" if tile.site in ("town", "village", "haven") else "bold-italic"
        for width, size in ((LONGEST_NAME, 7.4), (56, 6.4), (34, 6)):
            text, size = fitted(tile.name, font, size, width, 6)
            look = Lettering(text, x, y, size, font, halo=tile.art or "paper")
            reach = measure(text, font, size) / 2
            shifts = [reach * share for share in (0, -0.2, 0.2, -0.4, 0.4, -0.6, 0.6, -0.85, 0.85)]
            options: list[tuple[float, Label]] = [
                (abs(s) / 8, (look._replace(x=x + s, y=y + LANE),)) for s in shifts
            ]
            if not tile.site:
                options += [(abs(s) / 8 - 2, _stacked(look, x + s / 3, y)) for s in shifts]
            for side in (-1, 1):
                beside = look._replace(anchor=(1 - side) / 2)
                options.append((5, (beside._replace(x=x + side * 13, y=y + LANE - HALF),)))
                options.append((6, _stacked(beside, x + side * 12.5, y - 16)))
            if self._place(options, 0.6):
                return

    def way(self, name: str, kind: str, line: Sequence[Point]) -> None:
        """Beside the straightest stretch."""
        text, size = fitted(name, "italic", 7 if kind == "river" else 6.5, LONGEST_NAME, 6)
        look = Lettering(
            text,
            0,
            0,
            size,
            "italic",
            spacing=0.25,
            colour="water-name" if kind == "river" else "road",
            halo="paper",
        )
        width = measure(text, "italic", size, look.spacing)
        options: list[tuple[float, Label]] = []
        stride = max(3, len(line) // 60)
        for n in range(0, len(line), stride):
            end = next(
                (m for m in range(n, len(line)) if dist(line[n], line[m]) > width * 0.8),
                len(line) - 1,
            )
            a, b = line[n], line[end]
            angle, off_centre = _slant(a, b), abs((n + end) / len(line) - 1)
            if abs(angle) < STEEPEST and dist(a, b) > 12:
                up = normal(a, b) if a[0] > b[0] else normal(b, a)
                for lift in (3.6, 5.6, 8, -8, -10, -12.4):
                    x, y = moved(mix(a, b, 0.5), up, lift)
                    options.append(
                        (
                            off_centre + abs(lift + 2.2) / 3 + abs(angle) / 60,
                            (look._replace(x=x, y=y, angle=round(angle)),),
                        )
                    )
            for side in (-1, 1):
                beside = look._replace(anchor=(1 - side) / 2)
                options.append((5 + off_centre, (beside._replace(x=a[0] + side * 4, y=a[1] + 2),)))
                options.append((5.5 + off_centre, _stacked(beside, a[0] + side * 4, a[1])))
        self._place(options, 4)

    def area(self, feature: Named, hexes: Sequence[Hex], ground: str) -> None:
        wet = ground == "water"
        text, size = fitted(
            feature.name if wet else feature.name.upper(),
            "italic" if wet else "bold",
            (9 if len(hexes) > 1 else 7.5) if wet else 6.6,
            LONGEST_NAME,
            6,
        )
        look = Lettering(
            text,
            0,
            0,
            size,
            "italic" if wet else "bold",
            colour="water-name" if wet else "ink",
            halo=ground,
        )
        self._place(self._area_options(look, hexes), 7)

    def _area_options(self, look: Lettering, hexes: Sequence[Hex]) -> Iterator[tuple[float, Label]]:
        points = [centre(at) for at in hexes]
        heart = sum(x for x, _ in points) / len(points), sum(y for _, y in points) / len(points)
        inner = sorted(points, key=lambda point: dist(point, heart))[: 3 * MOST_TRIED]

        def astray(x: float, y: float) -> float:
            return max(0, min(dist((x, y), point) for point in inner) - HALF) / 2.5

        wide = look._replace(spacing=1.3 if len(hexes) > 5 else 0.7)
        reach = measure(wide.text, wide.font, wide.size, wide.spacing) / 2
        for x, y in inner[:MOST_TRIED]:
            far = dist((x, y), heart) / 25
            for shift in (0, -6, 6):
                stacked = _stacked(look._replace(spacing=0.5), x + shift, y)
                yield far + 3.2 * (len(hexes) > 1) + abs(shift) / 9, stacked
            for middle in (x, x - 19, x + 19):
                for level in (y + LANE + 0.3, y + LANE - HALF + 0.3):
                    outside = astray(middle - reach, level) + astray(middle + reach, level)
                    yield far + 0.6 + outside, (wide._replace(x=middle, y=level),)
            # Along a range: through the centres of a diagonal row of hexes, which misses all their figures.
            for angle in (-30, 30):
                dx, dy = cos(radians(angle)), sin(radians(angle))
                for step in (0, HALF):
                    mx, my = x + dx * step, y + dy * step
                    outside = astray(mx - dx * reach, my - dy * reach) + astray(
                        mx + dx * reach, my + dy * reach
                    )
                    yield far + 1 + outside, (wide._replace(x=mx, y=my + 2.5, angle=angle),)
