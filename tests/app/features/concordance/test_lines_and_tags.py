import pytest
from PySide6.QtCore import Qt

from nuhara.ui.concordance import wrapping_table
from tests.app.features.driver import column

WHERE, MATCH, ANALYSIS = 1, 3, 5
LONG_TITLE = "Demonstration 19: " + "a letter about those who will be gathered together, " * 3
TAGS = {"conjugation": "ethpalpal", "aspect": "imperfect", "person": "third", "gender": "feminine"}


@pytest.mark.parametrize("most_uneven", [1000, 0])
def test_rows_grow_so_that_references_and_analyses_are_whole(driver, monkeypatch, most_uneven):
    monkeypatch.setattr(wrapping_table, "_MOST_UNEVEN_ROWS", most_uneven)
    driver.project.add("ܟܬܒ ܠܗ. " * 60, "Short")
    driver.project.add("ܟܬܒ ܠܝ. " * 3, LONG_TITLE)
    driver.project.decide(124, "verb", **TAGS)
    pane = driver.show("concordance").search
    pane.form.fill({"form": "ܟܬܒ"})
    driver.until(lambda: pane.lines.rows.count == 63)
    lines, usual = pane.lines, pane.lines.rowHeight(0)
    lines.scrollToBottom()
    assert lines.rowHeight(62) > usual
    assert lines.viewport().rect().contains(lines.visualRect(lines.rows.index(62, WHERE)))
    assert all(lines.caption(62, at).height <= lines.rowHeight(62) for at in (WHERE, ANALYSIS))


def test_tags_are_typed_completed_and_kept_in_step_with_the_menu(driver, qtbot):
    driver.project.add("ܟܬܒܬ ܡܠܟܐ ܐܓܪܬܐ")
    driver.project.decide(0, "verb", **TAGS)
    driver.project.decide(1, gender="masculine")
    driver.project.decide(2, gender="feminine")
    pane = driver.show("concordance").search
    row = pane.form.rows[0]
    row.tags.setFocus()
    qtbot.keyClicks(row.tags, "noun fe")
    driver.until(lambda: "“fe” is not a tag" in pane.lines.placeholder)
    for key in (Qt.Key_Down, Qt.Key_Return):
        qtbot.keyClick(row.tags.completer().popup(), key)
    driver.until(lambda: column(pane.lines, MATCH) == ["ܐܓܪܬܐ"])
    assert row.choices["gender"].ticked() == ("feminine",)
    row.choices["category"].values["verb"].trigger()
    driver.until(lambda: column(pane.lines, MATCH) == ["ܟܬܒܬ", "ܐܓܪܬܐ"])
    assert row.tags.text() == "noun or verb, feminine"


def test_the_dictionarys_count_follows_its_filter(driver, qtbot):
    driver.project.add("ܟܬܒ ܡܠܟܐ ܡܠܬܐ")
    for at in range(3):
        driver.project.decide(at)
    view = driver.show("dictionary")
    assert view.subtitle.text() == "3 entries"
    qtbot.keyClicks(view.entries.headword, "ml")
    assert view.subtitle.text() == "2 of 3 entries"
