"""Time each command and the Python API as whole processes, on fresh seeds. Run by `make bench`.

Arguments are the sizes to try. Memory is read from /proc, and so is given only on Linux.
"""

import secrets
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from statistics import median

SIZES = ["5x5", "8x8", "12x10", "30x20", "60x60"]
PREPKIT = [sys.executable, "-m", "prepkit"]
YARDSTICK = [sys.executable, str(Path(__file__).with_name("yardstick.py"))]
API = "import prepkit, sys; prepkit.build(prepkit.save(prepkit.roll(*sys.argv[1:3]), sys.argv[3]))"


def resident(pid):
    """The megabytes held by a process and by each of its children."""
    sizes = []
    with suppress(OSError):
        for process in [pid, *Path(f"/proc/{pid}/task/{pid}/children").read_text().split()]:
            sizes.append(int(Path(f"/proc/{process}/statm").read_text().split()[1]) * 4096 / 1e6)
    return sizes


def timed(command):
    """Seconds, the largest process in MB, and the most held by all at once."""
    start, largest, total = time.perf_counter(), 0, 0
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as process:
        while process.poll() is None:
            sizes = resident(process.pid)
            largest, total = max([largest, *sizes]), max(total, sum(sizes))
            time.sleep(0.02)
        if process.returncode:
            sys.exit(process.stderr.read().decode())
    return time.perf_counter() - start, largest, total


def jobs(size, scratch):
    seed, kit = secrets.token_hex(4), str(scratch / "kit")
    yield "new", [*PREPKIT, "new", seed, "--size", size, "--out", kit]
    if size == "12x10":
        yield "yardstick", YARDSTICK
    Path(kit, "campaign.toml").write_text('[hex.0203]\nnote = "The bridge is down."\n')
    yield "build after one edit", [*PREPKIT, "build", kit]
    yield "Python API", [sys.executable, "-c", API, seed + "a", size, str(scratch / "api")]
    yield (
        "new --no-build",
        [*PREPKIT, "new", seed, "--size", size, "--no-build", "--out", kit + "2"],
    )
    corner = "".join(f"{int(side):02}" for side in size.split("x"))
    yield "route", [*PREPKIT, "route", kit, "0101", corner, "--boat"]
    yield "show", [*PREPKIT, "show", kit, "home"]
    yield "export json", [*PREPKIT, "export", kit, "json"]
    yield "reroll", [*PREPKIT, "reroll", kit, "0302"]
    yield "reveal", [*PREPKIT, "reveal", kit, "0302"]
    yield "check", [*PREPKIT, "check", kit]
    for kind in ("markdown", "html", "textmapper", "vtt"):
        yield f"export {kind}", [*PREPKIT, "export", kit, kind]
    yield "extend --no-build", [*PREPKIT, "extend", kit, "east", "--no-build"]
    yield "--help", [*PREPKIT, "--help"]


def main(sizes):
    table = {}
    for size in sizes:
        runs = {}
        for _ in range(1 if size == "60x60" else 3):
            with tempfile.TemporaryDirectory() as scratch:
                for name, command in jobs(size, Path(scratch)):
                    runs.setdefault(name, []).append(timed(command))
        for name, results in runs.items():
            table.setdefault(name, {})[size] = f"{median(r[0] for r in results):.2f}"
        for name, column in (("new: largest process, MB", 1), ("new: all processes, MB", 2)):
            table.setdefault(name, {})[size] = f"{max(r[column] for r in runs['new']):.0f}"
    print(f"| Seconds | {' | '.join(sizes)} |\n|---|{'---:|' * len(sizes)}")
    for name, row in table.items():
        print(f"| {name} | {' | '.join(row.get(size, '') for size in sizes)} |")


if __name__ == "__main__":
    main(sys.argv[1:] or SIZES)
