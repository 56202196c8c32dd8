"""Simulated projects on real text, with a real analyzer that is retrained as the work goes on.

Each has an analyzer that knows one run of the New Testament, and annotates a run from elsewhere.
Nothing here uses the forecast's model of errors or of learning.
"""

import pickle
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.common import corpus
from nuhara.learning.gold_tables import read_gold
from nuhara.morph.analyzer import DOUBT_BELOW
from nuhara.morph.evaluation.outcomes import try_out, with_marks
from nuhara.morph.examples import Example
from nuhara.morph.scheme_file import syriac_scheme
from nuhara.morph.training import train

WAYS = ("doubtful_words", "doubtful_sentences", "once")
ROUNDS = (0.08, 0.2, 0.45, 1.0)
"""The shares of the sentences after which the analyzer is retrained."""


class Round(NamedTuple):
    read: np.ndarray
    """The places of the words that are read in it, in order."""
    is_wrong: np.ndarray
    """Of every word's suggestion, at its start."""
    doubt: np.ndarray


@dataclass(frozen=True)
class Project:
    sentence: np.ndarray
    ways: dict[str, list[Round]]
    """Each ends with an empty round, which has the last model's suggestions."""


def project(seed: int, folder: Path) -> Project:
    if not (path := folder / f"{seed}.pickle").exists():
        path.write_bytes(pickle.dumps(_simulate(seed)))
    return pickle.loads(path.read_bytes())


@cache
def _verses():
    return read_gold(corpus("peshitta-nt.tsv"), syriac_scheme(), "all")[1]


def _simulate(seed: int) -> Project:
    rng, verses = np.random.default_rng(seed), _verses()
    verses = np.roll(np.array(verses, object), rng.integers(len(verses))).tolist()
    marks = str(rng.choice(["none", "seyame", "all"]))
    known = verses[: int(np.exp(rng.uniform(np.log(100), np.log(1500))))]
    text = with_marks(verses[4000 : 4000 + rng.integers(200, 500)], marks)
    base = train(known, seed=seed)
    sentence = np.repeat(np.arange(len(text)), list(map(len, text)))
    first = _judge(base, text)
    return Project(sentence, {way: _work(way, base, text, sentence, first) for way in WAYS})


def _judge(model, text):
    outcomes = [word for each in try_out(model, text) for word in each]
    return np.array([not o.is_right for o in outcomes]), 1 - np.array(
        [o.confidence for o in outcomes]
    )


def _work(way, base, text, sentence, judged):
    rounds, waiting = [], np.arange(len(text))
    is_read, sizes = np.zeros(len(sentence), bool), np.bincount(sentence)
    for share in ROUNDS:
        doubt = judged[1]
        if way == "doubtful_sentences":
            worth = np.bincount(sentence, doubt) / (sizes + 3)
            waiting = waiting[np.argsort(-worth[waiting])]
        now, waiting = np.split(waiting, [len(waiting) - round(len(text) * (1 - share))])
        read = np.concatenate([np.flatnonzero(sentence == each) for each in now])
        if way == "doubtful_words":
            read = read[1 - doubt[read] < DOUBT_BELOW]
        rounds.append(Round(read, *judged))
        is_read[read] = True
        if not is_read.all():
            judged = _judge(train(_lessons(text, is_read), base=base), text)
    return [*rounds, Round(np.zeros(0, int), *judged)]


def _lessons(text, is_read):
    flags = iter(is_read)
    shown = [[word if next(flags) else Example(word.form) for word in each] for each in text]
    return [each for each in shown if any(word.analyses for word in each)]
