import csv
from contextlib import contextmanager
from dataclasses import replace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from nuhara.corpus.document import Status
from nuhara.corpus.editor import Editor
from nuhara.corpus.events import Kind
from nuhara.corpus.exporting import export_documents
from nuhara.corpus.records import Annotation
from nuhara.corpus.suggestions import suggest
from nuhara.corpus.worksheet import (
    ENTRY,
    EVERYDAY,
    THESIS,
    Draft,
    EntrySummary,
    Propagation,
    Worksheet,
)
from nuhara.errors import NuharaError
from nuhara.morph.analysis import Analysis
from nuhara.morph.scheme import SEGMENTATION
from tests.corpus.worksheet.samples import AUTHOR, BOOK, IN_HOUSE, KING, SAID, TO_HIM, WROTE

EVERYTHING = range(100)
UNAIDED = replace(THESIS, suggestions=False)


def test_a_change_names_the_worksheet_that_made_it_and_its_undo_does_not(project, open_sheet):
    sheet, heard = open_sheet(), []
    project.editor.listeners.append(heard.append)
    sheet.accept_word()
    project.editor.undo()
    assert [each.initiator for each in heard] == [sheet, None]
    assert [each.analysis for each in heard[0].annotations] == [SAID]


def test_opening_and_moving_store_nothing(project, open_sheet):
    sheet = open_sheet()
    sheet.move_word(1)
    sheet.move_row(1)
    assert sheet.current.values == KING
    assert project.annotations() == [None] * 3


def test_nothing_is_accepted_before_it_is_shown_or_while_paused(project, analyzer):
    sheet = Worksheet(project.editor, project.heads[0])
    sheet.solve(analyzer)
    for prepare in (lambda: None, lambda: (sheet.shown(), sheet.set_paused(True))):
        prepare()
        sheet.accept_word()
        sheet.accept_row()
        sheet.take_reading(0)
        sheet.accept_run(EVERYTHING)
        assert project.annotations() == [None] * 3


def test_accepting_every_row_decides_the_word_and_moves_on(project, open_sheet):
    sheet = open_sheet()
    for _ in sheet.rows()[:-1]:
        sheet.accept_row()
    assert project.annotations()[0].status is Status.DRAFT
    sheet.accept_row()
    stored = project.annotations()[0]
    assert (stored.analysis, stored.status) == (SAID, Status.ACCEPTED)
    assert (stored.shown.analysis, stored.shown.model) == (SAID, "agreeing")
    assert (sheet.index, sheet.row) == (1, SEGMENTATION)


def test_a_draft_holds_only_what_the_person_chose_and_stays_theirs(project, open_sheet):
    open_sheet().choose("gender", "feminine")
    assert project.analyses()[0] == Analysis.of({"gender": "feminine"})
    assert open_sheet().current.fixed == {"gender": "feminine"}
    assert not Worksheet(Editor(project.store, "bo"), project.heads[0]).current.fixed


def test_a_correction_records_the_suggestion_that_it_went_against(project, open_sheet, analyzer):
    sheet = open_sheet(2)
    sheet.choose("category", "noun")
    sheet.solve(analyzer)
    sheet.accept_word()
    stored = project.annotations(2)[0]
    assert (stored.analysis, stored.status) == (BOOK, Status.CORRECTED)
    assert stored.shown.analysis == WROTE


def test_another_category_drops_the_tags_of_the_old_one(open_sheet):
    sheet = open_sheet(options=replace(EVERYDAY, propagation=Propagation.OFF))
    sheet.choose("conjugation", "pael")
    sheet.choose("category", "particle")
    assert set(sheet.current.values.as_dict()) == {"stem", "category", "headword", "root"}


def test_removing_the_suffix_removes_its_tags(open_sheet):
    sheet = open_sheet()
    sheet.focus(2)
    sheet.accept_word()
    sheet.focus(2)
    sheet.segment(0, 2)
    assert sheet.rows() == [SEGMENTATION, "category", "headword", "root"]
    assert sheet.current.decided


