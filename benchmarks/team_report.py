"""The team's report on a large project: at first, and after each day's further work.

Give it a copy of what `benchmarks.simulated_team` makes, since it adds the days' work. Each report
runs in a new process with an open project, and its time includes its imports.
"""

import argparse
import gc
import os
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import psutil

from benchmarks.common import print_table
from benchmarks.simulated_team import add_day
from nuhara.bulk_work import OBJECTS_BETWEEN_COLLECTIONS
from nuhara.corpus.store.store import Store
from nuhara.places import cache_folder


def report(project):
    """As the window's child process makes it."""
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    began, spent = time.perf_counter(), time.process_time()
    from nuhara.app.features.team.report_jobs import report_team

    with Store.open(project) as store:
        made = report_team(store, lambda stage, finished: None)
    return len(made.disputes), time.perf_counter() - began, time.process_time() - spent


def measured(project):
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        child = psutil.Process(pool.submit(os.getpid).result())
        work, peak = pool.submit(report, project), 0
        while not work.done():
            peak = max(peak, child.memory_info().rss)
            time.sleep(0.02)
        return [*work.result(), peak // 10**6]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("project", type=Path)
    parser.add_argument("--days", type=int, default=4)
    options = parser.parse_args()
    with Store.open(options.project) as store:
        for file in cache_folder().glob("*.npz"):
            file.unlink()
        rows = [["At first", *measured(options.project)]]
        for day in range(1, options.days + 1):
            add_day(store)
            store.save()
            rows.append([f"After day {day}", *measured(options.project)])
    print_table(["Report", "Disputes", "Seconds", "CPU seconds", "Peak MB"], rows)


if __name__ == "__main__":
    main()
