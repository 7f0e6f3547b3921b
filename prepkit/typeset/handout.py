"""The players' travel handout."""

from collections.abc import Callable

from prepkit.editions.players import Handout
from prepkit.typeset.atlas import Maps
from prepkit.typeset.compositors import Compositors
from prepkit.typeset.design import Design
from prepkit.typeset.markup import Typesetter
from prepkit.typeset.pages import Document, Finisher
from prepkit.typeset.pasteup import PasteUp, Section
from prepkit.typeset.sections import days_galleys, log_section, rule_galleys


def order_leaflet(
    setter: Typesetter,
    compositors: Compositors,
    sections: list[Section],
    title: str,
    multiple: int = 1,
) -> Callable[[], Document]:
    collect = setter.order(compositors, sections, apart=True)

    def finish() -> Document:
        pages = PasteUp(setter.paper, collect())
        for section in sections:
            pages.add(section)
        while len(pages.leaves) % multiple:
            pages.add_notes()
        return Finisher(setter.document, setter.paper, setter.drawn, title).finish(pages.finished())

    return finish


def order_handout(
    handout: Handout, design: Design, maps: Maps, compositors: Compositors
) -> Callable[[], Document]:
    """Each system starts a page of its own, so that a GM can print just one."""
    setter, title = Typesetter(design), design.title or handout.name
    halves = 1 + design.paper.wide
    sections = []
    for rules in handout.systems:
        opening = setter.galley("system", {"rules": rules, "handout": handout})
        sections.append(
            Section(
                rules.id,
                f"Travel: {rules.name}",
                [
                    opening,
                    *rule_galleys(setter, rules, halves),
                    setter.galley("source", {"rules": rules}),
                ],
                "page",
            )
        )
    sections += [section for section in maps.sections(setter, title) if section.galleys]
    places = [
        setter.galley("place", {"place": place}, halves, gap=3) for place in handout.gazetteer
    ]
    heading = setter.galley(
        "heading", {"title": "What you know", "section": "gazetteer"}, keep=True
    )
    credits = setter.galley("sources", {"credits": handout.credits}, gap=10)
    sections.append(
        Section(
            "gazetteer",
            "What you know",
            [heading, *places, *days_galleys(setter, handout.days, players=True), credits],
            "page",
        )
    )
    return order_leaflet(
        setter, compositors, [*sections, log_section(setter, handout.rules)], title
    )
