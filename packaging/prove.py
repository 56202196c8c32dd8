"""Prove that a build works where there is no Python, no compiler and no other program.

    python packaging/prove.py dist/Nuhara [--screenshots FOLDER]
    python packaging/prove.py dist/Nuhara-VERSION-setup.exe [--screenshots FOLDER]

Both run on Linux. The Windows installer is tried under Wine, with what `wine.sh` needs.
The window is worked from outside, by keys and clicks, and judged by what it stores.
"""

import argparse
import json
import re
import shutil
import socket
import sqlite3
import subprocess
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from bare_system import BareSystem, screen
from wine_system import WineSystem

EXTENSIONS = ("tsv", "csv", "xlsx", "xml", "conllu", "docx", "html", "tex", "pdf")
VIEWS = 9
TRY_THE_DEMO, ENROL, SEAT_HERE, ANALYSE = "alt+d", "alt+n", "alt+s", "alt+a"
# Where the buttons stand on the screen of 1366 by 768.
FIRST_ANSWER, CONTINUE = (345, 168), (975, 712)
PATIENCE_SECONDS = 90


class Proof:
    def __init__(self, system: BareSystem | WineSystem, screenshots: Path | None) -> None:
        self._system, self._screenshots = system, screenshots
        self._home = system.home
        self._project = system.data / "My texts.nuhara"
        self._demo = self._project.with_name("Demo study.nuhara-study")

    def run(self) -> None:
        self.annotate_in_every_format()
        self.keep_a_project_and_train_on_it()
        self.work_in_the_window()
        self.finish_the_demo_and_fit_it()
        self.read_the_analysis_and_the_manual()

    def annotate_in_every_format(self) -> None:
        (self._home / "text.txt").write_text("ܐܡܪ ܡܠܟܐ ܠܗ.", encoding="utf-8")
        for extension in EXTENSIONS:
            self._run("annotate", "text.txt", "-o", f"out.{extension}")
        pdf = (self._home / "out.pdf").read_bytes()
        require(pdf.startswith(b"%PDF") and b"NuharaEstrangela" in pdf, "the PDF has our font")
        for extension in EXTENSIONS[1:5]:
            self._run("annotate", f"out.{extension}", "-o", "back.tsv", "--jobs", "2")
            table = (self._home / "back.tsv").read_text(encoding="utf-8")
            require("\tnoun\t" in table, f"{extension} reads back")

    def keep_a_project_and_train_on_it(self) -> None:
        bible = "\\id MAT\n\\c 1\n\\p\n\\v 1 ܫܠܡܐ ܠܟ."
        (self._home / "text.usfm").write_text(bible, encoding="utf-8")
        self._run("project", "create", "ܥܒܕܐ.nuhara")
        self._run("project", "import", "ܥܒܕܐ.nuhara", "text.*")
        require("ܫܠܡܐ" in self._run("search", "ܥܒܕܐ.nuhara", "ܫܠܡ*"), "a search prints Syriac")
        self._run("project", "check", "ܥܒܕܐ.nuhara")
        suggested = (self._home / "out.tsv").read_text(encoding="utf-8")
        (self._home / "gold.tsv").write_text(suggested.replace("suggested", "accepted"), "utf-8")
        self._run("train", "gold.tsv", "--base", "shipped", "-o", "syriac.nuhara-model")
        tagged = "sentence\tword\tpos\n1\tdogs\tNNS\n1\tbark\tVBP\n"
        (self._home / "tagged.tsv").write_text(tagged, encoding="utf-8")
        self._run("train", "tagged.tsv", "--scheme", "english-pos", "-o", "english.nuhara-model")
        with socket.socket() as deaf:
            deaf.bind(("127.0.0.1", 0))
            url = f"postgresql://mary@127.0.0.1:{deaf.getsockname()[1]}/none"
            server = self._system.run("project", "check", url)
        require("could not be reached" in server.stderr, "PostgreSQL's client loads")

    def work_in_the_window(self) -> None:
        with self._system.window():
            wait_for_window("My texts")
            self._look("first page")
            keys("Return")
            self._until("the sample is analysed", self._project, "suggestions")
            self._until("a word is accepted", self._project, "annotations", "space")
            for view in (*range(2, VIEWS + 1), 8):
                keys(f"ctrl+{view}")
                self._look(f"view {view}")
            press(TRY_THE_DEMO)
            self._until("the demo study is made", self._demo, "study_trials")
            shutil.copy(self._demo, self._home / "dry.nuhara-study")
            self._take_part()
        self._require_quiet_log()

    def _take_part(self) -> None:
        press(ENROL)
        self._until("someone is enrolled", self._demo, "study_participants", "Return")
        press(SEAT_HERE)
        keys(*"sesame", "Tab", *"sesame", "Return")
        self._look("welcome")
        self._until("they agree", self._demo, "study_finished_steps", "Return Tab Tab")
        click(FIRST_ANSWER)
        self._until("they answer", self._demo, "study_survey_answers")
        click(CONTINUE)
        self._until("they accept a word", self._demo, "annotations", "ctrl+Return")

    def finish_the_demo_and_fit_it(self) -> None:
        self._run("study", "simulate", "dry.nuhara-study", "--participants", "6")
        self._run("study", "export", "dry.nuhara-study", "-o", "timings.csv")
        self._run("analyze", "timings.csv", "-o", "report.html")
        report = (self._home / "report.html").read_text("utf-8")
        require("data:image/svg+xml" in report, "the report has plots")
        additive = ("analyze", "timings.csv", "--model", "additive", "--json", "--sampler")
        exact, sampled = (json.loads(self._run(*additive, each)) for each in ("numpy", "pymc"))
        require(sampled["diagnostics"]["sampler"] == "PyMC with nutpie", "PyMC fits the model")
        require(sampled["converged"], "its chains converge")
        for condition, effect in exact["condition_vs_none"].items():
            gap = abs(sampled["condition_vs_none"][condition]["mean"] - effect["mean"])
            require(gap < effect["sd"] / 5, f"it agrees with numpy on {condition}")

    def read_the_analysis_and_the_manual(self) -> None:
        results = self._system.cache / "analysis"
        shutil.rmtree(results)
        with self._system.window("dry.nuhara-study"):
            wait_for_window("My texts")
            self._look("desk")
            press(ANALYSE)
            wait_for("the window fits the study", lambda: any(results.glob("[!.]*")))
            self._look("analysis")
            keys("F1")
            wait_for_window("Nuhara Manual")
            self._look("manual")
        self._require_quiet_log()

    def _run(self, *arguments: str) -> str:
        print("nuhara", *arguments, flush=True)
        done = self._system.run(*arguments)
        if done.returncode or "Traceback" in done.stderr:
            raise SystemExit(done.stderr)
        return done.stdout

    def _until(self, claim: str, file: Path, table: str, pressing: str = "") -> None:
        def has_rows() -> bool:
            if not file.exists():
                return False
            with closing(sqlite3.connect(file)) as db:
                return bool(db.execute(f"SELECT 1 FROM {table}").fetchone())

        try:
            wait_for(claim, has_rows, lambda: keys(*pressing.split()))
        finally:
            self._look(claim)

    def _look(self, name: str) -> None:
        time.sleep(3)
        if self._screenshots:
            subprocess.run(["import", "-window", "root", self._screenshots / f"{name}.png"])

    def _require_quiet_log(self) -> None:
        logs = self._system.logs.iterdir()
        logged = "".join(log.read_text(encoding="utf-8") for log in logs)
        require(not logged, f"the window logs no error {logged}".strip())


