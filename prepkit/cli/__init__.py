"""The command line: each module parses, calls and prints."""

import io
import sys

from prepkit.errors import PrepkitError

INTERRUPTED = 130


def main() -> None:
    from prepkit.cli.app import app

    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        app()
    except PrepkitError as error:
        for problem in error.problems:
            print(f"prepkit: {problem}", file=sys.stderr)
        sys.exit(1)
    except OSError as error:
        sys.exit(f"prepkit: {error.filename or 'output'}: {error.strerror}.")
    except SystemExit as exit_:
        if exit_.code == INTERRUPTED:
            print("prepkit: stopped. The last good files are as they were.", file=sys.stderr)
        raise
