"""Notes as one web page that works offline: tap a hex, follow references, search."""

import base64
from collections.abc import Iterable, Sequence

from markupsafe import Markup

from prepkit.editions.text import Span, plain
from prepkit.exchange.outline import Note, linked
from prepkit.maps import fonts
from prepkit.maps.picture import Picture
from prepkit.maps.styles import Style
from prepkit.maps.svg import to_svg
from prepkit.typeset.markup import emphasised, environment


def _address(kind: str, data: bytes) -> str:
    return f"data:{kind};base64,{base64.b64encode(data).decode()}"


def to_webpage(notes: Sequence[Note], maps: Sequence[Picture], style: Style) -> str:
    titles = {note.anchor: note.title for note in notes}

    def text(spans: Iterable[Span]) -> Markup:
        parts = (
            f'<a href="#{s.link}">{emphasised(s)}</a>' if s.link else emphasised(s)
            for s in linked(spans, titles)
        )
        return Markup("".join(parts))

    def image(picture: Picture) -> str:
        return _address("image/svg+xml", to_svg(picture, style).encode())

    letters = set(map(chr, range(32, 127))).union(
        *titles.values(),
        *(plain(t) for n in notes for ts in [[n.figures], *n.sections.values()] for t in ts),
    )
    faces = {
        role: _address("font/ttf", fonts.face(role).subset(letters))
        for role in ("serif", "italic", "bold", "sans", "display")
    }
    return (
        environment()
        .get_template("web/page.html")
        .render(notes=notes, maps=maps, titles=titles, text=text, image=image, faces=faces)
    )
