import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication

from nuhara.app.features.concordance import correct_everywhere, index_service
from nuhara.corpus.formats.spreadsheet.reader import open_sheet
from nuhara.corpus.search.kwic import load_lines
from nuhara.ui.concordance.correct_dialog import CorrectDialog, ValueDialog
from nuhara.ui.concordance.kwic_table import PAGE
from tests.app.features.concordance.driver import column
from tests.app.harness import choose_file, dialog, keys, press

LEFT, MATCH, RIGHT = 2, 3, 4


def search(desk, form):
    pane = desk.show("concordance").search
    pane.form.fill({"form": form})
    desk.qtbot.keyClick(pane.form.rows[0].fields["form"], Qt.Key_Return)
    desk.settle()
    return pane


def test_typing_finds_lines_from_right_to_left_and_a_click_opens_the_lens(desk, qtbot):
    desk.project.add("ܐܡܪ ܡܰܠܟܳܐ ܠܗ. ܘܩܪܐ ܡܠܟܐ ܐܓܪܬܐ")
    keys(qtbot, desk.shell, "Ctrl+F")
    qtbot.keyClicks(QApplication.focusWidget(), "mlk*")
    lines = desk.shell.show_view("concordance").search.lines
    desk.until(lambda: lines.rows.count == 2)
    assert (column(lines, RIGHT)[0], column(lines, LEFT)[1]) == ("ܐܡܪ", "ܐܓܪܬܐ")
    desk.click(lines, 1)
    assert desk.shell.current_view == "annotate"
    assert desk.lens().view.word.id == desk.project.words()[4].id


def test_tags_and_a_next_word_narrow_the_search_which_follows_later_changes(desk):
    desk.project.add("ܟܬܒ ܡܠܟܐ. ܟܬܒ ܠܗ. ܟܬܒ ܣܦܪܐ")
    desk.project.decide(1)
    desk.project.decide(3, "particle")
    pane = search(desk, "ܟܬܒ")
    press(pane, "Add the Next Word")
    second = pane.form.rows[1]
    second.choices["category"].values["noun"].trigger()
    desk.until(lambda: column(pane.lines, MATCH) == ["ܟܬܒ ܡܠܟܐ"])
    assert second.button.text() == "noun"
    desk.project.decide(5)
    desk.until(lambda: pane.lines.rows.count == 2)
    second.choices["category"].inverse.trigger()
    desk.until(lambda: column(pane.lines, MATCH) == ["ܟܬܒ ܠܗ"])


def test_lines_are_sorted_narrowed_to_a_text_and_exported_as_shown(desk, qtbot, tmp_path):
    desk.project.add("ܬܘܒ ܐܡܪ ܓܒܪܐ. ܐܦ ܐܡܪ ܠܗ.", "Two")
    desk.project.add("ܗܘ ܐܡܪ ܐܒܐ.", "One")
    pane = search(desk, "ܐܡܪ")
    assert (column(pane.texts, 0), column(pane.texts, 1)) == (
        ["All texts", "Two", "One"],
        list("321"),
    )
    header = pane.lines.horizontalHeader()
    middle = header.sectionViewportPosition(RIGHT) + header.sectionSize(RIGHT) // 2
    qtbot.mouseClick(header.viewport(), Qt.LeftButton, pos=QPoint(middle, header.height() // 2))
    assert [text.split()[-1] for text in column(pane.lines, RIGHT)] == ["ܐܦ", "ܗܘ", "ܬܘܒ"]
    desk.click(pane.texts, 1, 0)
    shown = column(pane.lines, RIGHT)
    press(pane, "Export…")
    choose_file(qtbot, desk.shell, tmp_path / "lines.csv")
    desk.settle()
    with open_sheet(tmp_path / "lines.csv", required=("before",)) as sheet:
        assert [row["before"] for _, row in sheet.records()] == shown
    assert len(shown) == 2


def test_a_long_list_is_indexed_in_a_child_and_reads_only_the_lines_in_view(desk, monkeypatch):
    read = []
    monkeypatch.setattr(index_service, "QUICK_BACKLOG", 1000)
    monkeypatch.setattr(
        index_service, "load_lines", lambda *a: read.append(len(a[2])) or load_lines(*a)
    )
    desk.project.add("ܐܡܪ ܠܗ. " * 2000 + "ܐܡܪ ܫܠܡ")
    lines = search(desk, "ܐܡܪ").lines
    lines.scrollToBottom()
    lines.viewport().repaint()
    assert lines.line(2000).after == "ܫܠܡ"
    assert sum(read) <= 3 * PAGE


def test_a_correction_in_the_lens_goes_to_all_but_the_unticked_words_in_one_step(desk, qtbot):
    project = desk.project
    project.add("ܟܬܒ ܠܗ. ܟܬܒ ܠܝ. ܟܬܒ ܠܟ. ܟܬܒ ܠܢ.")
    for at in (2, 4, 6):
        project.decide(at, "particle")
    project.suggest(0, "particle")
    user = desk.lens_at(0)
    user.click_value("category", "verb")
    user.press("Ctrl+Return")
    before = project.words()
    user.press("Ctrl+G")
    preview = dialog(qtbot, desk.shell, CorrectDialog)
    desk.settle()
    assert preview.ticked_parts() == ["category"]
    desk.click(preview.lines, 1)
    press(preview, "Correct 2 Words")
    assert project.found("category=verb") == [0, 2, 6]
    keys(qtbot, desk.shell, "Ctrl+Z")
    assert project.words() == before


@pytest.mark.parametrize("at_once", [200, 0])
def test_one_field_is_set_at_all_the_matches(desk, qtbot, monkeypatch, at_once):
    monkeypatch.setattr(correct_everywhere, "ROWS_AT_ONCE", at_once)
    desk.project.add("ܟܬܒܬ ܠܗ ܟܬܒܬ")
    desk.project.decide(0, "verb", person="first")
    desk.project.decide(2, "verb", person="second")
    press(search(desk, "ܟܬܒܬ"), "Correct These…")
    asking = dialog(qtbot, desk.shell, ValueDialog)
    qtbot.keyClicks(asking.text, "ktb")
    press(asking, "Preview")
    preview = dialog(qtbot, desk.shell, CorrectDialog)
    desk.settle()
    press(preview, "Correct 2 Words")
    desk.settle()
    assert desk.project.found("headword=ܟܬܒ,person=first|second") == [0, 2]
    assert not desk.shell.is_held


def test_the_consistency_report_lists_a_slip_and_mends_it(desk):
    desk.project.add("ܗܘ ܟܬܒ ܠܗ. " * 4)
    for number in range(4):
        desk.project.decide(1 + 3 * number, "noun" if number == 2 else "verb")
    view = desk.show("concordance")
    view.tabs.setCurrentIndex(1)
    pane = view.consistency
    press(pane, "Check")
    desk.until(lambda: pane.lines.rows.count == 1)
    assert "noun  →  verb" in column(pane.lines, 5)[0]
    pane.lines.selectRow(0)
    press(pane, "Take the Other Analysis")
    desk.settle()
    assert desk.project.found("category=verb") == [1, 4, 7, 10]
    assert not pane.take.isEnabled()
