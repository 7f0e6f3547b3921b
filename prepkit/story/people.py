"""A person's line: a manner, a want and a tie."""

from functools import cache
from typing import Any

from prepkit.story.scene import Scene, person
from prepkit.world.lore import Passage, reference

LONGEST = 35
SHORT_MANNER, SHORT_TIE = 5, 8


@cache
def _length(text: str) -> int:
    """In words, once each slot is a name and a number."""
    return len(text.split()) + 2 * text.count("{")


def introduce(scene: Scene, who: str, words: str, row: str, **more: Any) -> Passage:
    return scene.passage("person", words, row, label=reference("person", who), **more)


def with_manner(scene: Scene, who: str, words: str, row: str, **more: Any) -> Passage:
    """A written person, given a rolled manner that keeps the line within its limit."""
    room = LONGEST - _length(words) - len(scene.telling.people[who].role.split()) - 2
    rows = scene.telling.tables.manner
    manner = scene.draw(
        "manner", rows, lambda m: _length(m.text) <= max(room, SHORT_MANNER), purpose=who
    )
    if manner:
        words, row = f"{manner.text} {words}", f"{row} manner/{manner.id}"
    return introduce(scene, who, words, row, **more)


def rolled_person(scene: Scene, who: str, other: str) -> Passage:
    tables = scene.telling.tables
    scene = scene.having(self=person(who), other=person(other))
    room = LONGEST - len(scene.telling.people[who].role.split()) - SHORT_MANNER - 2
    want = scene.draw(
        "want", tables.want, lambda row: _length(row.text) <= room - SHORT_TIE, purpose=who
    )
    room -= _length(want.text) if want else 0
    drawn = {
        "want": want,
        "tie": scene.draw("tie", tables.tie, lambda row: _length(row.text) <= room, purpose=who),
    }
    words = " ".join(row.text for row in drawn.values() if row)
    return with_manner(
        scene, who, words, " ".join(f"{t}/{row.id}" for t, row in drawn.items() if row)
    )
