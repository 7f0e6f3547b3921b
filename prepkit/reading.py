"""Reading the files that people type, and saying what is wrong with them."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, TypeVar

import msgspec
import rtoml
from msgspec import inspect as shapes

from prepkit.errors import PrepkitError, as_key, quoted, unknown

LARGEST_FILE = 2_000_000
MOST_PROBLEMS = 100
_CONTROLS = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0b-\x1f\x7f-\x9f\ufeff]")
_WRONG = object()
T = TypeVar("T")
Place = tuple[str | int, ...]
_SHAPES: dict[type, Any] = {
    list: shapes.VarTupleType,
    bool: shapes.BoolType,
    int: shapes.IntType,
    str: shapes.StrType,
}
_TYPE_NAMES = {
    "`str`": "text in quotes",
    "`int`": "a whole number",
    "`bool`": "true or false",
    "`array`": "a [list]",
    "`object`": "a table",
    "`float`": "a decimal",
}


_PATTERNS = {"language": "a tag such as en-GB"} | dict.fromkeys(
    ("id", "creature", "self", "minion"), "an id of letters, digits and hyphens"
)


def read_text(path: Path) -> str:
    try:
        if path.stat().st_size > LARGEST_FILE:
            raise PrepkitError(f"{path}: over the limit of {LARGEST_FILE // 10**6} MB.")
        return path.read_text("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object[: error.start].count(b"\n") + 1
        raise PrepkitError(f"{path}, line {line}: not UTF-8. Save the file as UTF-8.") from None
    except OSError as error:
        raise PrepkitError(f"{path}: cannot be read: {error.strerror}.") from None


def printable(text: str) -> str:
    """Without control characters, which would break an SVG or a terminal."""
    return _CONTROLS.sub("", text)


def one_line(text: str) -> str:
    return printable(" ".join(text.split()))


def parse_toml(path: Path, text: str) -> dict[str, Any]:
    try:
        return rtoml.loads(text)
    except rtoml.TomlParsingError as error:
        found = re.search(r"line (\d+)", str(error))
        number = int(found[1]) if found else 1
        line = (text.split("\n") + [""] * number)[number - 1]
        cause = str(error).strip().splitlines()[-1][:200]
        if re.search(r"""^[^"']*[“”‘’]|^[^"]*"[^"]*”\s*$""", line):
            cause = 'curly quotes. Type straight ones, as in name = "Marl"'
        elif "\N{NO-BREAK SPACE}" in line.partition('"')[0]:
            cause = "a no-break space, as word processors make. Type the spaces on this line again"
        elif line.count('"') % 2 and '"""' not in line:
            cause = 'a quote is not closed. For text of several lines, put """ at each end'
        elif re.match(r"""\s*[^\s"'=#\[]+ +[^\s=].*=""", line):
            cause = 'a name with a space needs quotes, as in "Col Tench" = "Old Col"'
        raise PrepkitError(f"{path}, line {number}: {cause}.") from None


def problems_in(raw: object, kind: type) -> tuple[Any, list[tuple[Place, str]]]:
    """The data tidied, without the parts that are wrong; and what is wrong with those."""
    problems: list[tuple[Place, str]] = []
    return _tidied(raw, shapes.type_info(kind), (), problems), problems


def _worded(path: Path, text: str, problems: list[tuple[Place, str]]) -> list[str]:
    lines = [f"{locate(path, text, place)}: {cause}" for place, cause in problems[:MOST_PROBLEMS]]
    return lines + [f"{path}: and {len(problems) - MOST_PROBLEMS} more."] * (
        len(problems) > MOST_PROBLEMS
    )


def convert(path: Path, text: str, raw: object, kind: type[T]) -> T:
    """Turn parsed data into `kind`, or raise every problem in it at once."""
    with suppress(msgspec.ValidationError):
        return msgspec.convert(raw, kind, strict=False)
    tidy, problems = problems_in(raw, kind)
    if problems:
        raise PrepkitError(*_worded(path, text, problems))
    return msgspec.convert(tidy, kind, strict=False)


def salvage(path: Path, text: str, raw: object, kind: type[T]) -> tuple[T, list[str]]:
    """What can be read, so that it can be checked further, and the problems with the rest."""
    with suppress(msgspec.ValidationError):
        return msgspec.convert(raw, kind, strict=False), []
    tidy, problems = problems_in(raw, kind)
    return msgspec.convert(tidy, kind, strict=False), _worded(path, text, problems)


