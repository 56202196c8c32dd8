import pytest

from nuhara.corpus.dictionary.dictionary import Dictionary
from nuhara.corpus.dictionary.lookup import entry_lookup, load_remembered
from nuhara.corpus.dictionary.sedra import read_sedra
from nuhara.corpus.editing.word_history import word_history
from nuhara.corpus.store.store import Store
from nuhara.corpus.store.texts import sentence_of
from nuhara.corpus.worksheet import ENTRY, EVERYDAY, MEANING, THESIS, Worksheet
from nuhara.morph.any_model import open_model
from tests.corpus.search.projects import Project

SALT = {"root": "ܡܠܚ", "noun_type": "common", "gender": "feminine"}
PRAY = {"headword": "ܨܠܐ", "root": "ܨܠܐ", "conjugation": "pael", "aspect": "perfect"}


@pytest.fixture
def project(tmp_path):
    with Store.create(tmp_path / "work.nuhara") as store:
        yield Project(store)


@pytest.fixture
def open_sheet(project, data):
    dictionary = Dictionary(sedra=read_sedra(data / "sedra3"))

    def look_up(analysis):
        with project.store.read() as db:
            return entry_lookup(dictionary, load_remembered(db, project.editor.author))(analysis)

    def opened(options=EVERYDAY):
        with project.store.read() as db:
            head = sentence_of(db, project.words()[0].id)
        sheet = Worksheet(project.editor, head, options, entries=look_up)
        sheet.shown()
        return sheet

    return opened


def meanings(sheet):
    return [sheet.meaning_at(at) for at in range(len(sheet.drafts))]


def stored(project):
    return [[gloss.text for _, gloss in word.glosses] for word in project.words()]


def test_a_meaning_is_offered_for_later_words_in_its_conjugation_and_kept_once_accepted(
    project, open_sheet
):
    project.add("ܨܠܝ ܨܠܝ ܨܠܝ ܨܠܐ")
    project.decide(0, "verb", **PRAY)
    project.suggest(1, "verb", **PRAY)
    project.suggest(2, "verb", 0.99, **PRAY)
    project.suggest(3, "verb", 0.99, **PRAY | {"conjugation": "peal"})
    sheet = open_sheet()
    peal = sheet.meaning_at(3)
    sheet.accept_value(MEANING, "  say\ta prayer ")
    assert (sheet.index, sheet.row) == (1, sheet.rows()[0])
    assert meanings(sheet) == ["pray", "say a prayer", "say a prayer", peal]
    assert stored(project) == [[], ["say a prayer"], [], []]
    sheet.accept_run(range(4))
    assert stored(project) == [[], ["say a prayer"], ["say a prayer"], []]
    assert meanings(open_sheet()) == meanings(sheet)
    with project.store.read() as db:
        [*_, first] = word_history(db, project.store.scheme, project.words()[1].id)
    assert "say a prayer" in first.details[0]
    sheet.reload(project.editor.undo().words)
    assert stored(project) == [[], ["say a prayer"], [], []]
    sheet.reload(project.editor.undo().words)
    assert meanings(sheet) == ["pray", "pray", "pray", peal]


@pytest.mark.parametrize(("given", "then"), [("pray", "incline"), ("bow down", "bow down")])
def test_an_offered_meaning_goes_with_its_conjugation_and_a_typed_one_stays(
    project, open_sheet, given, then
):
    project.add("ܨܠܝ")
    project.decide(0, "verb", **PRAY)
    sheet = open_sheet()
    sheet.choose(MEANING, given)
    assert stored(project) == [[given]]
    sheet.choose("conjugation", "peal")
    assert sheet.meaning_at(0).startswith(then)
    sheet.choose(MEANING, "")
    assert stored(project) == [[]]


def test_accepting_field_by_field_never_stops_at_the_meaning(project, open_sheet):
    project.add("ܨܠܝ ܨܠܝ")
    project.suggest(0, "verb", **PRAY)
    sheet = open_sheet()
    assert sheet.rows()[-1] == MEANING
    for _ in sheet.rows()[:-1]:
        sheet.accept_row()
    assert sheet.index == 1
    assert MEANING not in open_sheet(THESIS).rows()


def test_choosing_an_entry_changes_the_gender_and_the_ranked_readings(project, open_sheet):
    project.add("ܡܠܚܐ")
    project.suggest(0, **SALT)
    sheet = open_sheet()
    sheet.solve(model := open_model())
    assert sheet.meaning_at(0) == "salt"
    [sailor] = (e for e in sheet.entries_of(sheet.current.values) if "sailor" in e.gloss)
    sheet.choose(ENTRY, sailor.id)
    sheet.solve(model)
    assert sheet.current.values["gender"] == "masculine"
    assert {sheet.entry_as(each.analysis).id for each in sheet.readings} == {sailor.id}
    sheet.accept_word()
    [rank, *_] = (
        at for at, each in enumerate(sheet.readings) if each.analysis["gender"] == "feminine"
    )
    assert sheet.entry_as(sheet.readings[rank].analysis).gloss == "salt"
    sheet.take_reading(rank)
    assert sheet.meaning_at(0) == "salt"


def test_a_category_that_has_no_entry_keeps_the_old_one_and_says_so(project, open_sheet):
    project.add("ܡܠܚܐ")
    project.suggest(0, **SALT)
    sheet = open_sheet()
    sheet.choose("category", "verb")
    entry = sheet.entry_of(sheet.current.values, sheet.current.entry)
    assert (entry.gloss, entry.warning) == ("salt", "The dictionary has it as a noun")
    blank = sheet.entry_of(sheet.current.values)
    assert (blank.gloss, blank.warning) == ("", "The dictionary has it as a noun: salt")
    sheet.choose(ENTRY, entry.id)
    assert sheet.current.values["category"] == "noun"
