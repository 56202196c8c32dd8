"""What a unit of work costs, in the unit of pay."""

import numpy as np

from nuhara.analysis.planning.options import Pay
from nuhara.analysis.timing.cost_model import CARROLL, CostModel

HOUR = 3600.0
_TRUSTED_AFTER = 30
"""Timed sentences, at which a person's own log counts as much as the assumed pace."""


def pay_model(pay: Pay, seconds: CostModel = CARROLL) -> CostModel:
    if pay is Pay.HOUR:
        return _from_terms(_terms(seconds) / HOUR)
    return CostModel(overhead=pay is Pay.SENTENCE, per_word=pay is Pay.WORD, per_correction=0)


def at_pace(seconds_a_word: float, sentence_length: float, error_rate: float) -> CostModel:
    """The published model, scaled so that an ordinary sentence takes that long for each word."""
    usual = CARROLL.seconds(sentence_length, sentence_length * error_rate) / sentence_length
    return _from_terms(_terms(CARROLL) * seconds_a_word / usual)


def trust_in_log(timed_sentences: int) -> float:
    return timed_sentences / (timed_sentences + _TRUSTED_AFTER)


def blended(assumed: CostModel, fitted: CostModel, trust: float) -> CostModel:
    return _from_terms((1 - trust) * _terms(assumed) + trust * _terms(fitted))


def _terms(model: CostModel) -> np.ndarray:
    return np.array([model.overhead, model.per_word, model.per_correction], float)


def _from_terms(terms: np.ndarray) -> CostModel:
    return CostModel(*terms.tolist())
