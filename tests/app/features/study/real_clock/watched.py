"""`nuhara FILE`, which also prints each event that it logs, and answers where its parts are.

It changes nothing that the program does. With no FILE it is another program's window.
"""

import json
import os
import sys

from PySide6.QtCore import QSocketNotifier
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel

from nuhara.app import launch
from nuhara.app.cli import main
from nuhara.corpus.events import EventLog
from nuhara.ui.annotate.choice_row import ChoiceRow


def say(**what):
    print(json.dumps(what), flush=True)


def describe():
    """The active window, and the points on the screen of its buttons, values and links."""
    os.read(0, 1)
    window, points = QApplication.activeWindow(), {}

    def add(name, widget, point):
        if widget.isVisible() and widget.isEnabled():
            points[name] = widget.mapToGlobal(point).toTuple()

    for each in window.findChildren(QAbstractButton) if window else ():
        add(each.text().replace("&", ""), each, each.rect().center())
    for row in window.findChildren(ChoiceRow) if window else ():
        if row.isVisible():
            for chip in row.chips(row.width()):
                add(f"{row.name} {chip.value}", row, chip.rect.center().toPoint())
            if row.state.link is not None:
                add(f"link {row.name}", row, row.link_rect(row.width()).center().toPoint())
    say(window=window and int(window.winId()), points=points)


def answer_questions():
    asked = QSocketNotifier(0, QSocketNotifier.Type.Read, QApplication.instance())
    asked.activated.connect(describe)


def watch(path):
    log, start = EventLog.log, launch.start

    def log_aloud(self, kind, *args, **more):
        log(self, kind, *args, **more)
        say(kind=kind)

    def start_answering(*args, **more):
        answer_questions()
        return start(*args, **more)

    EventLog.log, launch.start = log_aloud, start_answering
    return main([path])


def be_another_program():
    application = QApplication([])
    (window := QLabel("Another program")).show()
    window.resize(500, 300)
    answer_questions()
    return application.exec()


if __name__ == "__main__":
    sys.exit(watch(sys.argv[1]) if sys.argv[1:] else be_another_program())
