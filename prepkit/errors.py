"""Mistakes that a user can mend, kept apart from bugs."""

from collections.abc import Iterable
from difflib import get_close_matches

LONGEST_QUOTE = 60
MOST_LISTED = 20


class PrepkitError(Exception):
    """One or more problems, each worded for the user."""

    def __init__(self, *problems: str) -> None:
        super().__init__("\n".join(problems))
        self.problems = problems


def quoted(value: object) -> str:
    """A user's value, safe and short enough for a terminal."""
    text = str(value)
    return repr(text if len(text) <= LONGEST_QUOTE else text[:LONGEST_QUOTE] + "…")


def unknown(what: str, value: object, allowed: Iterable[str]) -> str:
    """Say that a name is not known, with the nearest valid one and the choices."""
    names = list(allowed)
    spellings = {name.lower(): name for name in names}
    nearest = get_close_matches(str(value)[:LONGEST_QUOTE].lower(), spellings, n=1)
    message = f"unknown {what} {quoted(value)}."
    if nearest:
        message += f" Did you mean {spellings[nearest[0]]!r}?"
    if 0 < len(names) <= MOST_LISTED:
        message += f" Choose from: {', '.join(names)}."
    return message


def as_key(name: str) -> str:
    """A name as people type it, in the one spelling that the tables use."""
    key = "-".join(name.lower().replace("_", " ").split())
    return {"color": "colour", "rumored": "rumoured"}.get(key, key)


def choose(what: str, value: str, allowed: Iterable[str]) -> str:
    names = list(allowed)
    if as_key(value) not in names:
        raise PrepkitError(unknown(what, value, names))
    return as_key(value)
