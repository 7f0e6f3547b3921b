"""The GM's edits to the facts of the map."""

from collections.abc import Callable, Mapping

from msgspec import structs

from prepkit.campaign.settings import Faces, HexEdit
from prepkit.errors import as_key, unknown
from prepkit.grid import FACE_NAMES, FACES, Hex, opposite
from prepkit.packs.pack import Pack
from prepkit.packs.rows import WATER
from prepkit.world.land import WAYS, Cell, Site, Way
from prepkit.world.region import Region

Complain = Callable[[Hex, str, str], None]
_COMPASS = ("north", "north-east", "south-east", "south", "south-west", "north-west")
_FACES = {str(f): f for f in FACES} | {FACE_NAMES[f].lower(): f for f in FACES}
_FACES |= {name.replace("-", dash): f for f, name in enumerate(_COMPASS, 1) for dash in ("-", "")}


class _Editor:
    def __init__(self, region: Region, edits: Mapping[Hex, HexEdit], complain: Complain) -> None:
        self.cells, self.edits, self.complain = dict(region.cells), edits, complain

    def put(self, at: Hex, **facts: object) -> None:
        self.cells[at] = structs.replace(self.cells[at], **facts)

    def faces(self, at: Hex, way: Way) -> set[int] | None:
        typed: Faces | None = getattr(self.edits[at], way) if at in self.edits else None
        if typed is True:
            self.complain(
                at, way, 'give the faces that it leaves by, such as ["N", "SE"] or [1, 3].'
            )
        if isinstance(typed, bool) or typed is None:
            return set() if typed is False else None
        for face in typed:
            if as_key(str(face)) not in _FACES:
                self.complain(at, way, unknown("face", face, FACE_NAMES.values()))
        return {_FACES[key] for face in typed if (key := as_key(str(face))) in _FACES}

    def lay(self, at: Hex, way: Way, faces: set[int]) -> None:
        """Neighbours follow, so that both hexes of a face agree."""
        self._carry(at, way, faces)
        for face in FACES:
            other = self.cells.get(at.across(face))
            if other is None:
                continue
            theirs, back = set(other.faces(way) or ()), opposite(face)
            if other.terrain == WATER:
                if way == "road" and face in faces:
                    self.complain(at, way, f"a road cannot enter {other.label}, which is Water.")
            elif way == "river" and self.cells[at].terrain == WATER:
                continue
            elif (back in theirs) != (face in faces):
                if at < other.at and self.faces(other.at, way) is not None:
                    self.complain(
                        at, way, f"this and hex {other.label} disagree about the face between them."
                    )
                self._carry(other.at, way, theirs ^ {back})

    def _carry(self, at: Hex, way: Way, faces: set[int]) -> None:
        self.put(at, **{way: tuple(sorted(faces)) or None})
        if way == "river" and self.cells[at].flow not in faces:
            self.put(at, flow=None, ford=self.cells[at].ford and bool(faces))


def with_facts(
    region: Region, rules: Pack, edits: Mapping[Hex, HexEdit], complain: Complain
) -> Region:
    editor = _Editor(region, edits, complain)
    for at, edit in edits.items():
        if edit.terrain and as_key(edit.terrain) not in rules.terrains:
            complain(at, "terrain", unknown("terrain", edit.terrain, rules.terrains))
        elif edit.terrain:
            editor.put(at, terrain=as_key(edit.terrain))
        cell = editor.cells[at]
        editor.put(at, tier=edit.tier or cell.tier, site=_site(cell, edit))
    for at, edit in edits.items():
        flooded = editor.cells[at].terrain == WATER
        for way in WAYS:
            faces = editor.faces(at, way)
            if flooded and faces:
                complain(at, way, f"Water cannot hold a {way}.")
            elif faces is not None or (flooded and editor.cells[at].faces(way) is not None):
                editor.lay(at, way, faces or set())
        if not flooded and region.cells[at].terrain == WATER and edit.river is None:
            # Rivers that ended at this shore now end in the hex.
            mouths = {
                f
                for f in FACES
                if (n := editor.cells.get(at.across(f))) and opposite(f) in (n.river or ())
            }
            editor.lay(at, "river", mouths)
        if edit.ford is not None:
            editor.put(at, ford=edit.ford)
    return structs.replace(region, hexes=tuple(editor.cells[cell.at] for cell in region.hexes))


def _site(cell: Cell, edit: HexEdit) -> Site | None:
    if edit.site is None or edit.site == cell.kind:
        return cell.site
    if edit.site == "none":
        return None
    return Site(
        kind=edit.site, overlord=cell.overlord, trait=cell.site.trait if cell.site else cell.trait
    )
