"""Templates and the stylesheet: an edition's text as the HTML of galleys."""

import re
from collections.abc import Callable, Iterable
from functools import cache
from html import unescape
from importlib.resources import files
from itertools import zip_longest
from math import floor
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from prepkit.editions.text import Span, Table
from prepkit.maps import fonts
from prepkit.maps.picture import Picture
from prepkit.typeset.compositors import Compositors, Proof
from prepkit.typeset.design import Design
from prepkit.typeset.pages import Drawn, blank_document
from prepkit.typeset.paper import Paper
from prepkit.typeset.pasteup import Galley, Section

TEMPLATES = Path(str(files("prepkit.templates")))
_SPACE_BEFORE_TAGS = re.compile(r'[ \n]+((?:</?(?:b|i|u|em|strong|small)>|<a class="[hw]"[^>]*>)+)')
_LAST_SPACE = re.compile(r"[ \n]+(?=</(?:p|h\d|td|li)>)")
CELL_PADDING = 6.5
_TAG = re.compile(r"<[^>]*>")


@cache
def environment() -> Environment:
    loader = FileSystemLoader(TEMPLATES)
    return Environment(
        loader=loader,
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )


def emphasised(span: Span) -> str:
    html = "<br>" if span.kind == "break" else str(escape(span.text))
    html = f"<i>{html}</i>" if span.italic else html
    return f"<b>{html}</b>" if span.bold else html


def _spaces_forward(html: str) -> str:
    """Move each space to the start of the run that follows it.

    When only the space at the end of a run overflows a line, WeasyPrint 70 breaks after the run's
    first word, and leaves that word alone on a line.
    """
    html = _SPACE_BEFORE_TAGS.sub(r"\1 ", html)
    return _LAST_SPACE.sub("", html).replace(' <a class="p"', '<span> </span><a class="p"')


def _cell_width(text: str) -> float:
    return fonts.measure(text, "sans-bold", 8)


class Typesetter:
    """Makes the galleys of one document, and keeps the pictures that they leave room for."""

    def __init__(self, design: Design, paper: Paper | None = None) -> None:
        self.design, self.paper = design, paper or design.paper
        self.document = blank_document(self.paper.size, design.style)
        self.present: Callable[[str], bool] = lambda anchor: False
        self.digits: Callable[[str], int] = lambda anchor: 2
        self._pictures: dict[str, Callable[[], Picture]] = {}
        self.drawn = cache(self._draw)
        shared = {
            "text": self.text,
            "art": self.art,
            "page": self.page,
            "shares": self.shares,
            "width": _cell_width,
            "paper": self.paper,
            "design": design,
        }
        self._shared = shared | {
            "ui": environment().get_template("macros.html").make_module(shared)
        }

    def page(self, anchor: str, scheme: str = "page") -> Markup:
        blank = "p.\N{NO-BREAK SPACE}" * (scheme == "page") + "0" * self.digits(anchor)
        return Markup('<a class="p" href="{}:{}">{}</a>').format(scheme, anchor, blank)

    def text(self, spans: Iterable[Span]) -> Markup:
        """A reference to something that this printing leaves out is dropped."""
        parts = []
        for span in spans:
            linked = span.link and self.present(span.link)
            if span.kind == "page":
                parts.append(escape(span.text) % self.page(span.link) if linked else "")
            elif linked:
                parts.append(
                    f'<a class="{"h" if span.kind == "hex" else "w"}" href="to:{span.link}">{escape(span.text)}</a>'
                )
            else:
                parts.append(emphasised(span))
        return Markup("".join(parts))

    def picture(
        self, key: str, draw: Callable[[], Picture], size: tuple[float, float]
    ) -> tuple[str, float, float]:
        """Drawing is put off, so that it can go on while the text is being set."""
        self._pictures[key] = draw
        return key, *size

    @staticmethod
    def art(picture: tuple[str, float, float], *, sized: bool = False) -> Markup:
        key, width, height = picture
        size = f"height:{height:.1f}pt" + f";width:{width:.1f}pt" * sized
        return Markup('<a class="art" href="art:{}" style="{}"></a>').format(key, size)

    def shares(self, table: Table) -> list[float]:
        """Each column's percentage of the width. WeasyPrint's own sizing lays every cell out thrice."""
        columns = list(zip_longest(table.head, *table.rows, fillvalue=""))[: len(table.head)]
        most = [max(map(_cell_width, cells)) + CELL_PADDING for cells in columns]
        least = [
            max(_cell_width(word) for cell in cells for word in cell.split(" ")) + CELL_PADDING
            for cells in columns
        ]
        room = self.paper.column(1 + self.paper.wide) - (24 if self.paper.name != "loose" else 0)
        # Short columns keep their whole width, and the long ones share what is left.
        limit = next(
            (
                w
                for w in range(400, 0, -4)
                if sum(max(a, min(b, w)) for a, b in zip(least, most, strict=True)) <= room
            ),
            0,
        )
        widths = [max(a, min(b, limit)) for a, b in zip(least, most, strict=True)]
        return [floor(1000 * width / sum(widths)) / 10 for width in widths]

    def _draw(self, key: str) -> Drawn:
        return self.document.drawn(self._pictures[key]())

    def draw_pictures(self) -> None:
        for key in self._pictures:
            self.drawn(key)

    def render(self, template: str, **values: Any) -> str:
        return environment().get_template(f"{template}.html").render(self._shared | values)

    def galley(
        self, template: str, values: dict[str, Any], columns: int = 1, **options: Any
    ) -> Galley:
        html = _spaces_forward(self.render(template, **values))
        return Galley(f'<article class="{template} c{columns}">{html}', columns, **options)

    def plate(
        self, key: str, draw: Callable[[], Picture], height: float = 0, **options: Any
    ) -> Galley:
        """A picture with the page to itself, or a band of it."""
        picture = self.picture(key, draw, (0, height or self.paper.plate[1]))
        return Galley(f"<article>{self.art(picture)}", **options)

    def order(
        self, compositors: Compositors, sections: Iterable[Section], *, apart: bool = False
    ) -> Callable[[], dict[str, Proof]]:
        galleys = [galley.html for section in sections for galley in section.galleys]
        self._check_letters(galleys)
        bundled = {role: (fonts.FOLDER / name).as_uri() for role, name in fonts.FILES.items()}
        own = {role: path.as_uri() for role, path in self.design.fonts.items()}
        css = (
            environment()
            .get_template("base.css")
            .render(self._shared | {"bundled": bundled, "own": own})
        )
        return compositors.order(
            css + self.design.stylesheet, galleys, [*self.design.folders, fonts.FOLDER], apart=apart
        )

    def _check_letters(self, galleys: list[str]) -> None:
        """Otherwise the machine's own fonts would stand in, or a box would be printed."""
        known = fonts.letters_of(self.design.fonts.values())
        for html in galleys:
            if not known.issuperset(html) and not known.issuperset(
                text := unescape(_TAG.sub("", html))
            ):
                raise fonts.missing_letter(text, known)
