"""Pictures as PDF operators. Drawing them directly is many times quicker than going through SVG."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from math import cos, radians, sin

from prepkit.maps import fonts
from prepkit.maps.fonts import Glyph
from prepkit.maps.picture import Group, Item, Lettering, Path, Pen, Shape, Stamp
from prepkit.maps.styles import Style

THINNEST = 0.25
_FORMATS = {
    "M": "%.2f %.2f m",
    "L": "%.2f %.2f l",
    "C": "%.2f %.2f %.2f %.2f %.2f %.2f c",
    "Z": "h",
}


def _path(path: Path) -> str:
    return " ".join([_FORMATS[op] % numbers for op, numbers in path])


class Ink:
    """Remembers the stamps and glyphs that it has used, for the file to embed. Here y runs down."""

    def __init__(self, style: Style) -> None:
        self.style = style
        self.stamps: dict[str, tuple[str, float]] = {}
        self.glyphs: dict[str, dict[int, Glyph]] = defaultdict(dict)
        self._colour = cache(self._rgb)
        self._pen = cache(self._set_pen)
        self._run = cache(self._set_run)

    def _rgb(self, name: str) -> str:
        colour = self.style[name]
        return " ".join(f"{int(colour[n : n + 2], 16) / 255:.3g}" for n in (1, 3, 5))

    def _set_pen(self, pen: Pen, least: float) -> tuple[str, str]:
        setup = f"{self._colour(pen.fill)} rg\n" if pen.fill else ""
        if pen.stroke:
            dash = " ".join(f"{length:.3g}" for length in pen.dash)
            setup += f"{self._colour(pen.stroke)} RG\n"
            setup += f"{max(pen.width, least):.3g} w [{dash}] 0 d {int(not pen.square)} J\n"
        return setup, "B" if pen.stroke and pen.fill else "S" if pen.stroke else "f"

    def draw(self, items: Iterable[Item], scale: float = 1) -> str:
        """`scale` is how much these will be shrunk, so that no line prints thinner than a press can hold."""
        least = round(THINNEST / scale + 0.005, 2)
        ops = []
        for item in items:
            if isinstance(item, Stamp):
                ops.append(self._stamp(item, scale))
            elif isinstance(item, Shape):
                setup, paint = self._pen(item.pen, least)
                ops.append(f"{setup}{_path(item.path)} {paint}" if item.path else "")
            elif isinstance(item, Lettering):
                ops.append(self.letter(item))
            else:
                ops.append(self._group(item, scale))
        return "\n".join(ops)

    def _stamp(self, item: Stamp, scale: float) -> str:
        shrunk = next((step for step in (0.85, 0.6, 0.4, 0.25) if item.scale * scale >= step), 0.15)
        name = f"{item.name}-{shrunk * 100:.0f}"
        self.stamps[name] = item.name, shrunk
        return f"q {item.scale:.3f} 0 0 {item.scale:.3f} {item.x:.1f} {item.y:.1f} cm /{name} Do Q"

    def _group(self, group: Group, scale: float) -> str:
        clip = f"{_path(group.clip)} W n\n" if group.clip else ""
        place = f"{group.scale:.4f} 0 0 {group.scale:.4f} {group.x:.2f} {group.y:.2f} cm"
        return f"q {place}\n{clip}{self.draw(group.items, scale * group.scale)}\nQ"

    def _set_run(self, text: str, font: str) -> tuple[str, str]:
        font = fonts.font_for(font, text)
        glyphs, used = fonts.face(font).shape(text), self.glyphs[font]
        run = ""
        for glyph in glyphs:
            used.setdefault(glyph.id, glyph)
            kern = round((glyph.width - glyph.advance) * 1000)
            run += f"{glyph.id:04x}" + f">{kern}<" * bool(kern)
        return f"/L{list(self.glyphs).index(font)}", f"[<{run}>] TJ"

    def letter(self, item: Lettering) -> str:
        font, run = self._run(item.text, item.font)
        dx, dy = cos(radians(item.angle)), sin(radians(item.angle))
        back = item.anchor * fonts.measure(item.text, item.font, item.size, item.spacing)
        matrix = (
            f"{dx:.4g} {dy:.4f} {dy:.4f} {-dx:.4g}"
            if abs(item.angle) != 90
            else f"0 {dy:.0f} {dy:.0f} 0"
        )
        start = f"{item.x - back * dx:.2f} {item.y - back * dy:.2f}"
        text = f"{font} {item.size:.2f} Tf {item.spacing:g} Tc {matrix} {start} Tm {run}"
        plain = f"{self._colour(item.colour)} rg\nBT {text} 0 Tc ET"
        if not item.halo:
            return plain
        # The halo's letters are marked as empty, so that the name is found and read only once.
        halo = f"/Span <</ActualText ()>> BDC BT 1 Tr {text} 0 Tr ET EMC"
        return f"{self._colour(item.halo)} RG\n2 w [] 0 d {halo}\n{plain}"
