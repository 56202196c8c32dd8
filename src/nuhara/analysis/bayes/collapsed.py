"""A model with its Gaussian effects integrated out, as a function of the few other unknowns."""

from dataclasses import dataclass

import numpy as np
from scipy import optimize, sparse

from nuhara.analysis.bayes.cholesky import Factor, Pattern
from nuhara.analysis.bayes.model import Floats, Model, Unknown

_ROUNDS = 3
_SCORING_STEPS = 25
_SETTLED = 2e-3


@dataclass(frozen=True, slots=True)
class Conditional:
    """The coefficients' Gaussian posterior at given values of the unknowns."""

    log_likelihood: float
    factor: Factor
    pull: Floats

    def deviation(self, normals: Floats | float = 0.0) -> Floats:
        """From the prior mean: the posterior mean, or a draw if given standard normals."""
        return self.factor.backward(self.pull + normals)


class Collapsed:
    """Exact for the normal family. The others are linearised about their posterior mode.

    A point holds the square roots of the unknowns. On that scale a spread's posterior is close
    to normal even where it presses against zero.
    """

    def __init__(self, model: Model) -> None:
        self.model = model
        self.pattern = Pattern(abs(model.design).T @ abs(model.design))
        self._sizes = np.array(model.sizes)
        self._linear = model.design @ model.prior_mean
        self._linearise()

    def given(self, point: Floats) -> Conditional:
        model, values = self.model, iter((point**2).tolist())
        noise = model.noise.variance(next(values))
        variances = np.array(
            [
                e.spread.variance(next(values)) if isinstance(e.spread, Unknown) else e.spread**2
                for e in model.effects
            ]
        )
        mix = np.array([1.0, *(-slope for slope in values)])
        factor = self.pattern.factor(self._gram, 1 / noise, np.repeat(1 / variances, self._sizes))
        pull = factor.forward(self._cross @ mix / noise)
        misfit = mix @ self._squares @ mix / noise - pull @ pull
        volume = model.y.size * np.log(2 * np.pi * noise) + self._sizes @ np.log(variances)
        return Conditional(-(misfit + volume + factor.log_determinant) / 2, factor, pull)

    def log_prior(self, points: Floats) -> Floats:
        parts = [u.log_density(points[..., i] ** 2) for i, u in enumerate(self.model.unknowns)]
        result: Floats = np.sum(parts, axis=0) + np.log(2 * points).sum(axis=-1)
        return result

    def log_density(self, point: Floats) -> float:
        return self.given(point).log_likelihood + float(self.log_prior(point))

    def settle(self) -> Floats:
        """Find the most probable point, and leave the model linearised about it."""
        point: Floats = np.sqrt([unknown.typical for unknown in self.model.unknowns])
        # Far beyond these, rounding would swamp the factorisation.
        lowest, highest = np.log(point) - 3.5, np.log(point) + 6
        for _ in range(1 if self.model.family == "normal" else _ROUNDS):
            if self.model.family != "normal":
                self._score(point)
            found = optimize.minimize(
                lambda logs: -self.log_density(np.exp(np.clip(logs, lowest, highest))),
                np.log(point),
                method="L-BFGS-B",
                options={"eps": 1e-5, "ftol": 1e-4 / self.model.y.size},
            )
            point = np.exp(np.clip(found.x, lowest, highest))
        return point

    def _score(self, point: Floats) -> None:
        """Fisher scoring, with steps cut short so that a very slow word cannot throw it."""
        for _ in range(_SCORING_STEPS):
            coefficients = self.model.prior_mean + self.given(point).deviation()
            step = self.model.design @ coefficients - self._linear
            self._linear += 0.7 * np.clip(step, -1, 1)
            self._linearise()
            if np.sqrt(np.mean(step**2)) < _SETTLED:
                break

    def _linearise(self) -> None:
        model, design = self.model, self.model.design
        mean, weights = model.expected(self._linear), np.ones(model.y.size)
        if model.family == "share":
            weights = np.maximum(mean * (1 - mean), 1e-4)
        slope = mean if model.family == "gamma" else weights
        working = self._linear + (model.y - mean) / slope - design @ model.prior_mean
        targets = np.column_stack([working, *(slope.x for slope in model.slopes)])
        weighted = weights[:, None] * targets
        self.weights = weights
        self._cross, self._squares = design.T @ weighted, targets.T @ weighted
        if model.family == "share" or not hasattr(self, "_gram"):
            self._gram = self.pattern.entries(design.T @ (sparse.diags_array(weights) @ design))