def prove_application(root: Path, application: Path, screenshots: Path | None) -> None:
    system = BareSystem(root, application)
    print("From the system:", *(library.name for library in system.libraries))
    Proof(system, screenshots).run()


def prove_installer(system: WineSystem, screenshots: Path | None) -> None:
    require(system.install(), "the installer runs")
    outside = [each for each in named_nuhara(system.drive) if system.home not in each.parents]
    is_users = not outside and "Nuhara" not in system.registry("HKLM")
    require(is_users, "it writes only in the user's folders and keys")
    require(r"Uninstall\Nuhara" in system.registry("HKCU"), "Windows lists the program")
    libraries = system.application.rglob("*.dll")
    require(not any(map(is_from_wine, libraries)), "it carries no part of Wine")
    Proof(system, screenshots).run()

    with system.window():
        wait_for_window("Nuhara")
        require(not system.uninstall(), "it is not removed while it is open")
    (stale := system.application / "_internal" / "earlier.dll").touch()
    require(system.install() and not stale.exists(), "an update leaves no earlier library")

    (stray := system.application / "Saved here.nuhara").write_bytes(b"a project")
    work = [stray, *system.home.glob("*.nuhara*"), *system.data.rglob("*")]
    before = {path: path.read_bytes() for path in work if path.is_file()}
    require(system.uninstall(), "the uninstaller runs")
    require(list(system.application.iterdir()) == [stray], "the program is gone")
    require(not list(system.home.rglob("Nuhara*.lnk")), "its shortcuts are gone")
    keys_left = re.findall(r"Nuhara\.File|Uninstall.Nuhara", system.registry("HKCU"))
    require(not keys_left, "its keys are gone")
    after = {path: path.read_bytes() for path in before if path.exists()}
    require(after == before, f"all {len(before)} files of the user's stay")


