"""PyMC as the reference. Each fit takes some seconds to compile, so there are only two."""

import json
import os
import subprocess
import sys

import numpy as np
import pytest
from scipy import special, stats

from benchmarks.plain_pymc import word_model
from nuhara.analysis.bayes.model import Unknown
from nuhara.analysis.bayes.sampler import fit
from nuhara.analysis.bayes.whitening import log_density, restore, whiten
from nuhara.analysis.timing.data import Timings
from nuhara.analysis.timing.models import accuracy_model, additive_model, default_model
from nuhara.analysis.timing.sections import analyse
from nuhara.analysis.timing.simulation import Scenario, simulate
from nuhara.study.timing_table import write_timings

SMALL = Scenario(6, 12, 48, extra_words=0, time_effects={"none": 0, "58+cp": -0.1, "90": -0.4})


@pytest.mark.parametrize("describe", [default_model, accuracy_model])
def test_the_whitened_density_is_the_models_own_and_so_is_its_gradient(describe):
    model = describe(Timings(simulate(SMALL).rows))
    whitened, size = whiten(model), model.prior_mean.size + len(model.unknowns)
    steps = 1e-5 * np.eye(size)

    def by_scipy(point):
        values, unknowns = (each[0] for each in restore(whitened, point[None]))
        sd = dict(zip(model.unknowns, unknowns, strict=True))
        spreads = [
            sd[e.spread] if isinstance(e.spread, Unknown) else e.spread for e in model.effects
        ]
        total = stats.norm.logpdf(values, 0, np.repeat(spreads, model.sizes)).sum()
        total += sum(stats.halfnorm.logpdf(value, scale=u.scale) for u, value in sd.items())
        mean = model.expected(model.design @ (model.prior_mean + values))
        if model.family == "gamma":
            noise = unknowns[0] ** 2
            total += stats.gamma.logpdf(model.y, 1 / noise, scale=mean * noise).sum()
        else:
            fit = special.xlogy(model.y, mean) + special.xlogy(1 - model.y, 1 - mean)
            total += fit.sum() / np.exp(2 * whitened.unknowns[0, 0])
        above, below = (np.hstack(restore(whitened, point + each)) for each in (steps, -steps))
        return total + np.linalg.slogdet(above - below)[1]

    first, second = np.random.default_rng(0).standard_normal((2, size))
    value, gradient = log_density(first, *whitened)
    difference = value - log_density(second, *whitened)[0]
    assert difference == pytest.approx(by_scipy(first) - by_scipy(second), abs=1e-4)
    rises = [
        log_density(first + s, *whitened)[0] - log_density(first - s, *whitened)[0] for s in steps
    ]
    assert gradient == pytest.approx(np.array(rises) / 2e-5, abs=1e-4)


def test_the_word_model_matches_plain_pymc():
    from nuhara.analysis.bayes.nuts import nutpie

    rows = simulate(SMALL).rows
    compiled = nutpie.compile_pymc_model(word_model(rows))
    plain = nutpie.sample(compiled, chains=2, draws=1500, seed=1, progress_bar=False).posterior
    posterior = fit(additive_model(Timings(rows)))
    pairs = [
        (posterior.unknowns["variance"], plain["variance"]),
        (posterior.of("offset"), plain["offset"]),
    ]
    for name in ("annotator", "condition", "category"):
        for index, label in enumerate(posterior.model.effect(name).labels):
            pairs.append((posterior.of(name)[:, index], plain[name].sel({f"{name}_label": label})))
    pairs.append((posterior.of("links shown")[:, 1], plain["shown"].sel(shown_label=1)))
    for ours, theirs in pairs:
        assert ours.mean() == pytest.approx(float(theirs.mean()), abs=0.15 * ours.std())
        assert ours.std() == pytest.approx(float(theirs.std()), rel=0.1)


def test_pymc_needs_no_compiler_and_agrees_with_the_linearised_default_model(tmp_path):
    rows = simulate(SMALL).rows
    write_timings(table := tmp_path / "t.csv", rows)
    script = f"""
import json
from nuhara.analysis.timing import options, sections
from nuhara.app.features.analysis import sources
shares = []
data = sources.load_source({str(table)!r}).data
chosen = options.Options(exact=True)
found = sections.analyse(data, "speed", chosen, lambda _, share: shares.append(share))
import pytensor
print(json.dumps([found.results, pytensor.config.cxx, shares]))
"""
    bare = {name: value for name, value in os.environ.items() if name != "PYTENSOR_FLAGS"}
    done = subprocess.run(
        [sys.executable, "-c", script], env=bare | {"PATH": str(tmp_path)}, capture_output=True
    )
    assert (done.returncode, done.stderr.decode()) == (0, "")
    results, compiler, shares = json.loads(done.stdout)
    assert compiler == ""
    assert shares == sorted(shares)
    assert results["converged"]
    assert results["diagnostics"]["sampler"] == "PyMC with nutpie"
    for name, ours in analyse(Timings(rows), "speed").results["condition_vs_none"].items():
        exact = results["condition_vs_none"][name]
        assert ours["mean"] == pytest.approx(exact["mean"], abs=0.2 * exact["sd"])
        assert np.log(ours["sd"] / exact["sd"]) == pytest.approx(0, abs=0.15)
