"""The eight promises of the shaped method, checked from the rules and not from the generator."""

from collections import Counter

from prepkit.grid import flood, neighbours, opposite, spread

HEIGHT = {"mountains": 3, "hills": 2, "water": 0}


def check_faces_agree(cells):
    for at, cell in cells.items():
        for way in ("river", "road"):
            for face in getattr(cell, way) or ():
                other = cells.get(at.across(face))
                if other and other.terrain != "water":
                    assert opposite(face) in (getattr(other, way) or ()), (cell.label, way)


def check_promises(region):
    cells, home, size = region.cells, region.home, len(region.hexes)
    sites = [cell for cell in cells.values() if cell.site]
    assert (cells[home].kind, cells[home].overlord, cells[home].tier) == ("settlement", None, 1)
    assert all(cell.tier <= at.distance(home) for at, cell in cells.items() if at != home)

    assert len(region.overlords) >= (4 if size >= 400 else 2 if size >= 64 else 1)
    for lord in region.overlords:
        held = [cell for cell in sites if cell.overlord == lord.id]
        [haven] = [cell for cell in held if cell.kind == "haven"]
        assert haven.tier >= 4 and len(held) >= 2

    assert any(cell.kind == "dungeon" and cell.at.distance(home) <= 2 for cell in sites)
    assert 0.15 <= len(sites) / size <= 0.27
    on_foot = flood([home], {at for at, cell in cells.items() if cell.terrain != "water"})
    assert all(cell.at in on_foot for cell in sites)

    by_road = spread(
        [home], lambda at: [at.across(f) for f in cells[at].road] if at in cells else []
    )
    assert all(cell.at in by_road for cell in sites if cell.kind == "settlement")
    assert any(at not in cells for at in by_road)
    assert not any(cell.road or cell.river for cell in cells.values() if cell.terrain == "water")
    check_faces_agree(cells)
    check_rivers(cells)

    if size >= 64:
        terrains = Counter(cell.terrain for cell in cells.values())
        assert len(terrains) >= 4 and max(terrains.values()) <= size / 2
        assert sum(cell.kind == "settlement" and not cell.overlord for cell in sites) >= 3
        assert any(cell.crossing == "ford" for cell in cells.values())


def check_rivers(cells):
    for at, cell in cells.items():
        if not cell.river:
            continue
        assert cell.flow in cell.river
        assert (cell.crossing == "bridge") == bool(cell.road)
        if len(cell.river) == 1:
            assert cell.terrain in ("hills", "mountains")
        seen = set()
        while at in cells and cells[at].terrain != "water":
            assert at not in seen
            seen.add(at)
            above, at = cells[at], at.across(cells[at].flow)
            if at in cells:
                assert HEIGHT.get(cells[at].terrain, 1) <= HEIGHT.get(above.terrain, 1)


def pairs(cells):
    return [(cells[a], cells[b]) for a in cells for b in neighbours(a)[:3] if b in cells]
