"""Drawing an audit, judging it, and what it then says."""

import csv

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication
from scipy import stats

from nuhara.analysis.planning.certificate import Certificate, Count
from nuhara.app.cli import main
from nuhara.app.features.planning.audit_controller import AuditController
from nuhara.corpus.audit.judging import BLIND, BlindEditor, Judging, differences
from nuhara.corpus.audit.records import Verdict, load_audits
from nuhara.corpus.audit.sampling import draw_audit, extend_audit
from nuhara.corpus.document import Flag, Status
from nuhara.corpus.editing.notes import set_flag
from nuhara.corpus.editor import Editor
from nuhara.corpus.importing import import_documents
from nuhara.corpus.records import SEDRA, Annotation, Suggestion
from nuhara.corpus.store.store import Store
from nuhara.corpus.store.texts import sentence_of
from nuhara.corpus.team.move_project import move_project
from nuhara.corpus.worksheet import Worksheet
from nuhara.errors import NuharaError
from nuhara.morph.analysis import Analysis
from nuhara.morph.scheme import with_length
from nuhara.morph.scheme_file import find_scheme
from tests.app.features.planning.test_budget import run
from tests.app.harness import PATIENCE, dialog, press, settle, unnamed
from tests.corpus.store.builders import document, stored_words

NOUN, VERB = (Analysis.of({"pos": each}) for each in ("NN", "VB"))


@pytest.fixture
def store(tmp_path):
    """Every word is a noun. Ann has decided 30, and the analyzer has "walks" wrong in the rest."""
    with Store.create(tmp_path / "work.nuhara", find_scheme("english-pos")) as store:
        editor = Editor(store, "Ann")
        import_documents(editor, [document(["dog cat house walks tree"] * 18)])
        words = stored_words(store.location)
        editor.annotate(
            "Work",
            {word.id: Annotation(NOUN, Status.ACCEPTED) for word in words[:30]},
            suggested={
                word.id: Suggestion(VERB if word.form == "walks" else NOUN, 0.9, "m")
                for word in words
            },
        )
        yield store


def judge(store, auditor="Bob", count=1000, skip=()):
    judging = Judging(store, audit := load_audits(store)[-1], auditor)
    while audit.judged < count and judging.next_sentence():
        if (at := audit.judged) in skip:
            judging.decide(Verdict.UNDECIDED)
            continue
        judging.answer(NOUN)
        if at not in audit.verdicts:
            judging.decide(Verdict.WRONG)
    return audit


def result(capsys, store, *more):
    return run(capsys, "project", "audit", store.location, *more)


def test_nothing_is_stated_until_the_planned_size_and_the_corpus_is_untouched(
    capsys, store, tmp_path
):
    before = stored_words(store.location)
    assert not result(capsys, store, "--draw", 60)["certified"]
    judge(store, count=59)
    assert "whole" not in result(capsys, store)
    sample = judge(store).draw.words[:60]
    found = result(capsys, store, "-o", table := tmp_path / "sample.csv")
    wrong = sum(each.form == "walks" and not each.authors for each in sample)
    assert (found["whole"]["wrong"], found["reviewed"]["wrong"]) == (wrong, 0)
    assert f"{100 - wrong / 0.6:.1f}% (95% confidence interval" in found["statement"]
    assert "reviewed 33.3%" in found["statement"]
    rows = list(csv.DictReader(table.read_text(encoding="utf-8-sig").splitlines()))
    assert [row["Verdict"] for row in rows] == ["wrong"] * wrong + ["right"] * (60 - wrong)
    assert stored_words(store.location) == before


