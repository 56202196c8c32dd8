"""Works a real annotating view with keys and clicks."""

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication


class User:
    def __init__(self, qtbot, view):
        self.qtbot, self.view, self.lens = qtbot, view, view.lens
        self.wait()

    @property
    def sheet(self):
        return self.view.sheet

    def wait(self):
        self.qtbot.waitUntil(lambda: self.view.is_settled, timeout=30_000)

    def press(self, *keys, wait=True):
        for name in keys:
            chord = QKeySequence(name)[0]
            self.qtbot.keyClick(QApplication.focusWidget(), chord.key(), chord.keyboardModifiers())
            if wait:
                self.wait()

    def send(self, key, modifiers=Qt.NoModifier, text="", *, scan_code=0, repeated=False):
        event = QKeyEvent(QEvent.KeyPress, key, modifiers, scan_code, 0, 0, text, repeated)
        QApplication.sendEvent(QApplication.focusWidget(), event)
        self.wait()

    def type(self, text):
        self.qtbot.keyClicks(QApplication.focusWidget(), text)

    def click(self, widget, point=None, button=Qt.LeftButton):
        assert widget.isVisible()
        self.qtbot.mouseClick(widget, button, pos=point or widget.rect().center())
        self.wait()

    def click_value(self, name, value):
        row = self.lens.form.rows[name] if name else self.lens.form.completions
        chip = next(each for each in row.chips(row.width()) if each.value == value)
        self.click(row, chip.rect.center().toPoint())

    def point_at_word(self, passage, word):
        return self.lens.context.word_rect(passage, word).center().toPoint()

    def click_word(self, passage, word):
        self.click(self.lens.context.viewport(), self.point_at_word(passage, word))

    def click_cut(self, cut, button):
        row = self.lens.form.word
        self.click(row, QPoint(round(row.cut_position(cut)), row.height() // 2), button)
