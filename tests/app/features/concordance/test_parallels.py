from PySide6.QtCore import Qt

from nuhara.app.features.annotate.analyzer_thread import lock_of
from nuhara.corpus.formats.spreadsheet.reader import open_sheet
from nuhara.corpus.search.subcorpus import Subcorpus
from tests.app.features.driver import column
from tests.app.harness import choose_file, keys, press
from tests.corpus.parallels.samples import SAYING, add_sayings
from tests.corpus.worksheet.samples import Agreeing


def test_one_key_finds_the_sentences_parallels_and_a_click_opens_one(driver, qtbot, tmp_path):
    source, *_ = add_sayings(driver.project)
    driver.lens_at(2).wait()
    keys(qtbot, driver.shell, "Ctrl+Shift+P")
    pane = driver.show("concordance").parallels
    assert pane.isVisible()
    assert (pane.words.text(), column(pane.table, 0)) == (f"{SAYING}.", ["A Letter, line 1"])
    assert "1 rests on unreviewed" in pane.summary.text()
    press(pane, "Export…")
    choose_file(qtbot, driver.shell, tmp_path / "parallels.csv")
    driver.settle()
    with open_sheet(tmp_path / "parallels.csv", required=("match",)) as sheet:
        [(_, row)] = sheet.records()
    assert (row["text"], row["shared_words"], row["unreviewed"]) == ("A Letter", "6", "1")
    driver.click(pane.table, 0, 1)
    assert driver.shell.current_view == "annotate"
    assert driver.lens().view.word.id == driver.project.words()[11].id
    driver.project.decide(11, headword="ܢܓܪܐ")
    driver.show("concordance")
    assert "0 rest on unreviewed" in pane.summary.text()
    driver.show("concordance").subcorpus.choose(Subcorpus(text_ids=frozenset([source])))
    driver.settle()
    assert not pane.table.lines


def test_a_passage_is_typed_or_cited_and_a_wrong_reference_is_explained(driver, qtbot):
    add_sayings(driver.project)
    view = driver.show("concordance")
    view.tabs.setCurrentWidget(pane := view.parallels)

    def submit(field, text):
        field.setText(text)
        qtbot.keyClick(field, Qt.Key_Return)
        driver.settle()
        return column(pane.table, 0)

    assert submit(pane.words, SAYING) == ["On Ships, line 1", "A Letter, line 1"]
    assert submit(pane.reference, "Ships 7") == []
    assert "No text has the place" in pane.table.placeholder
    assert submit(pane.reference, "Ships 2") == []
    press(pane, "Previous")
    driver.settle()
    assert column(pane.table, 0) == ["A Letter, line 1"]
    press(pane, "Add the Next Sentence")
    driver.settle()
    assert pane.words.text() == f"{SAYING}. ܘܢܚܬ ܠܝܡܐ."


def test_the_lens_and_a_typed_passage_take_turns_at_the_analyzer(driver, qtbot):
    analyzers, calls = driver.shell.analyzers, set()

    class Watched(Agreeing):
        def analyse(self, queries, limit=1):
            calls.add((queries[0].words[0], lock_of(self).locked()))
            return super().analyse(queries, limit)

    analyzers.current = Watched()
    analyzers.changed.emit()
    add_sayings(driver.project)
    driver.lens_at(2).wait()
    view = driver.show("concordance")
    view.tabs.setCurrentWidget(view.parallels)
    view.parallels.words.setText("ܡܠܟܐ ܚܟܝܡܐ ܒܢܐ")
    qtbot.keyClick(view.parallels.words, Qt.Key_Return)
    driver.settle()
    assert calls == {(SAYING.split()[0], True), ("ܡܠܟܐ", True)}
