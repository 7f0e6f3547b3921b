"""Villages and towns: a first sight, a living, people, a trouble and a secret."""

from collections.abc import Sequence
from functools import partial

from prepkit.packs.prose import Livelihood
from prepkit.story import powers
from prepkit.story.people import rolled_person
from prepkit.story.scene import Bound, Scene, person
from prepkit.story.situations import clock
from prepkit.story.wilds import trait_line
from prepkit.world.lore import Passage

PEOPLE, PEOPLE_AT_HOME = 3, 6
TOWN_FROM = 400


def _found(scene: Scene) -> None:
    telling, at = scene.telling, scene.at
    dice = telling.dice(at, "settlement")
    at_home = at == telling.home_of(at)
    population = 600 + 50 * dice.roll(16) if at_home else 40 + 10 * dice.roll(60 // scene.cell.tier)
    if scene.cell.site and scene.cell.site.form:
        population = (
            max(population, TOWN_FROM)
            if scene.cell.site.form == "town"
            else min(population, TOWN_FROM - 20)
        )
    form = "town" if population >= TOWN_FROM else "village"
    telling.begin(at, telling.namer(at).settlements(dice), population=population, form=form)


def tell_settlement(scene: Scene, share: Sequence[Passage]) -> None:
    telling, at, tables = scene.telling, scene.at, scene.telling.tables
    _found(scene)
    namer, dice = telling.namer(at), telling.dice(at, "inn")
    inn = namer.listed(dice, namer.lists.inns, telling.pack.say("spare-inn"))
    living = scene.draw("livelihood", tables.livelihood)
    sight = scene.draw("sight", tables.sight)
    roles = {
        "b": telling.pack.say("innkeeper"),
        "c": living.worker if living else telling.pack.say("villager"),
        "a": dice.choice(namer.lists.leaders),
    }
    residents: dict[str, str] = {}

    def resident(key: str) -> Bound:
        return person(residents.setdefault(key, telling.new_person(at, key, roles[key])))

    scene = scene.having(**{key: partial(resident, key) for key in roles})
    passages = scene.passages(sight, f"sight/{sight.id}", "arrival", "search") if sight else []
    if living:
        passages.append(_living(scene, living))
    passages += trait_line(
        scene, scene.cell.site.trait if scene.cell.site else None, "town", "near", "far"
    )
    passages += subjection(scene)
    passages += share
    if not any(p.kind == "trouble" for p in share):
        passages += _trouble(scene)
    if not any(p.kind == "secret" for p in passages):
        passages += _secret(scene)
    written = sum(p.kind == "person" for p in passages)
    for key in roles:
        if written + len(residents) < (PEOPLE_AT_HOME if at == telling.home_of(at) else PEOPLE):
            resident(key)
    passages += _residents(scene, [residents[key] for key in sorted(residents)])
    passages.append(_wares(scene, living))
    buildings = (inn, *(row.building for row in (living, sight) if row))
    telling.amend(
        at, passages=tuple(passages), buildings=buildings, row=f"sight/{sight.id}" if sight else ""
    )


def refresh(scene: Scene) -> None:
    """Give a settlement the sight, living or trouble that an edit has taken from it, and keep the rest."""
    telling, at = scene.telling, scene.at
    entry = telling.entries[at]
    kinds, buildings = {passage.kind for passage in entry.passages}, list(entry.buildings)
    named = [p for p in telling.people.values() if p.at == at and p.id not in telling.powers]
    locals_ = [p.id for p in named if not p.dead]
    for number in range(PEOPLE - len(locals_) if telling.tables.want else 0):
        key = f"new{len(named) + number}"
        locals_.append(telling.new_person(at, key, telling.pack.say("villager")))
        telling.add(at, *_residents(scene, locals_[-1:]))
    scene = scene.having(**{key: person(who) for key, who in zip("abc", locals_, strict=False)})
    if "arrival" not in kinds and (sight := scene.draw("sight", telling.tables.sight)):
        telling.add(at, *scene.passages(sight, f"sight/{sight.id}", "arrival", "search"))
        buildings[2:] = [sight.building]
    if "livelihood" not in kinds and (
        living := scene.draw("livelihood", telling.tables.livelihood)
    ):
        telling.amend(
            at, passages=tuple(p for p in telling.entries[at].passages if p.kind != "wares")
        )
        telling.add(at, _living(scene, living), _wares(scene, living))
        buildings[1:2] = [living.building]
    if "trouble" not in kinds:
        telling.add(at, *_trouble(scene))
    if "secret" not in kinds:
        telling.add(at, *_secret(scene))
    telling.amend(at, buildings=tuple(buildings))


def _living(scene: Scene, living: Livelihood) -> Passage:
    return scene.passage(
        "livelihood", living.text, f"livelihood/{living.id}", living, label=living.name
    )


def _secret(scene: Scene) -> list[Passage]:
    secret = scene.draw("secret", scene.telling.tables.secret)
    return [scene.passage("secret", secret.text, f"secret/{secret.id}", secret)] if secret else []


def subjection(scene: Scene, *, own_lines: bool = True) -> list[Passage]:
    """How a site shows its overlord: in that overlord's own way while the lines last."""
    telling, lord = scene.telling, scene.cell.overlord
    if not lord:
        return []
    row = powers.villain(telling, lord)
    court = powers.court(telling, lord, scene.at)
    if own_lines and row and (line := court.take(f"overlord/{row.id}/rule", row.rule)):
        return [court.passage("rule", line[1], line[0])]
    tribute = scene.draw(
        "vassalage", telling.tables.vassalage, lambda v: v.site in (None, scene.cell.kind)
    )
    return (
        [scene.passage("rule", tribute.text, f"vassalage/{tribute.id}", tribute)] if tribute else []
    )


def _trouble(scene: Scene) -> list[Passage]:
    trouble = scene.draw("trouble", scene.telling.tables.trouble)
    if trouble is None:
        return []
    row = f"trouble/{trouble.id}"
    return [
        scene.passage("trouble", trouble.text, row, trouble),
        *scene.passages(trouble, row, "brief"),
        *(
            scene.rumour(line, row)
            for line in scene.telling.dice(scene.at, "talk").shuffled(trouble.talk)
        ),
        *clock(scene, trouble.clock, row),
    ]


def _residents(scene: Scene, residents: list[str]) -> list[Passage]:
    """Each is tied to the next in town, and the last to someone in the nearest other settlement."""
    telling = scene.telling
    local = [
        p.id for p in telling.people.values() if p.at == scene.at and p.id not in telling.powers
    ]
    near = telling.nearest(scene.at, telling.sites("settlement"))[:2]
    away = [p.id for p in telling.people.values() if p.at in near]
    passages = []
    for who in residents:
        other = local[(local.index(who) + 1) % len(local)]
        if away and who == residents[-1]:
            other = telling.dice(scene.at, "tie").choice(away)
        passages.append(rolled_person(scene, who, other))
    return passages


def _wares(scene: Scene, living: Livelihood | None) -> Passage:
    telling = scene.telling
    dear = (scene.cell.tier - 1) // 2 + telling.dice(scene.at, "prices").roll(2)
    goods = [
        telling.pack.say("board", bed=dear + 1, rations=dear + 2),
        *(living.wares if living else ()),
    ]
    words = "; ".join(goods) + "."
    home = telling.home_of(scene.at)
    if living and living.lacks and scene.at != home and telling.cells[home].kind == "settlement":
        words += " " + telling.pack.say("lacks", service=living.lacks)
    return scene.passage("wares", words)
