"""A picture as SVG: all vector, in named layers, with its fonts inside it."""

import base64
import io
from collections import defaultdict
from collections.abc import Iterable
from itertools import accumulate
from typing import Any

import svgwrite

from prepkit.maps import fonts
from prepkit.maps.picture import Group, Item, Lettering, Path, Pen, Picture, Shape, Stamp
from prepkit.maps.stamps import stamp
from prepkit.maps.styles import PAPER, Style

_INKSCAPE = "http://www.inkscape.org/namespaces/inkscape"
_FORMATS = {"M": "M%.2f %.2f", "L": "L%.2f %.2f", "C": "C%.2f %.2f %.2f %.2f %.2f %.2f", "Z": "Z"}
_FALLBACKS = {
    "sans": "'Fira Sans Condensed',sans-serif",
    "sans-bold": "'Fira Sans Condensed',sans-serif",
}


def _data(path: Path) -> str:
    return "".join([_FORMATS[op] % numbers for op, numbers in path])


class _Writer:
    def __init__(self, picture: Picture, style: Style) -> None:
        size = f"{picture.width:.2f}pt", f"{picture.height:.2f}pt"
        self.svg = svgwrite.Drawing(
            size=size, viewBox=f"0 0 {picture.width:.2f} {picture.height:.2f}", debug=False
        )
        self.svg.update(
            {"xmlns:inkscape": _INKSCAPE, "stroke-linecap": "round", "stroke-linejoin": "round"}
        )
        self.svg.set_desc(title=picture.title or None)
        self.style = style
        self.stamps: set[str] = set()
        self.letters: dict[str, set[str]] = defaultdict(set)
        self.clips = 0

    def fill(self, parent: Any, items: Iterable[Item]) -> Any:
        for item in items:
            if isinstance(item, Stamp):
                parent.add(self._use(item))
            elif isinstance(item, Shape):
                if item.path:
                    parent.add(self.svg.path(_data(item.path), **self._paint(item.pen)))
            elif isinstance(item, Lettering):
                self._letter(parent, item)
            else:
                parent.add(self._group(item))
        return parent

    def _paint(self, pen: Pen) -> dict[str, str]:
        paint = {"fill": self.style[pen.fill] if pen.fill else "none"}
        if pen.stroke:
            paint |= {"stroke": self.style[pen.stroke], "stroke-width": f"{pen.width:.3g}"}
        if pen.square:
            paint["stroke-linecap"] = "butt"
        if pen.dash:
            paint["stroke-dasharray"] = " ".join(f"{length:g}" for length in pen.dash)
        return paint

    def _use(self, item: Stamp) -> Any:
        if item.name not in self.stamps:
            self.stamps.add(item.name)
            self.svg.defs.add(self.fill(self.svg.g(id=item.name), stamp(item.name).shapes))
        scale = f"{item.scale:.2f}"
        return self.svg.use(
            f"#{item.name}", transform=f"matrix({scale} 0 0 {scale} {item.x:.1f} {item.y:.1f})"
        )

    def _group(self, item: Group) -> Any:
        group = self.svg.g()
        if item.layer:
            group.update(
                {
                    "id": item.layer.lower().replace(" ", "-"),
                    "inkscape:groupmode": "layer",
                    "inkscape:label": item.layer,
                }
            )
        if (item.x, item.y, item.scale) != (0, 0, 1):
            group["transform"] = f"translate({item.x:.2f} {item.y:.2f}) scale({item.scale:.4g})"
        if item.clip:
            self.clips += 1
            clip = self.svg.defs.add(self.svg.clipPath(id=f"clip{self.clips}"))
            clip.add(self.svg.path(_data(item.clip)))
            group["clip-path"] = f"url(#clip{self.clips})"
        return self.fill(group, item.items)

    def _letter(self, parent: Any, item: Lettering) -> None:
        font = fonts.font_for(item.font, item.text)
        self.letters[font].update(item.text)
        look = {"class_": f"f{list(self.letters).index(font)}", "font-size": f"{item.size:.3g}"}
        x = item.x - item.anchor * fonts.measure(item.text, font, item.size, item.spacing)
        places = [x]
        if item.spacing:
            advances = (
                g.advance * item.size + item.spacing for g in fonts.face(font).shape(item.text)[:-1]
            )
            places = list(accumulate(advances, initial=x))
        if item.angle:
            look["transform"] = f"rotate({item.angle:.1f} {item.x:.1f} {item.y:.1f})"
        paints = [{"fill": self.style[item.colour]}]
        if item.halo:
            paints.insert(0, self._paint(Pen(item.halo, 2)) | {"aria-hidden": "true"})
        for paint in paints:
            parent.add(
                self.svg.text(
                    item.text,
                    x=[round(p, 1) for p in places],
                    y=[round(item.y, 1)],
                    **look,
                    **paint,
                )
            )

    def embed_fonts(self) -> None:
        rules = []
        for number, (font, letters) in enumerate(self.letters.items()):
            face = fonts.face(font)
            family = "".join(filter(str.isalnum, face.path.stem))
            data = base64.b64encode(face.subset(letters)).decode()
            rules.append(
                f"@font-face{{font-family:'{family}';src:url(data:font/ttf;base64,{data})}}"
            )
            rules.append(
                f".f{number}{{font-family:'{family}',{_FALLBACKS.get(font, 'Alegreya,serif')}}}"
            )
        if rules:
            self.svg.embed_stylesheet("\n".join(rules))


def to_svg(picture: Picture, style: Style) -> str:
    writer = _Writer(picture, style)
    writer.svg.add(writer.svg.rect(size=("100%", "100%"), fill=PAPER, id="paper"))
    writer.fill(writer.svg, picture.items)
    writer.embed_fonts()
    out = io.StringIO()
    writer.svg.write(out)
    return out.getvalue()
