"""Tables typed as a text list or saved from a spreadsheet. The file's name says which table."""

import csv
import io
import re
from pathlib import Path
from typing import Any

from prepkit.dice import stable_hash
from prepkit.errors import PrepkitError, as_key, quoted
from prepkit.packs.pack import PROSE_TABLES
from prepkit.reading import one_line

_RANGE = r"(\d{1,4})(?:\s*[-–—]\s*(\d{1,4}))?"
_NUMBERED = re.compile(rf"({_RANGE})(?:[.):]\s*|\t\s*|\s\s+|(?<=\d)\s(?=[A-Z{{]))(\S.*)")
_RANGED = re.compile(r"((\d{1,4})\s*[-–—]\s*(\d{1,4}))\s+(\S.*)")
_SINGLE = re.compile(r"(\d{1,4})\s+(\S.*)")
_WEIGHTED = re.compile(r"(\d{1,4})x\s+(\S.*)", re.I)
_ROLL_COLUMN = re.compile(r"roll|range|dice|\d*d\d+")
_LIST_COLUMNS = ("terrain", "climate", "needs", "wares", "clock", "calm", "fierce", "noise")
_ASIDES = ("note", "remark", "comment", "source")
Rows = list[tuple[int, dict[str, Any]]]


def parse_simple(path: Path, text: str) -> tuple[dict[str, Any], str]:
    """The same data as the TOML form; and a text with each row's id on its line, for placing faults.

    A file name that is no table's makes a list for `{list.name}`.
    """
    name = as_key(path.stem)
    singular = name.split(".")[0].removesuffix("s")
    rows = _csv_rows(path, text) if path.suffix.lower() == ".csv" else _text_rows(text)
    if not rows:
        raise PrepkitError(f"{path}: holds no rows.")
    _weigh_ranges(path, rows)
    for _, row in rows:
        row.setdefault("id", f"{stable_hash(str(sorted(row.items()))):x}")
    table = [row for _, row in rows]
    ids = {line: f"{row['id']} =" for line, row in rows}
    outline = "\n".join(ids.get(line, "") for line in range(1, rows[-1][0] + 1))
    return {singular: table} if singular in PROSE_TABLES else {"lists": {name: table}}, outline


def _text_rows(text: str) -> Rows:
    rows: Rows = []
    for number, line in enumerate(text.split("\n"), 1):
        line = re.sub(r"^[-*•]\s+", "", one_line(line.replace("\t", ": ", line[:1].isdigit())))
        if found := _NUMBERED.fullmatch(line) or _RANGED.fullmatch(line):
            rows.append((number, {"roll": found[1], "text": found[4]}))
        elif found := _WEIGHTED.fullmatch(line):
            rows.append((number, {"weight": found[1], "text": found[2]}))
        elif line and not line.startswith("#"):
            rows.append((number, {"text": line}))
    # "4 wolves" is a roll only in a dice table.
    for _, row in rows if any("roll" in row for _, row in rows) else ():
        if list(row) == ["text"] and (found := _SINGLE.fullmatch(row["text"])):
            row.update(roll=found[1], text=found[2])
    return rows


def _csv_rows(path: Path, text: str) -> Rows:
    lines = text.split("\n")
    heading = re.compile(r"""(^|[,;\t|])[ "]*(text|name|arrival)[ "]*($|[,;\t|])""", re.I)
    start = next((n for n, line in enumerate(lines) if heading.search(line)), None)
    if start is None:
        raise PrepkitError(f"{path}, line 1: needs a heading row with a 'text' or 'name' column.")
    delimiter = max(",;\t|", key=lines[start].count)
    body = io.StringIO("\n".join(lines[start:]))
    reader = csv.reader(body, delimiter=delimiter, skipinitialspace=True)
    rows: Rows = []
    try:
        columns = ["roll" if _ROLL_COLUMN.fullmatch(as_key(c)) else as_key(c) for c in next(reader)]
        for cells in reader:
            line = start + reader.line_num
            filled = {n: one_line(cell) for n, cell in enumerate(cells) if cell.strip()}
            if any(n >= len(columns) or not columns[n] for n in filled):
                raise PrepkitError(
                    f"{path}, line {line}: a cell has no heading above it. "
                    f"Put quotes round any text that holds {delimiter!r}."
                )
            filled = {
                n: cell for n, cell in filled.items() if columns[n].rstrip("s") not in _ASIDES
            }
            if filled:
                rows.append((line, {columns[n]: _cell(columns[n], c) for n, c in filled.items()}))
    except csv.Error as error:
        raise PrepkitError(f"{path}, line {start + reader.line_num}: {error}.") from None
    return rows


def _cell(column: str, cell: str) -> object:
    if column in _LIST_COLUMNS:
        marks = "[,;|]" if column in _LIST_COLUMNS[:3] else "[;|]"
        return [part.strip() for part in re.split(marks, cell) if part.strip()]
    if column == "tier" and (found := re.fullmatch(_RANGE, cell)):
        return [int(found[1]), int(found[2] or found[1])]
    return cell


def _weigh_ranges(path: Path, rows: Rows) -> None:
    """Turn dice ranges into weights, once they are known to cover the die."""
    if not any("roll" in row for _, row in rows):
        return
    problems, spans = [], []
    for line, row in rows:
        roll = row.pop("roll", "")
        found = re.fullmatch(_RANGE, roll)
        low, high = (int(n) or 100 for n in (found[1], found[2] or found[1])) if found else (1, 0)
        if low > high:
            problems.append(
                f"{path}, line {line}: {quoted(roll)} is no dice range such as 1-3, which the other "
                "rows have. If a spreadsheet made it a date, format the column as text."
            )
        else:
            row["weight"] = high - low + 1
            spans.append((low, high, line))
    spans.sort()
    for (_, top, _), (low, _, line) in zip(spans, [] if problems else spans[1:], strict=False):
        if low != top + 1:
            cause = (
                f"a gap: no row has {top + 1}" if low > top else f"an overlap: two rows have {low}"
            )
            problems.append(f"{path}, line {line}: the dice ranges have {cause}.")
    if problems:
        raise PrepkitError(*problems)
