"""Planning the pages: measured galleys go into columns, and none crosses a page turn."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Literal, NamedTuple

from prepkit.typeset.compositors import Proof
from prepkit.typeset.paper import GUTTER, Paper
from prepkit.typeset.proofs import Batch, Piece

SECTION_GAP = 14.0
NOTE_LINE = 13.0
LEAST_NOTES = 3.5 * NOTE_LINE
LOOK_AHEAD = 3
MOST_ON_A_PAGE = 40
SQUEEZE = (
    11.5  # One more line may be squeezed on to a page, so that an edit does not move the next.
)
MOST_STRETCH = 9.0


@dataclass(frozen=True)
class Galley:
    """An <article>, left open for its end to be marked.

    `columns` is how many like it stand side by side, and `gap` the space above.
    """

    html: str
    columns: int = 1
    anchor: str = ""
    bookmark: str = ""
    head: str = ""
    gap: float = 5
    keep: bool = False
    ruled: bool = False


@dataclass(frozen=True)
class Section:
    """With `packed`, galleys are whole sites, and may be reordered so that each lies on one spread."""

    id: str
    title: str
    galleys: Sequence[Galley]
    start: Literal["flow", "page", "verso"] = "flow"
    packed: Literal["", "apart", "close"] = ""
    bare: bool = False
    ruled: bool = True


class Block(NamedTuple):
    galley: Galley
    piece: Piece
    batch: Batch
    first: bool
    section: Section


class Placed(NamedTuple):
    block: Block
    x: float
    y: float


@dataclass
class Leaf:
    """One page. Positions are from the top left of its text area; `rulings` are boxes of note lines."""

    title: str = ""
    bare: bool = False
    placed: list[Placed] = field(default_factory=list)
    rulings: list[tuple[float, float, float, float]] = field(default_factory=list)
    depth: float = 0
    closed: bool = False
    ruled: bool = True


def _depth(blocks: Sequence[Block]) -> float:
    return sum(b.piece.height + b.galley.gap for b in blocks) - (
        blocks[0].galley.gap if blocks else 0
    )


def _units(blocks: Sequence[Block], limit: float) -> list[list[Block]]:
    """Blocks that must stay together, as a heading with what follows it."""
    units: list[list[Block]] = []
    for block in blocks:
        if units and units[-1][-1].galley.keep and _depth([*units[-1], block]) <= limit:
            units[-1].append(block)
        else:
            units.append([block])
    return units


def _pour(
    units: Sequence[list[Block]], columns: int, depth: float
) -> tuple[list[list[Block]], int]:
    """Fill some columns to a depth, and say how many units went in."""
    stacks: list[list[Block]] = [[]]
    for count, unit in enumerate(units):
        if _depth(stacks[-1] + unit) > depth + 0.01:
            if len(stacks) == columns or _depth(unit) > depth + 0.01:
                return stacks, count
            stacks.append([])
        stacks[-1] += unit
    return stacks, len(units)


def _levelled(units: Sequence[list[Block]], columns: int) -> list[list[Block]]:
    """All the units, in columns that end as nearly level as they can."""
    depth = _depth([block for unit in units for block in unit]) / columns - 12
    while _pour(units, columns, depth)[1] < len(units):
        depth += 1
    return _pour(units, columns, depth)[0]


class PasteUp:
    """`breaks` are the anchors that began pages in the last print, and should again if they can."""

    def __init__(
        self, paper: Paper, proofs: Mapping[str, Proof], breaks: Collection[str] = ()
    ) -> None:
        self.paper, self.proofs, self.breaks = paper, proofs, breaks
        self.leaves: list[Leaf] = []

    def add(self, section: Section) -> None:
        groups = [
            [
                Block(galley, piece, proof.batch, n == 0, section)
                for n, piece in enumerate(proof.pieces)
            ]
            for galley in section.galleys
            for proof in [self.proofs[galley.html]]
        ]
        if section.packed:
            self._pack(groups, section)
            return
        blocks = [block for group in groups for block in group]
        if section.start == "verso" and self._overflows(blocks):
            self.turn_to_verso()
        if section.start != "flow" or not self.leaves or self.leaves[-1].closed:
            self._open(section)
        runs = [list(run) for _, run in groupby(blocks, lambda block: block.galley.columns)]
        for run, after in zip(runs, [*runs[1:], None], strict=True):
            # A heading over columns needs the start of them below it.
            owed = _depth(after[:1]) + 3 * NOTE_LINE if after and run[-1].galley.keep else 0
            self._flow(run, section, owed)
        self.leaves[-1].closed = section.bare or not section.ruled

    def _overflows(self, blocks: Sequence[Block]) -> bool:
        return (
            sum((b.piece.height + b.galley.gap) / b.galley.columns for b in blocks)
            > self.paper.height
        )

    def turn_to_verso(self) -> None:
        if len(self.leaves) % 2 == 0:
            self.add_notes()

    def add_notes(self) -> None:
        self.leaves.append(Leaf("Notes", closed=True))

    def _open(self, section: Section) -> Leaf:
        self.leaves.append(
            Leaf(section.title, section.bare, ruled=section.ruled and not section.bare)
        )
        return self.leaves[-1]

    def _flow(self, blocks: list[Block], section: Section, owed: float = 0) -> None:
        columns, units = blocks[0].galley.columns, _units(blocks, self.paper.height)
        while units:
            leaf = self.leaves[-1]
            joins = bool(leaf.placed) and leaf.placed[-1].block.section is section
            top = leaf.depth + (
                units[0][0].galley.gap if joins else SECTION_GAP * bool(leaf.placed)
            )
            room = self.paper.height - top
            count = self._takes(units, columns, room, owed if leaf.placed else 0)
            last = count == len(units)
            stacks = (
                _levelled(units, columns) if last else self._stacks(units[:count], columns, room)
            )
            for n, stack in enumerate(stacks):
                x = n * (self.paper.column(columns) + GUTTER)
                self._stack(leaf, stack, x, top, 0 if last else room - _depth(stack))
            units = units[count:]
            if units:
                self._open(section)

    @staticmethod
    def _stacks(units: list[list[Block]], columns: int, room: float) -> list[list[Block]]:
        stacks, count = _pour(units, columns, room)
        return stacks if count == len(units) else _pour(units, columns, room + SQUEEZE)[0]

    def _takes(self, units: list[list[Block]], columns: int, room: float, owed: float) -> int:
        """How many units go on this page."""
        starts = (
            n
            for n, unit in enumerate(units[:MOST_ON_A_PAGE])
            if n and unit[0].galley.anchor in self.breaks
        )
        if (as_before := next(starts, 0)) and _pour(units[:as_before], columns, room + SQUEEZE)[
            1
        ] == as_before:
            return as_before
        stacks, count = _pour(units, columns, room)
        if count == len(units) and _depth(stacks[-1]) + owed > room:
            return count - 1
        # Rather than leave one entry alone on the last page, send another to join it.
        return count - (columns == 1 and 2 < count == len(units) - 1 and units[-1][0].galley.ruled)

    def _stack(self, leaf: Leaf, blocks: list[Block], x: float, y: float, spare: float) -> None:
        """Spare depth becomes pencil lines under the entries that take them, or a little more air."""
        takers = [n for n, block in enumerate(blocks) if block.galley.ruled]
        lines = int(max(spare, 0) / NOTE_LINE) if takers else 0
        shortest = sorted(takers, key=lambda n: blocks[n].piece.height)
        stretch = min(
            MOST_STRETCH if takers else 2,
            (spare - lines * NOTE_LINE) / max(1 if spare > 0 else 4, len(blocks) - 1),
        )
        for n, block in enumerate(blocks):
            y += (block.galley.gap + stretch * bool(block.galley.gap)) * bool(n)
            leaf.placed.append(Placed(block, x, y))
            y += block.piece.height
            if n in takers and (
                count := lines // len(takers) + (shortest.index(n) < lines % len(takers))
            ):
                leaf.rulings.append(
                    (x, y, x + self.paper.column(block.galley.columns), y + count * NOTE_LINE)
                )
                y += count * NOTE_LINE
            leaf.depth = max(leaf.depth, y)

    def _pack(self, groups: list[list[Block]], section: Section) -> None:
        """Each site starts a page, unless a short one can fill the room that another has left."""
        waiting = list(groups)
        while waiting:
            leaf = self.leaves[-1]
            room = self.paper.height - leaf.depth - SECTION_GAP
            mine = bool(leaf.placed) and (
                leaf.placed[-1].block.section is section or section.packed == "close"
            )
            singles = [group for group in waiting[:LOOK_AHEAD] if len(group) == 1]
            guest = next(
                (g for g in singles if mine and not leaf.closed and _depth(g) <= room), None
            )
            if guest:
                self._stack(leaf, guest, 0, leaf.depth + SECTION_GAP, 0)
            else:
                on_recto = len(self.leaves) % 2 == 0
                guest = singles[0] if on_recto and singles else waiting[0]
                if len(guest) > 1:
                    self.turn_to_verso()
                for block in guest:
                    self._stack(self._open(section), [block], 0, 0, 0)
            waiting.remove(guest)

    def finished(self) -> list[Leaf]:
        """Whatever room is left at the foot of a page is ruled for notes."""
        for leaf in self.leaves:
            if leaf.ruled and self.paper.height - leaf.depth >= LEAST_NOTES:
                leaf.rulings.append((0, leaf.depth + 6, self.paper.width, self.paper.height))
                leaf.depth = self.paper.height
        return self.leaves
