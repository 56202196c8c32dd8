"""Works the main window in tests of the concordance, the dictionary and editing."""

from PySide6.QtCore import Qt

from nuhara.app.features.concordance.index_service import IndexService
from tests.app.features.annotate.user import User
from tests.app.harness import PATIENCE
from tests.corpus.search.projects import Project


class WindowDriver:
    """A real window, and its project as a second connection sees it."""

    def __init__(self, qtbot, shell, store):
        self.qtbot, self.shell = qtbot, shell
        self.project = Project(store, shell.editor)

    def until(self, condition):
        self.qtbot.waitUntil(condition, timeout=PATIENCE)

    def settle(self):
        self.until(lambda: not IndexService.of(self.shell).is_busy and not self.shell.tasks.is_busy)

    def show(self, name):
        view = self.shell.show_view(name)
        self.settle()
        return view

    def lens_at(self, place):
        self.shell.go_to_word(self.project.words()[place].id)
        return self.lens()

    def lens(self):
        self.shell.window.activateWindow()
        self.until(self.shell.window.isActiveWindow)
        user = User(self.qtbot, self.shell.show_view("annotate"))
        user.view.focus_form()
        return user

    def click(self, table, row, column=3):
        point = table.visualRect(table.rows.index(row, column)).center()
        self.qtbot.mouseClick(table.viewport(), Qt.LeftButton, pos=point)


def column(table, number):
    return [table.rows.index(row, number).data() for row in range(table.rows.count)]
