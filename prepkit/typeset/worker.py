"""A typesetting process. It is started by module name, so a user's script needs no __main__ guard."""

import gc
import os
import signal
import sys

from prepkit.typeset.proofs import Batch, Job, receive, send

COLLECT_AFTER = 120_000  # letters of HTML
_PANGO = {
    "linux": "sudo apt-get install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0"
    " (on Fedora or Arch, the package pango)",
    "darwin": "brew install weasyprint",
    "win32": "install MSYS2 (msys2.org), then in its shell: pacman -S mingw-w64-x86_64-pango",
}


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Replies get the real standard output to themselves; WeasyPrint's banners go nowhere.
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    # Layout makes many objects and frees few, so collecting during a job is wasted time.
    gc.disable()
    try:
        from prepkit.typeset.galleys import set_galleys
    except OSError:
        how = _PANGO.get(sys.platform, "install Pango with your package manager")
        send(
            replies,
            Batch(
                problems=[
                    f"printing needs the Pango library, which is not installed. To get it: {how}"
                ]
            ),
        )
        sys.stdin.buffer.read()
        return
    gc.freeze()
    uncollected = 0
    while job := receive(sys.stdin.buffer, Job):
        if uncollected > COLLECT_AFTER:
            gc.collect()
            uncollected = 0
        uncollected += sum(map(len, job.galleys))
        send(replies, set_galleys(job))


if __name__ == "__main__":
    serve()
