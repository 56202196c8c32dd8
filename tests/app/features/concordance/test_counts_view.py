from PySide6.QtCore import QPointF, Qt

from nuhara.app.features.concordance.index_service import IndexService
from nuhara.corpus.editing.text_metadata import edit_metadata
from nuhara.corpus.formats.spreadsheet.reader import open_sheet
from nuhara.ui.concordance.subcorpus_dialog import SubcorpusDialog
from tests.app.features.driver import column
from tests.app.harness import choose, choose_file, dialog, keys, press, unnamed

MATCH = 3
VALUE, COUNT, UNREVIEWED = range(3)


def show(driver, view_name, by="form"):
    view = driver.show("concordance")
    press(view.search, view_name)
    driver.settle()
    choose(driver.qtbot, view.search.counts.by, view.search.counts.by.findData(by))
    driver.settle()
    return view.search


def click(driver, table, row, at):
    driver.click(table, row, at)
    driver.settle()


def exported(driver, pane, path, name):
    press(pane, "Export…")
    choose_file(driver.qtbot, driver.shell, path)
    driver.settle()
    with open_sheet(path, required=(name,)) as sheet:
        return [row[name] for _, row in sheet.records()]


def test_a_count_opens_its_lines_and_follows_a_review(driver, qtbot, tmp_path):
    project = driver.project
    project.add("ܡܠܟܐ ܐܡܪ. ܓܒܪܐ ܟܬܒ. ܒܝܬܐ")
    project.decide(0)
    for at, category in [(1, "verb"), (2, "noun"), (3, "verb"), (4, "noun")]:
        project.suggest(at, category)
    pane = show(driver, "Counts", "category")
    table = pane.counts.table
    assert table.texts()[1:] == [["noun", "3", "2", "6,000.00"], ["verb", "2", "2", "4,000.00"]]
    assert "4 (80%) rest on unreviewed suggestions" in pane.summary.text()
    assert not unnamed(pane)
    assert exported(driver, pane, tmp_path / "counts.csv", "count") == ["3", "2"]
    click(driver, table, 1, UNREVIEWED)
    assert column(pane.lines, MATCH) == ["ܓܒܪܐ", "ܒܝܬܐ"]
    assert exported(driver, pane, tmp_path / "lines.csv", "match") == ["ܓܒܪܐ", "ܒܝܬܐ"]
    project.decide(2)
    driver.until(lambda: column(pane.lines, MATCH) == ["ܒܝܬܐ"])
    keys(qtbot, driver.shell, "Escape")
    driver.until(lambda: table.isVisible() and column(table, UNREVIEWED) == ["3", "1", "2"])
    driver.until(lambda: pane.counts.chart.canvas is not None)
    canvas = pane.counts.chart.canvas
    canvas.grab()
    bar = canvas.mapFromScene(canvas.plotItem.getViewBox().mapViewToScene(QPointF(2000, 1)))
    qtbot.mouseClick(canvas.viewport(), Qt.LeftButton, pos=bar)
    driver.until(lambda: column(pane.lines, MATCH) == ["ܐܡܪ", "ܟܬܒ"])


def test_hapaxes_nearby_words_and_collocates(driver, qtbot):
    driver.project.add("ܡܠܟܐ ܕܝܢ ܐܡܪ ܠܗ. ܠܗ ܠܗ ܠܗ ܡܠܟܐ ܪܒܐ")
    pane = show(driver, "Counts")
    counts = pane.counts
    choose(qtbot, counts.frequency, counts.frequency.findText("Hapax legomena"))
    driver.until(lambda: column(counts.table, VALUE) == ["All listed", "ܐܡܪ", "ܕܝܢ", "ܪܒܐ"])
    choose(qtbot, counts.frequency, 0)
    press(pane, "Collocates")
    driver.until(lambda: "Search for that word" in counts.table.placeholder)
    counts.distance.words.setValue(1)
    pane.form.fill({"form": "ܡܠܟܐ"})
    driver.until(lambda: column(counts.table, VALUE) == ["All listed", "ܕܝܢ", "ܪܒܐ", "ܠܗ"])
    press(pane, "Lines")
    press(pane, "Add a Nearby Word")
    near = pane.form.rows[1]
    pane.form.distances[near].words.setValue(2)
    qtbot.keyClicks(near.fields["form"], "amr")
    driver.until(lambda: pane.lines.rows.count == 1)
    assert pane.lines.line(0).marked == {1}


