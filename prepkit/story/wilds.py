"""Hexes without a site: a landmark, and what the river, the road or a trait adds to it."""

import re
from collections.abc import Sequence

from prepkit.packs.prose import Landmark
from prepkit.packs.rows import WATER
from prepkit.story.scene import Scene, creature, mentions
from prepkit.world.lore import Passage

_FIELDS = ("arrival", "search", "secret", "brief")
TOWN_REACH = 2
WAYSIDE_SHARE = 0.7
TALKED_OF = 0.15  # Extra landmarks with a rumour, so that the rumour table never runs short.


def tell_wild(scene: Scene, share: Sequence[Passage]) -> None:
    telling, at = scene.telling, scene.at
    if any(passage.kind == "arrival" for passage in share):
        telling.begin(at, [], row=share[0].row)
    elif landmark := _landmark(scene):
        row = f"landmark/{landmark.id}"
        # A hex that its author named keeps that name, with the landmark's beside it.
        telling.begin(
            at, [landmark.name], row=row, form=landmark.name * bool(scene.cell.given_name)
        )
        telling.add(at, *scene.passages(landmark, row, *_FIELDS))
    else:
        telling.begin(at, [f"Hex {scene.cell.label}"])
    telling.add(at, *share)
    if scene.cell.terrain == WATER:
        telling.add(at, *trait_line(scene, scene.cell.trait, "afloat"))
        return
    kin = sum(
        telling.cells[n].trait == scene.cell.trait
        for n in map(at.across, range(1, 7))
        if n in telling.cells
    )
    strengths = (
        ("heart", "near", "far")
        if kin > 1
        else ("near", "far", "heart")
        if not kin
        else ("far", "near", "heart")
    )
    telling.add(at, *trait_line(scene, scene.cell.trait, *strengths))
    if not share and not scene.cell.trait:
        _wayside(scene)


def _landmark(scene: Scene) -> Landmark | None:
    """By choice, one that echoes a name the hex was given, and that names no far-off town."""
    rows = scene.telling.tables.landmark
    stems = [
        word.removesuffix("s") for word in re.findall(r"\w{4,}", scene.cell.given_name.lower())
    ]

    def apt(row: Landmark) -> bool:
        return any(
            re.search(rf"\b{stem}", f"{row.name} {row.arrival} {row.brief}".lower())
            for stem in stems
        )

    def remote(row: Landmark) -> bool:
        return not mentions(row, "town")

    wishes = [apt] * bool(stems) + [remote] * (scene.town_distance > TOWN_REACH)
    if scene.telling.dice(scene.at, "talked of").chance(TALKED_OF):
        wishes.append(lambda row: bool(row.rumour))
    drawn = (scene.draw("landmark", rows, wish, reuse=False) for wish in wishes)
    return next(filter(None, drawn), None) or scene.draw("landmark", rows)


def trait_line(scene: Scene, name: str | None, *fields: str, room: int = 0) -> list[Passage]:
    """The first unprinted line among some of a trait's lists."""
    trait = scene.telling.pack.traits.get(name or "")
    if trait is None:
        return []
    if trait.creature:
        scene = scene.having(foe=creature(trait.creature))
    for field in fields:
        if line := scene.take(f"trait/{trait.id}/{field}", getattr(trait, field)):
            return [scene.passage("trait", line[1], line[0], label=trait.name, room=room)]
    return []


def _wayside(scene: Scene) -> None:
    has = scene.telling.setting(scene.at).has
    need = next(
        (need for need in ("bridge", "ford", "river", "road", "shore") if need in has), None
    )
    if need == "river" and len(scene.cell.river or ()) < 2:
        return  # A spring is too small for what is said of rivers.
    crossing = need in ("bridge", "ford")
    if need and (crossing or scene.telling.dice(scene.at, "wayside").chance(WAYSIDE_SHARE)):
        rows = scene.telling.tables.wayside
        if row := scene.draw("wayside", rows, lambda row: need in row.needs, reuse=False):
            scene.telling.add(
                scene.at, scene.passage("wayside", row.text, f"wayside/{row.id}", row, label=need)
            )
