"""Notes as an Obsidian vault: Markdown with front matter and wiki links."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence

from prepkit.editions.filenames import file_name
from prepkit.editions.text import Span
from prepkit.exchange.outline import Note, linked
from prepkit.maps.styles import Style
from prepkit.maps.svg import to_svg

_SPECIAL = re.compile(r"([\\`*_\[\]<>#|&~$%=])")


def _file_names(notes: Sequence[Note]) -> dict[str, str]:
    """Obsidian finds a note by its name alone, so each must differ, even in letter case."""
    names: dict[str, str] = {}
    taken = set[str]()
    for note in notes:
        base = file_name(
            f"Encounters in {note.title}" if note.folder == "Encounters" else note.title
        )
        name = next(
            n
            for k in range(1, len(notes) + 2)
            if (n := base + f" {k}" * (k > 1)).casefold() not in taken
        )
        taken.add(name.casefold())
        names[note.anchor] = name
    return names


def _markdown(text: Iterable[Span], names: Mapping[str, str], titles: Mapping[str, str]) -> str:
    parts = []
    for span in linked(text, titles):
        core = span.text.strip()
        if span.kind == "break" or not core:
            parts.append("\n\n" if span.kind == "break" else span.text)
            continue
        marks = "*" * (2 * span.bold + span.italic)
        inner = (
            f"[[{names[span.link]}|{re.sub(r'[][|<>]', '', core)}]]"
            if span.link
            else _SPECIAL.sub(r"\\\1", core)
        )
        parts.append(span.text.replace(core, f"{marks}{inner}{marks}", 1))
    return "".join(parts)


def to_vault(notes: Sequence[Note], maps: Mapping[str, str], style: Style) -> dict[str, bytes]:
    """Files by their path in the vault. `maps` is SVG by name, shown on the first note."""
    names, titles = _file_names(notes), {note.anchor: note.title for note in notes}
    files = {f"Maps/{name}.svg": svg for name, svg in maps.items()}
    for note in notes:
        facts = {"title": note.title, "tags": [note.folder.lower() or "region"]} | note.facts
        front = "".join(
            f"{key}: {json.dumps(value, ensure_ascii=False)}\n"
            for key, value in facts.items()
            if value is not None
        )
        blocks = [
            f"---\n{front}---",
            f"# {_markdown([Span(note.title)], names, titles)}",
            _markdown(note.figures, names, titles),
        ]
        blocks += [f"![[{name}.svg]]" for name in maps if note is notes[0]]
        if note.plan:
            files[f"Maps/Plan {note.facts['hex']}.svg"] = to_svg(note.plan, style)
            blocks.append(f"![[Plan {note.facts['hex']}.svg]]")
        for heading, texts in note.sections.items():
            blocks += [
                f"## {heading}" * bool(heading),
                *(_markdown(text, names, titles) for text in texts),
            ]
        files[f"{note.folder}/{names[note.anchor]}.md".lstrip("/")] = (
            "\n\n".join(filter(None, blocks)) + "\n"
        )
    return {name: text.encode() for name, text in files.items()}