@pytest.mark.parametrize("cuts", [(1, 1), (2, 1), (-1, 2), (0, 4)])
def test_the_stem_keeps_a_letter_of_the_word(project, open_sheet, cuts):
    open_sheet().segment(*cuts)
    assert project.annotations()[0] is None


def test_an_incomplete_word_leads_to_its_empty_field(project, open_sheet):
    sheet = open_sheet(options=UNAIDED)
    sheet.accept_word()
    assert sheet.row == "category"
    sheet.accept_row("particle")
    sheet.accept_word()
    assert (sheet.index, sheet.row) == (0, "headword")
    sheet.accept_row(" ܐܶܡܰܪ ")
    sheet.accept_word()
    assert project.analyses()[0] == Analysis.of(
        {"stem": "ܐܡܪ", "category": "particle", "headword": "ܐܡܪ"}
    )


def test_a_run_stops_before_a_doubtful_word_and_commits_at_the_end(project, open_sheet):
    sheet = open_sheet(1)
    assert not sheet.accept_run(EVERYTHING)
    assert project.analyses(1) == [SAID, KING, None, None]
    assert sheet.index == 2
    assert sheet.accept_run(EVERYTHING)
    assert project.analyses(1) == [SAID, KING, WROTE, IN_HOUSE]
    assert project.sentences()[1].committed_by == {AUTHOR}
    project.editor.undo()
    assert project.analyses(1) == [SAID, KING, None, None]
    assert not project.sentences()[1].committed_by


def test_a_run_stops_at_the_edge_of_the_screen(project, open_sheet):
    open_sheet().accept_run(range(2))
    assert project.analyses() == [SAID, KING, None]


def test_a_sentence_is_committed_only_when_every_word_is_accepted(project, open_sheet):
    sheet = open_sheet(options=THESIS)
    sheet.focus(1)
    sheet.accept_word()
    assert not sheet.commit()
    assert sheet.index == 0
    sheet.accept_word()
    sheet.accept_word()
    assert sheet.commit()
    assert project.analyses() == [each.replace({"root": ""}) for each in (SAID, KING, TO_HIM)]
    assert {each.status for each in project.annotations()} == {Status.ACCEPTED}


def test_a_permanent_commit_cannot_be_undone_or_edited(project, open_sheet):
    sheet = open_sheet(options=THESIS)
    for _ in range(3):
        sheet.accept_word()
    sheet.commit()
    before = project.analyses()
    project.editor.undo()
    open_sheet(options=THESIS).reset()
    assert project.analyses() == before


def test_a_failed_save_shows_nothing_as_done(project, open_sheet, monkeypatch):
    @contextmanager
    def full_disk():
        raise NuharaError("The disk is full.")
        yield

    sheet = open_sheet()
    with monkeypatch.context() as patch:
        patch.setattr(project.store, "write", full_disk)
        with pytest.raises(NuharaError):
            sheet.accept_run(EVERYTHING)
    assert sheet.drafts.open == {0, 1, 2}
    assert not project.events(Kind.WORD_ACCEPTED, Kind.SENTENCE_COMMITTED)


def test_a_persons_analysis_survives_reanalysis_and_accepting_all(project, open_sheet, analyzer):
    open_sheet(2).take_reading(2)
    suggest(project.store, analyzer)
    sheet = open_sheet(2, replace(EVERYDAY, confidence=False, learning=False))
    assert sheet.accept_run(EVERYTHING)
    assert project.analyses(2) == [BOOK, KING, WROTE]
    (exported,) = export_documents(project.store)
    statuses = [[word.labels[0].status for word in s.words] for s in exported.sentences]
    assert statuses[2] == [Status.CORRECTED, Status.ACCEPTED, Status.ACCEPTED]
    assert statuses[0] == [Status.SUGGESTED] * 3


def test_a_word_flagged_for_review_must_be_accepted_again(project, open_sheet):
    word = project.sentences()[0].words[0]
    stale = Annotation(SAID.replace({"stem": "ܐܡܡܪ"}), Status.ACCEPTED, review=True)
    project.editor.annotate("Edit", {word.id: stale})
    sheet = open_sheet()
    assert 0 in sheet.drafts.open
    sheet.accept_word()
    assert (project.analyses()[0], project.annotations()[0].review) == (SAID, False)


