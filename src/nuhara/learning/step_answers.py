"""What stored analyses answer at each step, as numbers that are equal where the answers are."""

from dataclasses import dataclass

import numpy as np

from nuhara.corpus.array_cache import ArrayCache
from nuhara.corpus.search.columns import Arrays
from nuhara.corpus.store.analyses import load_analyses
from nuhara.corpus.store.ids import content_id
from nuhara.corpus.store.store import Store
from nuhara.learning.opinion_table import Mask, Numbers, places_of
from nuhara.morph.scheme import WHOLE, Scheme

_WORTH_SAVING = 1000


@dataclass
class StepAnswers(Arrays):
    analysis: Numbers
    answers: Numbers
    """A column for each of `steps_of`."""
    applies: Mask


def steps_of(scheme: Scheme) -> tuple[str, ...]:
    return (*scheme.steps, WHOLE)


def step_answers(store: Store, analysis_ids: Numbers) -> tuple[StepAnswers, Numbers]:
    """Of those analyses and perhaps others, and the row of each."""
    cache = ArrayCache(store, "step-answers.1", StepAnswers)
    wanted, places = np.unique(analysis_ids, return_inverse=True)
    saved = cache.load() or []
    new = wanted[places_of(wanted, saved[0].analysis) < 0] if saved else wanted
    found = StepAnswers.join([*saved, _read(store, new)])
    found = found.take(np.argsort(found.analysis, kind="stable"))
    if len(new) > _WORTH_SAVING:
        cache.save(found)
    return found, np.searchsorted(found.analysis, wanted)[places]


def _read(store: Store, ids: Numbers) -> StepAnswers:
    scheme = store.scheme
    steps = [[f for f in scheme.fields if step in (f.step, WHOLE)] for step in steps_of(scheme)]
    shape = (len(ids), len(steps))
    found = StepAnswers(ids, np.zeros(shape, np.int64), np.zeros(shape, bool))
    with store.read() as db:
        analyses = load_analyses(db, ids.tolist())
    for at, analysis in enumerate(map(analyses.__getitem__, ids.tolist())):
        values = analysis.as_dict()
        found.answers[at] = [
            content_id("\0".join([values.get(each.name, "") for each in step])) for step in steps
        ]
        found.applies[at] = [any(each.applies_to(analysis) for each in step) for step in steps]
    return found
