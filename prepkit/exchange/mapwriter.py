"""A chart as a Text Mapper map for its gnomeyland library."""

from collections.abc import Iterator, Sequence

from prepkit.editions.charts import Chart, Tile
from prepkit.exchange import mapwords
from prepkit.grid import Hex

_UNSAFE = str.maketrans({'"': "'", "“": "'", "”": "'", "&": "+", "<": "(", ">": ")"})


def _label(name: str) -> str:
    """Text Mapper cannot escape a quote, and writes & and < into its SVG as they stand."""
    return f' "{name.translate(_UNSAFE)}"' if name else ""


def _paths(tiles: dict[Hex, Tile], way: str) -> Iterator[list[Hex]]:
    """Every stretch once. Rivers run from source to mouth."""
    left: dict[Hex, list[Hex]] = {}
    for at, tile in tiles.items():
        faces = getattr(tile, way)
        if faces == ():
            yield [at, at]
        for face in faces or ():
            other = at.across(face)
            flows_here = (
                way == "river" and other in tiles and tiles[other].flow == other.face_to(at)
            )
            if not flows_here:
                left.setdefault(at, []).append(other)

    def upstream_first(at: Hex) -> tuple[int, int]:
        return tiles[at].volume * (way == "river"), len(getattr(tiles[at], way)) % 2 == 0

    for start in sorted(left, key=upstream_first):
        while left[start]:
            path = [start]
            while left.get(path[-1]):
                path.append(left[path[-1]].pop())
                if path[-2] in left.get(path[-1], ()):
                    left[path[-1]].remove(path[-2])
            yield path


def to_textmapper(charts: Sequence[Chart], *, complete: bool) -> str:
    tiles = {at: tile for chart in charts for at, tile in chart.tiles.items()}
    dotted = any(max(abs(at.q), abs(at.row)) > 97 for at in tiles)

    def number(at: Hex) -> str:
        column, row = (f"{'-' * (n < 0)}{abs(n):02}" for n in (at.q + 1, at.row + 1))
        return f"{column}.{row}.00" if dotted else column + row

    lines = [f"# {charts[0].title.translate(_UNSAFE).replace('--', '-')}"]
    for at, tile in tiles.items():
        site = [
            mapwords.table("written-sites").get(tile.site, ""),
            mapwords.DOMAIN * (tile.held or tile.site == "haven"),
        ]
        words = " ".join(filter(None, [mapwords.table("written").get(tile.art, "empty"), *site]))
        lines.append(f"{number(at)} {words}{_label(tile.name)}")
    for way, word in (("river", "river"), ("road", "trail")):
        names = {
            at: feature.name
            for chart in charts
            for feature in chart.named
            if feature.kind == way
            for at in feature.hexes
        }
        said = set[str]()
        for path in _paths(tiles, way):
            name = names.get(path[len(path) // 2 - 1], "") if len(path) > 2 else ""
            lines.append(f"{'-'.join(map(number, path))} {word}{_label(name * (name not in said))}")
            said.add(name)
    lines += [f"# prepkit home {number(charts[0].home)}"] if charts[0].home else []
    lines.append(
        " ".join(
            [
                "# prepkit fords",
                *(number(at) for at, tile in tiles.items() if tile.crossing == "ford"),
            ]
        )
    )
    return "\n".join([*lines, *["# prepkit complete"] * complete, "include gnomeyland.txt", ""])
