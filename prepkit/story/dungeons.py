"""Dungeons and havens: a former use gives the rooms, and whoever holds them now changes them."""

from collections.abc import Sequence
from itertools import chain

from msgspec import structs

from prepkit.dice import Dice
from prepkit.packs.prose import Occupier, Outpost, Room, Use
from prepkit.story import powers
from prepkit.story.people import introduce
from prepkit.story.plans import lay_out
from prepkit.story.scene import Scene, creature, person
from prepkit.story.settlements import subjection
from prepkit.story.wilds import trait_line
from prepkit.world.lore import Passage, Plan

FEWEST_ROOMS, MOST_ROOMS = 5, 8


def tell_dungeon(scene: Scene, share: Sequence[Passage]) -> None:
    telling, at = scene.telling, scene.at
    form = scene.cell.site.form if scene.cell.site else ""
    use = (
        form and scene.draw("use", telling.tables.use, lambda row: row.kind == form)
    ) or scene.draw("use", telling.tables.use)
    if use is None:
        telling.begin(at, [f"Dungeon {scene.cell.label}"], form="ruin")
        return
    dice, row = telling.dice(at, "rooms"), f"use/{use.id}"
    added = {Room(name=p.label, text=p.words): p.situation for p in share if p.kind == "room"}
    plan, rooms = lay_out(
        [*_choose_rooms(use, scene.cell.tier, len(added), dice), *added],
        use.shape,
        dice,
        tucked=added,
    )
    trait = telling.pack.traits.get(scene.cell.site.trait or "") if scene.cell.site else None
    tinted = (
        f"The {word} {name.removeprefix('The ')}"
        for word in (trait.words if trait else ())
        for name in use.names
    )
    telling.begin(at, chain(dice.shuffled(use.names), tinted), form=use.kind, row=row, plan=plan)
    scene = scene.having(site=("hex", at.key))
    passages = scene.passages(use, row, "arrival", "search", "was", "brief")
    for number, room in enumerate(rooms, 1):
        if room in added:
            inside = (
                p for p in share if p.situation == added[room] and p.kind in ("room", "person")
            )
            passages += [structs.replace(passage, room=number) for passage in inside]
        else:
            passages += _room(scene, room, number, row)
    passages += [p for p in share if p.kind not in ("room", "person") or not added]
    free = [n for n in quiet_rooms(plan, dice) if rooms[n - 1] not in added]
    passages += _occupy(scene, den=free[1], speaker=free[0])
    strange = ("hazards", "treasures") if scene.cell.tier > 2 else ("treasures", "hazards")
    passages += trait_line(scene, trait.id if trait else None, *strange, room=free[2])
    telling.add(at, *passages)


def tell_haven(scene: Scene, share: Sequence[Passage]) -> None:
    telling, at, site = scene.telling, scene.at, scene.cell.site
    villain = powers.villain(telling, scene.cell.overlord)
    if villain is None or site is None or site.overlord is None:
        telling.begin(at, [f"Haven {scene.cell.label}"], form="haven")
        return
    haven, dice, row = villain.haven, telling.dice(at, "rooms"), f"haven/{villain.id}"
    plan, rooms = lay_out(haven.rooms, haven.shape, dice)
    telling.begin(at, [haven.name], form="haven", row=row, plan=plan)
    speaker = telling.new_person(at, "speaker", haven.speaker)
    scene = powers.court(telling, site.overlord, at).having(a=person(speaker))
    fields = ("arrival", "search", "was", "brief", "after")
    passages = [scene.passage(field, getattr(haven, field), row) for field in fields]
    passages += [scene.passage("noise", line, row) for line in haven.noise]
    for number, room in enumerate(rooms, 1):
        passages += _room(scene, room, number, row)
    passages += share
    free = quiet_rooms(plan, dice)
    passages.append(introduce(scene, speaker, haven.voice, row, room=free[0]))
    passages += trait_line(scene, site.trait, "hazards", room=free[1])
    passages += trait_line(scene, site.trait, "treasures", room=free[2])
    telling.add(at, *passages)


def quiet_rooms(plan: Plan, dice: Dice) -> list[int]:
    """Room numbers, with those that have least going on first."""
    busy = ("plain", "entrance", "back", "treasure", "guard", "hazard", "throne")
    numbers = dice.shuffled(range(1, len(plan.rooms) + 1))
    return sorted(numbers, key=lambda n: busy.index(plan.rooms[n - 1].role))


def _choose_rooms(use: Use, tier: int, added: int, dice: Dice) -> list[Room]:
    """Danger and reward grow with the tier: a second hazard, and then a second treasure."""
    wanted = ["entrance", "back", "hazard", "treasure", "plain"]
    wanted += ["hazard"] * (tier >= 3) + ["treasure"] * (tier >= 5) + ["plain"] * dice.chance(0.5)
    # Rooms that the leads promise come first.
    pool, rooms = sorted(dice.shuffled(use.rooms), key=lambda room: not room.always), []
    for role in wanted[: max(FEWEST_ROOMS, min(MOST_ROOMS, len(wanted)) - added)]:
        if room := next((room for room in pool if room.role == role), None):
            pool.remove(room)
            rooms.append(room)
    return rooms


def _room(scene: Scene, room: Room, number: int, row: str) -> list[Passage]:
    parts = (("warning", room.warning), ("room", room.text), ("catch", room.catch))
    return [
        scene.passage(kind, text, row, room=number, label=room.name * (kind == "room"))
        for kind, text in parts
        if text
    ]


def _occupy(scene: Scene, den: int, speaker: int) -> list[Passage]:
    telling, lord = scene.telling, scene.cell.overlord
    villain = powers.villain(telling, lord)
    holder: Occupier | Outpost | None
    passages = []
    if (
        lord
        and villain
        and (post := scene.take(f"overlord/{villain.id}/outposts", villain.outposts))
    ):
        (row, holder), foe = post, villain.minion
        scene = powers.court(telling, lord, scene.at)
    else:
        holder = scene.draw("occupier", telling.tables.occupier)
        passages = subjection(scene, own_lines=False)
        if holder is None:
            return passages
        row, foe = f"occupier/{holder.id}", holder.creature
    who = telling.new_person(scene.at, "speaker", holder.speaker)
    scene = scene.having(foe=creature(foe), a=person(who))
    return [
        scene.passage("occupier", holder.doing, row, label=scene.words("{foe.many}")),
        *passages,
        scene.passage("den", holder.den, row, room=den),
        introduce(scene, who, holder.voice, row, room=speaker),
        *(scene.passage("noise", line, row) for line in holder.noise),
        scene.passage("after", holder.after, row),
        *[scene.passage("brief", holder.brief, row)] * bool(holder.brief),
    ]
