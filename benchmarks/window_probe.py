"""One timed run of the window, for `benchmarks.window`. Prints its figures as JSON."""

import json
import sys
import time
from collections.abc import Callable, Iterator

# About as long as it takes to choose a file in a dialog.
CHOOSING_SECONDS = 3.0

Condition = Callable[[], bool]


class Probe:
    """Steps through a script from a quick timer, and notes the longest gap between its ticks."""

    def __init__(self, launched: float) -> None:
        self.launched = launched
        self.figures: dict[str, float] = {}

    def begin(self) -> None:
        """Stalls count from now."""
        self.figures["stall"], self._last = 0.0, time.perf_counter()
        self.figures["stall_cpu"], self._spent = 0.0, time.thread_time()

    def play(self, script: Iterator[Condition]) -> None:
        from PySide6.QtCore import Qt, QTimer

        self._script = script
        self._awaited: Condition = lambda: True
        self._last = time.perf_counter()
        self._timer = QTimer(interval=2, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        self._timer.start()

    def _tick(self) -> None:
        now = time.perf_counter()
        if "stall" in self.figures:
            self.figures["stall"] = max(self.figures["stall"], (now - self._last) * 1000)
            spent = (time.thread_time() - self._spent) * 1000
            self.figures["stall_cpu"] = max(self.figures["stall_cpu"], spent)
        self._last, self._spent = now, time.thread_time()
        if self._awaited():
            self._awaited = next(self._script, lambda: False)

    def script(
        self,
        window,
        is_usable: Condition,
        load: Callable[[], object] | None,
        is_shown,
        pause: float,
    ) -> Iterator[Condition]:
        yield lambda: window.windowHandle().isExposed() and is_usable()
        window.repaint()
        self.figures["usable"] = time.time() - self.launched
        self.figures["usable_cpu"] = time.thread_time()
        self.figures["usable_all_threads"] = time.process_time()
        self.begin()
        until = time.monotonic() + pause
        yield lambda: time.monotonic() >= until
        if load:
            began = time.perf_counter()
            load()
            yield is_shown
            window.repaint()
            self.figures["imported"] = time.perf_counter() - began
            until = time.monotonic() + 0.5
            yield lambda: time.monotonic() >= until
        print(json.dumps(self.figures))
        window.close()


def bare(probe: Probe, path: str) -> None:
    from PySide6.QtWidgets import QApplication, QPlainTextEdit

    app, window = QApplication([]), QPlainTextEdit()

    def load() -> None:
        from lxml import etree

        window.setPlainText("".join(etree.parse(path).find("{*}text").itertext()))

    window.resize(1280, 720)
    window.show()
    probe.play(probe.script(window, lambda: True, load, lambda: True, 0.5))
    app.exec()


def watch_window(arguments: list[str], watch: Callable) -> None:
    """Run `nuhara ARGUMENTS`, and hand its shell to `watch`."""
    from nuhara.app import cli, launch

    start = launch.start

    def start_and_watch(*args, **options):
        shell = start(*args, **options)
        watch(shell)
        return shell

    launch.start = start_and_watch
    cli.main(arguments)


def nuhara(probe: Probe, scenario: str, path: str) -> None:
    def watch(shell) -> None:
        def is_shown() -> bool:
            return shell.current_view == "annotate" and shell.show_view("annotate").is_settled

        def load() -> None:
            shell.window.files_dropped.emit([path])

        pause = 0 if scenario == "hasty" else CHOOSING_SECONDS
        if scenario == "again":
            probe.play(probe.script(shell.window, is_shown, None, is_shown, pause))
        else:
            probe.play(probe.script(shell.window, lambda: True, load, is_shown, pause))

    watch_window([], watch)


if __name__ == "__main__":
    scenario, path, launched = sys.argv[1:]
    if scenario == "bare":
        bare(Probe(float(launched)), path)
    else:
        nuhara(Probe(float(launched)), scenario, path)
