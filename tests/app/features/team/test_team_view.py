import csv
import sys
import threading

import pytest
from PySide6.QtCore import Qt

from nuhara.app.features.team.assigned_texts import AssignedTextsButton
from nuhara.corpus.document import Document, Label, Sentence, Word
from nuhara.corpus.editing.word_edits import delete_word, insert_words
from nuhara.corpus.editor import Editor, default_author
from nuhara.corpus.importing import import_documents
from nuhara.corpus.records import GOLD
from nuhara.corpus.store.store import Store
from nuhara.corpus.store.tables.text import words
from nuhara.corpus.store.texts import list_texts
from nuhara.corpus.team.assignments import assign, assign_passages
from nuhara.corpus.team.division import Passage
from nuhara.corpus.team.merge import merge
from nuhara.corpus.team.people import admit_person
from nuhara.corpus.team.personal_copy import name_to_offer, save_copy_for
from nuhara.corpus.team.staffing import Person, put_person
from nuhara.corpus.worksheet.reference_lookup import find_range
from nuhara.morph.analysis import Analysis
from nuhara.morph.model_file import load_model
from nuhara.morph.scheme_file import find_scheme
from nuhara.ui.team.assign_dialog import AssignDialog
from nuhara.ui.team.server_dialog import ServerDialog
from tests.app.harness import (
    PATIENCE,
    action,
    choose_file,
    dialog,
    keys,
    press,
    settle,
    shown,
    titles,
)
from tests.corpus.store.builders import decided, document, stored_words
from tests.corpus.team.chapters import chapters
from tests.postgres import ELSEWHERE, PASSWORD

Key = Qt.Key
LINES = ("ܐܡܪ ܡܠܟܐ ܠܗ", "ܟܬܒ ܣܦܪܐ ܐܓܪܬܐ")


@pytest.fixture
def ids(shell):
    """Three people have done the text, and John differs on its first three words."""
    for person in ("Anna", "John", "Peter"):
        import_documents(shell.editor, [document(LINES, annotator=person)])
    stored = stored_words(shell.store.location)
    differing = {word.id: decided(word.form, "verb") for word in stored[:3]}
    Editor(shell.store, "John").annotate("Correct", differing)
    return [word.id for word in stored]


def team_view(qtbot, shell, tab):
    panel = shell.show_view("team")
    qtbot.waitUntil(lambda: panel.agreement.table.rows.count > 0, timeout=PATIENCE)
    panel.tabs.setCurrentIndex([panel.tabs.tabText(n).split()[0] for n in range(4)].index(tab))
    return panel


def gold(shell):
    stored = stored_words(shell.store.location)
    return [(a := word.annotation_by(GOLD)) and a.analysis["category"] for word in stored]


def test_progress_agreement_and_assigning(qtbot, shell, ids):
    panel = team_view(qtbot, shell, "Progress")
    john = panel.overview.table.texts()[1]
    assert john[1:5] + john[6:] == ["John", "no", "6 of 6", "100.0%", "50.0% of 12 comparisons"]
    scores = {row[0]: row[1:] for row in panel.agreement.table.texts()}
    assert scores["Category"][:2] == ["6", "66.7% (0.7% to 99.8%)"]
    assert scores["Suffix tags"] == ["0", *["no shared items"] * 3]

    press(panel, "Assign…")
    asking = dialog(qtbot, shell, AssignDialog)
    qtbot.keyClicks(asking.others, "john, <b>Thomas</b>")
    qtbot.keyClick(asking.others, Key.Key_Return)
    qtbot.waitUntil(lambda: panel.overview.table.rows.count == 4, timeout=PATIENCE)
    assigned = {row[1]: row[2] for row in panel.overview.table.texts()}
    assert assigned == {"<b>Thomas</b>": "blind", "Anna": "no", "John": "blind", "Peter": "no"}


def test_one_key_settles_a_dispute_and_undo_brings_it_back(qtbot, shell, ids):
    panel = team_view(qtbot, shell, "Adjudication")
    chooser = panel.dispute_queue.chooser
    assert chooser.table.texts()[0] == ["noun", "verb"]
    first, second, third = (chooser.context.word_rect(0, word) for word in range(3))
    assert first.left() >= second.right() > second.left() >= third.right()
    for key in (Key.Key_2, Key.Key_PageDown, Key.Key_Return):
        qtbot.keyClick(panel.focusWidget(), key)
    assert gold(shell) == ["verb", None, "noun", None, None, None]

    shell.undo()
    qtbot.waitUntil(lambda: chooser.heading.text().startswith("2 of 2"), timeout=PATIENCE)
    press(panel, "Make 3 Agreed Words Gold")
    settle(qtbot, shell)
    assert gold(shell) == ["verb", None, None, "noun", "noun", "noun"]


