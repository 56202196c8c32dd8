"""What a user waits for in the cost analysis, from a cold start, on simulated timings.

The baseline of each row is the limit that Nuhara sets itself.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.common import print_table
from nuhara.analysis.timing.simulation import Scenario, simulate
from nuhara.study.timing_table import write_timings

QUICK = "--sampler=numpy"
SIZES = {
    "1,537 words": Scenario(),
    "100,016 words, 658 people": Scenario(participants=658, extra_words=0),
    "100,000 words, 10 people": Scenario(10, sentences=2000, words=10_000, extra_words=0),
}


def command(table: Path, *options: str) -> tuple[float, float]:
    """Seconds on the clock, and on the processor."""
    start, before = time.perf_counter(), os.times()
    words = [sys.executable, "-m", "nuhara", "analyze", str(table), "--json", *options]
    printed = subprocess.run(words, check=True, capture_output=True).stdout
    assert b'"converged": false' not in printed
    return time.perf_counter() - start, sum(os.times()[2:4]) - sum(before[2:4])


def on_screen(table: Path) -> float:
    """From choosing the file to the word model's last card, in a window that has fitted nothing."""
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    from PySide6.QtWidgets import QApplication

    from nuhara.app.launch import start

    application = QApplication(["nuhara"])
    shell = start(None)
    view = shell.show_view("analysis")
    view.show_tab("additive")

    def wait() -> None:
        while shell.tasks.is_busy or not view.pages["additive"].is_complete:
            application.processEvents()
            time.sleep(0.005)
        shell.window.grab()

    wait()
    began = time.perf_counter()
    view.open_source(table)
    wait()
    seconds = time.perf_counter() - began
    shell.window.close()
    return seconds


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["NUHARA_HOME"] = folder
        tables = {size: Path(folder, f"{index}.csv") for index, size in enumerate(SIZES)}
        for size, scenario in SIZES.items():
            write_timings(tables[size], simulate(scenario, seed=12).rows)
        small = tables["1,537 words"]
        rows = [
            ["--model additive", "1,537 words", *command(small, "--model=additive", "--seed=1"), 2]
        ]
        for size, table in tables.items():
            limit = 30 if table == small else 120
            rows.append(
                ["Default: time, accuracy, tests and cost", size, *command(table, QUICK), limit]
            )
            rows.append(["The same, cached", size, *command(table, QUICK), ""])
        rows.append(["Default, with PyMC", "1,537 words", *command(small), 25])
        # Last, or its child process would count towards a command's processor time.
        rows.append(["Word model on screen", "1,537 words", on_screen(small), "", 2])
    print_table(["Work", "Data", "Clock (s)", "Processor (s)", "Limit (s)"], rows)


if __name__ == "__main__":
    main()
