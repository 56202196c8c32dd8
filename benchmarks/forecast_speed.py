"""The forecast and the audit in a large team's project, at first and after a day's further work.

Make the project with `simulated_team`. It is changed, so give a copy. Each command's time includes
its start.
"""

import argparse

from benchmarks.common import print_table, time_command
from benchmarks.simulated_team import add_day
from nuhara.corpus.store.store import Store


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("project")
    project = parser.parse_args().project

    def timed(name, command, *options):
        return [name, *time_command("project", command, project, "--json", *options)]

    rows = [
        timed("The first forecast, which makes the index", "forecast"),
        timed("Drawing an audit", "audit", "--draw", 400),
    ]
    with Store.open(project) as store:
        add_day(store)
    rows += [timed(f"The {name} after a day's work", name) for name in ("forecast", "audit")]
    print_table(["Command", "Seconds", "Peak MB"], rows)


if __name__ == "__main__":
    main()
