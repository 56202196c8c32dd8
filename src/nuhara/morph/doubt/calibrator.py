"""Logistic regressions that turn predictors of error into the chance that a reading is right."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Predictors: TypeAlias = NDArray[np.float32]
"""A row for each of `PREDICTORS`, and a column for each word."""

PREDICTORS = (
    *("constant", "whole", "headword", "core", "other tags", "other tags, no seyame"),
    *("finite", "finite core", "conjugation", "finite rival", "guess", "suffix"),
    *("function word", "participle", "adjective", "proper noun", "imperative", "he or we"),
    *("unvowelled peal", "unvowelled pael", "unvowelled passive"),
    *("lexeme count", "trait count", "tag count", "finite lexeme count", "finite trait count"),
)
"""A model's file names them, so give a changed one a new name."""

_NEWTON_STEPS = 25
_FIRST_FIT, _REFIT = 3.0, 20.0
"""How hard the weights are pulled towards where they started."""


@dataclass(frozen=True)
class Calibrator:
    """The core of an analysis is its prefix and headword, with a finite verb's main tags."""

    core: Mapping[str, float]
    rest: Mapping[str, float]
    """For the other tags, given that the core is right."""

    @classmethod
    def of(cls, stored: Mapping[str, Any]) -> "Calibrator":
        parts = dict(stored["core"]), dict(stored["rest"])
        core, rest = ({name: float(weight) for name, weight in part.items()} for part in parts)
        if not np.isfinite([*core.values(), *rest.values()]).all():
            raise ValueError("a weight is not a number")
        return cls(core, rest)

    @property
    def unknown_predictors(self) -> list[str]:
        return sorted({*self.core, *self.rest} - set(PREDICTORS))

    def confidence(self, predictors: Predictors) -> NDArray[np.float64]:
        core, rest = _sigmoid(self._weights @ predictors)
        product: NDArray[np.float64] = core * rest
        return product

    def refitted(
        self, predictors: Predictors, core: NDArray[np.bool_], whole: NDArray[np.bool_]
    ) -> "Calibrator":
        """Moved towards these words, by as much as their number justifies."""
        return Calibrator(
            _fit(predictors, core, self._weights[0], _REFIT),
            _fit(predictors[:, core], whole[core], self._weights[1], _REFIT),
        )

    @cached_property
    def _weights(self) -> NDArray[np.float64]:
        return np.array([[w.get(name, 0.0) for name in PREDICTORS] for w in (self.core, self.rest)])


def fit_core(predictors: Predictors, is_right: NDArray[np.bool_]) -> Calibrator:
    """For answers in another scheme, which say too little about the other tags to fit those.

    They keep the engine's odds. In a text without seyame the odds are squared, or the number of
    nearly every noun would be doubted.
    """
    core = _fit(predictors, is_right, np.zeros(len(PREDICTORS)), _FIRST_FIT)
    return Calibrator(core, {"other tags": 1.0, "other tags, no seyame": 1.0})


def _fit(
    predictors: Predictors, is_right: NDArray[np.bool_], start: NDArray[np.float64], pull: float
) -> dict[str, float]:
    """Newton's method, with a ridge towards `start`. Long steps are cut, so it cannot diverge."""
    inputs, weights = predictors.astype(float), start.copy()
    for _ in range(_NEWTON_STEPS):
        chances = _sigmoid(weights @ inputs)
        gradient = inputs @ (chances - is_right) + pull * (weights - start)
        curvature = (inputs * chances * (1 - chances)) @ inputs.T + pull * np.eye(len(weights))
        step = np.linalg.solve(curvature, gradient)
        weights -= step / max(1.0, np.abs(step @ inputs).max(initial=0) / 2)
    return dict(zip(PREDICTORS, weights.round(4).tolist(), strict=True))


def _sigmoid(odds: NDArray[np.float64]) -> NDArray[np.float64]:
    return 0.5 + 0.5 * np.tanh(odds / 2)
