import csv

import pytest
from PySide6.QtCore import Qt

from tests.app.harness import PATIENCE, action, choose_file, press, settle

EXACT = "Fit Studies Exactly with PyMC"


@pytest.fixture
def view(qtbot, shell):
    view = shell.show_view("analysis")
    action(shell, EXACT).trigger()
    opened(qtbot, view, "additive")
    return view


def opened(qtbot, view, key):
    view.show_tab(key)
    qtbot.waitUntil(lambda: view.pages[key].is_complete, timeout=PATIENCE)
    return view.pages[key]


def test_a_newcomer_is_offered_the_example_and_sees_every_panel(qtbot, shell, view):
    assert view.invitation.isVisible()
    press(view, "See a Simulated Example")
    for key in view.pages:
        cards = opened(qtbot, view, key).cards
        drawn = cards[1:] if key == "summary" else cards
        assert all(c.table.isVisibleTo(c) or c.plot.isVisibleTo(c) for c in drawn), key
        assert not any(card.panel.warning for card in cards)
    assert "simulated" in view.caution.text()
    assert not view.invitation.isVisible()

    forecast = opened(qtbot, view, "forecast").cards[0]
    view.forecast_form.words.selectAll()
    qtbot.keyClicks(view.forecast_form.words, "5000")
    assert "5,000 words need" in forecast.sentence.text()

    form = opened(qtbot, view, "speed").prediction
    before = form.answer.text()
    qtbot.keyClick(form.choices["category"], Qt.Key.Key_End)
    assert float(form.answer.text().split()[0]) > float(before.split()[0])  # Verbs are slow.


def test_a_survey_answer_is_ticked_as_a_covariate(qtbot, view, table):
    view.open_example()
    page = opened(qtbot, view, "cost")
    assert view.tabs.tabText(view.tabs.currentIndex()) == "Replication"
    qtbot.keyClick(view.covariates_form.boxes["entrance_years"], Qt.Key.Key_Space)
    titled = "Survey answers and pace"
    qtbot.waitUntil(lambda: titled in [c.title.text() for c in page.cards], timeout=PATIENCE)
    view.open_source(table)
    assert titled not in [card.title.text() for card in opened(qtbot, view, "cost").cards]
    assert not view.covariates_form.isVisible()


def test_a_table_is_opened_exported_and_read_again_when_it_changes(qtbot, shell, view, table):
    press(view, "Open…")
    choose_file(qtbot, shell, table)
    qtbot.waitUntil(lambda: view.location == str(table), timeout=PATIENCE)
    card = opened(qtbot, view, "additive").cards[0]
    assert view.subtitle.text() == "144 timed words in timings.csv"
    qtbot.keyClick(card.views, Qt.Key.Key_End)
    assert card.table.isVisible()
    card.export.click()
    choose_file(qtbot, shell, saved := table.with_name("effects.csv"))
    rows = list(csv.reader(saved.read_text(encoding="utf-8-sig").splitlines()))
    assert [row[0] for row in rows] == ["Condition", "58", "58+cp", "90"]

    with table.open("a", encoding="utf-8") as file:
        file.write("P02,S13,0,fast,noun,3\n")
    shell.show_view("annotate")
    shell.show_view("analysis")
    page = view.pages["additive"]
    qtbot.waitUntil(page.retry.isVisible, timeout=PATIENCE)
    assert "row 146: the condition 'fast' is unknown" in page.message.text()
    assert not page.cards


def test_an_earlier_round_becomes_the_prior_of_the_view_and_of_its_report(
    qtbot, shell, view, table
):
    view.open_example()
    action(shell, "Word Model: Save the Posterior…").trigger()
    choose_file(qtbot, shell, earlier := table.with_name("earlier.json"))
    settle(qtbot, shell)
    view.open_source(table)
    action(shell, "Word Model: Use an Earlier Round as Prior…").trigger()
    choose_file(qtbot, shell, earlier)
    note = "The prior is the posterior of an earlier round."
    qtbot.waitUntil(lambda: note in view.pages["additive"].message.text(), timeout=PATIENCE)
    press(view, "Save Report…")
    choose_file(qtbot, shell, report := table.with_name("report.html"))
    settle(qtbot, shell)
    assert note in report.read_text(encoding="utf-8")


def test_a_cancelled_fit_never_reaches_a_plot_and_can_be_tried_again(qtbot, shell, view, table):
    settle(qtbot, shell)
    view.open_source(table)
    press(shell.window.statusBar(), "Cancel")
    page = view.pages["additive"]
    qtbot.waitUntil(page.retry.isVisible, timeout=PATIENCE)
    assert (page.message.text(), page.cards) == ("The analysis was cancelled.", [])
    page.retry.click()
    assert opened(qtbot, view, "additive").cards[0].plot is not None


def test_a_study_opens_on_the_quick_summary_which_the_exact_fit_replaces(qtbot, shell, table):
    view = shell.show_view("analysis")
    view.open_source(table)
    page = view.pages[view.current_key]
    qtbot.waitUntil(page.status.isVisible, timeout=PATIENCE)
    assert page.message.text().startswith("Quick approximation")
    assert "clearly faster at a suggestion accuracy of 90%" in page.cards[0].sentence.text()

    press(shell.window.statusBar(), "Cancel")
    qtbot.waitUntil(page.status.isHidden, timeout=PATIENCE)
    assert page.message.text().startswith("Quick approximation")

    action(shell, "Read the Data Again").trigger()
    exact = "Exact fit (sampler: PyMC with nutpie)"
    qtbot.waitUntil(lambda: exact in page.message.text(), timeout=5 * PATIENCE)
    assert page.status.isHidden()
    assert "clearly faster at a suggestion accuracy of 90%" in page.cards[0].sentence.text()
    assert exact in opened(qtbot, view, "accuracy").message.text()
