"""Train a model on analysed sentences."""

import math
from collections.abc import Callable, Iterable

import numpy as np
from threadpoolctl import threadpool_limits

from nuhara.morph.analysis import Analysis
from nuhara.morph.engine.candidates.paradigm_rules import starting_lexicon
from nuhara.morph.engine.scoring.templates import new_feature_set
from nuhara.morph.engine.scoring.weight_shapes import enlarged, untrained
from nuhara.morph.engine.scoring.weights import packed
from nuhara.morph.engine.training.trainer import Trainer
from nuhara.morph.engine.training.training_set import TrainingSet
from nuhara.morph.examples import Sentence
from nuhara.morph.model import Model
from nuhara.progress import Progress, silent

_FINE_TUNING_RATE = 0.15


def train(
    sentences: Iterable[Sentence],
    *,
    seed: int = 0,
    progress: Progress = silent,
    base: Model | None = None,
    effort: float = 1.0,
    words: Iterable[Analysis] = (),
) -> Model:
    """The same arguments give the same model.

    With `base`, training carries on from that model, with its features, and leaves it as it was.
    `effort` scales the passes over the data. `words` are further analysed words, such as a
    dictionary's, to be known.
    """

    def stage(name: str, start: float, end: float) -> Callable[[float], None]:
        return lambda finished: progress(name, start + (end - start) * finished)

    random = np.random.default_rng(seed % 2**64)
    progress("Counting words", 0.0)
    lexicon = base.lexicon.copy() if base else starting_lexicon()
    data = TrainingSet(sentences, lexicon, words)
    features = base.features if base else new_feature_set()
    weights = base.weights if base else untrained(lexicon, features, random)
    weights = enlarged(weights, lexicon, features)
    if len(data):
        progress("Listing candidates", 0.04)
        data.list_candidates()
        trainer = Trainer(data, weights, features, random, _rate_scale(base, len(data)))
        with threadpool_limits(1):
            trainer.fit_words(effort, stage("Learning words", 0.1, 0.25))
            trainer.fit_sentences(effort, stage("Learning sentences", 0.25, 1.0))
    progress("Learning sentences", 1.0)
    # With like entries together, the model's file compresses to little more than half.
    order = np.lexsort([lexicon.entries[name] for name in ("word", "stem", "lexeme")])
    lexicon.entries = lexicon.entries[order]
    return Model(lexicon, packed(weights), features)


def _rate_scale(base: Model | None, words: int) -> float:
    """The smaller the new data is beside the base model's, the lower the learning rate."""
    known = float(base.lexicon.entries["count"].sum()) if base else 0.0
    return min(_FINE_TUNING_RATE * math.sqrt(words / known), 1.0) if known else 1.0
