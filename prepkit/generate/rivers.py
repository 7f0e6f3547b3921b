"""Shaped rivers: from high ground, never uphill, to Water, another river or the map's edge."""

from prepkit.generate.draft import Draft
from prepkit.generate.paths import outward, trace
from prepkit.grid import Hex, neighbours

HIGH_GROUND = 2
HEXES_TO_A_RIVER = 36
HEXES_TO_AN_OUTLET = 90
SHORTEST = 3
LONG_ENOUGH = 9
FORD_SPACING = 3
UPHILL = 50


def roll_rivers(draft: Draft, home: Hex) -> None:
    dice = draft.dice.sub("rivers")
    land = draft.land()
    height = {at: draft.pack.terrains[draft.cells[at].terrain].height for at in land}
    rough = {at: dice.between(1, 4) + 3 * bool(draft.off_map(at)) for at in land}
    mouths = _mouths(draft, land, height)

    def upstream(low: Hex, high: Hex) -> float | None:
        return rough[high] + UPHILL * (height[high] < height[low]) if high in height else None

    downhill = dict(
        outward(mouths, lambda a, b: upstream(a, b) if height.get(b, 0) >= height[a] else None)
    )
    if arriving := [at for at in land if draft.entries(at, "river")]:
        # A river from an older sheet must go somewhere, even if it has to cut a gorge.
        gorges = dict(outward(mouths, upstream)) | downhill
        for at in arriving:
            draft.carry(at, "river", draft.entries(at, "river"))
            if at in gorges:
                _lay(draft, trace(gorges, at), mouths)
    springs = [at for at in downhill if height[at] >= HIGH_GROUND]
    courses = {at: trace(downhill, at) for at in springs}
    for _ in range(max(1, round(len(draft.area) / HEXES_TO_A_RIVER))):
        sample = dice.shuffled(courses)[:30]
        best = max(sample, key=lambda at: _appeal(draft, courses[at], home), default=None)
        if best is not None and _appeal(draft, courses[best], home) >= SHORTEST:
            _lay(draft, courses.pop(best), mouths)


def _mouths(draft: Draft, land: list[Hex], height: dict[Hex, int]) -> dict[Hex, int]:
    """Every shore, and a few low places on the edge: few, so that rivers run long."""
    dice = draft.dice.sub("mouths")
    mouths = {}
    for at in land:
        if wet := [face for face, n in enumerate(neighbours(at), 1) if draft.is_water(n)]:
            mouths[at] = dice.choice(wet)
    edge = sorted(dice.shuffled(filter(draft.off_map, land)), key=height.__getitem__)
    for at in edge[: 1 + len(land) // HEXES_TO_AN_OUTLET]:
        faces = draft.off_map(at)
        mouths.setdefault(at, faces[len(faces) // 2])
    return mouths


def _appeal(draft: Draft, course: list[Hex], home: Hex) -> float:
    """New length, less any stretch that crowds another river."""
    fresh = []
    for at in course:
        if draft.cells[at].river:
            break
        fresh.append(at)
    crowded = sum(any(cell.river for cell in draft.around(at)) for at in fresh[:-1])
    length = min(len(fresh), LONG_ENOUGH) - 1.5 * crowded
    return length + (length >= SHORTEST and home in fresh)


def _lay(draft: Draft, course: list[Hex], mouths: dict[Hex, int]) -> None:
    """`volume` counts the hexes upstream, and is saved so that the map can widen the river."""
    volume = sum(
        draft.cells[course[0].across(face)].volume for face in draft.entries(course[0], "river")
    )
    for at, below in zip(course, [*course[1:], None], strict=True):
        if not draft.cells[at].flow:
            volume += 1
            face = mouths[at] if below is None else at.face_to(below)
            draft.join(at, "river", face)
            draft.set(at, f"River: drains by face {face}", flow=face)
        draft.set(at, volume=draft.cells[at].volume + volume)


def place_fords(draft: Draft) -> None:
    dice = draft.dice.sub("fords")
    cells = [draft.cells[at] for at in dice.shuffled(draft.area)]
    open_water = [cell for cell in cells if len(cell.river or ()) > 1 and cell.road is None]
    fords: set[Hex] = set()
    for cell in sorted(open_water, key=lambda cell: bool(cell.site)):
        if all(cell.at.distance(ford) >= FORD_SPACING for ford in fords):
            fords.add(cell.at)
            draft.set(cell.at, "Ford: none other is near", ford=True)
