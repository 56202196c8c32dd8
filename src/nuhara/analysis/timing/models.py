"""Every model of the timings, each described once."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

import numpy as np
from scipy import special

from nuhara.analysis.bayes.model import Effect, Gamma, HalfNormal, Model, Slope
from nuhara.analysis.timing.breaks import without_breaks
from nuhara.analysis.timing.data import Factor, NotEstimableError, Timings

SENTENCE_MODELS = {
    "αβ": "condition and order",
    "αβδ": "condition, order and sentence",
    "αβδθ": "condition, order, sentence and annotator",
    "αβδθγ": "condition, order, sentence, annotator and previous condition",
}
_FEWEST_WORDS = 12
_MOST_ORDERS = 60


def additive_model(data: Timings) -> Model:
    """The word model of Felt (2012), with its published priors, in seconds."""
    factors = {
        "annotator": data.annotator,
        "condition": data.condition,
        "category": data.category,
        "position": data.position,
        "links shown": Factor(["no", "yes"], (data.links_shown > 0).astype(np.intp)),
        "links clicked": Factor(["no", "yes"], (data.links_clicked > 0).astype(np.intp)),
    }
    offset = Effect.single("offset", np.ones(len(data)), sd=50 / 3, mean=90)
    effects = [offset, *(factor.effect(name, 40 / 3) for name, factor in factors.items())]
    return Model("normal", data.seconds, effects, Gamma("variance", shape=50, scale=50))


def default_model(data: Timings, cap_breaks: bool = True) -> Model:
    """Mean time as a product of effects. It leaves links out, so their cost falls to the condition.

    The gamma family models the mean itself, which is what a project pays for. A log-normal model
    would compare geometric means, and misjudge a condition that changes the spread of times.
    """
    _require_replication(data)
    seconds = without_breaks(data) if cap_breaks else data.seconds
    if not seconds.std() > 1e-9 * seconds.mean():
        raise NotEstimableError("Every word took the same time, so there is nothing to explain.")
    scale = max(float(seconds.std() / seconds.mean()), 0.25)
    effects = _hierarchy(data, float(np.log(seconds.mean())), scale)
    return Model("gamma", seconds, effects, HalfNormal("noise", scale))


def accuracy_model(data: Timings) -> Model:
    """The log odds of a right decision as a sum of the default model's effects."""
    if not len(data):
        raise NotEstimableError("No word has an accuracy: that needs gold answers, as in a study.")
    _require_replication(data)
    if np.ptp(data.accuracy) == 0:
        raise NotEstimableError(
            f"Every word has an accuracy of {data.accuracy[0]:.0%}, so no condition can differ."
        )
    effects = _hierarchy(data, float(special.logit(data.accuracy.mean())), 1.0)
    return Model("share", data.accuracy, effects, HalfNormal("noise", 1.0))


def sentence_model(data: Timings, name: str, priors: Literal["printed", "scaled"]) -> Model:
    """One of the nested models of a sentence's time in Felt (2012), named by its effects."""
    _require_replication(data)
    firsts, seconds = data.trial.firsts, data.trial.sums(data.seconds)
    if not seconds.std() > 0:
        raise NotEstimableError(
            "Every sentence took the same time, so there is nothing to explain."
        )
    length, ones = data.trial.counts.astype(float), np.ones(seconds.size)
    condition, annotator = data.condition.at(firsts), data.annotator.at(firsts)
    # In a long log, neighbouring places share an effect.
    stretch = data.trial_order.max() // _MOST_ORDERS + 1
    order = Factor.of(map(str, data.trial_order // stretch * stretch + 1), int)
    printed, scale = priors == "printed", float(seconds.std())
    sd = 20.0 if printed else scale / 2
    effects = [condition.effect("condition", sd), order.effect("order", sd)]
    slopes: Sequence[Slope] = ()
    if not printed:
        effects.append(Effect.single("offset", ones, scale, float(seconds.mean())))
    if "δ" in name and printed:
        effects.append(
            data.sentence.at(firsts).effect("sentence", Gamma("sentence variance", 1.5, 10))
        )
        slopes = [Slope(Gamma("per word", 35, 2), length), Slope(Gamma("overhead", 9, 1.5), ones)]
    elif "δ" in name:
        pace = float(data.seconds.mean())
        effects.append(data.sentence.at(firsts).effect("sentence", HalfNormal("sentence sd", sd)))
        effects.append(Effect.single("per word", length - length.mean(), pace / 2, pace))
    if "θ" in name and printed:
        effects.append(annotator.effect("annotator", Gamma("annotator variance", 12, 3)))
        effects.append(Effect.single("annotators' mean", ones, sd))
    elif "θ" in name:
        effects.append(annotator.effect("annotator", HalfNormal("annotator sd", sd)))
    if "γ" in name:
        previous = np.empty_like(condition.codes)
        for own in annotator.split(np.arange(seconds.size)):
            previous[own] = np.roll(condition.codes[own], 1)
        # An annotator's first sentence follows nothing.
        follows = (data.trial_order > 0).astype(float)
        effect = Factor(condition.labels, previous).effect("previous", sd if printed else sd / 4)
        effects.append(replace(effect, x=follows))
    noise = Gamma("variance", 2, 15) if printed else HalfNormal("noise", scale)
    return Model("normal", seconds, effects, noise, slopes)


def _hierarchy(data: Timings, centre: float, scale: float) -> list[Effect]:
    doublings = np.log2(data.trial_order + 1.0)[data.trial.codes]
    effects = [
        Effect.single("offset", np.ones(len(data)), 2 * scale, centre),
        data.condition.effect("condition", 1.5 * max(scale, 0.7)),
        data.category.effect("category", scale),
        data.position.effect("position", scale),
        Effect.single("practice", doublings - doublings.mean(), scale / 3),
    ]
    groups = {"annotator": data.annotator, "sentence": data.sentence, "word": data.word}
    if len(data.trial) > len(data.sentence):
        groups["trial"] = data.trial
    return effects + [
        factor.effect(name, HalfNormal(f"{name} sd", scale / 2))
        for name, factor in groups.items()
        if factor is not None and 1 < len(factor) < len(data)
    ]


def _require_replication(data: Timings) -> None:
    needed = len(data.condition) + 2
    if len(data) < _FEWEST_WORDS or len(data.trial) < needed:
        raise NotEstimableError(
            f"There is too little here (words: {len(data)}, timed sentences: {len(data.trial)}) "
            "to tell a condition's effect from the differences between sentences. That takes at "
            f"least {_FEWEST_WORDS} words in {needed} timed sentences."
        )
