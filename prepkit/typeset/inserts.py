"""An author's own pages and pictures. They are read only from the campaign's and the packs' folders."""

from urllib.parse import unquote, urlsplit

from prepkit.reading import read_text
from prepkit.typeset.design import Insert, own_file
from prepkit.typeset.markup import Typesetter
from prepkit.typeset.pasteup import Section

PICTURES = (".png", ".jpg", ".jpeg", ".svg")


def inserted(setter: Typesetter, insert: Insert, number: int) -> Section:
    if insert.path.suffix.lower() in PICTURES:
        galley = setter.galley("picture", {"address": insert.path.as_uri()})
        return Section(f"page-{number}", insert.title, [galley], "page", ruled=False)
    from markdown_it import MarkdownIt
    from markupsafe import Markup

    reader = MarkdownIt("commonmark", {"html": False}).enable("table")
    reader.validateLink = lambda url: True  # type: ignore[method-assign]
    tokens = reader.parse(read_text(insert.path))
    for token in tokens:
        for child in token.children or ():
            where = f"{insert.path}, line {(token.map or [0])[0] + 1}"
            if child.type == "image":
                child.attrs["src"] = own_file(
                    unquote(str(child.attrs["src"])),
                    setter.design.folders,
                    where,
                    insert.path.parent,
                ).as_uri()
            elif child.type == "link_open" and urlsplit(str(child.attrs["href"])).scheme not in (
                "http",
                "https",
                "mailto",
            ):
                child.attrs.clear()
    headings = [
        tokens[n + 1].content for n, token in enumerate(tokens) if token.type == "heading_open"
    ]
    html = Markup(reader.renderer.render(tokens, reader.options, {}))
    title = insert.title or (headings[0] if headings else insert.path.stem)
    return Section(f"page-{number}", title, [setter.galley("own", {"html": html})], "page")
