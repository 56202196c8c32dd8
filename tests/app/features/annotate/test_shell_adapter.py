"""The lens in the main window, with the shipped model."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QSplitter, QWidget

from nuhara.corpus.document import Status
from nuhara.corpus.editing.structure import remove_text
from nuhara.corpus.editor import set_default_author
from nuhara.ui.window.task_bar import TaskBar
from tests.app.features.annotate.user import User
from tests.app.harness import dialog, keys
from tests.corpus.worksheet.samples import AUTHOR


@pytest.fixture
def start(qtbot, project, open_shell):
    set_default_author(AUTHOR)

    def start_program():
        shell = open_shell(project.path)
        qtbot.waitUntil(lambda: shell.analyzers.current is not None, timeout=60_000)
        return shell, User(qtbot, shell.show_view("annotate"))

    return start_program


def test_it_reopens_at_the_same_word_with_the_draft_and_the_undo(project, start):
    shell, user = start()
    user.press("PgDown", "Space", "Ctrl+Left")
    while user.sheet.row != "headword":
        user.press("Down")
    user.type("mlk")
    completions = user.lens.form.completions
    user.qtbot.waitUntil(lambda: {"ܡܠܟܐ", "ܡܠܟܘܬܐ"} <= dict(completions.state.options).keys())
    shell.window.close()
    shell, user = start()
    assert (user.sheet.head, user.sheet.index) == (project.heads[1], 2)
    assert user.sheet.current.fixed == {"headword": "ܡܠܟ"}
    assert project.annotations(1)[2].status is Status.DRAFT
    user.press("Ctrl+Z", "Ctrl+Z")
    assert project.annotations(1) == [None] * 4
    assert user.sheet.index == 0


def test_the_shipped_model_offers_a_correction_at_the_next_occurrence(project, start):
    _, user = start()
    user.press("PgDown", "Ctrl+Left", "Ctrl+Left", "Tab", "I", "Tab", "Ctrl+Return", "PgDown")
    assert project.analyses(1)[2]["category"] == "idiom"
    assert project.analyses(1)[2] in [each.analysis for each in user.sheet.readings[:2]]


def test_sentences_split_and_join_under_the_cursor(project, start):
    _, user = start()
    user.press("Space", "Ctrl+K")
    assert [len(each.words) for each in project.sentences()] == [1, 2, 4, 3]
    assert (user.view.word.form, user.sheet.index) == ("ܡܠܟܐ", 0)
    user.press("Shift+F10")
    menu = user.lens.findChild(QMenu)
    join = next(each for each in menu.actions() if each.text().startswith("Join"))
    user.click(menu, menu.actionGeometry(join).center())
    assert [len(each.words) for each in project.sentences()] == [3, 4, 3]
    assert (user.sheet.index, user.sheet.drafts.open) == (1, {1, 2})


def test_removing_the_text_and_undoing_that_leaves_the_lens_working(project, start):
    shell, user = start()
    remove_text(shell.editor, user.sheet.head.text_id)
    shell.undo()
    user.wait()
    user.press("Space")
    assert project.annotations()[0]


def test_the_lens_takes_keys_again_after_long_work_or_another_view(project, start):
    shell, user = start()
    shell.block_edits(True)
    shell.block_edits(False)
    user.press("Space")
    shell.show_view("texts")
    shell.show_view("annotate")
    user.wait()
    user.press("Space")
    assert [bool(each) for each in project.annotations()] == [True, True, False]


def test_a_key_meant_for_a_word_does_not_cancel_long_work(qtbot, start):
    shell, _ = start()
    shell.block_edits(True)
    bar = TaskBar("Merging")
    shell.window.add_task_bar(bar)
    qtbot.waitUntil(bar.isVisible)
    other = QWidget()
    qtbot.addWidget(other)
    other.show()
    for window in (other, shell.window):
        window.activateWindow()
        qtbot.waitUntil(window.isActiveWindow)
    with qtbot.assertNotEmitted(bar.cancelled):
        qtbot.keyClick(shell.window.focusWidget() or shell.window, Qt.Key.Key_Space)
    shell.block_edits(False)


def test_a_sentence_is_gone_to_by_its_label_and_the_work_is_found_again(qtbot, project, start):
    shell, user = start()
    user.press("Space")
    keys(qtbot, shell, "F5")
    qtbot.keyClicks(dialog(qtbot, shell).field, "3\r")
    qtbot.waitUntil(lambda: user.sheet.head == project.heads[2])
    assert "Sentence 3 of 3" in user.lens.status.text()
    keys(qtbot, shell, "F5")
    qtbot.keyClicks(dialog(qtbot, shell).field, "\r")
    qtbot.waitUntil(lambda: (user.sheet.head, user.sheet.index) == (project.heads[0], 1))


def test_the_panes_keep_the_sizes_to_which_they_were_dragged(start):
    def sizes(lens):
        return lens.ranked.width(), lens.scroller.width()

    shell, user = start()
    before = sizes(user.lens)
    for splitter in user.lens.findChildren(QSplitter):
        splitter.moveSplitter(splitter.sizes()[0] - 60, 1)
    dragged = sizes(user.lens)
    assert all(now > then for now, then in zip(dragged, before, strict=True))
    shell.window.close()
    assert sizes(start()[1].lens) == pytest.approx(dragged, abs=8)
