"""`python -m tests.truth VIEWS [FIRST_SEED [PATTERN]]` checks that many random views.

`python -m tests.truth exercises SEEDS` checks every exercise at that many seeds.
"""

import re
import sys
import traceback
from collections import Counter
from itertools import count, islice, product

from tests.truth import exercises, tolerances
from tests.truth.checks import faults
from tests.truth.views import OPENINGS, random_view


def main(views, first_seed="0", pattern=""):
    """Prints the first view with each kind of fault, and returns how many views had any."""
    openings = [opening for opening in OPENINGS if re.search(pattern, opening)]
    drawn = ((opening, seed) for seed in count(int(first_seed)) for opening in openings)
    kinds, faulty = Counter(), 0
    for opening, seed in islice(drawn, int(views)):
        address = f"{opening}, seed {seed}"
        try:
            address = (shown := random_view(opening, seed)).address
            # Sweeps depend on few settings, and take longest to check.
            found = faults(shown, sweeps=seed % 5 == 0)
        except Exception:
            found = ["".join(traceback.format_exc().splitlines(keepends=True)[-9:])]
        faulty += bool(found)
        for fault in found:
            kinds[kind := (opening, re.sub(r"[-−\d.×⁻⁰¹²³⁴⁵⁶⁷⁸⁹₁₂]+", "", fault))] += 1
            if kinds[kind] == 1:
                print(f"{fault}\n    {address}", flush=True)
    print(f"{faulty} of {views} views have a fault.")
    return faulty


def solve_exercises(seeds):
    found = [f for name in exercises.EXERCISES for f in exercises.faults(name, range(int(seeds)))]
    tries = product(exercises.EXERCISES, range(int(seeds)))
    found += [f for name, seed in tries for f in tolerances.faults(name, seed)]
    print(*found, f"{len(found)} faults in {len(exercises.EXERCISES)} exercises.", sep="\n")
    return len(found)


first, *rest = sys.argv[1:]
sys.exit(bool(solve_exercises(*rest) if first == "exercises" else main(first, *rest)))
