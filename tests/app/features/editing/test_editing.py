from PySide6.QtCore import QPoint, Qt

from nuhara.corpus.records import SECOND
from nuhara.ui.editing.analysis_form import AnalysisForm
from nuhara.ui.editing.word_panel import WordPanel
from nuhara.ui.widgets.table import TableView
from tests.app.features.driver import column
from tests.app.harness import action, choose_file, dialog, keys, press, shown


def test_a_word_is_mended_and_split_in_the_lens_and_then_awaits_review(driver, qtbot):
    driver.project.add("ܘܡܠܟ ܟܬܒ")
    driver.project.decide(0)
    driver.lens_at(0).press("F2")
    field = dialog(qtbot, driver.shell).focusWidget()
    driver.until(lambda: not field.hasSelectedText())
    qtbot.keyClicks(field, "a")
    field.setCursorPosition(1)
    qtbot.keyClicks(field, " ")
    qtbot.keyClick(field, Qt.Key_Return)
    assert driver.project.wording() == ["ܘ ܡܠܟܐ ܟܬܒ"]
    user = driver.lens()
    assert (user.view.word.form, user.sheet.current.review) == ("ܡܠܟܐ", True)
    user.press("Ctrl+Return")
    assert driver.project.found("status=decided,stem=ܡܠܟܐ") == [1]


def test_a_refused_edit_keeps_what_was_typed(driver, qtbot):
    driver.project.add("ܡܠܟܐ ܟܬܒ")
    driver.lens_at(0).press("Ctrl+Shift+I")
    asking = dialog(qtbot, driver.shell)
    field = asking.focusWidget()
    field.setText("12 ܕܝܢ")
    press(asking, "Insert")
    assert "not part of a word" in asking.refusal.text()
    field.setText(field.text()[3:])
    press(asking, "Insert")
    assert driver.project.wording() == ["ܡܠܟܐ ܕܝܢ ܟܬܒ"]


def test_after_a_join_the_lens_is_at_the_joined_word(driver, qtbot):
    driver.project.add("ܐܡܪ ܘ ܡܠܟܐ ܟܬܒ")
    user = driver.lens_at(1)
    user.press("Ctrl+Shift+J")
    assert user.view.word.form == "ܘܡܠܟܐ"
    keys(qtbot, driver.shell, "Ctrl+Z")
    assert [draft.word.form for draft in user.sheet.drafts] == ["ܐܡܪ", "ܘ", "ܡܠܟܐ", "ܟܬܒ"]


def test_notes_flags_a_second_analysis_and_history_show_in_the_panel(driver, qtbot):
    driver.project.add("ܟܬܒ ܡܠܟܐ")
    driver.project.decide(0, "verb")
    driver.project.decide(0, "adjective", author="Addai")
    driver.lens_at(0).press("Ctrl+U", "Ctrl+Shift+N")
    asking = dialog(qtbot, driver.shell)
    qtbot.keyClicks(asking.focusWidget(), "<b>Peal</b>?")
    press(asking, "Save")
    [panel] = shown(driver.shell, WordPanel)
    assert "<b>Peal</b>?" in panel.text.toPlainText()
    assert panel.flags["doubt"].isChecked()
    assert "Addai" not in panel.text.toPlainText()
    panel.colleagues.click()
    driver.until(lambda: "Addai" in panel.text.toPlainText())
    page = panel.text.viewport()
    points = (QPoint(x, y) for y in range(0, page.height(), 4) for x in range(0, page.width(), 4))
    link = next(each for each in points if panel.text.anchorAt(each) == "#second")
    qtbot.mouseClick(page, Qt.LeftButton, pos=link)
    asking = dialog(qtbot, driver.shell)
    asking.findChild(AnalysisForm).choices["category"].setCurrentText("noun")
    press(asking, "Save")
    assert driver.project.words()[0].annotation_by("Mary", SECOND).analysis["category"] == "noun"
    panel.flags["foreign"].click()
    assert driver.project.found("flag=foreign") == [0]
    driver.lens().press("Ctrl+Left")
    driver.until(lambda: "Peal" not in panel.text.toPlainText())


def test_a_corrected_edition_is_previewed_and_then_imported(driver, qtbot, tmp_path):
    driver.project.add("ܐܡܪ ܡܠܟܟܐ ܠܗ ܟܬܒ")
    driver.project.decide(1)
    (tmp_path / "new.txt").write_text("ܐܡܪ ܡܠܟܐ ܠܗ ܕܝܢ ܟܬܒ", encoding="utf-8")
    user = driver.lens_at(0)
    action(driver.shell, "Import a Corrected Edition…").trigger()
    choose_file(qtbot, driver.shell, tmp_path / "new.txt")
    preview = dialog(qtbot, driver.shell)
    assert column(preview.findChild(TableView), 0) == ["changed", "inserted"]
    assert driver.project.wording() == ["ܐܡܪ ܡܠܟܟܐ ܠܗ ܟܬܒ"]
    press(preview, "Import Edition")
    driver.settle()
    assert [draft.review for draft in user.sheet.drafts] == [False, True, False, False, False]


def test_a_note_is_written_and_edited_by_keyboard_alone(driver, qtbot):
    def focused():
        return driver.shell.window.focusWidget()

    def save_note(typed):
        asking = dialog(qtbot, driver.shell)
        asking.activateWindow()
        driver.until(asking.isActiveWindow)
        qtbot.keyClicks(asking.focusWidget(), typed)
        qtbot.keyClick(asking.focusWidget(), Qt.Key_Return, Qt.ControlModifier)

    driver.project.add("ܟܬܒ ܡܠܟܐ")
    driver.lens_at(0).press("Ctrl+Shift+N")
    save_note("Peal")
    driver.lens().press("Shift+F4")
    [panel] = shown(driver.shell, WordPanel)
    qtbot.keyClick(focused(), Qt.Key_Escape)
    assert not panel.isAncestorOf(focused())
    driver.lens().press("Shift+F4")
    for key in (Qt.Key_Tab, Qt.Key_Return):
        qtbot.keyClick(focused(), key)
    save_note("Not ")
    driver.until(lambda: panel.text.toPlainText().splitlines()[1] == "Not Peal")
