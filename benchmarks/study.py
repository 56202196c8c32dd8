"""How long a study takes to make, and how true its clock is.

The first table makes the published design from the New Testament. The second seats a scripted
participant under Xvfb, whose keys come from xdotool while the analyzer never rests, and compares
each word's recorded time with the script's own. Name `levels` or `clock` to run only one.
"""

import random
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.common import corpus, new_testament, print_table, write_verses
from nuhara.study.design.conditions import parse_condition
from nuhara.study.design.design import Design, Selection
from nuhara.study.participants.roster import enrol
from nuhara.study.preparation.create import create_study
from nuhara.study.preparation.demo import SAMPLE
from nuhara.study.preparation.sentence_selection import Phase
from nuhara.study.session.dry_run import SimulatedParticipant, simulate
from nuhara.study.study import Study
from nuhara.study.timing.rows import rows_of, study_rows

LEVELS_LIMIT_SECONDS = 120
CLOCK_LIMIT_MILLISECONDS = 20
BUSY_SECONDS = 0.6
SENTENCES = 10


def timed(work, *args):
    start = time.perf_counter()
    work(*args)
    return f"{time.perf_counter() - start:.1f}"


def levels(folder):
    short = [verse for verse in new_testament() if len(verse) < 8]
    write_verses(folder / "gold.tsv", random.Random(0).sample(short, 34))
    design = Design(
        gold=folder / "gold.tsv", training=(corpus("peshitta-nt.tsv"),), selection=Selection.FIRST
    )
    path = folder / "published.nuhara-study"
    times = [
        ("Make the published study", timed(create_study, path, design), LEVELS_LIMIT_SECONDS),
        ("Dry run, 4 simulated participants", timed(simulate, path, 4), ""),
        ("Derive their timings", timed(study_rows, path), ""),
    ]
    print_table(("Step", "Seconds", "Limit"), times)
    with Study.open(path) as study:
        reached = [
            (each.level, f"{each.reached:.2f}", each.words, f"{each.weakening:.1%}")
            for each in study.levels.values()
        ]
    print_table(("Level", "Reached", "Training words", "Misread words"), reached)


class Busy:
    """Solves each request over and over, so that most keys arrive while it is at work."""

    def __init__(self, analyzer):
        self.analyzer, self.name = analyzer, analyzer.name

    def analyse(self, queries, limit=1):
        end = time.perf_counter() + BUSY_SECONDS
        while True:
            answer = self.analyzer.analyse(queries, limit)
            if time.perf_counter() > end:
                return answer


def participant(path):
    """The program itself, which prints a line when each sentence appears."""
    from PySide6.QtWidgets import QApplication

    from nuhara.app import launch
    from nuhara.app.features.study.start_session import seat

    real_analyzer, real_start = Study.analyzer, launch.start
    Study.analyzer = lambda *args: Busy(real_analyzer(*args))

    def start_seated(*args, **more):
        shell = real_start(*args, **more)
        sitting = seat(shell, Path(path), "script")
        sitting.stage.page.buttons["I am ready"].click()
        sitting.view.sentence_shown.connect(lambda: print(int(sitting.stage.winId()), flush=True))
        sitting.view.committed.connect(lambda: sitting.step.trial or QApplication.exit())
        return shell

    launch.start = start_seated
    launch.open_window(None)


def script(path):
    """Runs within Xvfb. A sentence's first word begins at a paint, which no script can time."""
    with Study.open(Path(path)) as study:
        trials = study.trials(Phase.MAIN)
    chance, scripted = random.Random(0), {}
    command = [sys.executable, "-m", "benchmarks.study", "participant", path]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
    with (
        subprocess.Popen(command, **pipes) as program,
        subprocess.Popen(["stdbuf", "-oL", "xdotool", "-"], **pipes) as keys,
    ):

        def press(key):
            """When the key was sent, and how long the X server took to confirm it."""
            time.sleep(chance.uniform(0.15, 0.6))
            sent = time.perf_counter()
            keys.stdin.write(f"key --delay 0 {key}\ngetmouselocation\n")
            keys.stdout.readline()
            return sent, time.perf_counter() - sent

        for trial in trials:
            keys.stdin.write(f"windowfocus --sync {int(program.stdout.readline())}\n")
            began = None
            for position in range(len(trial.words)):
                press("Tab")
                ended = press("ctrl+Return")
                if position == len(trial.words) - 1:
                    ended = press("ctrl+alt+Return")
                if began:
                    scripted[trial.label, position] = ended[0] - began[0], max(began[1], ended[1])
                began = ended
        program.wait(60)
    with Study.open(Path(path)) as study:
        recorded = {(row.sentence, row.position): row.seconds for row in rows_of(study, ["main"])}
    errors = [(1000 * abs(recorded[key] - own), lag) for key, (own, lag) in scripted.items()]
    # On a busy machine the script's own times are unsure, which the second row leaves out.
    groups = {
        "All": [error for error, _ in errors],
        "Keys confirmed within 15 ms": [error for error, lag in errors if lag < 0.015],
    }
    print_table(
        ("Words", "Count", "Median error, ms", "Largest error, ms", "Limit"),
        [
            (name, len(each), median(each), max(each), CLOCK_LIMIT_MILLISECONDS)
            for name, each in groups.items()
            if each
        ],
    )


def clock(folder):
    path = folder / "clock.nuhara-study"
    conditions = (parse_condition("60+cp"),)
    sizes = {"practice": 0, "main": SENTENCES, "extra": 0}
    design = Design(gold=SAMPLE, training=(SAMPLE,), selection=Selection.FIRST, **sizes)
    create_study(path, replace(design, conditions=conditions))
    with Study.open(path) as study:
        walker = SimulatedParticipant(study, enrol(study, "script"))
        while walker.course.step.screen != "sentence":
            walker.take_step()
    environment = ["env", "QT_QPA_PLATFORM=xcb", f"NUHARA_HOME={folder}"]
    inner = [sys.executable, "-m", "benchmarks.study", "script", str(path)]
    subprocess.run(["xvfb-run", "-a", *environment, *inner], check=True)


def main(words):
    if words[:1] in (["participant"], ["script"]):
        {"participant": participant, "script": script}[words[0]](words[1])
        return
    with TemporaryDirectory() as folder:
        for name in words or ("levels", "clock"):
            {"levels": levels, "clock": clock}[name](Path(folder))


if __name__ == "__main__":
    main(sys.argv[1:])