def test_a_subcorpus_narrows_the_search_gives_keywords_and_follows_the_headers(driver, qtbot):
    texts = {"Fasting": "ܨܘܡܐ ܨܘܡܐ ܠܗ", "Faith": "ܠܗ ܠܗ ܐܡܪ", "Kings": "ܡܠܟܐ ܠܗ"}
    ids = [driver.project.add(text, title) for title, text in texts.items()]
    edit_metadata(driver.shell.editor, ids[:2], {"author": "Aphrahat", "date": "337"})
    pane = show(driver, "Keywords")
    view, table = driver.show("concordance"), pane.counts.table
    assert "Choose fewer texts" in table.placeholder
    driver.until(view.subcorpus.isEnabled)
    view.subcorpus.click()
    asking = dialog(qtbot, driver.shell, SubcorpusDialog)
    qtbot.keyClicks(asking.date, "4th century")
    assert asking.size_label.text() == "2 texts, 6 words. Without a date, and left out: 1 text."
    asking.texts.topLevelItem(0).setCheckState(0, Qt.Checked)
    press(asking, "Use These Texts")
    driver.until(lambda: column(table, VALUE)[:2] == ["All listed", "ܨܘܡܐ"])
    click(driver, table, column(table, VALUE).index("ܠܗ"), table.column_of("reference_count"))
    assert pane.texts.texts() == [["All texts", "3"], ["Faith", "2"], ["Kings", "1"]]
    view.subcorpus.click()
    asking = dialog(qtbot, driver.shell, SubcorpusDialog)
    press(asking, "Clear")
    asking.authors.item(0).setCheckState(Qt.Checked)
    press(asking, "Use These Texts")
    pane.form.fill({"form": "ܠܗ"})
    driver.until(lambda: "3 matches in 2 texts" in pane.summary.text())
    edit_metadata(driver.shell.editor, ids[2:], {"author": "Aphrahat"})
    driver.until(lambda: pane.lines.rows.count == 4 and not IndexService.of(driver.shell).is_busy)


def test_one_headword_is_counted_by_text_until_a_field_is_chosen(driver, qtbot):
    driver.project.add("ܡܠܟܐ ܐܡܪ", "Kings - ܡܠܟܐ")
    driver.project.decide(0)
    pane = driver.show("concordance").search
    table, by = pane.counts.table, pane.counts.by
    pane.form.fill({"headword": "ܡܠܟܐ"})
    driver.until(lambda: pane.lines.rows.count == 1)
    assert pane.lines.short_title(pane.lines.line(0).title) == "Kings"
    press(pane, "Counts")
    driver.until(lambda: column(table, VALUE)[1:] == ["Kings - ܡܠܟܐ"])
    pane.form.fill({"headword": "ܡܠ*"})
    driver.until(lambda: column(table, VALUE)[1:] == ["ܡܠܟܐ"])
    choose(qtbot, by, by.findData("category"))
    pane.form.fill({"headword": "ܡܠܟܐ"})
    driver.until(lambda: column(table, VALUE)[1:] == ["noun"])
    pane.form.rows[0].tags.setText("nonsense")
    driver.until(lambda: "is not a tag" in table.placeholder)
    assert table.rows.columnCount() == 0


def test_putting_the_list_of_texts_away_shows_every_line_again(driver):
    driver.project.add("ܡܠܟܐ ܐܡܪ", "Kings")
    driver.project.add("ܡܠܟܐ ܡܠܟܐ", "Chronicles")
    pane = driver.show("concordance").search
    pane.lists_texts.setChecked(True)
    pane.form.fill({"form": "ܡܠܟܐ"})
    driver.until(lambda: pane.lines.rows.count == 3)
    click(driver, pane.texts, 1, COUNT)
    assert pane.lines.rows.count == 2
    pane.lists_texts.click()
    assert (pane.texts.isVisible(), pane.lines.rows.count) == (False, 3)
