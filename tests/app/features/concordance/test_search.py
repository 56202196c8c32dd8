import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication

from nuhara.app.cli import main
from nuhara.app.features.concordance import correct_everywhere, index_service
from nuhara.corpus.formats.spreadsheet.reader import open_sheet
from nuhara.corpus.search.kwic import load_lines
from nuhara.ui.concordance.correct_dialog import CorrectDialog, ValueDialog
from nuhara.ui.concordance.kwic_table import PAGE
from tests.app.features.driver import column
from tests.app.harness import choose_file, dialog, keys, press

LEFT, MATCH, RIGHT = 2, 3, 4


def search(driver, form):
    pane = driver.show("concordance").search
    pane.form.fill({"form": form})
    driver.qtbot.keyClick(pane.form.rows[0].fields["form"], Qt.Key_Return)
    driver.settle()
    return pane


def test_typing_finds_lines_from_right_to_left_and_a_click_opens_the_lens(driver, qtbot):
    driver.project.add("ܐܡܪ ܡܰܠܟܳܐ ܠܗ. ܘܩܪܐ ܡܠܟܐ ܐܓܪܬܐ")
    keys(qtbot, driver.shell, "Ctrl+F")
    qtbot.keyClicks(QApplication.focusWidget(), "mlk*")
    lines = driver.shell.show_view("concordance").search.lines
    driver.until(lambda: lines.rows.count == 2)
    assert (column(lines, RIGHT)[0], column(lines, LEFT)[1]) == ("ܐܡܪ", "ܐܓܪܬܐ")
    driver.click(lines, 1)
    assert driver.shell.current_view == "annotate"
    assert driver.lens().view.word.id == driver.project.words()[4].id


def test_tags_and_a_next_word_narrow_the_search_which_follows_later_changes(driver):
    driver.project.add("ܟܬܒ ܡܠܟܐ. ܟܬܒ ܠܗ. ܟܬܒ ܣܦܪܐ")
    driver.project.decide(1)
    driver.project.decide(3, "particle")
    pane = search(driver, "ܟܬܒ")
    press(pane, "Add the Next Word")
    second = pane.form.rows[1]
    second.choices["category"].values["noun"].trigger()
    driver.until(lambda: column(pane.lines, MATCH) == ["ܟܬܒ ܡܠܟܐ"])
    assert second.tags.text() == "noun"
    driver.project.decide(5)
    driver.until(lambda: pane.lines.rows.count == 2)
    second.choices["category"].inverse.trigger()
    driver.until(lambda: column(pane.lines, MATCH) == ["ܟܬܒ ܠܗ"])


