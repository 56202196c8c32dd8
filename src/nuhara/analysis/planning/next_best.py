"""Filling a person's queue: the strategy's choices with their reasons, and gold questions."""

from dataclasses import replace
from itertools import islice

import numpy as np

from nuhara.analysis.planning.committee import dissent
from nuhara.analysis.planning.options import Strategy, Unit
from nuhara.analysis.planning.pool import Pool
from nuhara.analysis.planning.project_pool import ProjectPool
from nuhara.analysis.planning.strategies import Choice, choices
from nuhara.corpus.store.loading import load_words
from nuhara.corpus.team.plan import Offer
from nuhara.learning.dataset import load_dataset, sentences_of
from nuhara.learning.gold_leakage import known_answers
from nuhara.morph.analyzer import Query
from nuhara.morph.any_model import starting_model

OFFERS = 60
_BEFORE_COMMITTEE = 1000
"""It votes only on this many of the least certain sentences."""


def make_offers(project: ProjectPool, passed: set[int], rng: np.random.Generator) -> list[Offer]:
    plan, pool = project.plan, replace(project.pool, is_open=project.pool.is_open.copy())
    if not len(pool):
        return []
    strategy, unit = Strategy(plan.strategy), Unit(plan.unit)
    skipped = project.places(passed)
    pool.is_open[
        np.isin(pool.sentence, pool.sentence[skipped]) if unit is Unit.SENTENCE else skipped
    ] = False
    if not strategy.needs_model:
        pool.is_open[pool.is_done] = False
    if strategy is Strategy.QBC:
        pool = replace(pool, dissent=_committee(project, pool, rng))
    chosen = list(islice(choices(pool, strategy, unit, project.cost, rng), OFFERS))
    questions = _gold_questions(project, rng)
    for at in range(len(chosen)):
        if questions and rng.random() < plan.gold_share:
            chosen.insert(at, questions.pop())
    with project.store.read() as db:
        words = load_words(db, project.word_ids[[each.telling for each in chosen]].tolist(), ())
    waiting = np.bincount(pool.form, ~pool.is_done)
    return [
        Offer(word.id, _reason(project, each, word.form, waiting), done)
        for each in chosen
        if (word := words.get(int(project.word_ids[each.telling])))
        for done in [int(project.opinions[each.telling] + project.is_gold[each.telling])]
    ]


def _gold_questions(project: ProjectPool, rng: np.random.Generator) -> list[Choice]:
    """From sentences in which the person's model has not learnt any answer by heart."""
    sentence, is_question = project.pool.sentence, project.is_gold & ~project.is_own
    with project.store.read() as db:
        known = project.places(known_answers(db, project.author))
    is_spoilt = np.isin(sentence, sentence[known[is_question[known]]])
    places = np.flatnonzero(is_question & project.is_permitted & ~is_spoilt)
    shuffled = rng.permutation(places)
    one_each = shuffled[np.unique(sentence[shuffled], return_index=True)[1]]
    return [Choice(np.array([at]), int(at)) for at in rng.permutation(one_each)[:OFFERS]]


def _reason(project: ProjectPool, choice: Choice, form: str, waiting: np.ndarray) -> str:
    at, pool, strategy = choice.telling, project.pool, Strategy(project.plan.strategy)
    # The marks keep a right-to-left word from reordering the line around it.
    word = f"\u2068{form}\u2069"
    if not strategy.needs_model:
        return {
            Strategy.ORDER: "It is next in the text.",
            Strategy.RANDOM: "It was drawn at random.",
            Strategy.LONGEST: "It is in the longest sentence left.",
        }[strategy]
    if project.store.scheme.target == "sentence":
        word = "this sentence"
    if pool.is_done[at]:
        # A gold question reads the same, and no figure hints at what the other person said.
        return f"Someone else has analysed {word}, and it is worth another opinion."
    reason = f"The analyzer is {1 - pool.error[at]:.0%} sure of {word}"
    if not project.is_suggested[at]:
        reason = f"The analyzer has no suggestion for {word}"
    if strategy is Strategy.QBC:
        reason += ", and this is where its committee differs most"
    if (others := int(waiting[pool.form[at]]) - 1) > 0:
        reason += f", which waits in {others:,} other place{'s' * (others > 1)}"
    return f"{reason}." if pool.weight[at] <= 1 else f"{reason}. Errors in this text weigh more."


def _committee(project: ProjectPool, pool: Pool, rng: np.random.Generator) -> np.ndarray | None:
    store = project.store
    if len(work := sentences_of(load_dataset(store, None).whole)) < 2:
        return None
    doubt = np.add.reduceat(pool.error * pool.is_open, pool.starts) / np.bincount(pool.sentence)
    places = np.flatnonzero(np.isin(pool.sentence, np.argsort(-doubt)[:_BEFORE_COMMITTEE]))
    ids = project.word_ids[places]
    with store.read() as db:
        words = load_words(db, ids.tolist(), ())
    queries = [
        Query([words[key].form if key in words else "" for key in sentence.tolist()])
        for sentence in np.split(ids, np.flatnonzero(pool.opens[places])[1:])
    ]
    votes = np.zeros(len(pool))
    seed = int(rng.integers(2**32))
    votes[places] = dissent(store.scheme, work, queries, seed, starting_model(store.scheme))
    return votes