def test_a_sample_cannot_be_drawn_again_and_a_later_one_owns_up_to_it(capsys, store):
    draw_audit(store, 40)
    with pytest.raises(NuharaError, match="sampled already"):
        draw_audit(store, 50)
    walks = [word.id for word in stored_words(store.location)[30:] if word.form == "walks"]
    Editor(store, "Ann").annotate("Mend", dict.fromkeys(walks, Annotation(NOUN, Status.CORRECTED)))
    judge(store)
    extend_audit(store, 50)
    assert "An extension to 90 is unfinished" in result(capsys, store)["statement"]
    judge(store)
    found = result(capsys, store)
    assert [found["whole"][key] for key in ("wrong", "low", "high")] == [12, 86.6, 86.7]
    assert found["changed_percent"] == pytest.approx(100 * 12 / 90)
    assert "extended after its first 40" in found["statement"]
    draw_audit(store, 40)
    judge(store, "Ann", skip={0, 1})
    found = result(capsys, store)
    assert (found["corpus_has_changed"], found["whole"]["accuracy"]) == (False, 100)
    for part in ("earlier audit", "gave 86.7%", "2 could not be judged", "auditor had annotated"):
        assert part in found["statement"]


def test_answers_given_on_a_copy_come_back_by_a_merge(capsys, store, tmp_path):
    draw_audit(store, 30)
    move_project(store, copy := tmp_path / "auditor.nuhara")
    with Store.open(copy) as theirs:
        judge(theirs)
    assert main(["project", "merge", store.location, str(copy)]) == 0
    assert result(capsys, store)["auditors"] == ["Bob"]


def test_a_span_is_right_only_with_its_length_and_no_span_is_an_answer(tmp_path):
    with Store.create(tmp_path / "names.nuhara", scheme := find_scheme("named-entities")) as store:
        import_documents(editor := Editor(store, "Ann"), [document(["Mar Aba wrote"])])
        name = Analysis.of({scheme.fields[0].name: scheme.fields[0].values[0]})
        first = stored_words(store.location)[0]
        editor.annotate("Work", {first.id: Annotation(name, Status.ACCEPTED, length=2)})
        draw_audit(store, 30)
        judging = Judging(store, audit := load_audits(store)[0], "Bob")
        while judging.next_sentence():
            is_name = audit.draw.words[at := audit.judged].form == "Mar"
            judging.answer(with_length(scheme, name if is_name else Analysis(), 1))
            assert differences(scheme, audit, at) == [("Words", "1", "2")] * is_name
            if is_name:
                judging.decide(Verdict.WRONG)
    assert Certificate.of(audit).count() == (2, 1, 0, 3)


def test_sizes_that_cannot_be_are_refused(store):
    audit = ["project", "audit", store.location]
    assert [main([*audit, *each]) for each in (["--draw", "5"], ["--extend", "50"])] == [1, 1]
    draw_audit(store, 40)
    judge(store)
    with pytest.raises(NuharaError, match="Add 20 to 50"):
        extend_audit(store, 1)


@pytest.mark.parametrize("author", ["Ann", SEDRA])
def test_the_lens_shows_neither_the_auditors_own_work_nor_the_published(store, author):
    word = stored_words(store.location)[-1]
    Editor(store, author).annotate("Work", {word.id: Annotation(VERB, Status.CORRECTED)})
    with store.read() as db:
        sheet = Worksheet(
            BlindEditor(store, "Ann"), sentence_of(db, word.id), BLIND, word_id=word.id
        )
    assert (sheet.current.values, len(sheet.drafts.open)) == (Analysis(), 5)


