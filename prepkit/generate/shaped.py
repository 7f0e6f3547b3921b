"""The shaped method: the printed tables, choosing among rolls so that the map makes a place."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from prepkit.generate import hostility
from prepkit.generate.draft import Draft
from prepkit.generate.rivers import place_fords, roll_rivers
from prepkit.generate.roads import roll_roads
from prepkit.generate.sites import roll_sites
from prepkit.generate.terrain import roll_terrain
from prepkit.grid import Hex, flood

ATTEMPTS = 200
FULL_SIZE = 64
LEAST_SITES, MOST_SITES = 0.15, 0.27
LEAST_REACHABLE = 0.7


def roll_shaped(blank: Draft) -> tuple[Draft, Hex]:
    """Roll until the promises hold. Only a pack's own odd chart could use up the attempts."""
    for attempt in range(1, ATTEMPTS + 1):
        dice = blank.dice.sub("attempt", attempt)
        draft = replace(blank, dice=dice, cells=dict(blank.cells), overlords=list(blank.overlords))
        home = choose_home(draft)
        roll_terrain(draft, home)
        reachable = list(flood([home], set(draft.land())))
        if attempt < ATTEMPTS and any(_poor_ground(draft, home, reachable)):
            continue
        havens = hostility.seat_havens(draft, home, reachable)
        hostility.roll_hostility(draft, home, havens)
        roll_sites(draft, home, havens, reachable)
        roll_rivers(draft, home)
        roll_roads(draft, home)
        place_fords(draft)
        if not any(_broken_promises(draft, home, havens)):
            break
    return draft, home


def choose_home(draft: Draft) -> Hex:
    """Near the middle, but far enough from some corner to leave room for a haven."""
    hexes = list(draft.area)
    columns, rows = sorted(at.q for at in hexes), sorted(at.row for at in hexes)
    middle = Hex.at(columns[len(hexes) // 2], rows[len(hexes) // 2])
    corners = [Hex.at(q, row) for q in (columns[0], columns[-1]) for row in (rows[0], rows[-1])]
    dice = draft.dice.sub("home")
    play = 1.5 + len(hexes) ** 0.5 / 8

    def unfitness(at: Hex) -> tuple[bool, int, bool, float]:
        cell = draft.cells.get(at)
        cramped = max(map(at.distance, corners)) < hostility.HAVEN_DISTANCE
        # On a drawn map, a settlement is best, and then a hex that the author left bare.
        form = cell.site.form if cell and cell.site else "named" if cell and cell.given_name else ""
        site = {"town": 0, "village": 0, "": 1}.get(form, 2)
        return draft.is_water(at), site, cramped, at.distance(middle) + dice.between(0, play)

    return min(hexes, key=unfitness)


def _poor_ground(draft: Draft, home: Hex, reachable: list[Hex]) -> Iterator[bool]:
    size = len(draft.area)
    counts = Counter(draft.cells[at].terrain for at in draft.area)
    yield draft.is_water(home)
    yield len(reachable) < LEAST_REACHABLE * size
    yield sum(count > 1 for count in counts.values()) < (4 if size >= FULL_SIZE else 3)
    yield max(counts.values()) > size * (0.42 if size >= FULL_SIZE else 0.6)


def _broken_promises(draft: Draft, home: Hex, havens: list[Hex]) -> Iterator[bool]:
    """The promises that no single step can keep by construction."""
    cells = [draft.cells[at] for at in draft.area]
    sites = [cell for cell in cells if cell.site]
    held = Counter(cell.overlord for cell in sites)
    yield len(havens) < hostility.overlords_for(len(cells))
    yield any(held[draft.cells[at].overlord] < 2 for at in havens)
    yield not any(cell.kind == "dungeon" and cell.at.distance(home) <= 2 for cell in sites)
    yield not LEAST_SITES <= len(sites) / len(cells) <= MOST_SITES
    yield not any(set(cell.road) & set(draft.off_map(cell.at)) for cell in cells if cell.road)
    free = sum(cell.kind == "settlement" and not cell.overlord for cell in sites)
    yield free < (3 if len(cells) >= FULL_SIZE else 2)
    if len(cells) >= FULL_SIZE:
        yield not any(cell.ford for cell in cells)
