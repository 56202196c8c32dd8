"""Works the participant's window and the proctor's view with keys and clicks."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QApplication, QLineEdit

from nuhara.app.features.study.participant_session import ParticipantSession
from nuhara.ui.widgets.dialogs import Dialog
from tests.app.features.annotate.user import User

PASSPHRASE = "open sesame"


def click(qtbot, parent, text):
    buttons = (each for each in parent.findChildren(QAbstractButton) if each.isVisible())
    [button] = [each for each in buttons if each.text().replace("&", "").strip() == text]
    assert button.isEnabled()
    qtbot.mouseClick(button, Qt.LeftButton)


def open_dialog(qtbot):
    qtbot.waitUntil(lambda: isinstance(QApplication.activeModalWidget(), Dialog), timeout=60_000)
    return QApplication.activeModalWidget()


def answer_dialog(qtbot, button, *typed):
    dialog = open_dialog(qtbot)
    for field, text in zip(dialog.findChildren(QLineEdit), typed, strict=False):
        field.selectAll()
        qtbot.keyClicks(field, text)
    click(qtbot, dialog, button)
    return dialog


class Participant:
    def __init__(self, qtbot, shell):
        qtbot.waitUntil(lambda: shell.findChild(ParticipantSession) is not None)
        self.qtbot, self.session = qtbot, shell.findChildren(ParticipantSession)[-1]
        self.stage = self.session.stage
        self.activate()

    @property
    def step(self):
        return self.session.step

    @property
    def user(self):
        return User(self.qtbot, self.session.view)

    def activate(self):
        self.stage.activateWindow()
        self.qtbot.waitUntil(self.stage.isActiveWindow)

    def click(self, text):
        click(self.qtbot, self.stage, text)

    def tick(self, question, option):
        box = self.stage.page.content.cards[question].options[option]
        assert box.isVisible()
        self.qtbot.keyClick(box, Qt.Key_Space)

    def write(self, question, text):
        self.qtbot.keyClicks(self.stage.page.content.cards[question].field, text)

    def annotate(self, answers):
        """Correct what is wrong, field by field, accept each word, and commit."""
        user = self.user
        for index, right in enumerate(answers):
            assert user.sheet.index == index
            start, end = user.sheet.form.stem_of(right)
            if user.sheet.form.stem_of(user.sheet.current.values) != (start, end):
                user.click_cut(end, Qt.LeftButton)
                user.click_cut(start, Qt.RightButton)
            while user.sheet.index == index and not user.sheet.current.decided:
                values, row = user.sheet.current.values, user.sheet.row
                if values.meets(user.sheet.form.part(right, *user.sheet.rows())):
                    user.press("Ctrl+Return")
                    continue
                if row == "headword":
                    QApplication.focusWidget().selectAll()
                    for letter in right[row]:
                        user.send(Qt.Key_unknown, text=letter)
                elif row != "segmentation" and values[row] != right[row]:
                    user.type(right[row]) if right[row] else user.press("Del")
                user.press("Tab")
        user.press("Ctrl+Alt+Return", wait=False)