@pytest.mark.parametrize("accuracy", [0.5, 0.9, 0.99])
def test_the_interval_covers_even_if_the_wrong_words_are_the_ones_skipped(accuracy):
    right = np.arange(201)
    low, high = np.array(
        [Count(r, (200 - r) // 2, (201 - r) // 2, 10**6).interval for r in right]
    ).T
    chances = stats.binom.pmf(right, 200, accuracy)
    assert chances @ ((low <= 100 * accuracy) & (100 * accuracy <= high)) >= 0.95


def test_the_words_said_to_narrow_it_do():
    more = Count(360, 40, 0, 10**6).more_for(2)
    low, high = Count(round(0.9 * (400 + more)), round(0.1 * (400 + more)), 0, 10**6).interval
    assert high - low == pytest.approx(4, abs=0.2)
    assert Count(300, 40, 60, 10**6).more_for(2) is None


def test_an_auditor_is_led_through_the_sample(qtbot, shell, store):
    draw_audit(store, 90)
    sample = load_audits(store)[0].draw.words
    differing = next(
        at for at, w in enumerate(sample) if at and w.held != sample[at - 1].held == NOUN.as_dict()
    )
    judge(store, count=differing - 1)
    before = stored_words(store.location)
    shell.open_project(store.location, "Cy")
    view = shell.show_view("planning")
    view.tabs.setCurrentWidget(tab := view.audit.tab)
    qtbot.waitUntil(tab.judge.isVisible, timeout=PATIENCE)
    press(tab, "Continue the Audit")
    session = view.audit.session
    for at in (differing - 1, differing):
        qtbot.waitUntil(
            lambda at=at: session.view.is_settled and session.view.word.id == sample[at].word_id
        )
        assert session.window.place.text() == f"{at + 1} of 90"
        assert session.window.source.text() == f"A letter, {session.view.sheet.head.label}"
        qtbot.keyClicks(session.view.focusWidget(), "NN")
        qtbot.keyClick(session.view.focusWidget(), Qt.Key.Key_Return)
    question = dialog(qtbot, shell)
    assert question.table.texts() == [["Part of speech", "NN", "VB"]]
    assert not unnamed(question)
    question.reject()
    settle(qtbot, shell)
    press(tab, "Continue the Audit")
    press(dialog(qtbot, shell), "The Corpus Is Wrong")
    press(view.audit.session.window, "I Cannot Tell")
    view.audit.session.window.close()
    [audit] = load_audits(shell.store)
    assert [audit.verdicts[differing + step] for step in (-1, 0, 1)] == list(Verdict)
    assert stored_words(store.location) == before

    judge(shell.store)
    shell.notify()
    qtbot.waitUntil(tab.copy.isVisible, timeout=PATIENCE)
    press(tab, "Copy the Statement")
    assert "analysed afresh by Bob and Cy" in QApplication.clipboard().text()


def test_a_longer_span_or_a_word_left_out_is_a_change_to_the_corpus(capsys, tmp_path):
    with Store.create(tmp_path / "names.nuhara", scheme := find_scheme("named-entities")) as store:
        import_documents(editor := Editor(store, "Ann"), [document(["Mar Aba wrote"])])
        name = Analysis.of({scheme.fields[0].name: scheme.fields[0].values[0]})
        first, _, last = stored_words(store.location)
        editor.annotate("Work", {first.id: Annotation(name, Status.ACCEPTED, length=2)})
        assert not result(capsys, store, "--draw", 30)["corpus_has_changed"]
        editor.annotate("Work", {first.id: Annotation(name, Status.ACCEPTED, length=1)})
        assert result(capsys, store)["corpus_has_changed"]
        editor.undo()
        assert not result(capsys, store)["corpus_has_changed"]
        set_flag(editor, last.id, Flag.FOREIGN, True)
        assert result(capsys, store)["corpus_has_changed"]


def test_the_statement_owns_up_to_words_that_nobody_was_asked_about(capsys, store):
    import_documents(Editor(store, "Ann"), [document(["never analysed"] * 5, title="New")])
    draw_audit(store, 100)
    judge(store)
    assert "no analysis (10 of the sample)" in result(capsys, store)["statement"]


def test_a_size_that_is_too_small_is_not_replaced_by_the_usual_one(
    qtbot, shell, store, monkeypatch
):
    shell.open_project(store.location, "Cy")
    asked = []
    monkeypatch.setattr(shell.project, "store_job", lambda *job: asked.append(job[1]))
    monkeypatch.setattr(shell, "change", lambda *_, **__: None)
    AuditController(shell, shell).tab.draw_requested.emit()
    qtbot.keyClicks((asking := dialog(qtbot, shell)).focusWidget(), "10")
    press(asking, "Draw")
    assert asked == [10]


def test_the_statement_says_how_often_the_auditor_gave_way(capsys, store):
    draw_audit(store, 90)
    judging = Judging(store, audit := load_audits(store)[-1], "Bob")
    while judging.next_sentence():
        at = audit.judged
        judging.answer(VERB)
        if at not in audit.verdicts:
            judging.decide(Verdict.RIGHT if at else Verdict.WRONG)
    accepted = 78 - (audit.verdicts[0] is Verdict.WRONG)
    assert f"differed in 78, and in {accepted} of those" in result(capsys, store)["statement"]
