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
from nuhara.messages import percent
from nuhara.morph.analyzer import Query
from nuhara.morph.any_model import starting_model

OFFERS = 60
_BEFORE_COMMITTEE = 1000
"""It votes only on this many of the least certain sentences."""


def make_offers(
    project: ProjectPool, inputs: OfferInputs, passed: set[int], rng: np.random.Generator
) -> list[Offer]:
    plan, pool = project.plan, replace(project.pool, is_open=project.pool.is_open.copy())
    if not pool.is_open.any():
        return []
    strategy, unit = Strategy(plan.strategy), Unit(plan.unit)
    skipped = project.words.places(passed)
    if unit is Unit.DOUBTS:
        # A sentence whose doubts were decided still has its other words to offer.
        skipped = skipped[pool.is_open[skipped]]
    pool.is_open[skipped if unit is Unit.WORD else pool.words_of(pool.sentence_of(skipped))] = False
    if not strategy.needs_model:
        pool.is_open[pool.is_done] = False
    if strategy is Strategy.QBC:
        pool = replace(pool, dissent=_committee(project, inputs, pool, rng))
    chosen = list(islice(choices(pool, strategy, unit, project.cost, rng), OFFERS))
    questions = _gold_questions(project, inputs.known_answers(), rng) if plan.gold_share else []
    for at in range(len(chosen)):
        if questions and rng.random() < plan.gold_share:
            chosen.insert(at, questions.pop())
    words, keys = project.words, np.array([each.key_word for each in chosen], int)
    forms = inputs.forms(ids := words.ids_at(keys))
    is_wanted = np.zeros(pool.form.max() + 1, bool)
    is_wanted[pool.form[keys]] = True
    waiting = np.bincount(pool.form[is_wanted[pool.form] & ~pool.is_done], minlength=len(is_wanted))
    offers = []
    for key, choice in zip(ids, chosen, strict=True):
        if key in forms:
            at, asked = choice.key_word, words.ids_at(choice.words)
            is_whole = unit is Unit.SENTENCE or (unit is Unit.DOUBTS and _is_whole(project, choice))
            reason = _reason(project, pool, at, forms[key], int(waiting[pool.form[at]]) - 1)
            is_doubt = strategy.needs_model and pool.is_doubtful[at] and not pool.is_done[at]
            if len(asked) > 1 and is_doubt:
                reason += f" It is the least sure of the {len(asked)} words on offer."
            elif len(asked) > 1 and not is_whole:
                reason += f" This offer has {len(asked)} words."
            done = int(words.opinions[at] + words.is_gold[at])
            offers.append(Offer(key, reason, done, [] if is_whole else asked))
    return offers


def _is_whole(project: ProjectPool, choice: Choice) -> bool:
    pool = project.pool
    rest = np.setdiff1d(pool.words_of(pool.sentence_of(choice.words[:1])), choice.words)
    return not (pool.is_open[rest] | project.words.is_gold[rest]).any()


def _gold_questions(
    project: ProjectPool, known_answers: set[int], rng: np.random.Generator
) -> list[Choice]:
    """From sentences in which the person's model has not learnt any answer by heart."""
    pool, is_question = project.pool, project.words.is_gold & ~project.words.is_own
    known = project.words.places(known_answers)
    places = rng.permutation(np.flatnonzero(is_question & project.words.is_permitted))
    sentences, firsts = np.unique(pool.sentence_of(places), return_index=True)
    one_each = places[firsts[~np.isin(sentences, pool.sentence_of(known[is_question[known]]))]]
    return [Choice(np.array([at]), int(at)) for at in rng.permutation(one_each)[:OFFERS]]


def _reason(project: ProjectPool, pool: Pool, at: int, form: str, others: int) -> str:
    strategy = Strategy(project.plan.strategy)
    # The marks keep a right-to-left word from reordering the line around it.
    word = f"\u2068{form}\u2069"
    if not strategy.needs_model:
        return {
            Strategy.ORDER: "It is next in the text.",
            Strategy.RANDOM: "It was drawn at random.",
            Strategy.LONGEST: "It is in the longest sentence left.",
        }[strategy]
    if pool.labels_sentences:
        word = "this sentence"
    if pool.is_done[at]:
        # A gold question reads the same, and no figure hints at what the other person said.
        return f"Someone else has analysed {word}, and it is worth another opinion."
    if not pool.is_doubtful[at]:
        return "The analyzer doubts nothing here, but nobody has checked it."
    reason = f"The analyzer is {percent(1 - float(pool.error[at]), 0)} sure of {word}"
    if not project.words.is_suggested(at):
        reason = f"The analyzer has no suggestion for {word}"
    if others > 0:
        reason += f", which is undecided in {others:,} other place{'s' * (others > 1)}"
    if strategy is Strategy.QBC and pool.dissent is not None and pool.dissent[at]:
        reason += ". Its committee disagrees about it"
    return f"{reason}." if pool.weight[at] <= 1 else f"{reason}. Errors in this text weigh more."


def _committee(
    project: ProjectPool, inputs: OfferInputs, pool: Pool, rng: np.random.Generator
) -> np.ndarray | None:
    scheme = project.words.scheme
    if len(work := inputs.training_sentences()) < 2:
        return None
    doubt = np.add.reduceat(pool.error * pool.is_open, pool.starts) / pool.lengths
    sentences = np.sort(np.argsort(-doubt)[: min(_BEFORE_COMMITTEE, np.count_nonzero(doubt))])
    if not len(places := pool.words_of(sentences)):
        return None
    ids = project.words.ids_at(places)
    forms = inputs.forms(ids)
    queries = [
        Query([forms.get(key, "") for key in sentence.tolist()])
        for sentence in np.split(np.array(ids), np.flatnonzero(pool.opens[places])[1:])
    ]
    votes = np.zeros(len(pool), np.float32)
    seed = int(rng.integers(2**32))
    votes[places] = dissent(scheme, work, queries, seed, starting_model(scheme))
    return votes
