"""All that a project, a study, a packet or a model holds, as JSON, read as a program would."""

import csv
import json
from dataclasses import fields, is_dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from nuhara.app.cli import main
from nuhara.corpus.dictionary.dictionary import Dictionary
from nuhara.corpus.editing.notes import remarks_in_text
from nuhara.corpus.editing.word_history import word_history
from nuhara.corpus.editor import Editor
from nuhara.corpus.events import read_events
from nuhara.corpus.formats import read_documents
from nuhara.corpus.store.assigned_ranges import list_assignments
from nuhara.corpus.store.loading import stream_text
from nuhara.corpus.store.store import Store
from nuhara.corpus.store.texts import list_texts
from nuhara.corpus.team.conflict_text import outcomes_of
from nuhara.corpus.team.conflicts import open_conflicts
from nuhara.learning.retraining import model_in_use
from nuhara.morph.analysis import Analysis
from nuhara.morph.analyzer import Query
from nuhara.morph.any_model import open_model
from nuhara.study.participants.answers import answers_of
from nuhara.study.participants.roster import list_participants
from nuhara.study.preparation.demo import SAMPLE
from nuhara.study.preparation.sentence_selection import Phase
from nuhara.study.session.progress import ParticipantProgress
from nuhara.study.study import Study
from nuhara.study.tables import STUDY

PEOPLE = ("Mary", "John")
SENTENCES = [[word.form for word in each.words] for each in read_documents(SAMPLE)[0].sentences]


def of_project(path, annotators=PEOPLE):
    found = {name: table("project", "export", path, "--annotator", name) for name in annotators}
    found["export"] = table("project", "export", path)
    with Store.open(path) as store, store.read() as db:
        texts = list_texts(db)
        sentences = [sentence for text in texts for sentence in stream_text(db, text.id)]
        words = [word for sentence in sentences for word in sentence.words]
        editors = [Editor(store, name) for name in PEOPLE]
        dictionary = Dictionary.load(db)
        return plain(
            found
            | {
                "texts": texts,
                "sentences": sentences,
                "remarks": [remarks_in_text(db, text.id) for text in texts],
                "history": [
                    [(each.author, each.made_at) for each in word_history(db, store.scheme, w.id)]
                    for w in words
                ],
                "entries": [each for each in dictionary.entries() if each.origin == "project"],
                "assigned": [
                    (each.text_id, each.person, each.blind) for each in list_assignments(db)
                ],
                "conflicts": sorted(outcomes_of(db, c, store.scheme) for c in open_conflicts(db)),
                "steps": [(e.undo_label(), e.undo_label(redo=True), e.bookmark) for e in editors],
                "events": list(read_events(db)),
            }
        )


def of_project_model(path):
    with Store.open(path) as store:
        return suggestions(model_in_use(store, PEOPLE[0]))


def of_model(path):
    return suggestions(open_model(path))


def of_study(path, kind=STUDY):
    with Study.open(path, kind) as study, study.store.read() as db:
        people, trials = list_participants(study), study.all_trials
        return plain(
            {
                "design": study.design,
                "trials": trials,
                "levels": study.levels,
                "dictionaries": {key: each.reached for key, each in study.dictionaries.items()},
                "people": people,
                "conditions": [[str(study.condition(p.seat, t)) for t in trials] for p in people],
                "steps": [ParticipantProgress(study, person).step.key for person in people],
                "work": [[study.annotations(p.author, t) for t in trials] for p in people],
                "answers": [
                    {name: answers_of(study, person.author, name) for name in study.design.surveys}
                    for person in people
                ],
                "events": list(read_events(db)),
            }
        )


def of_frozen_models(path, kind=STUDY):
    with Study.open(path, kind) as study:
        trials = study.trials(Phase.MAIN)
        return {
            str(each): suggestions(study.analyzer(each, trials[0]), [t.forms for t in trials])
            for each in study.design.conditions
            if each.level in study.levels
        }


def timings(path):
    return table("study", "export", path, "--all")


def suggestions(analyzer, sentences=SENTENCES):
    """One sentence at a time, as the lens asks."""
    rankings = (each for words in sentences for each in analyzer.analyse([Query(words)])[0])
    return plain({"name": analyzer.name, "best": [each[0] for each in rankings]})


def table(*command):
    with TemporaryDirectory() as folder:
        output = Path(folder, "table.csv")
        assert main([*map(str, command), "-o", str(output)]) == 0
        with output.open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))


def plain(value):
    return json.loads(json.dumps(value, default=_plainer))


def _plainer(value):
    if isinstance(value, Analysis):
        return json.dumps(value.as_dict(), ensure_ascii=False, sort_keys=True)
    if is_dataclass(value):
        return {each.name: getattr(value, each.name) for each in fields(value)}
    return sorted(value) if isinstance(value, set | frozenset) else str(value)
