"""A committee of models, each trained on a random half of the work."""

import random
from collections.abc import Sequence

import numpy as np

from nuhara.morph.analyzer import Query
from nuhara.morph.any_model import AnyModel, train_for
from nuhara.morph.evaluation.outcomes import best_answer
from nuhara.morph.examples import Sentence
from nuhara.morph.scheme import Scheme

MEMBERS = 3
_EFFORT = 0.3


def dissent(
    scheme: Scheme,
    work: Sequence[Sentence],
    queries: Sequence[Query],
    seed: int,
    base: AnyModel | None = None,
) -> np.ndarray:
    """For each word of the queries, the entropy of the members' votes."""
    rng, votes = random.Random(seed), []
    for _ in range(MEMBERS):
        half = rng.sample(work, (len(work) + 1) // 2)
        member = train_for(scheme, half, seed=rng.getrandbits(32), base=base, effort=_EFFORT)
        votes.append([hash(best_answer(each)) for said in member.analyse(queries) for each in said])
    cast = np.array(votes)
    entropy: np.ndarray = -np.log((cast[:, None] == cast[None]).mean(axis=0)).mean(axis=0)
    return entropy
