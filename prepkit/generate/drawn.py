"""Roll the rest of a map round what its author has drawn, which outranks every promise."""

from collections.abc import Collection, Sequence
from itertools import pairwise

from msgspec import structs

from prepkit.generate import hostility, rolls
from prepkit.generate.draft import Draft
from prepkit.generate.rivers import place_fords
from prepkit.generate.shaped import choose_home
from prepkit.generate.sites import roll_sites
from prepkit.generate.terrain import roll_terrain
from prepkit.grid import Hex, flood
from prepkit.world.land import Way


def lay_path(draft: Draft, way: Way, hexes: Sequence[Hex]) -> None:
    """A river is drawn from its source. Whatever lies on Water or off the map is left out."""
    land = {at for at in hexes if at in draft.area and not draft.is_water(at)}
    for at in land:
        draft.carry(at, way, ())
    for count, (a, b) in enumerate(pairwise(hexes), 1):
        for start, end in ((a, b), (b, a)):
            if start in land:
                draft.carry(start, way, [start.face_to(end)])
        if way == "river" and a in land:
            draft.set(
                a, flow=draft.cells[a].flow or a.face_to(b), volume=draft.cells[a].volume + count
            )


def roll_around(
    draft: Draft,
    held: Collection[Hex],
    home: Hex | None,
    fords: Collection[Hex] | None,
    *,
    complete: bool,
) -> Hex:
    """`held` is the drawn sites that belong to overlords. A `complete` map gains no sites."""
    home = home if home in draft.area and home else choose_home(draft)
    roll_terrain(draft, home)
    free = [
        at
        for at in flood([home], set(draft.land()))
        if not draft.cells[at].given_name and not draft.cells[at].site
    ]
    drawn = {at: site for at in draft.area if (site := draft.cells[at].site)}
    havens = [at for at, site in drawn.items() if site.kind == "haven"]
    seats = {at: rolls.enthrone(draft, n) for n, at in enumerate(havens or sorted(held)[:1], 1)}
    for at, site in drawn.items():
        rolls.place_site(
            draft,
            at,
            site.kind,
            seats[min(seats, key=at.distance)] if at in held else None,
            "Site: as drawn",
        )
        draft.set(at, site=structs.replace(draft.cells[at].site or site, form=site.form))
    seated = [] if havens or complete else hostility.seat_havens(draft, home, free)
    hostility.roll_hostility(draft, home, havens + seated)
    if not complete:
        roll_sites(draft, home, seated, free)
    if fords is None:
        place_fords(draft)
    for at in fords or ():
        if at in draft.area:
            draft.set(at, ford=True)
    return home
