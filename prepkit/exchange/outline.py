"""An edition as linked notes. The vault, the web page and `show` all print these."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from prepkit.editions.entries import KeyEntry
from prepkit.editions.gm import Book
from prepkit.editions.players import Handout
from prepkit.editions.reference import Article
from prepkit.editions.text import Line, Span, Text, joined, words
from prepkit.grid import FACE_NAMES, neighbours
from prepkit.maps.picture import Picture
from prepkit.maps.siteplans import site_plan

_SECTIONS = {"arrival": "Landmark", "secret": "Secret", "note": "Notes"}


@dataclass(frozen=True)
class Note:
    anchor: str
    folder: str
    title: str
    figures: Text
    sections: dict[str, list[Text]]
    facts: dict[str, object] = field(default_factory=dict)
    plan: Picture | None = None


def paragraph(line: Line) -> Text:
    label = {"noise": "Noise", "was": "Once", "after": "Afterwards", "talk": "Talk"}.get(
        line.kind, line.label
    )
    label = f"Day {label}" if line.kind == "clock" and label.isdigit() else label
    parts = (
        (Span(f"{label}{':' if line.kind == 'meeting' else '.'}", bold=True),) * bool(label),
        line.lead,
        line.text,
        (Span(f"{line.tag}.", bold=True),) * bool(line.tag),
        line.aside,
        (Span("("), *line.trail, Span(")")) * bool(line.trail),
    )
    return joined(parts, " ")


def paragraphs(entry: KeyEntry) -> dict[str, list[Text]]:
    sections: dict[str, list[Text]] = {}
    for line in entry.lines:
        sections.setdefault(_SECTIONS.get(line.kind, "Hidden"), []).append(paragraph(line))
    if site := entry.site:
        sections["Site"] = [
            site.figures,
            *(paragraph(line) for line in site.lines if line.kind != "secret"),
        ]
        rooms = (
            joined(
                [words(f"{r.number}."), *map(paragraph, r.lines), words(f"Exits: {r.exits}.")], " "
            )
            for r in site.rooms
        )
        sections |= {
            "Rooms": list(rooms),
            "Secret": [paragraph(line) for line in site.of("secret")],
        }
    return {heading: texts for heading, texts in sections.items() if texts}


def _article(folder: str, article: Article) -> Note:
    return Note(
        article.anchor,
        folder,
        article.title,
        article.figures,
        {"": list(map(paragraph, article.lines))},
    )


def _hex_link(label: str, text: str = "") -> Span:
    return Span(text or label, link=f"hex-{label}", kind="hex")


def _book_notes(book: Book, labels: Mapping[object, str]) -> Iterator[Note]:
    opening = {
        "": [book.overview],
        "Leads": list(map(paragraph, book.leads)),
        "Rumours": list(map(paragraph, book.rumours)),
    }
    for heading, articles in (
        ("Powers", book.powers),
        ("Troubles", book.situations),
        ("Encounters", book.encounters),
    ):
        opening[heading] = [(Span(article.title, link=article.anchor),) for article in articles]
    yield Note(
        f"start-{book.chart.tiles[book.home].label}",
        "",
        book.name,
        (),
        {k: v for k, v in opening.items() if v},
    )
    for entry in book.entries:
        tile, sections = book.chart.tiles[entry.at], paragraphs(entry)
        around = (
            (FACE_NAMES[face], labels[n])
            for face, n in enumerate(neighbours(entry.at), 1)
            if n in labels
        )
        sections["Neighbours"] = [
            joined(((Span(f"{face} "), _hex_link(label)) for face, label in around), " · ")
        ]
        people = [person for person in book.people if person.at == entry.at]
        sections |= (
            {"People": [joined(((Span(p.name, link=p.anchor),) for p in people), ", ")]}
            if people
            else {}
        )
        facts = {"hex": entry.label, "terrain": tile.terrain, "tier": tile.tier, "site": tile.kind}
        yield Note(
            f"hex-{entry.label}",
            "Hexes",
            f"{entry.label} {entry.name}",
            entry.figures,
            sections,
            facts,
            site_plan(book, entry),
        )
        for person in (p for p in people if p.anchor.startswith("person")):
            about = [
                paragraph(line)
                for line in entry.prose()
                if line.kind == "person" and line.lead[0].text.startswith(f"{person.name},")
            ]
            home = (Span("Found at "), _hex_link(entry.label, f"{entry.label} {entry.name}"))
            yield Note(
                person.anchor,
                "People",
                person.name,
                home,
                {"": about},
                {"hex": entry.label, "role": person.role},
            )
    for folder, articles in (
        ("Overlords", book.powers),
        ("Troubles", book.situations),
        ("Encounters", book.encounters),
        ("Creatures", book.bestiary),
        ("Traits", book.traits),
    ):
        yield from (_article(folder, article) for article in articles)


def gm_notes(books: Sequence[Book]) -> list[Note]:
    labels: dict[object, str] = {
        at: tile.label for book in books for at, tile in book.chart.tiles.items()
    }
    notes: dict[str, Note] = {}
    for note in (note for book in books for note in _book_notes(book, labels)):
        notes.setdefault(note.anchor, note)
    return list(notes.values())


def player_notes(handouts: Sequence[Handout]) -> list[Note]:
    places = [place for handout in handouts for place in handout.gazetteer]
    index: list[Text] = [
        (_hex_link(place.label, f"{place.label} {place.name}".strip()),) for place in places
    ]
    notes = [Note("start", "", handouts[0].name, (), {"What you know": index})]
    for place in places:
        figures = words(" · ".join(filter(None, [place.terrain, place.level.capitalize()])))
        sections = {"Landmark": [place.text]} if place.text else {}
        notes.append(
            Note(
                f"hex-{place.label}",
                "Hexes",
                f"{place.label} {place.name}".strip(),
                figures,
                sections,
                {"hex": place.label, "known": place.level},
            )
        )
    return notes


def linked(text: Iterable[Span], titles: Mapping[str, str]) -> list[Span]:
    """There are no pages here, so a page reference becomes a link on the words that it follows."""
    spans: list[Span] = []
    for span in text:
        if span.kind != "page":
            spans.append(span if span.link in titles else span._replace(link=""))
        elif span.link in titles:
            title, before = (
                titles[span.link],
                spans[-1] if spans and not spans[-1].link else Span(""),
            )
            named = re.search(
                rf"(?i)\b{re.escape(title.split(' the ')[0][:-1])}[^.,:;·]{{0,26}}$", before.text
            )
            if named:
                spans[-1:] = [
                    before._replace(text=before.text[: named.start()]),
                    before._replace(text=named[0], link=span.link),
                ]
            else:
                spans += [Span(" ("), Span(title, link=span.link), Span(")")]
    return spans
