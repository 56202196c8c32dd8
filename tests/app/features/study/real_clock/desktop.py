"""An X server with a window manager, and programs that are worked there with real input."""

import json
import os
import queue
import subprocess
import sys
import threading
import time
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

TOOLS = ("Xvfb", "openbox", "xdotool")
PATIENCE = 90
_ROOT = Path(__file__).parents[5]
_STAMP = 0.005
"""The X server's stamps are whole milliseconds."""


@dataclass(frozen=True)
class Span:
    """Bounds on a moment or a duration. A busy machine widens them, and they still hold."""

    least: float
    most: float

    def __sub__(self, other):
        return Span(self.least - other.most, self.most - other.least)

    def __add__(self, other):
        return Span(self.least + other.least, self.most + other.most)

    def __contains__(self, seconds):
        return self.least - _STAMP <= seconds <= self.most + _STAMP


def until(is_met):
    deadline = time.monotonic() + PATIENCE
    while not (found := is_met()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


class Desktop(ExitStack):
    def __enter__(self):
        self.environment = {**os.environ, "QT_QPA_PLATFORM": "xcb"}
        server = self.start("Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1400x900x24")
        self.environment["DISPLAY"] = f":{server.stdout.readline().strip()}"
        self.start("openbox", "--startup", "echo ready").stdout.readline()
        return self

    def start(self, *command):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        process = subprocess.Popen(command, cwd=_ROOT, env=self.environment, **pipes)
        self.enter_context(process)
        # Xvfb must remove its lock, and a stopped program would not hear a polite request.
        self.callback(process.terminate if command[0] == "Xvfb" else process.kill)
        return process

    def xdotool(self, *words):
        command = ["xdotool", *map(str, words)]
        subprocess.run(command, env=self.environment, check=True, timeout=PATIENCE)


class Program:
    def __init__(self, desktop, *file):
        self.desktop = desktop
        self.process = desktop.start(
            sys.executable, "-m", "tests.app.features.study.real_clock.watched", *file
        )
        self._events, self._answers = queue.Queue(), queue.Queue()
        self.kinds = []
        """Of all the events so far."""
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self):
        for said in map(json.loads, self.process.stdout):
            if "kind" in said:
                self.kinds.append(said["kind"])
                self._events.put((said["kind"], time.monotonic()))
            else:
                self._answers.put(said)

    def look(self):
        self.process.stdin.write("?")
        self.process.stdin.flush()
        return self._answers.get(timeout=PATIENCE)

    def window(self):
        """Waits until one of the program's windows is in front."""
        return until(lambda: self.look()["window"])

    def point_of(self, name):
        return until(lambda: self.look()["points"].get(name))

    def cause(self, kind, *words):
        """Run xdotool, and give the time in which the event that it causes must have happened."""
        self.look()
        while not self._events.empty():
            self._events.get()
        began = time.monotonic()
        self.desktop.xdotool(*words)
        return Span(began, self.await_event(kind))

    def await_event(self, kind):
        deadline = time.monotonic() + PATIENCE
        while True:
            found, heard = self._events.get(timeout=max(deadline - time.monotonic(), 0))
            if found == kind:
                return heard

    def press(self, key, kind):
        return self.cause(kind, "key", key)

    def click(self, name, kind=None):
        words = ("mousemove", *self.point_of(name), "click", 1)
        return self.cause(kind, *words) if kind else self.desktop.xdotool(*words)
