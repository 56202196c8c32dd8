import re
from dataclasses import replace

import pytest
from PySide6.QtCore import Qt

from nuhara.corpus.store.texts import list_texts
from nuhara.corpus.team.plan import Plan
from tests.app.features.planning.test_next_best import add_lines
from tests.app.harness import PATIENCE, choose, choose_file, keys, press, settle
from tests.corpus.store.builders import stored_words

Key, CONTROL = Qt.Key, Qt.KeyboardModifier.ControlModifier


@pytest.fixture
def view(qtbot, shell):
    add_lines(shell.editor)
    view = shell.show_view("annotate")
    qtbot.waitUntil(lambda: view.is_settled, timeout=PATIENCE)
    return view


def key(qtbot, view, *what):
    qtbot.keyClick(view.focusWidget(), *what)
    qtbot.waitUntil(lambda: view.is_settled, timeout=PATIENCE)


def next_best(qtbot, shell, view):
    key(qtbot, view, Key.Key_B, CONTROL)
    status = shell.window.statusBar()
    qtbot.waitUntil(
        lambda: "ܓܘܢܕܦܪ" in status.currentMessage() and view.is_settled, timeout=PATIENCE
    )


def test_next_best_says_why_and_a_commit_goes_on_to_the_next(qtbot, shell, view):
    Plan(unit="sentence").save(shell.editor)
    next_best(qtbot, shell, view)
    assert (view.sheet.head.label, view.sheet.index) == ("3", 0)
    while not view.sheet.can_commit:
        key(qtbot, view, Key.Key_Return, CONTROL)
    key(qtbot, view, Key.Key_Return, CONTROL | Qt.KeyboardModifier.AltModifier)
    assert view.sheet.head.label != "3"
    assert shell.window.statusBar().currentMessage().startswith("Next best. The analyzer")


def test_word_by_word_accepting_the_word_goes_on(qtbot, shell, view):
    Plan(unit="word").save(shell.editor)
    next_best(qtbot, shell, view)
    assert view.word.form == "ܓܘܢܕܦܪ"
    key(qtbot, view, Key.Key_Return, CONTROL)
    status = shell.window.statusBar()
    qtbot.waitUntil(lambda: "ܓܘܢܕܦܪ" not in status.currentMessage(), timeout=PATIENCE)
    assert status.currentMessage().startswith("Next best.")


def test_by_default_it_goes_from_doubt_to_doubt_and_leaves_the_rest(qtbot, shell, view):
    words = stored_words(shell.store.location)
    unsure = {words[at].id: replace(words[at].suggestion, confidence=0.6) for at in (4, 7)}
    shell.editor.annotate("Suggest", {}, suggested=unsure)
    next_best(qtbot, shell, view)
    assert "the 2 words on offer" in shell.window.statusBar().currentMessage()
    for at in (7, 9, 4):
        qtbot.waitUntil(lambda at=at: view.word.id == words[at].id and view.is_settled)
        qtbot.waitUntil(lambda: view.sheet.is_shown)
        key(qtbot, view, Key.Key_Return, CONTROL)
    stored = stored_words(shell.store.location)
    assert [at for at, word in enumerate(stored) if word.annotations] == [4, 7, 9]


def test_the_plan_weights_and_forecast(qtbot, shell, view):
    panel = shell.show_view("planning")
    panel.plan.pace.setValue(7200 / 15)
    panel.plan.weight.setValue(5)
    settle(qtbot, shell)
    qtbot.waitUntil(lambda: panel.budget.page.is_complete, timeout=PATIENCE)
    assert "wholly assumed" in panel.plan.pace_note.text()
    assert re.search(r"would need (1\.9|2\.0)\d hours", panel.budget.page.cards[0].sentence.text())
    assert Plan.load(shell.store).seconds_a_word == 480
    with shell.store.read() as db:
        assert list_texts(db)[0].weight == 5


def test_comparing_strategies_draws_a_band_for_each(qtbot, shell, view):
    from nuhara.resources import RESOURCES

    panel = shell.show_view("planning")
    panel.tabs.setCurrentWidget(tab := panel.simulation)
    choose(qtbot, tab.source, 1)
    choose_file(qtbot, shell, next((RESOURCES / "samples").glob("*.tsv")))
    tab.pay.setCurrentIndex(tab.pay.findData("sentence"))
    tab.budget.setValue(2)
    tab.seeds.setValue(2)
    press(tab, "Simulate")
    qtbot.waitUntil(
        lambda: tab.verdict.text().startswith("There is too little"), timeout=3 * PATIENCE
    )
    assert [(len(each.low), each.x[-1]) for each in tab.plot.figure.series] == [(21, 2)] * 3


def test_a_change_of_plan_is_undone_and_next_best_works_from_any_view(qtbot, shell, view):
    tab = shell.show_view("planning").plan
    tab.gold.setValue(10)
    shell.undo()
    assert (tab.gold.value(), Plan.load(shell.store)) == (0, Plan())
    keys(qtbot, shell, "Ctrl+B")
    qtbot.waitUntil(lambda: shell.current_view == "annotate", timeout=PATIENCE)
