from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QLabel

from nuhara.app.shell.shell import ROWS_AT_ONCE
from nuhara.corpus.dictionary.dictionary import Dictionary
from nuhara.corpus.dictionary.glosses import glosses_of
from nuhara.corpus.document import Status
from nuhara.corpus.exporting import export_documents
from nuhara.corpus.formats import write_documents
from nuhara.corpus.records import Annotation
from nuhara.corpus.worksheet import ENTRY
from nuhara.ui.annotate.pointed_words import pointed_word
from nuhara.ui.dictionary.entry_list import EntryList
from tests.app.features.driver import column
from tests.app.harness import choose_file, dialog, press
from tests.corpus.search.projects import reading


def written(driver):
    with driver.project.store.read() as db:
        return [(each.headword, each.glosses, each.note) for each in Dictionary.load(db).entries()]


def gloss_in_lens(user):
    entry = user.sheet.entry_of(user.sheet.current.values, user.sheet.current.entry)
    return entry and entry.gloss


def test_a_word_is_looked_up_and_the_meaning_typed_there_reaches_the_lens(driver, qtbot):
    driver.project.add("ܐܡܪ ܡܠܟܐ ܠܡܠܟܐ")
    driver.project.decide(0, "verb")
    driver.project.decide(1)
    driver.project.suggest(2, headword="ܡܠܟܐ", prefix="ܠ", stem="ܡܠܟܐ")
    driver.lens_at(1).press("Ctrl+Shift+D", wait=False)
    view = driver.show("dictionary")
    assert column(view.lines, 3) == ["ܡܠܟܐ", "ܠܡܠܟܐ"]
    assert view.card.about.text().startswith("2 words, 1 decided")
    qtbot.keyClicks(view.card.fields["glosses"], "king")
    qtbot.keyClick(view.card.fields["glosses"], Qt.Key_Return)
    qtbot.keyClicks(view.card.fields["note"], "Half typed")
    driver.settle()
    assert view.card.fields["note"].text() == "Half typed"
    driver.click(view.entries.table, 0)
    assert written(driver) == [("ܡܠܟܐ", "king", "Half typed")]
    user = driver.lens_at(2)
    driver.until(lambda: gloss_in_lens(user) == "king")


def test_a_homograph_is_added_chosen_in_the_lens_and_merged_away(driver, qtbot, tmp_path):
    driver.project.add("ܡܠܟܐ ܡܠܟܐ")
    driver.project.decide(0)
    driver.project.decide(1)
    view = driver.show("dictionary")
    press(view, "New Entry…")
    asking = dialog(qtbot, driver.shell)
    asking.focusWidget().setText("ܡܶܠܟܳܐ")
    press(asking, "Add")
    driver.settle()
    counsel = view.card.entry
    user = driver.lens_at(1)
    driver.until(lambda: ENTRY in user.sheet.rows())
    user.click_value(ENTRY, counsel.key)
    assert pointed_word(user.sheet, user.sheet.drafts[1]) == "ܡܶܠܟܳܐ"
    page, store = tmp_path / "pointed.txt", driver.project.store
    write_documents(export_documents(store), page, glosses=glosses_of(store), vowels="western")
    assert page.read_text(encoding="utf-8").split() == ["ܡܰܠܟܳܐ", "ܡܶܠܟܳܐ"]
    driver.show("dictionary")
    assert column(view.entries.table, 3) == ["1", "1"]
    press(view.card, "Merge Into…")
    asking = dialog(qtbot, driver.shell)
    assert column(asking.findChild(EntryList).table, 0) == ["ܡܠܟܐ"]
    press(asking, "Merge")
    driver.settle()
    assert column(view.entries.table, 3) == ["2"]


def test_a_large_merge_and_its_undo_and_redo_leave_the_windows_thread_free(driver, qtbot):
    def headwords():
        driver.settle()
        driver.until(lambda: not shell.edits_blocked)
        driver.settle()
        found = {word.annotations[0].analysis["headword"] for word in driver.project.words()}
        assert column(view.entries.table, 0) == sorted(found)
        return found

    shell = driver.shell
    driver.project.add("ܟܘܠ. " * (ROWS_AT_ONCE + 1) + "ܟܠ")
    made = {w.id: Annotation(reading(w.form), Status.ACCEPTED) for w in driver.project.words()}
    shell.editor.annotate("Accept", made)
    view = driver.show("dictionary")
    driver.click(view.entries.table, 0)
    press(view.card, "Merge Into…")
    asking = dialog(qtbot, shell)
    driver.click(asking.findChild(EntryList).table, 0)
    press(asking, "Merge")
    assert shell.edits_blocked
    assert headwords() == {"ܟܠ"}
    for step, expected in ((shell.undo, {"ܟܘܠ", "ܟܠ"}), (shell.redo, {"ܟܠ"})):
        step()
        assert shell.edits_blocked
        assert headwords() == expected


def test_meanings_are_loaded_from_a_folder_after_their_terms_are_shown(driver, qtbot, data):
    driver.project.add("ܐܒܐ")
    driver.project.suggest(0, root="ܐܒ")
    view = driver.show("dictionary")
    press(view, "Get Meanings…")
    asking = dialog(qtbot, driver.shell)
    assert any("academic use" in each.text() for each in asking.findChildren(QLabel))
    next(each for each in asking.findChildren(QAbstractButton) if "Folder" in each.text()).click()
    choose_file(qtbot, driver.shell, data)
    driver.until(lambda: view.entries.table.rows.count > 5000)
    assert "Kiraz" in view.credit.text()
    assert "ETCBC" in view.credit.text()
    assert view.credit.isVisible()
    qtbot.keyClicks(view.entries.meaning, "fatherh")
    assert view.card.entry.headword == "ܐܒܗܘܬܐ"
    user = driver.lens_at(0)
    driver.until(lambda: gloss_in_lens(user) == "father")


def test_an_empty_dictionary_explains_itself_and_a_full_one_sorts_by_keyboard(driver, qtbot):
    view = driver.show("dictionary")
    assert (view.instead.isVisible(), view.forms.isVisible()) == (True, False)
    driver.project.add("ܐܡܪ ܡܠܟܐ ܡܠܟܐ")
    for at in range(3):
        driver.project.decide(at)
    driver.settle()
    assert (view.instead.isVisible(), view.forms.isVisible()) == (False, True)
    qtbot.keyClick(view.entries.order, Qt.Key_Down)
    assert column(view.entries.table, 0) == ["ܡܠܟܐ", "ܐܡܪ"]


def test_a_glossary_is_imported_from_a_table(driver, qtbot, tmp_path):
    (tmp_path / "mine.csv").write_text("headword,gloss\nܐܘܣܝܐ,essence\n", "utf-8")
    view = driver.show("dictionary")
    press(view, "Import a Glossary…")
    choose_file(qtbot, driver.shell, tmp_path / "mine.csv")
    driver.until(lambda: column(view.entries.table, 2) == ["essence"])