def named_nuhara(folder: Path) -> list[Path]:
    return list(folder.rglob("*[Nn]uhara*"))


def is_from_wine(library: Path) -> bool:
    """Wine marks its own, and `wine.sh` adds three."""
    with library.open("rb") as file:
        return b"Wine " in file.read(128) or library.stem in ("icuuc", "mscms", "bcryptprimitives")


def wait_for_window(title: str) -> None:
    # Not with --sync, which gives up if any window closes during the search.
    search = ["xdotool", "search", "--onlyvisible", "--name", title]
    wait_for(f"{title} opens", lambda: not subprocess.run(search, capture_output=True).returncode)


def require(holds: bool, claim: str) -> None:
    if not holds:
        raise SystemExit(f"FAILED: {claim}")
    print(f"  ok: {claim}", flush=True)


def wait_for(claim: str, holds: Callable[[], bool], act: Callable[[], None] = lambda: None) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not holds() and time.monotonic() < deadline:
        act()
        time.sleep(2)
    require(holds(), claim)


def xdotool(*arguments: object) -> None:
    command = ["xdotool", *map(str, arguments)]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL, timeout=PATIENCE_SECONDS)


def keys(*names: str) -> None:
    if names:
        xdotool("key", "--delay", 100, *names)


def press(key: str) -> None:
    xdotool("key", key, "sleep", 2)


def click(point: tuple[int, int]) -> None:
    xdotool("mousemove", *point, "click", 1, "sleep", 2)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("application", type=Path)
    parser.add_argument("--screenshots", type=Path, metavar="FOLDER", help="needs ImageMagick")
    args = parser.parse_args()
    with TemporaryDirectory(ignore_cleanup_errors=True) as root, screen():
        if args.application.suffix == ".exe":
            asks = b'requestedExecutionLevel level="asInvoker"' in args.application.read_bytes()
            require(asks, "the installer asks for no administrator")
            system = WineSystem(Path(root), args.application)
            try:
                prove_installer(system, args.screenshots)
            finally:
                system.shut_down()
        else:
            prove_application(Path(root), args.application.resolve(), args.screenshots)
    print("Proved.")


if __name__ == "__main__":
    main()
