from PySide6.QtWidgets import QApplication, QLineEdit

from nuhara.app.jobs.runner import Task
from nuhara.corpus.document import Status
from nuhara.corpus.exporting import export_documents
from nuhara.corpus.formats import read_documents
from nuhara.corpus.importing import import_documents
from nuhara.corpus.records import Annotation
from nuhara.morph.analysis import Analysis
from nuhara.ui.texts.corpora_dialogs import CatalogueDialog
from tests.app.harness import (
    PATIENCE,
    action,
    add_text,
    choose_file,
    dialog,
    drop,
    keys,
    press,
    settle,
    shown,
    titles,
)

TEI = """<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><fileDesc><titleStmt>
<title>A letter</title></titleStmt></fileDesc></teiHeader>
<text><body><p>ܐܡܪ <note>ܟܬܒ</note>ܡܠܟܐ.</p></body></text></TEI>"""
BOOK = Analysis.of({"stem": "ܟܬܒ", "category": "noun", "headword": "ܟܬܒܐ"})


def words_of(shell):
    return [word for text in export_documents(shell.store) for word in text.words()]


def cells(view):
    model = view.table.model()
    return [[model.index(r, c).data() for c in (0, 1, 2, 4)] for r in range(model.rowCount())]


def test_enter_on_the_welcome_page_opens_the_sample_unreviewed(qtbot, shell):
    keys(qtbot, shell, "Return")
    settle(qtbot, shell)
    assert shell.current_view == "annotate"
    assert {word.labels[0].status for word in words_of(shell)} == {Status.SUGGESTED}


def test_drops_and_pastes_are_imported_whole_or_not_at_all(qtbot, shell, tmp_path):
    good, cut = tmp_path / "good.xml", tmp_path / "cut.xml"
    good.write_text(TEI, encoding="utf-8")
    cut.write_text(TEI[:-30], encoding="utf-8")
    drop(shell, good, cut)
    refusal = dialog(qtbot, shell)
    assert "cut.xml, line 3" in refusal.words.text()
    refusal.accept()
    assert titles(shell.store) == []

    drop(shell, good)
    notices = dialog(qtbot, shell)
    assert notices.heading.text() == "Imported 1 text with 2 words."
    assert "1 editor's note" in notices.words.text()
    notices.accept()

    QApplication.clipboard().setText("ܫܠܡܐ\u00a0ܠܟ.")
    keys(qtbot, shell, "Ctrl+Shift+V")
    pasting = dialog(qtbot, shell)
    qtbot.keyClicks(pasting.findChild(QLineEdit), "Greeting\r")
    settle(qtbot, shell)
    assert titles(shell.store) == ["A letter", "Greeting"]
    assert [word.after for word in words_of(shell)[2:]] == ["\u00a0", "."]


def test_the_list_shows_progress_and_renames_and_removes_by_keyboard(qtbot, shell):
    first = add_text(shell, "ܟܬܒ ܡܠܟܐ ܐܓܪܬܐ")
    add_text(shell, "ܫܠܡܐ")
    shell.editor.annotate("Accept", {first: Annotation(BOOK, Status.ACCEPTED)})
    keys(qtbot, shell, "Ctrl+2")
    view = shell.show_view("texts")
    qtbot.waitUntil(lambda: bool(cells(view)))
    assert cells(view) == [["ܟܬܒ ܡܠܟܐ ܐܓܪܬܐ", "3", "1", "33%"], ["ܫܠܡܐ", "1", "0", "0%"]]

    keys(qtbot, shell, "Down", "F2")
    qtbot.keyClicks(dialog(qtbot, shell).findChild(QLineEdit), "<i>Peace</i>\r")
    qtbot.waitUntil(lambda: cells(view)[1][0] == "<i>Peace</i>")
    keys(qtbot, shell, "Del")
    press(dialog(qtbot, shell), "Remove")
    assert titles(shell.store) == ["ܟܬܒ ܡܠܟܐ ܐܓܪܬܐ"]
    keys(qtbot, shell, "Ctrl+Z")
    qtbot.waitUntil(lambda: titles(shell.store)[-1] == cells(view)[-1][0] == "<i>Peace</i>")

    view.listing.search.setText("PEACE")
    keys(qtbot, shell, "Return")
    lens = shell.window.views.currentWidget()
    assert lens.word.form == "ܫܠܡܐ"


def test_analysing_again_keeps_a_persons_work_and_reviews_nothing(qtbot, shell):
    word = add_text(shell, "ܟܬܒ ܡܠܟܐ")
    shell.editor.annotate("Choose", {word: Annotation(BOOK, Status.CORRECTED)})
    view = shell.show_view("texts")
    qtbot.waitUntil(lambda: bool(cells(view)))
    press(view, "Analyse Again")
    settle(qtbot, shell)
    own, other = (word.labels[0] for word in words_of(shell))
    assert (own.analysis, own.status) == (BOOK, Status.CORRECTED)
    assert other.status is Status.SUGGESTED