def test_merging_in_the_window_shows_a_conflict_for_a_decision(qtbot, shell, ids, tmp_path):
    copy = tmp_path / "copy.nuhara"
    shell.store.save_copy(copy)
    with Store.open(copy) as store:
        for editor, form in ((shell.editor, "ܡܠܟܬܐ"), (Editor(store, "John"), "ܡܠܐܟܐ")):
            with editor.gesture("Correct word", ids[1]) as gesture:
                gesture.update(words, (ids[1],), form=form)
    outcome = merge_in_the_window(qtbot, shell, copy)
    assert "Team › Conflicts: 1" in outcome.words.text()
    press(outcome, "Decide the Conflicts")
    panel = shell.window.views.currentWidget()
    chooser = panel.tabs.currentWidget()
    assert (panel.tabs.tabText(3), [chooser.title.text()]) == ("Conflicts (1)", titles(shell.store))
    assert chooser.table.texts()[0] == ["ܡܠܟܬܐ", "ܡܠܐܟܐ"]
    keys(qtbot, shell, "1")
    assert stored_words(shell.store.location)[1].form == "ܡܠܟܬܐ"
    assert chooser.heading.text().startswith("No conflict")
    assert panel.tabs.tabText(3) == "Conflicts"
    keys(qtbot, shell, "Ctrl+Tab")
    assert panel.tabs.currentWidget() is panel.overview


@pytest.mark.parametrize(("key", "kept"), [("2", ["ܬܘܒ"]), ("Return", ["ܕܝܢ", "ܬܘܒ"])])
def test_rival_insertions_are_a_choice_of_one_or_both(qtbot, shell, ids, tmp_path, key, kept):
    copy = tmp_path / "copy.nuhara"
    shell.store.save_copy(copy)
    with Store.open(copy) as store:
        insert_words(shell.editor, ids[0], "ܕܝܢ")
        insert_words(Editor(store, "John"), ids[0], "ܬܘܒ")
    press(merge_in_the_window(qtbot, shell, copy), "Decide the Conflicts")
    chooser = shell.window.views.currentWidget().tabs.currentWidget()
    assert chooser.table.texts()[0] == ["ܕܝܢ", "ܬܘܒ", "ܕܝܢ ܬܘܒ"]
    keys(qtbot, shell, key)
    assert [w.form for w in stored_words(shell.store.location) if w.id not in ids] == kept
    assert chooser.heading.text().startswith("No conflict")


def merge_in_the_window(qtbot, shell, copy):
    action(shell, "Merge Copies…").trigger()
    choose_file(qtbot, shell, copy)
    return dialog(qtbot, shell)