def test_homographs_add_a_row_whose_choice_is_stored(project, open_sheet):
    def entries(analysis):
        kings = [EntrySummary("king", "ܡܰܠܟܳܐ", "king"), EntrySummary("counsel", "ܡܶܠܟܳܐ", "counsel")]
        return kings if analysis["headword"] == "ܡܠܟܐ" else []

    sheet = open_sheet(entries=entries)
    assert ENTRY not in sheet.rows()
    sheet.focus(1, ENTRY)
    sheet.accept_row("counsel")
    sheet.accept_word()
    open_sheet(1, entries=entries).accept_run(EVERYTHING)
    assert [project.annotations(n)[1].entry for n in (0, 1)] == ["counsel", "king"]


def test_a_tag_dictionary_narrows_the_values_until_all_are_asked_for(open_sheet):
    options = replace(THESIS, narrow=lambda _, name: {"noun"} if name == "category" else None)
    sheet = open_sheet(options=options)
    assert list(sheet.offered("category")) == ["noun", "verb"]
    assert len(sheet.offered("aspect")) == 5
    sheet.show_all(True)
    assert len(sheet.offered("category")) == 8


def test_every_attested_combination_can_be_entered_over_a_wrong_suggestion(data, open_sheet):
    first = open_sheet().current
    form = first.form
    tags = [each.name for each in form.fields if each.kind == "choice"]
    with (data / "peshitta-nt.tsv").open(encoding="utf-8") as table:
        rows = csv.DictReader(table, delimiter="\t")
        kinds = {(bool(row["suffix"]), *(row[tag] for tag in tags)): row for row in rows}
    for row in kinds.values():
        gold = Analysis.of({name: row[name] for name in form.names})
        draft = Draft(form, replace(first.word, form=row["word"]), first.suggestion)
        for name in form.rows(gold, every=True):
            if not draft.values.meets(form.part(gold, name)):
                draft = draft.choosing(form.part(gold, name))
        assert draft.deciding(draft.values).annotation().analysis == gold
    assert len(kinds) > 500


GESTURES = st.one_of(
    st.tuples(st.sampled_from(["accept_row", "accept_word", "reset", "take_link", "undo"])),
    st.tuples(st.sampled_from(["focus", "take_reading"]), st.integers(0, 3)),
    st.tuples(st.just("segment"), st.integers(0, 2), st.integers(1, 4)),
    st.tuples(st.just("choose"), st.just("category"), st.sampled_from(["noun", "verb", ""])),
    st.tuples(st.just("choose"), st.just("aspect"), st.sampled_from(["participle", ""])),
    st.tuples(st.just("solve")),
)


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(GESTURES, max_size=14), st.sampled_from(Propagation))
def test_the_store_always_holds_what_the_sheet_shows(project, open_sheet, analyzer, moves, mode):
    sheet = open_sheet(1, replace(EVERYDAY, propagation=mode))
    for name, *arguments in moves:
        if name == "undo":
            sheet.reload(project.editor.undo().words)
        elif name == "solve":
            chosen = [dict(sheet.drafts[i].fixed) for i in range(4)]
            sheet.solve(analyzer)
            assert all(sheet.drafts[i].values.meets(chosen[i]) for i in range(4))
        else:
            getattr(sheet, name)(*arguments)
        assert sheet.row in sheet.rows()
    reopened = open_sheet(1, solver=None)
    for index in range(4):
        live, stored = sheet.drafts[index], reopened.drafts[index]
        assert (live.decided, live.fixed) == (stored.decided, stored.fixed)
        assert sheet.form.spells(live.values, live.word.form)


def test_vowels_alone_are_no_headword(project, open_sheet):
    sheet = open_sheet()
    sheet.choose("headword", "\u0730\u0736")
    sheet.accept_word()
    assert (sheet.row, project.annotations()[0].status) == ("headword", Status.DRAFT)