def locate(path: Path, text: str, place: Place) -> str:
    """The file, the likeliest line and the dotted keys of a place in a TOML file."""
    position = 0
    for step in place:
        name = re.escape(str(step))
        pattern = re.compile(
            rf"""^(?![ \t]*#).*?(?<![\w-])({name})["']?[ \t]*[]=."']""", re.M | re.I
        )
        if isinstance(step, str) and (found := pattern.search(text, position)):
            position = text.rfind("\n", 0, found.start(1)) + 1
    line = text.count("\n", 0, position) + 1
    return f"{path}, line {line} ({'.'.join(str(step)[:60] for step in place)})"


def _tidied(raw: Any, shape: shapes.Type, place: Place, problems: list[tuple[Place, str]]) -> Any:
    """Forgive letter case and stray spaces in keys and choices, and note all else that is wrong."""
    if isinstance(shape, shapes.UnionType):
        options = [t for t in shape.types if not isinstance(t, shapes.NoneType)]
        shape = next((t for t in options if isinstance(t, _SHAPES.get(type(raw), ()))), options[0])
    if isinstance(shape, shapes.StructType) and isinstance(raw, dict):
        fields = dict(_tidied_fields(raw, shape, place, problems))
        complete = all(field.encode_name in fields for field in shape.fields if field.required)
        return fields if complete else _WRONG
    if isinstance(shape, shapes.DictType) and isinstance(raw, dict):
        values = (
            (key, _tidied(value, shape.value_type, (*place, key), problems))
            for key, value in raw.items()
        )
        return {key: value for key, value in values if value is not _WRONG}
    if isinstance(shape, shapes.VarTupleType):
        items = raw if isinstance(raw, list) else [raw]
        if len(items) < (shape.min_length or 0):
            problems.append((place, f"needs at least {shape.min_length} in its list."))
        tidy = (
            _tidied(item, shape.item_type, (*place, _row_name(item, n)), problems)
            for n, item in enumerate(items, 1)
        )
        return [item for item in tidy if item is not _WRONG]
    if isinstance(shape, shapes.LiteralType):
        if as_key(str(raw)) in shape.values:
            return as_key(str(raw))
        problems.append((place, unknown("value", raw, map(str, shape.values))))
        return _WRONG
    try:
        return msgspec.convert(raw, _plain_type(shape), strict=False)
    except msgspec.ValidationError as error:
        cause = re.sub(r"`\w+`", lambda found: _TYPE_NAMES.get(found[0], found[0]), str(error))
        if isinstance(shape, shapes.IntType) and shape.le is not None:
            cause = f"expected a whole number from {shape.ge} to {shape.le}, got {quoted(raw)}"
        elif isinstance(shape, shapes.StrType) and raw == "":
            cause = "cannot be empty"
        elif "regex" in cause:
            wanted = _PATTERNS.get(str(place[-1]), "a number or a fraction, such as 2 or 3/2")
            cause = f"expected {wanted}, got {quoted(raw)}"
        problems.append((place, cause[0].lower() + cause[1:] + "."))
        return _WRONG


def _tidied_fields(
    raw: dict[str, Any], shape: shapes.StructType, place: Place, problems: list[tuple[Place, str]]
) -> Iterator[tuple[str, Any]]:
    fields = {as_key(field.encode_name): field for field in shape.fields}
    seen = set()
    for key, value in raw.items():
        field = fields.get(as_key(key))
        if field is None:
            names = (field.encode_name for field in shape.fields)
            problems.append(((*place, key), unknown("key", key, names)))
        elif field.name in seen:
            problems.append(((*place, key), "is given twice, in different letter case."))
        else:
            seen.add(field.name)
            if (tidy := _tidied(value, field.type, (*place, key), problems)) is not _WRONG:
                yield field.encode_name, tidy
    for field in shape.fields:
        if field.required and field.name not in seen:
            problems.append((place, f"needs the key {field.encode_name!r}."))


def _row_name(item: object, number: int) -> str | int:
    return str(item["id"]) if isinstance(item, dict) and "id" in item else number


def _plain_type(shape: shapes.Type) -> Any:
    match shape:
        case shapes.IntType():
            return Annotated[int, msgspec.Meta(ge=shape.ge, le=shape.le)]
        case shapes.StrType():
            limits = msgspec.Meta(
                min_length=shape.min_length, max_length=shape.max_length, pattern=shape.pattern
            )
            return Annotated[str, limits]
        case shapes.BoolType():
            return bool
        case shapes.TupleType():
            return tuple[tuple(map(_plain_type, shape.item_types))]  # type: ignore[misc]
    return dict
