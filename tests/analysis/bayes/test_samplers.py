"""The numpy samplers against dense Gaussian algebra done by SciPy."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse, special, stats

from nuhara.analysis.bayes import metropolis
from nuhara.analysis.bayes.cholesky import Pattern
from nuhara.analysis.bayes.diagnostics import diagnose, trouble
from nuhara.analysis.bayes.model import Effect, Gamma, HalfNormal, Model, Slope
from nuhara.analysis.bayes.sampler import fit
from nuhara.progress import silent

GROUPS = np.arange(24) % 6
X = np.linspace(1, 3, 24)
Y = 2 * X + np.array([1, -1, 0.5, 0, 2, -2])[GROUPS] + np.random.default_rng(0).normal(0, 1, 24)
SAME_GROUP = np.equal.outer(GROUPS, GROUPS)


def groups(spread):
    return Effect("group", list("abcdef"), GROUPS, spread)


@given(st.integers(0, 1000), st.integers(1, 30))
def test_the_sparse_factor_solves_as_lapack_does(seed, size):
    rng = np.random.default_rng(seed)
    design = sparse.random_array((25, size), density=0.12, rng=rng)
    gram, ridge, vector = design.T @ design, rng.uniform(0.1, 2, size), rng.normal(size=size)
    pattern = Pattern(gram)
    factor = pattern.factor(pattern.entries(gram), 3.0, ridge)
    dense = 3 * gram.toarray() + np.diag(ridge)
    assert factor.backward(factor.forward(vector)) == pytest.approx(np.linalg.solve(dense, vector))
    assert factor.log_determinant == pytest.approx(np.linalg.slogdet(dense)[1])


@pytest.mark.parametrize(
    "sample",
    [fit, lambda model: metropolis.sample(model, 4000, np.random.default_rng(0), silent)],
    ids=["spectral", "metropolis"],
)
def test_one_unknown_matches_quadrature(sample):
    model = Model("normal", Y, [Effect.single("x", X, 2.0, 1.0), groups(1.5)], Gamma("v", 2, 1))
    posterior = sample(model)
    grid, shared = np.linspace(0.05, 8, 400), 4 * np.outer(X, X) + 2.25 * SAME_GROUP
    covariances = [shared + v * np.eye(24) for v in grid]
    logs = [stats.multivariate_normal(X, c).logpdf(Y) for c in covariances]
    logs += stats.gamma(2).logpdf(grid)
    pulls = np.array([1 + 4 * X @ np.linalg.solve(c, Y - X) for c in covariances])
    doubts = np.array([4 - 16 * X @ np.linalg.solve(c, X) for c in covariances])
    weights = special.softmax(logs)
    mean = weights @ pulls
    evidence = special.logsumexp(logs) + np.log(grid[1] - grid[0])
    assert posterior.log_evidence == pytest.approx(evidence, abs=0.02)
    assert posterior.unknowns["v"].mean() == pytest.approx(weights @ grid, rel=0.03)
    assert posterior.of("x").mean() == pytest.approx(mean, abs=0.02)
    assert posterior.of("x").var() == pytest.approx(
        weights @ (doubts + (pulls - mean) ** 2), rel=0.08
    )


def test_a_spread_and_a_positive_slope_match_quadrature():
    slope = Slope(Gamma("slope", 3, 1), X)
    model = Model("normal", Y, [groups(HalfNormal("sd", 2))], HalfNormal("noise", 1), [slope])
    posterior = fit(model, draws=4000)
    axes = np.linspace(0.3, 2, 25), np.linspace(0.05, 5.5, 40), np.linspace(0.2, 4, 40)
    misses = Y - np.outer(axes[2], X)
    logs = np.array(
        [
            [
                stats.multivariate_normal(cov=n**2 * np.eye(24) + s**2 * SAME_GROUP).logpdf(misses)
                for s in axes[1]
            ]
            for n in axes[0]
        ]
    )
    noise, sd, slopes = np.meshgrid(*axes, indexing="ij")
    logs += stats.halfnorm.logpdf(noise) + stats.halfnorm(scale=2).logpdf(sd)
    logs += stats.gamma(3).logpdf(slopes)
    cell, weights = np.prod([axis[1] - axis[0] for axis in axes]), special.softmax(logs)
    assert posterior.log_evidence == pytest.approx(special.logsumexp(logs) + np.log(cell), abs=0.04)
    for name, values in {"noise": noise, "sd": sd, "slope": slopes}.items():
        assert posterior.unknowns[name].mean() == pytest.approx((weights * values).sum(), rel=0.03)


def test_the_shorter_run_for_large_data_gives_the_same_posterior(monkeypatch):
    effects = [Effect.single("x", X, 2.0), groups(HalfNormal("sd", 2))]
    model = Model("normal", Y, effects, HalfNormal("noise", 1))
    usual = fit(model)
    monkeypatch.setattr(metropolis, "_HEAVY_WORK", 0)
    short = fit(model)
    assert len(short.coefficients) == len(short.unknowns["sd"]) < len(usual.coefficients)
    assert trouble(short, diagnose(short)) == ""
    assert short.of("x").mean() == pytest.approx(usual.of("x").mean(), abs=0.04)
    assert short.unknowns["sd"].mean() == pytest.approx(usual.unknowns["sd"].mean(), rel=0.07)
