from dataclasses import replace

from nuhara.corpus.document import Status
from nuhara.corpus.editor import Editor
from nuhara.corpus.events import Kind
from nuhara.corpus.records import GOLD, Annotation
from nuhara.corpus.worksheet import EVERYDAY, THESIS, Propagation, Worksheet
from tests.corpus.worksheet.samples import BOOK, SAID, SAYING, WRITING, WROTE


def test_a_choice_updates_its_word_and_the_neighbours_in_place(open_sheet, analyzer):
    sheet = open_sheet(1)
    sheet.choose("aspect", "participle")
    updated = sheet.receive(sheet.take_request().answer(analyzer))
    assert (sheet.drafts[0].values, sheet.drafts[2].values) == (SAYING, WRITING)
    assert updated == {0: {"participle_type"}, 2: {"aspect", "participle_type"}}


def test_the_same_word_gets_links_and_the_others_change_in_place(project, open_sheet, analyzer):
    sheet = open_sheet(1, THESIS)
    sheet.choose("aspect", "participle")
    sheet.solve(analyzer)
    assert sheet.current.values["participle_type"] == ""
    assert sheet.current.links == {"participle_type": {"participle_type": "active"}}
    assert sheet.drafts[2].values["aspect"] == "participle"
    sheet.choose("gender", "masculine")
    sheet.solve(analyzer)
    sheet.take_link()
    assert sheet.current.fixed["participle_type"] == "active"
    logged = project.events(Kind.LINK_SHOWN, Kind.LINK_TAKEN)
    assert [(each.kind, each.field) for each in logged] == [
        (Kind.LINK_SHOWN, "participle_type"),
        (Kind.LINK_TAKEN, "participle_type"),
    ]


def test_without_propagation_the_analyzer_hears_of_no_choice(open_sheet):
    sheet = open_sheet(1, replace(THESIS, propagation=Propagation.OFF))
    sheet.choose("aspect", "participle")
    assert sheet.take_request() is None
    sheet.ask_again()
    assert not any(query.constraints for query in sheet.take_request().queries)


def test_a_late_answer_lands_neither_over_a_choice_nor_on_another_sentence(open_sheet, analyzer):
    sheet = open_sheet(1)
    sheet.choose("aspect", "participle")
    late = sheet.take_request().answer(analyzer)
    sheet.choose("aspect", "imperative")
    assert sheet.receive(late) is None
    other = open_sheet(2, solver=None)
    assert other.receive(late) is None
    assert (sheet.current.values["aspect"], other.current.values) == ("imperative", WROTE)


def test_a_late_first_answer_spares_an_accepted_word(project, open_sheet, analyzer):
    open_sheet(2).take_reading(2)
    sheet = open_sheet(1, replace(EVERYDAY, propagation=Propagation.OFF), solver=None)
    late = sheet.take_request().answer(analyzer)
    sheet.focus(2)
    sheet.accept_word()
    sheet.receive(late)
    assert sheet.drafts[2].values == project.analyses(1)[2] == WROTE


def test_reset_brings_back_the_first_suggestion(project, open_sheet, analyzer):
    sheet = open_sheet(1)
    sheet.choose("aspect", "participle")
    sheet.focus(2)
    sheet.solve(analyzer)
    sheet.accept_word()
    sheet.focus(2)
    sheet.reset()
    sheet.solve(analyzer)
    assert sheet.current.values == WROTE
    assert project.annotations(1)[2] is None


def test_an_accepted_analysis_is_offered_at_the_next_occurrence_at_once(open_sheet, analyzer):
    sheet = open_sheet(2)
    sheet.take_reading(2)
    sheet.solve(analyzer)
    assert sheet.drafts[2].values == BOOK
    assert open_sheet(1).drafts[2].values == BOOK


def test_a_word_with_other_vowels_is_not_offered_that_analysis(make_project, open_sheet, analyzer):
    project = make_project(["ܟܳܬܶܒ", "ܟܬܰܒ ܟܳܬܶܒ ܟܬܒ"], analyzer=analyzer)
    open_sheet(of=project).take_reading(1)
    drafts = open_sheet(1, of=project).drafts
    assert [drafts[at].values["aspect"] for at in range(3)] == ["perfect", *["participle"] * 2]


def test_the_thesis_lens_takes_no_hint_from_the_project(project, open_sheet, analyzer):
    open_sheet(2).take_reading(2)
    assert Worksheet(project.editor, project.heads[1], THESIS).current.suggestion is None
    sheet = open_sheet(1, THESIS)
    assert sheet.drafts[2].values["category"] == "verb"
    assert not sheet.readings
    assert not sheet.is_doubtful(2)
    assert "root" not in sheet.rows()


def test_an_accepted_word_still_offers_its_alternatives(open_sheet):
    open_sheet().accept_word()
    sheet = open_sheet()
    sheet.focus(0)
    assert [each.analysis for each in sheet.readings] == [SAID, SAYING]


def test_a_long_sentence_is_solved_around_the_cursor_only(make_project, open_sheet, analyzer):
    sheet = open_sheet(of=make_project(["ܟܬܒ ܡܠܟܐ " * 1000]))
    sheet.focus(1500)
    sheet.solve(analyzer)
    assert sheet.current.values == WROTE
    assert max(len(query.words) for query in analyzer.queries) < 100


def test_gold_is_a_precedent_everywhere_but_at_its_own_word(project, open_sheet):
    word = project.sentences()[1].words[2]
    Editor(project.store, GOLD).annotate("Settle", {word.id: Annotation(BOOK, Status.ACCEPTED)})
    assert open_sheet(1).drafts[2].values == WROTE
    assert open_sheet(2).drafts[0].values == BOOK
