"""A person's line: a manner, a want and a tie."""

from typing import Any

from prepkit.story.scene import Scene, person
from prepkit.world.lore import Passage, reference

LONGEST = 35


def introduce(scene: Scene, who: str, words: str, row: str, **more: Any) -> Passage:
    return scene.passage("person", words, row, label=reference("person", who), **more)


def with_manner(scene: Scene, who: str, words: str, row: str, **more: Any) -> Passage:
    """A written person, given a rolled manner that keeps the line within its limit."""
    room = LONGEST - len(words.split()) - len(scene.telling.people[who].role.split()) - 4
    rows = scene.telling.tables.manner
    manner = scene.draw("manner", rows, lambda m: len(m.text.split()) <= max(room, 4), purpose=who)
    if manner:
        words, row = f"{manner.text} {words}", f"{row} manner/{manner.id}"
    return introduce(scene, who, words, row, **more)


def rolled_person(scene: Scene, who: str, other: str) -> Passage:
    tables = scene.telling.tables
    scene = scene.having(self=person(who), other=person(other))
    drawn = {
        "want": scene.draw("want", tables.want, purpose=who),
        "tie": scene.draw("tie", tables.tie, purpose=who),
    }
    words = " ".join(row.text for row in drawn.values() if row)
    return with_manner(scene, who, words, " ".join(f"{t}/{row.id}" for t, row in drawn.items() if row))
