"""A large project is sampled and cached. These tests call a small simulated one large."""

import shutil
from dataclasses import replace

import numpy as np
import pytest

from benchmarks import simulated_team
from nuhara.app.features.team.report_jobs import report_team
from nuhara.corpus.batch import annotate_documents
from nuhara.corpus.editing import structure, word_edits
from nuhara.corpus.editing.correct_everywhere import Correction, correct_words
from nuhara.corpus.editor import Editor
from nuhara.corpus.formats import read_documents
from nuhara.corpus.importing import import_documents
from nuhara.corpus.store.loading import load_words
from nuhara.corpus.store.store import Store
from nuhara.corpus.team.adjudication import settle, shared_words
from nuhara.corpus.team.move_project import move_project
from nuhara.learning import consensus_sample, opinion_table, step_answers, team_consensus
from nuhara.learning.project_consensus import project_consensus
from nuhara.morph.any_model import starting_model
from nuhara.morph.scheme import WHOLE
from nuhara.places import cache_folder
from nuhara.progress import silent
from nuhara.study.timing import word_times


@pytest.fixture(scope="module")
def made(data, tmp_path_factory):
    folder = tmp_path_factory.mktemp("team")
    [text] = read_documents(data / "tei" / "332.xml")
    parts = [text.sentences[:200], text.sentences[200:450]]
    texts = [replace(text, sentences=each, source=b"", source_format="text") for each in parts]
    with Store.create(folder / "plain.nuhara") as store, pytest.MonkeyPatch.context() as patch:
        analysed = annotate_documents(texts, starting_model(store.scheme), store.scheme)
        import_documents(Editor(store, "Lead"), list(analysed), as_suggestions=True)
        store.save()
        patch.setattr(simulated_team, "WORDS_A_DAY", 300)
        patch.setattr(simulated_team, "OVERLAP", 0.5)
        simulated_team.make(folder / "plain.nuhara", folder / "team.nuhara", 1500)
    return folder / "team.nuhara"


@pytest.fixture
def store(made, tmp_path):
    with Store.open(shutil.copy(made, tmp_path)) as store:
        yield store


@pytest.fixture
def large(monkeypatch):
    monkeypatch.setattr(team_consensus, "MOST_READ_WHOLE", 0)
    monkeypatch.setattr(consensus_sample, "WORDS_A_PERSON", 200)
    monkeypatch.setattr(opinion_table, "WORTH_SAVING", 0)
    monkeypatch.setattr(step_answers, "_WORTH_SAVING", 0)
    monkeypatch.setattr(word_times, "_WORTH_SAVING", 0)


def test_a_sample_finds_what_reading_everything_does(store, large):
    whole, sampled = project_consensus(store), team_consensus.team_consensus(store)
    for person, steps in whole.result.abilities().items():
        found = sampled.abilities()[person][WHOLE]
        assert found.words < steps[WHOLE].words
        assert found.low < steps[WHOLE].mean < found.high
    exact = [1 - whole.truths[key][0][1] for key in sampled.word_ids.tolist()]
    assert sampled.error.mean() == pytest.approx(np.mean(exact), abs=0.015)
    assert np.corrcoef(sampled.error, exact)[0, 1] > 0.3

    disputes = report_team(store, silent).disputes
    with store.read() as db:
        assert [each.word_id for each in disputes] == [
            each.word.id for each in shared_words(db) if len(each.groups) > 1
        ]
    said = [{o.annotator: o.analysis for o in whole.said[d.word_id].opinions} for d in disputes]
    same = [
        own[each.favoured] == whole.best_given[each.word_id][0][0]
        for own, each in zip(said, disputes, strict=True)
        if whole.truths[each.word_id][0][1] > 0.8  # others are near ties
    ]
    assert len(same) > 20
    assert np.mean(same) > 0.95


