import pytest

from nuhara.corpus.document import Status
from nuhara.corpus.editing.consistency import find_inconsistencies
from nuhara.corpus.editing.correct_everywhere import (
    Correction,
    correct_words,
    preview,
    source_word_at,
)
from nuhara.corpus.search.hits import Hits
from nuhara.errors import NuharaError
from nuhara.morph.examples import Example
from nuhara.morph.gold import GoldAnalyzer
from tests.corpus.search.projects import reading

PERSONS = [("first", "common"), ("second", "masculine"), ("third", "feminine")]


def previewed(project, query, correction):
    """The places that are listed, and those that are ticked."""
    ids = [word.id for word in project.words()]
    with project.store.read() as db:
        hits, ticked = preview(db, project.search(query), correction, "Mary", project.store.scheme)
    return [
        [ids.index(key) for key in each.word_ids()] for each in (hits, Hits(hits.index, ticked))
    ]


def correction_at(project, at):
    with project.store.read() as db:
        model = source_word_at(db, project.store.scheme, "Mary", project.words()[at].id)
    return Correction({name: model.values[name] for name in model.mistaken}, model.mistaken)


def test_a_lemma_correction_changes_only_the_lemma_and_is_one_undo_step(project):
    project.add("ܟܬܒܬ ܟܬܒܬ ܟܬܒܬ ܠܗ")
    for at, (person, gender) in enumerate(PERSONS):
        project.decide(at, "verb", person=person, gender=gender)
    project.decide(0, "verb", person="first", gender="common", headword="ܟܬܒ")
    before, correction = project.words(), correction_at(project, 0)
    assert correction == Correction({"headword": "ܟܬܒ"}, {"headword": "ܟܬܒܬ"})
    assert previewed(project, "ܟܬܒܬ", correction) == [[1, 2], [1, 2]]
    correct_words(project.editor, [before[1].id, before[2].id], correction)
    assert [word.annotations[0].analysis for word in project.words()[:3]] == [
        reading("ܟܬܒܬ", "verb", person=person, gender=gender, headword="ܟܬܒ")
        for person, gender in PERSONS
    ]
    project.editor.undo()
    assert project.words() == before


def test_only_words_with_the_same_mistake_are_ticked_and_never_a_colleagues(project):
    project.add("ܟܬܒ " * 7)
    project.suggest(0)
    project.decide(0, "verb")
    project.suggest(1)
    project.suggest(2, "adjective")
    project.decide(3)
    project.decide(4, "adjective")
    project.decide(5, author="Addai")
    project.decide(6, "verb")
    assert previewed(project, "ܟܬܒ", correction_at(project, 0)) == [[1, 2, 3, 4, 5], [1, 3]]


def test_a_suggested_word_becomes_a_draft_unless_the_rest_is_accepted_too(project):
    project.add("ܟܬܒ ܟܬܒ ܟܬܒ")
    project.suggest(0, state="absolute", noun_type="common")
    project.suggest(1, state="absolute", noun_type="common", root="ܟܬܒ")
    ids = [word.id for word in project.words()]
    correct_words(project.editor, ids[:1], Correction({"category": "particle"}))
    correct_words(project.editor, ids[1:], Correction({"category": "particle"}, confirms=True))
    draft, decided, bare = (word.annotations[0] for word in project.words())
    assert (draft.status, draft.fixed) == (Status.DRAFT, {"category"})
    assert (decided.status, decided.shown.model) == (Status.CORRECTED, "model")
    assert decided.analysis == reading("ܟܬܒ", "particle", root="ܟܬܒ")
    assert bare.status is Status.DRAFT


def test_a_colleagues_analysis_is_never_rewritten(project):
    project.add("ܟܬܒ")
    word_id = project.decide(0, author="Addai", gender="feminine")
    theirs = project.words()[0].annotation_by("Addai")
    correct_words(project.editor, [word_id], Correction({"root": "ܟܬܒ"}))
    [word] = project.words()
    assert word.annotation_by("Addai") == theirs
    assert word.annotation_by("Mary").analysis == theirs.analysis.replace({"root": "ܟܬܒ"})


def test_segments_go_only_to_words_that_they_spell(project):
    project.add("ܘܟܬܒ ܕܟܬܒ ܟܬܒ")
    ids = [project.decide(0), project.decide(1), project.decide(2, root="ܟܬܒ")]
    correction = Correction({"prefix": "ܘ", "stem": "ܟܬܒ", "suffix": "", "root": "ܟܬܒ"})
    assert previewed(project, "*", correction)[0] == [0, 1]
    correct_words(project.editor, ids, correction)
    analyses = [word.annotations[0].analysis for word in project.words()]
    assert [(a["stem"], a["root"]) for a in analyses[:2]] == [("ܟܬܒ", "ܟܬܒ"), ("ܕܟܬܒ", "ܟܬܒ")]


def test_a_new_headword_drops_the_link_to_the_old_ones_entry(project):
    project.add("ܡܠܟܐ ܡܠܟܐ")
    ids = [project.decide(at, entry="king") for at in (0, 1)]
    correct_words(project.editor, ids[:1], Correction({"headword": "ܡܠܟ"}))
    correct_words(project.editor, ids[1:], Correction({"gender": "masculine"}))
    assert [word.annotations[0].entry for word in project.words()] == ["", "king"]


def test_an_unanalysed_word_is_no_model(project):
    project.add("ܟܬܒ")
    with pytest.raises(NuharaError, match="Correct or accept it first"):
        correction_at(project, 0)


def test_the_report_finds_the_odd_one_in_a_context_and_not_a_second_usage(project):
    project.add("ܗܘ ܟܬܒ ܠܗ. " * 5 + "ܒܗܢܐ ܟܬܒ ܩܕܝܫ. " * 5)
    ids = [project.decide(1 + 3 * n, "verb" if n < 4 else "noun") for n in range(10)]
    [finding] = find_inconsistencies(project.store)
    assert (finding.word_id, finding.alternative["category"]) == (ids[4], "verb")
    assert finding.reason.startswith("4 of 5 words written like this between the same two words")
    assert find_inconsistencies(project.store, annotator="Addai") == []


def test_the_report_finds_what_a_confident_analyzer_contradicts(project):
    project.add("ܗܘ ܟܬܒ ܠܗ")
    project.decide(0)
    slip = project.decide(1)
    right = [Example.gold(form, reading(form)) for form in ("ܗܘ", "ܟܬܒ", "ܠܗ")]
    right[1] = Example.gold("ܟܬܒ", reading("ܟܬܒ", "verb"))
    [finding] = find_inconsistencies(project.store, GoldAnalyzer([right]))
    assert (finding.word_id, finding.alternative) == (slip, reading("ܟܬܒ", "verb"))
