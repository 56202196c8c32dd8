"""What each view of the side rail owes to small screens, screen readers and the keyboard."""

import pytest
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QAbstractButton, QApplication, QTabWidget, QWidget

from nuhara.ui.window.views import VIEWS
from tests.app.harness import add_text, drop, keys, unnamed

SMALL_LAPTOP = QSize(1280, 640)
"""What a title bar and a task bar leave of 1366x768, or of 1920x1080 at 150%."""


@pytest.fixture
def pages(shell):
    """Shows each view, and each of its tabs, in turn."""
    add_text(shell, "ܐܡܪ ܡܠܟܐ ܠܥܒܕܗ.")
    shell.window.showNormal()
    shell.window.resize(SMALL_LAPTOP)

    def show_each():
        for name in VIEWS:
            view = shell.show_view(name)
            assert shell.current_view == name
            QApplication.processEvents()
            yield name, view
            for tabs in view.findChildren(QTabWidget):
                for index in range(tabs.count()):
                    tabs.setCurrentIndex(index)
                    QApplication.processEvents()
                    yield f"{name}: {tabs.tabText(index)}", view

    return show_each()


def path(widget):
    return f"{path(widget.parent())} > {type(widget).__name__}" if widget.parent() else ""


def test_every_control_has_an_accessible_name(pages):
    nameless = {path(each) for _, view in pages for each in unnamed(view, hidden_too=True)}
    assert not nameless, "\n".join(sorted(nameless))


def test_every_view_fits_a_small_laptop(pages, shell):
    room = shell.window.centralWidget().size() - QSize(shell.window.sidebar.width(), 0)
    needs = {page: view.minimumSizeHint() for page, view in pages}
    assert {page: size for page, size in needs.items() if size.boundedTo(room) != size} == {}


def test_tab_reaches_every_control(qtbot, pages, shell):
    missed = []
    for page, view in pages:
        if page == "annotate":
            continue  # There Tab accepts a field, and each button has a key of its own.
        controls = {
            each
            for each in view.findChildren(QWidget)
            if each.isVisible()
            and each.isEnabled()
            and each.focusPolicy() & Qt.FocusPolicy.TabFocus
            and not each.focusProxy()
        }
        for _ in range(2 * len(controls)):
            keys(qtbot, shell, "Tab")
            controls.discard(QApplication.focusWidget())
        missed += [f"{page}{path(each)}" for each in controls]
    assert not missed, "\n".join(missed)


def test_no_button_shares_its_alt_key_with_a_menu_or_another_button(pages, shell):
    menus = [menu.title() for menu in shell.window.menus.values()]
    for page, view in pages:
        buttons = [each.text() for each in view.findChildren(QAbstractButton) if each.isVisible()]
        taken = [QKeySequence.mnemonic(text).toString() for text in menus + buttons]
        assert not {key for key in taken if key and taken.count(key) > 1}, page


def test_a_file_can_be_dropped_even_on_a_field(shell, pages, tmp_path):
    opened, drops = [], 0
    shell.add_opener(".kind", opened.append)
    for name, view in pages:
        for part in view.findChildren(QWidget):
            if part.acceptDrops() and not part.visibleRegion().isEmpty():
                middle = part.mapTo(shell.window, part.rect().center())
                drop(shell, tmp_path / "a.kind", at=middle.toTuple())
                drops += 1
                assert len(opened) == drops, (name, part.accessibleName())
    assert drops > 3