def test_export_says_first_what_the_format_cannot_hold(qtbot, shell, tmp_path):
    word = add_text(shell, "ܟܬܒ ܡܠܟܐ.")
    shell.editor.annotate("Choose", {word: Annotation(BOOK, Status.CORRECTED)})
    keys(qtbot, shell, "Ctrl+E")
    export = dialog(qtbot, shell)
    export.format.setCurrentText("Plain text")
    assert not export.go.isEnabled()
    qtbot.waitUntil(export.go.isEnabled, timeout=PATIENCE)
    assert "analyses" in export.losses.toPlainText()
    export.go.click()
    choose_file(qtbot, shell, tmp_path / "out")
    settle(qtbot, shell)
    assert (tmp_path / "out.txt").read_text(encoding="utf-8-sig").strip() == "ܟܬܒ ܡܠܟܐ."

    keys(qtbot, shell, "Ctrl+E")
    export = dialog(qtbot, shell)
    assert export.format_name == "text"
    export.format.setCurrentText("Text-Fabric folder")
    qtbot.waitUntil(export.go.isEnabled, timeout=PATIENCE)
    export.go.click()
    choose_file(qtbot, shell, tmp_path / "dataset")
    settle(qtbot, shell)
    assert (tmp_path / "dataset" / "otype.tf").is_file()


def test_export_shows_how_far_its_check_has_come(qtbot, shell):
    add_text(shell, "ܟܬܒ ܡܠܟܐ.")
    keys(qtbot, shell, "Ctrl+E")
    export = dialog(qtbot, shell)
    qtbot.waitUntil(export.go.isEnabled, timeout=PATIENCE)
    qtbot.waitUntil(lambda: not shell.tasks.is_busy, timeout=PATIENCE)
    export.format.setCurrentText("Plain text")
    # A check of so little is over before a child would report on it.
    [check] = [task for task in shell.tasks.findChildren(Task) if task.is_running]
    check.progressed.emit("Exporting", 0.4)
    assert export.losses.toPlainText().endswith("40%")
    qtbot.waitUntil(export.go.isEnabled, timeout=PATIENCE)
    assert "analyses" in export.losses.toPlainText()


def test_corpora_are_taken_from_a_folder_and_chosen_by_title(qtbot, shell, data):
    action(shell, "Import from the Public Corpora…").trigger()
    terms = dialog(qtbot, shell)
    assert "personal and academic use" in terms.boxes["sedra3"].accessibleDescription()
    terms.boxes["syrnt"].click()
    press(terms, "Take from a Folder…")
    choose_file(qtbot, shell, data)
    catalogue = dialog(qtbot, shell, CatalogueDialog)
    catalogue.listing.search.setText("philemon")
    press(catalogue, "Import")
    settle(qtbot, shell)
    [title] = titles(shell.store)
    assert "Philemon" in title
    assert shown(shell, CatalogueDialog) == []


def test_a_dropped_folder_may_have_a_readme(qtbot, shell, tmp_path):
    (folder := tmp_path / "letters").mkdir()
    (folder / "README.txt").write_text("My letters.", encoding="utf-8")
    (folder / "first.txt").write_text("ܫܠܡܐ ܠܟ.", encoding="utf-8")
    drop(shell, folder)
    assert "README.txt" in dialog(qtbot, shell).words.text()
    assert titles(shell.store) == ["first"]


def test_details_are_shown_edited_for_several_texts_and_undone(qtbot, shell, tmp_path):
    letter = tmp_path / "letter.xml"
    letter.write_text(TEI.replace("</title>", "</title><author>Aba</author>"), encoding="utf-8")
    import_documents(shell.editor, read_documents(letter))
    add_text(shell, "ܫܠܡܐ")
    view = shell.show_view("texts")
    qtbot.waitUntil(lambda: len(cells(view)) == 2)
    assert view.table.model().index(0, 5).data() == "Aba"
    view.table.selectAll()
    press(view, "Details…")
    qtbot.keyClicks(dialog(qtbot, shell).fields["date"], "540\r")
    qtbot.waitUntil(lambda: view.table.model().index(1, 6).data() == "540")
    details = [text.metadata[:2] for text in export_documents(shell.store)]
    assert details == [("Aba", "540"), ("", "540")]
    keys(qtbot, shell, "Ctrl+Z")
    qtbot.waitUntil(lambda: view.table.isColumnHidden(6))