def test_lines_are_sorted_narrowed_to_a_text_and_exported_as_shown(driver, qtbot, tmp_path):
    driver.project.add("ܬܘܒ ܐܡܪ ܓܒܪܐ. ܐܦ ܐܡܪ ܠܗ.", "Two")
    driver.project.add("ܗܘ ܐܡܪ ܐܒܐ.", "One")
    pane = search(driver, "ܐܡܪ")
    assert (column(pane.texts, 0), column(pane.texts, 1)) == (
        ["All texts", "Two", "One"],
        list("321"),
    )
    header = pane.lines.horizontalHeader()
    middle = header.sectionViewportPosition(RIGHT) + header.sectionSize(RIGHT) // 2
    qtbot.mouseClick(header.viewport(), Qt.LeftButton, pos=QPoint(middle, header.height() // 2))
    assert [text.split()[-1] for text in column(pane.lines, RIGHT)] == ["ܐܦ", "ܗܘ", "ܬܘܒ"]
    pane.lists_texts.setChecked(True)
    driver.click(pane.texts, 1, 0)
    shown = column(pane.lines, RIGHT)
    press(pane, "Export…")
    choose_file(qtbot, driver.shell, tmp_path / "lines.csv")
    driver.settle()
    with open_sheet(tmp_path / "lines.csv", required=("before",)) as sheet:
        assert [row["before"] for _, row in sheet.records()] == shown
    assert len(shown) == 2


def test_a_long_list_is_indexed_in_a_child_and_reads_only_the_lines_in_view(driver, monkeypatch):
    read = []
    monkeypatch.setattr(index_service, "QUICK_BACKLOG", 1000)
    monkeypatch.setattr(
        index_service, "load_lines", lambda *a: read.append(len(a[2])) or load_lines(*a)
    )
    driver.project.add("ܐܡܪ ܠܗ. " * 2000 + "ܐܡܪ ܫܠܡ")
    lines = search(driver, "ܐܡܪ").lines
    lines.scrollToBottom()
    lines.viewport().repaint()
    assert lines.line(2000).after == "ܫܠܡ"
    assert sum(read) <= 3 * PAGE


def test_a_correction_in_the_lens_goes_to_all_but_the_unticked_words_in_one_step(driver, qtbot):
    project = driver.project
    project.add("ܟܬܒ ܠܗ. ܟܬܒ ܠܝ. ܟܬܒ ܠܟ. ܟܬܒ ܠܢ.")
    for at in (2, 4, 6):
        project.decide(at, "particle")
    project.suggest(0, "particle")
    user = driver.lens_at(0)
    user.click_value("category", "verb")
    user.press("Ctrl+Return")
    before = project.words()
    user.press("Ctrl+G")
    preview = dialog(qtbot, driver.shell, CorrectDialog)
    driver.settle()
    assert preview.ticked_parts() == ["category"]
    driver.click(preview.lines, 1)
    press(preview, "Correct 2 Words")
    assert project.found("category=verb") == [0, 2, 6]
    keys(qtbot, driver.shell, "Ctrl+Z")
    assert project.words() == before


@pytest.mark.parametrize("at_once", [200, 0])
def test_one_field_is_set_at_all_the_matches(driver, qtbot, monkeypatch, at_once):
    monkeypatch.setattr(correct_everywhere, "ROWS_AT_ONCE", at_once)
    driver.project.add("ܟܬܒܬ ܠܗ ܟܬܒܬ")
    driver.project.decide(0, "verb", person="first")
    driver.project.decide(2, "verb", person="second")
    press(search(driver, "ܟܬܒܬ"), "Correct These…")
    asking = dialog(qtbot, driver.shell, ValueDialog)
    qtbot.keyClicks(asking.text, "ktb")
    press(asking, "Preview")
    preview = dialog(qtbot, driver.shell, CorrectDialog)
    driver.settle()
    press(preview, "Correct 2 Words")
    driver.settle()
    assert driver.project.found("headword=ܟܬܒ,person=first|second") == [0, 2]
    assert not driver.shell.edits_blocked


def test_the_consistency_report_lists_a_slip_and_mends_it(driver):
    driver.project.add("ܗܘ ܟܬܒ ܠܗ. " * 4)
    for number in range(4):
        driver.project.decide(1 + 3 * number, "noun" if number == 2 else "verb")
    view = driver.show("concordance")
    view.tabs.setCurrentIndex(1)
    pane = view.consistency
    press(pane, "Check")
    driver.until(lambda: pane.lines.rows.count == 1)
    assert "noun  →  verb" in column(pane.lines, 5)[0]
    pane.lines.selectRow(0)
    press(pane, "Take the Other Analysis")
    driver.settle()
    assert driver.project.found("category=verb") == [1, 4, 7, 10]
    assert not pane.take.isEnabled()


def test_restored_words_show_their_brackets_and_can_be_left_out(driver, capsys):
    driver.project.add("ܡܠܟܐ ܐܡܪ. [ܘܩܡ ܡܠܟܐ ܘܐܙܠ]. ܡܠ{ܠ}[ܟܐ]")
    pane = search(driver, "ܡܠܟܐ")
    assert column(pane.lines, MATCH) == ["ܡܠܟܐ", "[ܡܠܟܐ]", "ܡܠ{ܠ}[ܟܐ]"]
    pane.form.attested.click()
    driver.until(lambda: column(pane.lines, MATCH) == ["ܡܠܟܐ", "ܡܠ{ܠ}[ܟܐ]"])
    assert driver.project.found("flag=restored") == [2, 3, 4]
    assert main(["search", driver.shell.store.location, "ܡܠܟܐ", "--attested"]) == 0
    assert "2 found" in capsys.readouterr().out
