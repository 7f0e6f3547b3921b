"""Roll many regions and print many kits, checking each. Run by `make soak`.

Arguments: how many regions (2,000), how many kits (200), and a seed for the run (a fresh one).
"""

import secrets
import sys
import tempfile
import traceback
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from promises import check_promises
from support import CLIMATES, check_booklet

import prepkit
from prepkit.dice import Dice
from prepkit.packs.load import load_rules
from prepkit.world.invariants import broken

OPTIONS = {
    "paper": ["a5", "half-letter", "a4", "letter", "6x9"],
    "system": ["usurper", "demon-idol", "ilhdeinia"],
    "style": ["ink", "colour"],
    "text": ["full", "full", "short", "none"],
}


def rolled(seed, longest):
    dice = Dice(seed)
    size = (
        "8x8"
        if dice.chance(0.3)
        else "x".join(str(4 + dice.roll(dice.roll(longest))) for _ in "xy")
    )
    method = "literal" if dice.chance(0.25) else "shaped"
    region = prepkit.roll(seed, size, dice.choice(CLIMATES), method)
    assert list(broken(region, load_rules())) == []
    assert all(hex_["text"] for hex_ in prepkit.as_dict(region)["hexes"])
    if method == "shaped":
        check_promises(region)
    return region


def roll_one(seed):
    rolled(seed, 24)


def print_one(seed):
    dice = Dice(seed, "options")
    options = {name: dice.choice(values) for name, values in OPTIONS.items()}
    region = rolled(seed, 9)
    with tempfile.TemporaryDirectory() as scratch:
        folder = prepkit.save(region, Path(scratch, "kit"))
        prepkit.build(folder, **options)
        pages = len(
            check_booklet(folder, whole=options["text"] == "full", system=options["system"])
        )
    assert len(region.hexes) > 64 or pages <= (24 if options["text"] == "short" else 56), pages


def attempt(job):
    check, seed = job
    try:
        check(seed)
    except Exception:
        print(f"{check.__name__}({seed!r}) failed:\n{traceback.format_exc(limit=-2)}", flush=True)
        return 1
    return 0


def main(regions=2000, kits=200, run=None):
    run = run or secrets.token_hex(3)
    jobs = [(roll_one, f"{run} {n}") for n in range(int(regions))]
    jobs += [(print_one, f"{run} kit {n}") for n in range(int(kits))]
    with ProcessPoolExecutor() as pool:
        failed = sum(pool.map(attempt, jobs))
    print(f"{len(jobs) - failed} passed, {failed} failed")
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
