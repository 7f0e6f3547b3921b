"""Styled text that every output format can print."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple


class Span(NamedTuple):
    """A `page` span is a pattern such as " (%s)", to hold the page of its link once that is known."""

    text: str
    bold: bool = False
    italic: bool = False
    link: str = ""
    kind: Literal["words", "hex", "page", "break"] = "words"


Text = tuple[Span, ...]
_EMPHASIS = re.compile(r"(\*\*|\*(?=\S)|(?<=\S)\*)")


@dataclass(frozen=True)
class Line:
    """A printed paragraph. `label` is fixed furniture; `lead`, `text` and `aside` are prose."""

    kind: str
    text: Text
    label: str = ""
    lead: Text = ()
    tag: str = ""
    aside: Text = ()
    trail: Text = ()
    shown: str = "search"
    own: bool = False
    about: str = ""


@dataclass(frozen=True)
class Table:
    head: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


def words(text: str) -> Text:
    return (Span(text),) if text else ()


def page(link: str, pattern: str = " (%s)") -> Span:
    return Span(pattern, link=link, kind="page")


def styled(text: str) -> Text:
    """The two marks that tables use: **bold** and *italic*."""
    if "*" not in text:
        return words(text)
    parts = _EMPHASIS.split(text)
    marks = parts[1::2]
    if marks.count("*") % 2 or marks.count("**") % 2:
        return words(text)
    spans, bold, italic = [], False, False
    for part, mark in zip(parts[::2], [*marks, ""], strict=True):
        spans += [Span(part, bold, italic)] * bool(part)
        bold, italic = bold != (mark == "**"), italic != (mark == "*")
    return tuple(spans)


def from_markdown(source: str) -> Text:
    """A GM's Markdown as running text. HTML in it stays text, and list items keep their marks."""
    from markdown_it import MarkdownIt

    spans: list[Span] = []
    marker, heading = "", False
    for block in (
        MarkdownIt("commonmark", {"html": False})
        .disable(["link", "image", "reference"])
        .parse(source)
    ):
        if block.type == "list_item_open":
            marker = f"{block.info}. " if block.info else "• "
        heading = block.type == "heading_open" or (heading and block.type == "inline")
        if not block.content:
            continue
        spans += [Span("\n", kind="break")] * bool(spans) + [Span(marker)] * bool(marker)
        marker, depth = "", {"strong": int(heading), "em": 0}
        for token in block.children or [block]:
            if token.tag in depth:
                depth[token.tag] += token.nesting
            elif token.tag == "br":
                spans.append(Span(" ") if token.type == "softbreak" else Span("\n", kind="break"))
            elif token.content:
                spans.append(Span(token.content, depth["strong"] > 0, depth["em"] > 0))
    return tuple(spans)


def plain(text: Iterable[Span]) -> str:
    return "".join(span.text for span in text if span.kind != "page")


def joined(parts: Iterable[Text], separator: str) -> Text:
    spans: list[Span] = []
    for part in filter(None, parts):
        spans += [Span(separator)] * bool(spans) + list(part)
    return tuple(spans)


def listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def span_of(low: int, high: int) -> str:
    return str(low) if low == high else f"{low}–{high}"