@pytest.mark.qt_no_exception_capture
def test_undo_after_a_merge_says_that_it_stops_there(qtbot, shell, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    monkeypatch.setattr(threading, "excepthook", threading.excepthook)
    shell.reporter.catch_everything()
    import_documents(shell.editor, [document(LINES)])
    copy = tmp_path / "copy.nuhara"
    shell.store.save_copy(copy)
    with Store.open(copy) as store:
        import_documents(Editor(store, "John"), [document(LINES, annotator="John")])
    press(merge_in_the_window(qtbot, shell, copy), "OK")
    for _ in range(2):
        keys(qtbot, shell, "Ctrl+Z")
        refusal = dialog(qtbot, shell)
        assert "cannot take back a merge" in refusal.words.text()
        refusal.reject()
    stored = stored_words(shell.store.location)
    assert [bool(word.annotation_by("John")) for word in stored] == [True] * 6


@pytest.mark.parametrize(("key", "is_kept"), [("Return", True), ("2", False)])
def test_a_deleted_word_that_another_analysed_is_a_choice(qtbot, shell, tmp_path, key, is_kept):
    import_documents(shell.editor, [document(LINES)])
    word, copy = stored_words(shell.store.location)[1], tmp_path / "copy.nuhara"
    shell.store.save_copy(copy)
    shell.editor.annotate("Accept", {word.id: decided(word.form)})
    with Store.open(copy) as store:
        delete_word(Editor(store, "John"), word.id)
    outcome = merge_in_the_window(qtbot, shell, copy)
    assert "another had analysed, noted or doubted: 1." in outcome.words.text()
    press(outcome, "Decide the Conflicts")
    chooser = shell.window.views.currentWidget().tabs.currentWidget()
    assert f"John deleted a word on which {shell.author} had worked" in chooser.heading.text()
    assert chooser.table.texts()[0] == [word.form, "(deleted)"]
    keys(qtbot, shell, key)
    analysed = [each.id for each in stored_words(shell.store.location) if each.annotations]
    assert analysed == [word.id] * is_kept
    assert chooser.heading.text().startswith("No conflict")
    keys(qtbot, shell, "Ctrl+Z")
    assert "John deleted" in chooser.heading.text()


def fill_in(asking, server, database, password=PASSWORD):
    asking.host.setText("127.0.0.1")
    asking.port.setValue(server.port)
    asking.database.setText(database)
    asking.name.setText("lead")
    asking.password.setText(password)


def test_the_lens_goes_on_while_the_server_is_away(qtbot, shell, postgres):
    import_documents(shell.editor, [document(LINES, annotator="")], as_suggestions=True)
    database = postgres.new_database()
    press(team_view(qtbot, shell, "Progress"), "Move to a Server…")
    asking = dialog(qtbot, shell, ServerDialog)
    fill_in(asking, postgres, database, "mistyped")
    press(asking, "Move")
    asking = dialog(qtbot, shell, ServerDialog)
    assert "refused your sign-in (password authentication failed" in asking.words.text()
    qtbot.keyClicks(asking.focusWidget(), PASSWORD)
    press(asking, "Move")
    qtbot.waitUntil(lambda: shell.store.path is None, timeout=PATIENCE)
    view = shell.show_view("annotate")
    qtbot.waitUntil(lambda: view.is_settled, timeout=PATIENCE)

    def accept_word():
        qtbot.keyClick(view.focusWidget(), Key.Key_Return, Qt.KeyboardModifier.ControlModifier)
        qtbot.waitUntil(lambda: view.is_settled, timeout=PATIENCE)

    accept_word()
    postgres.stop()
    try:
        accept_word()
        accept_word()
        assert (shell.editor.unsent, view.sheet.can_commit, shown(shell)) == (2, True, [])
    finally:
        postgres.start()
    qtbot.waitUntil(lambda: not shell.editor.unsent, timeout=PATIENCE)
    saved = [bool(word.annotations) for word in stored_words(postgres.url(database))]
    assert saved == [True] * 3 + [False] * 3


def test_waiting_work_on_a_word_that_was_deleted_is_not_called_saved(qtbot, shell, postgres):
    url = postgres.url(postgres.new_database())
    with Store.create(url) as store:
        elsewhere = Editor(store, "lead")
        import_documents(elsewhere, [document(LINES, annotator="")], as_suggestions=True)
        shell.open_project(url)
        kept, gone = stored_words(url)[:2]
        postgres.stop()
        try:
            shell.editor.annotate("Accept", {each.id: decided(each.form) for each in (kept, gone)})
        finally:
            postgres.start()
        delete_word(elsewhere, gone.id)
    qtbot.waitUntil(lambda: not shell.editor.unsent, timeout=PATIENCE)
    assert "1 change could not be saved" in dialog(qtbot, shell).words.text()
    assert [each.id for each in stored_words(url) if each.annotations] == [kept.id]


def test_opening_a_server_without_its_password_asks_for_it(qtbot, shell, postgres):
    database = postgres.new_database()
    with Store.create(postgres.url(database)) as store:
        address = str(store.location)
    with pytest.raises(Exception, match="password") as refusal:
        shell.open_project(address)
    shell.report(refusal.value)
    asking = dialog(qtbot, shell, ServerDialog)
    assert asking.words.text() == f"{address} asks for your password."
    qtbot.keyClicks(asking.focusWidget(), PASSWORD)
    press(asking, "Sign In")
    assert shell.store.name == address


def test_an_unknown_certificate_is_refused_until_its_root_is_named(
    qtbot, shell, encrypting_postgres
):
    server, certificate = encrypting_postgres
    press(team_view(qtbot, shell, "Progress"), "Move to a Server…")
    asking = dialog(qtbot, shell, ServerDialog)
    fill_in(asking, server, server.new_database())
    asking.host.setText(ELSEWHERE)
    press(asking, "Move")
    asking = dialog(qtbot, shell, ServerDialog)
    assert "name that file under Root certificate" in asking.words.text()
    qtbot.keyClicks(asking.password, PASSWORD)
    qtbot.keyClicks(asking.root, str(certificate))
    press(asking, "Move")
    qtbot.waitUntil(lambda: shell.store.path is None, timeout=PATIENCE)
    with shell.store.read() as db:
        assert db.connection.driver_connection.pgconn.ssl_in_use


@pytest.mark.parametrize("mode", ["", "prefer"])
def test_signing_in_keeps_or_changes_the_addresss_security(qtbot, shell, postgres, mode):
    url = postgres.url(postgres.new_database())
    Store.create(url).close()
    address = url.replace(f":{PASSWORD}@127.0.0.1", f"@{ELSEWHERE}")
    with pytest.raises(Exception, match="password" if mode else "not encrypt") as refusal:
        shell.open_project(f"{address}?sslmode={mode}" if mode else address)
    shell.report(refusal.value)
    asking = dialog(qtbot, shell, ServerDialog)
    qtbot.keyClicks(asking.password, PASSWORD)
    if not mode:
        qtbot.keyClicks(asking.security, "Not")
    press(asking, "Sign In")
    assert shell.store.name == f"{address}?sslmode={mode or 'disable'}"


def test_a_person_sees_and_opens_the_texts_assigned_to_them(qtbot, shell):
    texts = [document(LINES[:1], "Theirs"), document(LINES[1:], "Q & A")]
    theirs, own = import_documents(shell.editor, texts).text_ids
    button = shell.window.findChild(AssignedTextsButton)
    assign(shell.editor, [theirs], ["John"], blind=False)
    assert not button.isVisible()
    assign(shell.editor, [own], [shell.author], blind=True)
    assert (button.isVisible(), button.text()) == (True, "1 text assigned to you")
    button.choices.popup(button.pos())
    (choice,) = button.choices.actions()
    assert choice.text() == "Q && A\t0 of 3 words"
    button.choices.close()
    choice.trigger()
    assert shell.window.views.currentWidget().sheet.head.text_id == own


def test_a_range_is_divided_and_each_person_is_led_to_their_own(qtbot, shell):
    import_documents(shell.editor, [chapters()])
    put_person(shell.store, Person("Anna"))
    table = team_view(qtbot, shell, "Progress").overview.table
    keys(qtbot, shell, "Return")
    asking = dialog(qtbot, shell, AssignDialog)
    assert asking.people.findItems("Anna", Qt.MatchFlag.MatchContains)
    qtbot.keyClicks(asking.first, "3:1")
    qtbot.keyClicks(asking.last, "2:4")
    qtbot.keyClicks(asking.others, f"Anna, {shell.author}")
    asking.divided.click()
    press(asking, "Assign")
    assert "ends at “2:4”, before it begins" in asking.extent.text()
    assert asking.extent.property("role") == "error"
    asking.last.setText("6")
    press(asking, "Assign")
    settle(qtbot, shell)
    qtbot.waitUntil(lambda: table.rows.count == 2, timeout=PATIENCE)
    assert {row[1]: row[2:4] for row in table.texts()} == {
        "Anna": ["3:1 to 4:5 and 1 other passage, blind", "0 of 33"],
        shell.author: ["5:1 to 6:5 and 1 other passage, blind", "0 of 33"],
    }

    button = shell.window.findChild(AssignedTextsButton)
    assert button.text() == "2 passages assigned to you"
    button.choices.popup(button.pos())
    own = button.choices.actions()[1]
    assert own.text() == "Chapters, 5:1 to 6:5\t0 of 30 words"
    button.choices.close()
    own.trigger()
    view = shell.window.views.currentWidget()
    qtbot.waitUntil(lambda: view.is_settled, timeout=PATIENCE)
    assert view.sheet.head.label == "21"
    qtbot.waitUntil(button.stray.isHidden, timeout=PATIENCE)  # once the sentence is painted
    keys(qtbot, shell, "PgUp")
    qtbot.waitUntil(button.stray.isVisible, timeout=PATIENCE)


def test_work_begins_at_the_first_passage_and_enter_leads_to_the_next(qtbot, shell, tmp_path):
    with Store.create(path := tmp_path / "copy.nuhara") as store:
        import_documents(lead := Editor(store, "Lead"), [chapters()], load_model())
        with store.read() as db:
            text_id = list_texts(db)[0].id
            parts = [find_range(db, text_id, ref, ref) for ref in ("2:5", "4:1")]
        assign_passages(lead, [Passage(text_id, *each[:2]) for each in parts], ["Cy"], blind=True)
    shell.open_project(path, "Cy")
    view, stray = shell.show_view("annotate"), shell.window.findChild(AssignedTextsButton).stray
    for label in ("10", "16"):
        qtbot.waitUntil(lambda: view.is_settled, timeout=PATIENCE)
        assert view.sheet.head.label == label
        qtbot.waitUntil(stray.isHidden, timeout=PATIENCE)
        for _ in range(8):
            if view.sheet.head.label == label:
                keys(qtbot, shell, "Return")
    assert view.sheet.head.label == "17"
    qtbot.waitUntil(stray.isVisible, timeout=PATIENCE)


def test_agreement_is_exported_as_numbers(qtbot, shell, ids, tmp_path):
    press(team_view(qtbot, shell, "Agreement"), "Export…")
    choose_file(qtbot, shell, path := tmp_path / "agreement.csv")
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = {row["step"]: row for row in csv.DictReader(file)}
    row = rows["Category"]
    assert (row["people"], row["compared"], row["sentences"]) == ("Everyone", "6", "2")
    assert float(row["raw_low"]) < float(row["raw"]) == 0.666667 < float(row["raw_high"])
    assert rows["Suffix tags"]["kappa"] == ""


def test_several_texts_are_assigned_in_one_step(qtbot, shell):
    import_documents(shell.editor, [document([line], line) for line in (*LINES, "ܫܠܡܐ ܠܟ")])
    table = team_view(qtbot, shell, "Progress").overview.table
    keys(qtbot, shell, "Shift+Down", "Return")
    asking = dialog(qtbot, shell, AssignDialog)
    qtbot.keyClicks(asking.others, "John")
    press(asking, "Assign")
    settle(qtbot, shell)
    for people in (["John", "John", "nobody yet"], ["nobody yet"] * 3):
        qtbot.waitUntil(lambda p=people: [row[1] for row in table.texts()] == p, timeout=PATIENCE)
        shell.undo()


def test_a_colleague_takes_the_name_that_a_copy_was_made_for(qtbot, shell, tmp_path):
    (text_id,) = import_documents(shell.editor, [document(LINES)]).text_ids
    assign(shell.editor, [text_id], ["Anna Smith"], blind=True)
    user, own, copy = shell.author, shell.store.path, tmp_path / "copy.nuhara"
    save_copy_for(shell.store, "Anna Smith", copy)
    shell.open_project(copy)
    press(dialog(qtbot, shell), "Yes, Take That Name")
    assert shell.window.findChild(AssignedTextsButton).isVisible()
    shell.open_project(copy)
    assert (shell.author, default_author(), shown(shell)) == ("Anna Smith", user, [])

    shell.open_project(own)
    with Store.open(copy) as returned:
        merge(shell.editor, [returned])
    shell.open_project(own)
    assert (shell.author, name_to_offer(shell.store, "Anyone")) == (user, None)


def test_a_task_that_labels_sentences_counts_sentences(qtbot, shell, tmp_path):
    scheme = find_scheme("sentiment")
    glad = (Label(Analysis.of({scheme.columns[0]: "positive"})),)
    lines = [[Word("All", labels=glad), Word("good")], [Word("Not"), Word("read"), Word("yet")]]
    Store.create(tmp_path / "mood.nuhara", scheme).close()
    shell.open_project(tmp_path / "mood.nuhara")
    welcome = shell.window.views.currentWidget()
    assert (welcome.sample.isVisible(), welcome.focusProxy().text()) == (False, "Import a Text…")
    text = Document("Reviews", [Sentence(str(n), each) for n, each in enumerate(lines)])
    import_documents(shell.editor, [text])
    table = team_view(qtbot, shell, "Progress").overview.table
    assert table.texts()[0][3:5] == ["1 of 2", "50.0%"]


def test_an_annotator_is_told_that_blind_progress_is_hidden(qtbot, shell, postgres):
    database = postgres.new_database()
    with Store.create(postgres.url(database)) as store:
        lead = Editor(store, "Mary")
        (text_id,) = import_documents(lead, [document(LINES, annotator="Anna")]).text_ids
        assign(lead, [text_id], ["Anna", "Zoe"], blind=True)
        admit_person(store, "Zoe", PASSWORD)
    shell.open_project(postgres.url(database, "Zoe"))
    table = team_view(qtbot, shell, "Progress").overview.table
    assert [row[3] for row in table.texts()] == ["hidden", "0 of 6"]
    keys(qtbot, shell, "Return")
    assert shell.current_view == "annotate"
