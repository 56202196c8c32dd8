"""Fits a described model with PyMC and nutpie. No other module imports PyMC."""

import logging
import os
import sys
import warnings
from collections.abc import Mapping
from typing import Any

import numpy as np

from nuhara.analysis.bayes.diagnostics import diagnose, trouble
from nuhara.analysis.bayes.model import CHAINS, Floats, Gamma, HalfNormal, Model, Posterior, Unknown
from nuhara.analysis.bayes.whitening import Whitened, log_density, restore, whiten
from nuhara.progress import Progress

# Few users have a C compiler. nutpie compiles with numba, so PyTensor must not look for one.
os.environ["PYTENSOR_FLAGS"] = f"{os.environ.get('PYTENSOR_FLAGS', '')},cxx=".lstrip(",")
# On Windows it advises installing one all the same.
logging.getLogger("pytensor.configdefaults").setLevel(logging.ERROR)

with warnings.catch_warnings():
    warnings.simplefilter("ignore", FutureWarning)  # ArviZ announces its next version.
    import nutpie
    import pymc as pm
    from pytensor.graph import Apply, Op
    from pytensor.link.numba.dispatch import numba_funcify
    from pytensor.tensor import dscalar

_ATTEMPTS = ((1, {"tune": 250, "target_accept": 0.85}), (3, {"tune": 600, "target_accept": 0.98}))
"""A fit that fails its checks runs again, so many times as long and with smaller steps."""
# nutpie renamed this after its last version for Python 3.11.
_LOW_RANK: dict[str, Any] = (
    {"adaptation": "low_rank"}
    if sys.version_info >= (3, 12)
    else {"low_rank_modified_mass_matrix": True}
)
_compiled: dict[int, Any] = {}
"""The latest hierarchy, by its size. The models of time and of accuracy usually share it."""


def sample(model: Model, draws: int, rng: np.random.Generator, progress: Progress) -> Posterior:
    progress("Compiling the model", 0.0)
    if model.family != "normal":
        return _sample_hierarchy(model, draws, rng, progress)
    # An offset trades off against every effect, and a diagonal matrix crawls along such ridges.
    settings = {"tune": 400, "target_accept": 0.9, **_LOW_RANK}
    trace = _run(_compile(_normal_model(model)), draws, rng, progress, settings)
    unknowns = np.array([trace.posterior[u.name].values.ravel() for u in model.unknowns])
    return _posterior(model, trace, trace.posterior["coefficients"].values, unknowns)


def _sample_hierarchy(
    model: Model, draws: int, rng: np.random.Generator, progress: Progress
) -> Posterior:
    whitened, size = whiten(model), model.prior_mean.size + len(model.unknowns)
    if size not in _compiled:
        _compiled.clear()
        _compiled[size] = _compile(_hierarchy(whitened, size))
    compiled = _compiled[size].with_data(**whitened._asdict())
    for times, settings in _ATTEMPTS:
        trace = _run(compiled, times * draws, rng, progress, settings)
        points = trace.posterior["point"].values[:, ::times].reshape(draws, size)
        deviations, unknowns = restore(whitened, points)
        posterior = _posterior(model, trace, model.prior_mean + deviations, unknowns.T)
        if not trouble(posterior, diagnose(posterior)):
            break
    return posterior


def _posterior(model: Model, trace: Any, coefficients: Floats, unknowns: Floats) -> Posterior:
    return Posterior(
        model,
        coefficients.reshape(-1, model.prior_mean.size),
        {unknown.name: each for unknown, each in zip(model.unknowns, unknowns, strict=True)},
        "PyMC with nutpie",
        divergences=int(trace.sample_stats["diverging"].sum()),
    )


def _compile(built: Any) -> Any:
    with warnings.catch_warnings(action="ignore"):  # Remarks on its own optimisations.
        return nutpie.compile_pymc_model(built)


def _run(
    compiled: Any,
    draws: int,
    rng: np.random.Generator,
    progress: Progress,
    settings: Mapping[str, Any],
) -> Any:
    running = nutpie.sample(
        compiled,
        draws=draws // CHAINS,
        chains=CHAINS,
        seed=int(rng.integers(1, 2**31)),
        blocking=False,
        progress_bar=False,
        **settings,
    )
    wait = 3.0
    while True:
        try:
            return running.wait(timeout=wait)
        except TimeoutError:
            wait *= 3  # Counting the steps copies the whole trace.
            progress("Sampling", _steps_taken(running) / (CHAINS * settings["tune"] + draws))


def _steps_taken(running: Any) -> int:
    with warnings.catch_warnings(action="ignore"):  # ArviZ distrusts a trace that is still short.
        so_far = running.inspect()
    groups = [group for group in so_far.groups() if group.endswith("sample_stats")]
    return sum(int(so_far[group]["energy"].count()) for group in groups)


class _LogDensity(Op):  # type: ignore[misc]
    """`log_density` in PyTensor's graph. Its second output is the gradient of its first."""

    __props__ = ()

    def make_node(self, point: Any, *arrays: Any) -> Any:
        return Apply(self, [point, *arrays], [dscalar(), point.type()])

    def perform(self, node: Any, inputs: Any, outputs: Any) -> None:
        outputs[0][0], outputs[1][0] = log_density(*inputs)

    def L_op(self, inputs: Any, outputs: Any, gradients: Any) -> list[Any]:
        return [gradients[0] * outputs[1], *(each.zeros_like(dtype=float) for each in inputs[1:])]


numba_funcify.register(_LogDensity, lambda op, **_: log_density)


def _hierarchy(whitened: Whitened, size: int) -> Any:
    with pm.Model() as built:
        arrays = [pm.Data(name, array) for name, array in whitened._asdict().items()]
        pm.Potential("density", _LogDensity()(pm.Flat("point", shape=size), *arrays)[0])
    return built


def _normal_model(model: Model) -> Any:
    """Arrays enter as `Data`: numba would compile constants in, which takes many minutes."""
    with pm.Model() as built:
        standard = pm.Normal("standard", shape=model.prior_mean.size)
        if model.joint_prior is None:
            spreads = pm.math.stack([_sd(effect.spread) for effect in model.effects])
            owners = pm.Data("owners", np.repeat(np.arange(len(model.sizes)), model.sizes))
            deviations = spreads[owners] * standard
        else:
            root = pm.Data("root", np.linalg.cholesky(model.joint_prior.covariance))
            deviations = (root * standard).sum(axis=1)
        coefficients = pm.Deterministic(
            "coefficients", pm.Data("mean", model.prior_mean) + deviations
        )
        terms = coefficients[pm.Data("columns", model.columns.ravel())]
        terms *= pm.Data("multipliers", model.multipliers.ravel())
        linear = terms.reshape(model.columns.shape).sum(axis=1)
        for slope in model.slopes:
            linear += _unknown(slope.coefficient) * pm.Data(f"x {slope.coefficient.name}", slope.x)
        pm.Normal("y", linear, _sd(model.noise), observed=pm.Data("seen", model.y))
    return built


def _unknown(unknown: Unknown) -> Any:
    if isinstance(unknown, Gamma):
        return pm.Gamma(unknown.name, alpha=unknown.shape, beta=1 / unknown.scale)
    return pm.HalfNormal(unknown.name, unknown.scale)


def _sd(spread: float | Unknown) -> Any:
    if isinstance(spread, Gamma):
        return _unknown(spread) ** 0.5
    return _unknown(spread) if isinstance(spread, HalfNormal) else np.float64(spread)
