from nuhara.corpus.worksheet import LENGTH
from nuhara.morph.analysis import Analysis
from nuhara.morph.analyzer import Reading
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
