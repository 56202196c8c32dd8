"""Let 1,000 mishaps befall Nuhara at random moments, and check that nothing shown is lost.

They are kills, kills followed by another copy in the file's place, and copies, replacements and
renames of the open file. Half of the files are saved page by page, as large ones are, except
those that are copied: a large file is whole only between its saves.
`tests/safety/mishaps.py` has the method.
"""

import argparse
import logging
import os
import random
from collections import Counter
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.common import print_table
from nuhara.errors import NuharaError
from tests.safety.mishaps import MISHAPS, Trials
from tests.safety.workloads import WORKLOADS


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mishaps", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    logging.getLogger("nuhara").setLevel(logging.ERROR)  # Nearly every mishap earns a warning.
    chance, rounds = random.Random(args.seed), args.mishaps // (len(WORKLOADS) * len(MISHAPS))
    tried, in_transaction, faults = Counter(), Counter(), Counter()
    for name, workload in WORKLOADS.items():
        with TemporaryDirectory() as folder:
            os.environ["NUHARA_HOME"] = str(Path(folder, "home"))
            trials = Trials(workload, Path(folder))
            for number, mishap in product(range(rounds), MISHAPS):
                kind = mishap.__name__.replace("_", " ")
                tried[kind] += 1
                try:
                    in_transaction[kind] += mishap(trials, chance, as_large=bool(number % 2))
                except (AssertionError, EOFError, NuharaError) as fault:
                    print(f"{name}, {kind}: {fault!r}")
                    faults[kind] += 1
    rows = [(kind, count, in_transaction[kind], faults[kind]) for kind, count in tried.items()]
    print_table(["Mishap", "Times", "Inside a transaction", "Losses or faults"], rows)
    return bool(faults)


if __name__ == "__main__":
    raise SystemExit(main())
