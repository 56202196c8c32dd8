"""Filling a person's queue: the strategy's choices with their reasons, and gold questions."""

from dataclasses import replace
from itertools import islice

import numpy as np

from nuhara.analysis.planning.committee import dissent
from nuhara.analysis.planning.options import Strategy, Unit
from nuhara.analysis.planning.pool import Pool
from nuhara.analysis.planning.project_pool import ProjectPool
from nuhara.analysis.planning.selection_strategies import Choice, choices
from nuhara.corpus.team.plan import Offer
from nuhara.learning.project_words import OfferInputs
from nuhara.morph.analyzer import Query
from nuhara.morph.any_model import starting_model

OFFERS = 60
_BEFORE_COMMITTEE = 1000
"""It votes only on this many of the least certain sentences."""


def make_offers(
    project: ProjectPool, inputs: OfferInputs, passed: set[int], rng: np.random.Generator
) -> list[Offer]:
    plan, pool = project.plan, replace(project.pool, is_open=project.pool.is_open.copy())
    if not len(pool):
        return []
    strategy, unit = Strategy(plan.strategy), Unit(plan.unit)
    skipped = project.words.places(passed)
    pool.is_open[
        np.isin(pool.sentence, pool.sentence[skipped]) if unit is Unit.SENTENCE else skipped
    ] = False
    if not strategy.needs_model:
        pool.is_open[pool.is_done] = False
    if strategy is Strategy.QBC:
        pool = replace(pool, dissent=_committee(project, inputs, pool, rng))
    chosen = list(islice(choices(pool, strategy, unit, project.cost, rng), OFFERS))
    questions = _gold_questions(project, inputs.known_answers, rng)
    for at in range(len(chosen)):
        if questions and rng.random() < plan.gold_share:
            chosen.insert(at, questions.pop())
    ids = project.words.word_ids[[each.key_word for each in chosen]].tolist()
    forms, waiting = inputs.forms(ids), np.bincount(pool.form, ~pool.is_done)
    done = project.words.opinions + project.words.is_gold
    return [
        Offer(key, _reason(project, each, forms[key], waiting), int(done[each.key_word]))
        for key, each in zip(ids, chosen, strict=True)
        if key in forms
    ]


def _gold_questions(
    project: ProjectPool, known_answers: set[int], rng: np.random.Generator
) -> list[Choice]:
    """From sentences in which the person's model has not learnt any answer by heart."""
    sentence, is_question = project.pool.sentence, project.words.is_gold & ~project.words.is_own
    known = project.words.places(known_answers)
    is_spoilt = np.isin(sentence, sentence[known[is_question[known]]])
    places = np.flatnonzero(is_question & project.words.is_permitted & ~is_spoilt)
    shuffled = rng.permutation(places)
    one_each = shuffled[np.unique(sentence[shuffled], return_index=True)[1]]
    return [Choice(np.array([at]), int(at)) for at in rng.permutation(one_each)[:OFFERS]]


def _reason(project: ProjectPool, choice: Choice, form: str, waiting: np.ndarray) -> str:
    at, pool, strategy = choice.key_word, project.pool, Strategy(project.plan.strategy)
    # The marks keep a right-to-left word from reordering the line around it.
    word = f"\u2068{form}\u2069"
    if not strategy.needs_model:
        return {
            Strategy.ORDER: "It is next in the text.",
            Strategy.RANDOM: "It was drawn at random.",
            Strategy.LONGEST: "It is in the longest sentence left.",
        }[strategy]
    if project.words.scheme.target == "sentence":
        word = "this sentence"
    if pool.is_done[at]:
        # A gold question reads the same, and no figure hints at what the other person said.
        return f"Someone else has analysed {word}, and it is worth another opinion."
    reason = f"The analyzer is {1 - pool.error[at]:.0%} sure of {word}"
    if not project.words.is_suggested[at]:
        reason = f"The analyzer has no suggestion for {word}"
    if strategy is Strategy.QBC:
        reason += ", and this is where its committee differs most"
    if (others := int(waiting[pool.form[at]]) - 1) > 0:
        reason += f", which waits in {others:,} other place{'s' * (others > 1)}"
    return f"{reason}." if pool.weight[at] <= 1 else f"{reason}. Errors in this text weigh more."


def _committee(
    project: ProjectPool, inputs: OfferInputs, pool: Pool, rng: np.random.Generator
) -> np.ndarray | None:
    scheme = project.words.scheme
    if len(work := inputs.training_sentences()) < 2:
        return None
    doubt = np.add.reduceat(pool.error * pool.is_open, pool.starts) / np.bincount(pool.sentence)
    places = np.flatnonzero(np.isin(pool.sentence, np.argsort(-doubt)[:_BEFORE_COMMITTEE]))
    ids = project.words.word_ids[places]
    forms = inputs.forms(ids.tolist())
    queries = [
        Query([forms.get(key, "") for key in sentence.tolist()])
        for sentence in np.split(ids, np.flatnonzero(pool.opens[places])[1:])
    ]
    votes = np.zeros(len(pool))
    seed = int(rng.integers(2**32))
    votes[places] = dissent(scheme, work, queries, seed, starting_model(scheme))
    return votes
