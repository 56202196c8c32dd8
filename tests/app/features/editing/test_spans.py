import pytest
from PySide6.QtCore import Qt

from nuhara.app.cli import main
from nuhara.corpus.document import Flag
from nuhara.corpus.editing.spans import mark_span
from nuhara.corpus.examples import read_examples
from nuhara.corpus.formats import read_pasted, write_documents
from nuhara.corpus.store.progress_queries import next_open_word
from nuhara.learning.dataset import load_dataset
from tests.app.harness import dialog, keys, press


def test_a_span_across_sentences_is_marked_undone_and_unmarked_in_one_step(driver, qtbot):
    driver.project.add("ܐܡܪ ܠܗ ܫܠܡܐ. ܠܟ ܡܠܟܐ")
    driver.lens_at(1).press("Ctrl+Shift+M")
    asking = dialog(qtbot, driver.shell)
    qtbot.waitUntil(asking.isActiveWindow)
    for key in (Qt.Key_Up, Qt.Key_Up, Qt.Key_Q):
        qtbot.keyClick(asking.focusWidget(), key)
    assert asking.preview.text() == "ܠܗ ܫܠܡܐ. ܠܟ"
    qtbot.keyClick(asking.focusWidget(), Qt.Key_Return)
    assert driver.project.found("flag=quotation") == [1, 2, 3]
    keys(qtbot, driver.shell, "Ctrl+Z")
    assert driver.project.found("flag=quotation") == []
    keys(qtbot, driver.shell, "Ctrl+Y")
    driver.lens_at(1).press("Ctrl+Shift+M")
    asking = dialog(qtbot, driver.shell)
    assert (asking.kind, asking.length.value()) == ("quotation", 3)
    press(asking, "Remove the Mark")
    assert driver.project.found("flag=quotation") == []


@pytest.mark.parametrize(("kind", "is_left_out"), [(Flag.FOREIGN, True), (Flag.NAME, False)])
def test_only_foreign_words_stay_out_of_the_work_and_the_glossary(
    driver, tmp_path, kind, is_left_out
):
    driver.project.add("ܩܘܪܝܐ ܡܠܟܐ")
    editor, word = driver.shell.editor, driver.lens_at(0).view.word
    mark_span(editor, [word.id], kind)
    with editor.store.read() as db:
        assert (next_open_word(db, editor.author, word.text_id) != word.id) == is_left_out
    driver.project.decide(0)
    driver.project.decide(1)
    table, glossary = tmp_path / "out.tsv", tmp_path / "glossary.tsv"
    export = ["project", "export", editor.store.location, "-o"]
    assert (
        main([*export, str(table)]) == main([*export, str(glossary), "--format", "glossary"]) == 0
    )
    assert ("ܩܘܪܝܐ" not in glossary.read_text(encoding="utf-8")) == is_left_out
    [from_project] = load_dataset(editor.store, None).whole
    for examples in (from_project.examples, *read_examples([table])):
        assert [bool(each.labels) for each in examples] == [not is_left_out, True]


def test_a_page_for_readers_has_one_note_for_a_span(tmp_path):
    [text] = read_pasted("ܐܡܪ ܠܗ ܫܠܡܐ. ܠܟ ܡܠܟܐ")
    for word in list(text.words())[1:4]:
        word.flags = (Flag.QUOTATION,)
    write_documents([text], page := tmp_path / "page.html")
    assert page.read_text(encoding="utf-8").count("A quotation of 3 words.") == 1
