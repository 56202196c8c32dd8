from dataclasses import replace

from nuhara.corpus.worksheet import EVERYDAY, LENGTH
from nuhara.morph.analysis import Analysis
from nuhara.morph.analyzer import Reading
from nuhara.morph.tagger.tagger import Tagger
from tests.corpus.worksheet.samples import ENTITIES, SENTIMENT

SENTENCE = ["Ada Lovelace left New York"]
EVERYTHING = range(5)


class Names:
    name = "names"

    def analyse(self, queries, limit=1):
        person = [Reading(Analysis.of({"label": "person", LENGTH: "2"}), 0.99)]
        return [[person if word == "Ada" else [] for word in q.words] for q in queries]


def spans(project):
    return [(each.analysis["label"], each.length) for each in project.annotations()]


def test_a_suggested_span_is_accepted_with_its_words(make_project, open_sheet):
    project = make_project(SENTENCE, scheme=ENTITIES)
    sheet = open_sheet(of=project, solver=Names())
    sheet.accept_word()
    assert sheet.index == 2
    sheet.set_span(3, 4)
    sheet.choose("label", "place")
    sheet.focus(2)
    assert sheet.accept_run(EVERYTHING)
    assert spans(project) == [("person", 2), ("", 1), ("", 1), ("place", 2), ("", 1)]
    assert project.analyses()[0] == Analysis.of({"label": "person"})


def test_spans_never_overlap(make_project, open_sheet):
    project = make_project(SENTENCE, scheme=ENTITIES)
    sheet = open_sheet(of=project, solver=None)
    for first, last, label in ((0, 3, "person"), (4, 4, "person"), (3, 4, "place")):
        sheet.set_span(first, last)
        sheet.choose("label", label)
    assert spans(project) == [("person", 3), ("", 1), ("", 1), ("place", 2), ("", 1)]


def test_words_selected_but_left_unlabelled_are_each_accepted(make_project, open_sheet):
    project = make_project(SENTENCE, scheme=ENTITIES)
    sheet = open_sheet(of=project, solver=None)
    sheet.set_span(0, 1)
    assert [sheet.accept_run(EVERYTHING) for _ in range(2)] == [False, True]
    assert spans(project) == [("", 1)] * 5


def test_a_sentence_has_one_label_on_its_first_word(make_project, open_sheet):
    project = make_project(SENTENCE, scheme=SENTIMENT)
    sheet = open_sheet(of=project, solver=None)
    assert not sheet.commit()
    sheet.accept_row("neutral")
    assert sheet.commit()
    assert project.analyses() == [Analysis.of({"label": "neutral"}), *[None] * 4]


def label(sheet, first, last, value):
    sheet.set_span(first, last)
    sheet.choose("label", value)


def suggested(sheet):
    """The spans that the lens shows, by their first word."""
    drafts = sheet.drafts
    return {
        at: (drafts[at].values["label"], drafts[at].length)
        for at in range(len(drafts))
        if drafts[at].values["label"] and drafts.span_over(at) is None
    }


def test_a_labelled_span_is_suggested_where_its_words_come_again(make_project, open_sheet):
    texts = ["New York is New York", "New Delhi and new York and York", "York or New York"]
    project, blank = make_project(texts, scheme=ENTITIES), Tagger.untrained(ENTITIES)
    sheet = open_sheet(of=project, solver=blank)
    label(sheet, 0, 1, "place")
    sheet.solve(blank)
    assert suggested(sheet) == {0: ("place", 2), 3: ("place", 2)}
    sheet = open_sheet(1, of=project, solver=blank)
    assert suggested(sheet) == {}
    label(sheet, 6, 6, "person")
    assert suggested(open_sheet(2, of=project, solver=blank)) == {0: ("person", 1), 2: ("place", 2)}
    no_learning = replace(EVERYDAY, learning=False)
    assert suggested(open_sheet(2, no_learning, of=project, solver=blank)) == {}
    project.editor.undo()
    assert suggested(open_sheet(2, of=project, solver=blank)) == {2: ("place", 2)}


def test_the_latest_label_outranks_the_analyzer_until_it_is_twice_refused(make_project, open_sheet):
    project = make_project(["Lovelace Hall"] * 4 + ["Ada Lovelace Hall"], scheme=ENTITIES)

    def opened(number):
        return open_sheet(number, of=project, solver=Names())

    label(opened(0), 0, 1, "person")
    label(opened(1), 0, 1, "place")
    for number in (2, 3):
        assert suggested(opened(4)) == {1: ("place", 2)}
        opened(number).choose("label", "")
        opened(number).accept_word()
    assert suggested(opened(4)) == {0: ("person", 2)}
