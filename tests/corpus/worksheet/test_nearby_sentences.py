from nuhara.corpus.worksheet import THESIS
from nuhara.corpus.worksheet.nearby_sentences import NearbySentences
from tests.corpus.worksheet.samples import AUTHOR, SAID


def test_neighbours_are_whole_but_of_a_huge_one_only_the_near_end_is_read(make_project, open_sheet):
    huge = "ܐܡܪ " + "ܡܠܟܐ " * 2000 + "ܠܗ"
    project = make_project(["ܟܬܒ", huge, "ܟܬܒ ܠܗ", "ܐܡܪ", huge, "ܟܬܒ ܡܠܟܐ"])
    nearby = NearbySentences(open_sheet(3, of=project))
    forms = [[word.form for word in nearby.words(index)] for index in (2, 1, 0, 4, 5)]
    assert [len(each) for each in forms] == [2, 600, 1, 600, 2]
    assert (forms[1][-1], forms[3][0]) == ("ܠܗ", "ܐܡܪ")


def test_a_sentence_that_was_current_shows_its_work(open_sheet):
    nearby = NearbySentences(open_sheet(1))
    assert not nearby.words(0)[0].annotations
    sheet = open_sheet(0)
    nearby = NearbySentences(sheet, nearby)
    sheet.accept_word()
    assert NearbySentences(open_sheet(1), nearby).words(0)[0].annotation_by(AUTHOR).analysis == SAID


def test_every_sentence_of_a_long_text_is_within_reach(make_project, open_sheet):
    project = make_project(["ܟܬܒ " * (1 + number % 3) for number in range(700)])
    heads, nearby = project.heads, None
    for number in (350, 351, 699, 20, 0):
        nearby = NearbySentences(open_sheet(number, of=project), nearby)
        assert (nearby.current, nearby.index.count) == (number, 700)
        assert [nearby.index.get(at) for at in (698, 1, 500)] == [heads[698], heads[1], heads[500]]
        assert [len(nearby.words(at)) for at in (698, 1, 501)] == [3, 2, 1]
    assert len(nearby.words(699)) == 1


def test_a_study_shows_only_a_few_neighbours(make_project, open_sheet):
    project = make_project(["ܟܬܒ " * (1 + number) for number in range(12)])
    nearby = NearbySentences(open_sheet(5, THESIS, of=project))
    assert (nearby.current, nearby.index.count) == (3, 7)
    assert [len(nearby.words(at)) for at in (0, 4, 6)] == [3, 7, 9]