def facts(report):
    """Without what may differ in its last digits."""
    scores = [(each.compared, each.raw.value) for each in report.agreement.values()]
    return replace(report, disputes=[each.word_id for each in report.disputes], agreement=scores)


def test_the_caches_follow_further_work_and_may_be_damaged(store, large, monkeypatch):
    lead, before = Editor(store, "Lead"), report_team(store, silent)
    first, second, third = (each.word_id for each in before.disputes[:3])
    monkeypatch.setattr(simulated_team, "WORDS_A_DAY", 100)
    simulated_team.add_day(store, 200)
    with store.read() as db:
        settle(lead, {first: load_words(db, [first])[first].annotations[0]})
    word_edits.delete_word(lead, second)
    Editor(store, before.disputes[2].favoured).annotate("Clear", {third: None})
    structure.remove_text(lead, before.texts[1].id)
    assert {each.text for each in report_team(store, silent).progress_rows} != set(before.texts)
    lead.undo()
    after = report_team(store, silent)
    assert {first, second, third}.isdisjoint(each.word_id for each in after.disputes)
    assert after.progress_rows != before.progress_rows

    files = list(cache_folder().glob("*.npz"))
    assert len(files) >= 5
    for file in files:
        file.write_bytes(file.read_bytes()[:-40])
    assert facts(report_team(store, silent)) == facts(after)


def test_a_long_log_is_sampled_for_each_persons_pace(store, large, monkeypatch):
    whole = report_team(store, silent)
    monkeypatch.setattr(word_times, "MOST_EVENTS_READ", 4000)
    sampled = report_team(store, silent)
    assert (whole.is_pace_sampled, sampled.is_pace_sampled) == (False, True)
    ratios = [
        one.seconds_a_word / other.seconds_a_word
        for one, other in zip(sampled.progress_rows, whole.progress_rows, strict=True)
        if one.decided > 100
    ]
    assert 1 not in ratios
    assert np.mean(ratios) == pytest.approx(1, abs=0.15)


def test_a_server_gives_the_same_report(store, large, postgres, monkeypatch):
    monkeypatch.setattr(word_times, "MOST_EVENTS_READ", 4000)
    move_project(store, url := postgres.url(postgres.new_database()))
    with Store.open(url) as moved:
        assert facts(report_team(moved, silent)) == facts(report_team(store, silent))


def test_ability_and_verdicts_follow_changed_answers_and_their_undoing(store, large, monkeypatch):
    monkeypatch.setattr(team_consensus, "_FEW_WORDS", 5)

    def standing():
        favoured = [each for each in report_team(store, silent).disputes if each.word_id in kept]
        ability = team_consensus.project_abilities(store)["Addai"][WHOLE].mean
        return ability, np.mean([each.favoured == "Addai" for each in favoured])

    with store.read() as db:
        shared = [each for each in shared_words(db) if "Addai" in each.opinions]
    kept = {each.word.id for each in shared if len(each.groups) > 1}
    agreed = [each.word.id for each in shared if each.word.id not in kept]
    before = standing()
    correct_words(editor := Editor(store, "Addai"), agreed, Correction({"headword": "ܐܐܐ"}))
    spoilt = standing()
    editor.undo()
    assert spoilt[0] < before[0] - 0.2
    assert spoilt[1] < before[1]
    assert standing() == pytest.approx(before, abs=0.1)


def test_a_small_projects_abilities_are_kept_until_an_opinion_changes(store, monkeypatch):
    first = team_consensus.project_abilities(store)
    with monkeypatch.context() as patch:
        patch.delattr(team_consensus, "project_consensus")
        assert team_consensus.project_abilities(store) == first
    with store.read() as db:
        word_id = next(each.word.id for each in shared_words(db) if "Addai" in each.opinions)
    correct_words(Editor(store, "Addai"), [word_id], Correction({"headword": "ܐܐܐ"}))
    assert team_consensus.project_abilities(store)["Addai"][WHOLE].mean < first["Addai"][WHOLE].mean
