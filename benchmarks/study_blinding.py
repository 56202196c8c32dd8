"""How well a classifier tells a low level of suggestions from a high one by one wrong suggestion.

It sees what a participant who knows Syriac sees: how usual the suggestion's affixes, tags and
headword are in the New Testament. It is scored on words that it has not met. 0.5 is a guess, and
1 is certainty. The baseline makes the same low levels as studies of format 1 do, by random slips.
"""

import argparse
import random
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from sklearn.ensemble import RandomForestClassifier
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import GroupKFold, cross_val_predict
from sqlalchemy import select

from benchmarks.common import corpus, new_testament, print_table, write_verses
from nuhara.corpus.examples import read_examples
from nuhara.morph.analyzer import Query
from nuhara.morph.any_model import from_bytes
from nuhara.study import tables
from nuhara.study.design.conditions import parse_condition
from nuhara.study.design.design import Design, Selection
from nuhara.study.preparation.accuracy_levels import accuracy_on, marking_of
from nuhara.study.preparation.create import create_study
from nuhara.study.preparation.sentence_selection import Phase
from nuhara.study.preparation.weakened_model import WeakenedModel
from nuhara.study.study import Study

LOW, HIGH = (25, 36), (58, 68, 79, 90)


def parts(analysis):
    tags = analysis.replace(dict.fromkeys(("prefix", "stem", "suffix", "headword", "root"), ""))
    prefix, stem, suffix = (analysis[name] for name in ("prefix", "stem", "suffix"))
    category, headword = analysis["category"], analysis["headword"]
    return [
        ("prefix", prefix),
        ("suffix", suffix),
        ("tags", tags),
        ("affixes and tags", prefix, suffix, tags),
        ("ending and tags", stem[-1:], tags),
        ("headword", headword),
        ("lexeme", headword, category),
        ("stem of headword", stem, headword),
        ("shape of headword", len(headword), headword[-1:], category),
    ]


def suggestions(study, model):
    trials = study.trials(Phase.MAIN)
    queries = [Query(each.forms, marking=marking_of(trials)) for each in trials]
    return [[ranking[0].analysis for ranking in model.analyse([query])[0]] for query in queries]


def with_slips(study, level):
    with study.store.read() as db:
        stored = db.scalar(select(tables.levels.c.model).where(tables.levels.c.level == level))
    model, low, high = from_bytes(stored, "level"), 0.0, 1.0
    for _ in range(8):
        share = (low + high) / 2
        answers = suggestions(study, WeakenedModel(model, study.scheme, share, 0))
        is_above = accuracy_on(study.scheme, study.trials(Phase.MAIN), answers) > level
        low, high = (share, high) if is_above else (low, share)
    return answers


def wrong(study, answers):
    return [
        (form, answer)
        for trial, given in zip(study.trials(Phase.MAIN), answers, strict=True)
        for form, gold, answer in zip(trial.forms, trial.gold, given, strict=True)
        if not all(study.scheme.decisions(gold, answer).values())
    ]


def measures(low, high, counts):
    features = np.log1p([[counts[part] for part in parts(answer)] for _, answer in low + high])
    is_low = np.arange(len(features)) < len(low)
    forest = RandomForestClassifier(200, min_samples_leaf=5, random_state=0)
    words = [form for form, _ in low + high]
    guesses = cross_val_predict(
        forest, features, is_low, groups=words, cv=GroupKFold(5), method="predict_proba"
    )
    unseen = features[is_low] == 0
    shares = (unseen[:, :2].any(axis=1), unseen[:, 2], unseen[:, 5])
    return (
        len(low),
        *(f"{100 * each.mean():.1f}" for each in shares),
        f"{roc_auc_score(is_low, guesses[:, 1]):.2f}",
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, nargs="+", default=[1, 2, 3])
    examples = read_examples([corpus("peshitta-nt.tsv")])
    counts = Counter(part for each in examples for w in each for part in parts(w.analyses[0][0]))
    short, slips, misread, high = [v for v in new_testament() if len(v) < 8], [], [], []
    for seed in parser.parse_args().seeds:
        with TemporaryDirectory() as folder:
            gold, path = Path(folder, "gold.tsv"), Path(folder, "study")
            write_verses(gold, random.Random(seed).sample(short, 34))
            training = (corpus("peshitta-nt.tsv"),)
            create_study(
                path, Design(gold=gold, training=training, selection=Selection.FIRST, seed=seed)
            )
            with Study.open(path) as study:
                for level in (*LOW, *HIGH):
                    model = study.analyzer(parse_condition(str(level)), study.all_trials[0])
                    found = wrong(study, suggestions(study, model))
                    (misread if level in LOW else high).extend(found)
                slips += [each for level in LOW for each in wrong(study, with_slips(study, level))]
    headings = ["Low levels", "Wrong suggestions", "Unattested affix, %", "Unattested tags, %"]
    print_table(
        [*headings, "Unattested headword, %", "Area under the ROC curve"],
        [
            ("Random slips", *measures(slips, high, counts)),
            ("Misreadings", *measures(misread, high, counts)),
        ],
    )


if __name__ == "__main__":
    main()
