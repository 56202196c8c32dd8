"""Opens a project under the Syriac layout and presses keys by their X codes. Needs a display."""

import subprocess
import sys
import time

from PySide6.QtWidgets import QApplication

from nuhara.app.launch import start

CODES = {"r": 27, "t": 28, "i": 31, "p": 33, "a": 38, "s": 39, "d": 40, "z": 52, "m": 58}


def wait_for(condition):
    deadline = time.monotonic() + 40
    while not condition():
        assert time.monotonic() < deadline
        QApplication.processEvents()
        time.sleep(0.002)


def main():
    subprocess.run(["setxkbmap", "sy", "-variant", "syc"], check=True)
    QApplication([])
    shell = start(sys.argv[1])
    view = shell.show_view("annotate")
    wait_for(lambda: view.is_settled and shell.analyzers.current)
    subprocess.run(["xdotool", "windowfocus", str(int(shell.window.winId()))], check=True)
    wait_for(view.isActiveWindow)

    def press(keys, outcome):
        chords = ["+".join(str(CODES.get(k, k)) for k in each.split("+")) for each in keys.split()]
        subprocess.run(["xdotool", "key", *chords], check=True)
        wait_for(lambda: outcome() and view.is_settled)

    press("Tab i Tab", lambda: view.sheet.current.fixed.get("category") == "idiom")
    press("ctrl+t", lambda: view.sheet.shows_all)
    press("Down " * 20 + "Up " * 4 + "m Tab", lambda: "suffix_gender" in view.sheet.current.fixed)
    press("ctrl+p", lambda: view.is_paused)
    press("ctrl+p", lambda: not view.is_paused)
    press("Down", lambda: view.sheet.row == "headword")
    press("a s d ctrl+Return", lambda: view.sheet.index == 1)
    press("Tab", lambda: view.sheet.current.fixed)
    press("ctrl+r", lambda: not view.sheet.current.fixed)
    press("1", lambda: view.sheet.index == 2)
    press("ctrl+z", lambda: view.sheet.index == 1)
    shell.window.close()


if __name__ == "__main__":
    main()
